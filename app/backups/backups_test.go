package backups

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/kit/throttle"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/store"
)

var quiet = slog.New(slog.DiscardHandler)

// host is a bot's service on a SQLite file, with a folder for backups elsewhere.
type host struct {
	*testing.T
	*service.Service
	db           *store.Store
	path, folder string
	now          time.Time
}

func newHost(t *testing.T) *host {
	t.Parallel()
	h := &host{T: t, path: fixture.SQLite(t), folder: t.TempDir(), now: time.Now()}
	t.Cleanup(h.stop)
	return h.start()
}

func (h *host) start() *host {
	fixture.Must(h, CatchUp(h.Context(), h.path, quiet))
	db, err := store.OpenToServe(h.Context(), h.path)
	fixture.Must(h, err)
	fixture.Must(h, db.SyncJournal(h.Context()))
	h.db, h.Service = db, service.New(service.Config{Store: db, Library: games.All().Library(), NoPauses: true})
	return h
}

func (h *host) stop() {
	if h.db != nil {
		fixture.Must(h, h.db.Close())
		h.db = nil
	}
}

func (h *host) daily() Daily {
	return Daily{Store: h.db, Folder: h.folder, Keep: 7, Log: quiet, Now: func() time.Time { return h.now }, Free: FreeSpace}
}

func (h *host) backUp() string {
	h.now = h.now.Add(day)
	fixture.Must(h, h.daily().backUp(h.Context()))
	return newestDatabase(listBackups(h.folder))
}

func (h *host) restore(backup string) Restored {
	h.stop()
	r, err := Restore(h.Context(), backup, h.path)
	fixture.Must(h, err)
	h.start()
	return r
}

func (h *host) sure(v *access.View, err error) *access.View {
	h.Helper()
	fixture.Must(h, err)
	return v
}

func (h *host) secret(secret string, err error) string {
	h.Helper()
	fixture.Must(h, err)
	return secret
}

func (h *host) opens(secret string) bool {
	_, badPass := h.Passes.Open(h.Context(), secret)
	_, badToken := h.Programs.Open(h.Context(), secret)
	return badPass == nil || badToken == nil
}

func (h *host) holds(text string) bool {
	main, _ := os.ReadFile(h.path)
	log, _ := os.ReadFile(h.path + "-wal")
	return bytes.Contains(append(main, log...), []byte(text))
}

func member(user game.UserID) access.Asker {
	return access.Asker{Actor: game.Actor{User: user}, Name: string(user), Place: game.Place{Community: "club", Room: "games"}}
}

var owner, rival, leaver = member("owner"), member("rival"), member("the-leaver")

// secrets are those of a backup, and those that replaced some of them afterwards.
type secrets struct{ revoked, untouched, replacing []string }

// backUpAndRevoke also erases a person and a guest.
func (h *host) backUpAndRevoke() (backup string, s secrets) {
	ctx, wish := h.Context(), lobby.Wish{Kind: "quoridor", Seats: 2}
	first := h.sure(h.Lobby.Create(ctx, owner, wish))
	rivals := h.sure(h.Lobby.Join(ctx, rival, first.ID))
	first = h.sure(h.Matches.Resign(ctx, owner, first.ID))
	link := h.secret(h.Passes.Issue(ctx, owner, first))
	holder, err := h.Passes.Open(ctx, link)
	fixture.Must(h, err)
	rematch := h.sure(h.Lobby.Rematch(ctx, holder, first.ID))
	_, token, err := h.Programs.Register(ctx, owner, "Engine")
	fixture.Must(h, err)
	_, rivalsToken, err := h.Programs.Register(ctx, rival, "Other")
	fixture.Must(h, err)
	guest := access.NewGuest("Shy guest", throttle.Caller{})
	guestsLink := h.secret(h.Passes.Issue(ctx, guest, h.sure(h.Lobby.Create(ctx, guest, wish))))
	h.sure(h.Lobby.Create(ctx, leaver, wish))
	s.revoked = []string{link, h.secret(h.Passes.Issue(ctx, holder, rematch)), token, guestsLink}
	s.untouched = []string{h.secret(h.Passes.Issue(ctx, rival, rivals)), h.secret(h.Passes.Issue(ctx, owner, rematch)), rivalsToken}

	backup = h.backUp()
	programs, err := h.Programs.Own(ctx, owner)
	fixture.Must(h, err)
	_, newToken, err := h.Programs.Revoke(ctx, owner, programs[0].ID)
	fixture.Must(h, errors.Join(err, h.People.Forget(ctx, guest), h.People.Forget(ctx, leaver)))
	s.replacing = []string{newToken, h.secret(h.Passes.Replace(ctx, owner, first))}
	return backup, s
}

func (h *host) check(s secrets, replacingWork bool) {
	h.Helper()
	for kind, group := range map[string][]string{"revoked": s.revoked, "untouched": s.untouched, "replacing": s.replacing} {
		for i, secret := range group {
			if want := kind == "untouched" || kind == "replacing" && replacingWork; h.opens(secret) != want {
				h.Errorf("%s secret %d works: %v", kind, i, !want)
			}
		}
	}
	if h.holds("the-leaver") || h.holds("Shy guest") {
		h.Error("someone who was erased is back")
	}
}

func TestWhatWasRevokedStaysRevokedAndWhatReplacedItWorks(t *testing.T) {
	h := newHost(t)
	backup, s := h.backUpAndRevoke()
	for range 2 {
		if r := h.restore(backup); r.Erased != 2 || r.Revoked != 3 || r.Blind {
			t.Errorf("%+v", r)
		}
		h.check(s, true)
	}
}

func TestItStaysRevokedWithoutTheReplacedDatabase(t *testing.T) {
	for name, mishap := range map[string]func(h *host, backup string){
		"deleted": func(h *host, backup string) {
			fixture.Must(h, os.Remove(h.path))
			h.restore(backup)
		},
		"damaged": func(h *host, backup string) {
			fixture.Must(h, os.WriteFile(h.path, bytes.Repeat([]byte("junk"), 5000), 0o600))
			h.restore(backup)
		},
		"its disk lost": func(h *host, backup string) {
			h.path = fixture.SQLite(h)
			h.restore(backup)
		},
		"copied over by hand": func(h *host, backup string) {
			data, err := os.ReadFile(backup)
			fixture.Must(h, errors.Join(err, os.WriteFile(h.path, data, 0o600)))
			h.start()
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			backup, s := h.backUpAndRevoke()
			if name == "its disk lost" {
				h.daily().copyJournal(nil)
			}
			h.stop()
			mishap(h, backup)
			h.check(s, false)
		})
	}
}

func TestALaterBackupLosesNothing(t *testing.T) {
	h := newHost(t)
	earlier, s := h.backUpAndRevoke()
	link := h.secret(h.Passes.Issue(t.Context(), rival, h.sure(h.Lobby.Create(t.Context(), rival, lobby.Wish{Kind: "paper-soccer"}))))
	later := h.backUp()
	h.restore(earlier)
	if r := h.restore(later); r.Erased+r.Revoked > 0 || !h.opens(link) {
		t.Errorf("%+v", r)
	}
	h.check(s, true)
}

func TestWhatAnEarlierReleaseRevokedStaysRevoked(t *testing.T) {
	h := newHost(t)
	backup, s := h.backUpAndRevoke()
	h.stop()
	fixture.Execute(t, h.path, `DELETE FROM revocations WHERE name NOT LIKE 'guest %'`)
	fixture.Must(t, os.Remove(store.JournalOf(h.path)))
	h.restore(backup)
	h.check(s, true)
}

func TestSomeoneErasedMayComeBackToANewDatabase(t *testing.T) {
	h := newHost(t)
	h.backUpAndRevoke()
	h.stop()
	fixture.Must(t, os.Remove(h.path))
	h.start().sure(h.Lobby.Create(t.Context(), leaver, lobby.Wish{Kind: "quoridor"}))
	h.stop()
	if known, err := h.start().People.Knows(t.Context(), leaver); !known {
		t.Errorf("the restart erased them: %v", err)
	}
}

func TestAnEmptyStartIsRefusedBesideEarlierData(t *testing.T) {
	t.Parallel()
	for beside, advice := range map[string]string{
		"backups/kickabout-20300101-000000.db": "kickabout restore ", "club$2030.db.replaced-1": "kickabout restore ",
		"club$2030.db.rescued-1": "kickabout restore ", "club$2030.db.schema-6": "kickabout restore ",
		"club$2030.db-wal": "move these away: ", "club.db": "read that name as ",
	} {
		folder := t.TempDir()
		path, backups, earlier := filepath.Join(folder, "club$2030.db"), filepath.Join(folder, "backups"), filepath.Join(folder, beside)
		fixture.Must(t, RefuseEmptyStart(t.Context(), path, backups))
		fixture.Must(t, errors.Join(os.Mkdir(backups, 0o700), os.WriteFile(earlier, []byte("data"), 0o600)))
		for _, state := range []string{"missing", "empty"} {
			if err := RefuseEmptyStart(t.Context(), path, backups); err == nil || !strings.Contains(err.Error(), advice+earlier) {
				t.Errorf("%s beside %s: %v", state, beside, err)
			}
			fixture.Must(t, os.WriteFile(path, nil, 0o600))
		}
		fixture.Open(t, path)
		fixture.Must(t, RefuseEmptyStart(t.Context(), path, backups))
	}
}

func TestBackupsNeverFillTheDisk(t *testing.T) {
	h := newHost(t)
	made := []string{h.backUp(), h.backUp(), h.backUp()}
	size, err := h.db.Size(t.Context())
	fixture.Must(t, err)
	d := h.daily()
	h.now = h.now.Add(day)

	d.Free = func(string) (int64, error) { return headroom - size/2, nil } // only removing all three would help
	if err := d.backUp(t.Context()); err == nil || !strings.Contains(err.Error(), "MB free") || len(listBackups(h.folder)) != 3 {
		t.Errorf("%v, with %v", err, listBackups(h.folder))
	}
	d.Free = func(string) (int64, error) { return headroom + size/2, nil }
	fixture.Must(t, d.backUp(t.Context()))
	if left := listBackups(h.folder); len(left) != 2 || left[0] != made[2] {
		t.Errorf("%v are left of %v", left, made)
	}
}
