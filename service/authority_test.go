package service_test

import (
	"errors"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/kit/throttle"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/clubs"
	"kickabout/service/cups"
	"kickabout/service/lobby"
	"kickabout/store"
)

// refusedWith is for use cases that return a view. It checks the code of their refusal.
func (p process) refusedWith(code string) func(*access.View, error) {
	return func(_ *access.View, err error) {
		p.t.Helper()
		if !errors.Is(err, game.Refuse(code)) {
			p.t.Errorf("got %v, want %s", err, code)
		}
	}
}

func (p process) changeClub(revise func(*game.Club)) {
	p.t.Helper()
	_, err := p.Clubs.Change(p.t.Context(), admin, revise)
	fixture.Must(p.t, err)
}

func (p process) changeProfile(who access.Asker, revise func(*game.Profile)) {
	p.t.Helper()
	_, err := p.People.Change(p.t.Context(), who, revise)
	fixture.Must(p.t, err)
}

func (p process) hostWins() *access.View {
	p.t.Helper()
	return p.sure(p.Matches.Resign(p.t.Context(), guest, p.contest(p.begin("quoridor", host, guest)).ID))
}

// newProcessWithClock also returns a function that lets time pass, and has the process do what has come due.
func newProcessWithClock(t *testing.T, url string) (process, func(time.Duration)) {
	var ahead atomic.Int64
	now := func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }
	p := newProcess(t, url, func(c *service.Config) { c.Now = now })
	return p, func(d time.Duration) {
		ahead.Add(int64(d))
		fixture.Must(t, p.Clock.RunDue(t.Context()))
	}
}

var (
	quoridorWish = lobby.Wish{Kind: "quoridor"}
	publicWish   = lobby.Wish{Kind: "quoridor", Visibility: game.Public}
	guestInDM    = asker("guest", "", "dm")
)

func TestABarEndsAllThatHasNotStarted(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx := t.Context()
		_, _, err := a.Programs.Register(ctx, guest, "Kicker")
		fixture.Must(t, err)
		running, elsewhere := a.begin("quoridor", host, guest), a.sure(a.Lobby.Create(ctx, guestInDM, publicWish))
		party := a.sure(a.Lobby.Create(ctx, host, lobby.Wish{Kind: "bounce-out", Seats: 3}))
		a.sure(a.Lobby.Join(ctx, guest, party.ID))
		over := a.hostWins()
		invited := lobby.Opponent{Person: access.Person{User: "guest"}}
		waiting := map[string]*access.View{
			"challenge":  a.sure(a.Lobby.Create(ctx, guest, quoridorWish)),
			"seek":       a.sure(a.Lobby.Seek(ctx, guest, quoridorWish)),
			"code":       a.sure(a.Lobby.Create(ctx, guest, lobby.Wish{Kind: "quoridor", Visibility: game.Private})),
			"invitation": a.sure(a.Lobby.Create(ctx, host, lobby.Wish{Kind: "quoridor", Opponent: invited})),
			"program":    a.sure(a.Lobby.Create(ctx, host, lobby.Wish{Kind: "quoridor", Program: "Kicker"})),
			"rematch":    a.sure(a.Lobby.Rematch(ctx, guest, over.ID)),
			"brought in": a.sure(a.Matches.MoveHere(ctx, guest, a.sure(a.Lobby.Create(ctx, guestInDM, publicWish)).ID)),
		}
		fixture.Must(t, b.Clubs.Bar(ctx, admin, "guest"))
		for name, m := range waiting {
			if status := a.stored(m.ID).Status; status != game.CalledOff {
				t.Errorf("the %s is %s", name, status)
			}
		}
		if m := a.stored(party.ID); m.Status != game.Open || m.Players.Of(guest.Actor) != 0 {
			t.Errorf("the others' challenge is %s with %+v", m.Status, m.Players)
		}
		a.sure(a.Matches.MoveHere(ctx, asker("guest", "club", "other room"), a.contest(running).ID))
		a.sure(a.Lobby.Join(ctx, asker("third", "abroad", "far"), elsewhere.ID))
	})
}

func TestABarHoldsFromEverySide(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx, barred, otherBarred := t.Context(), a.refusedWith("barred"), a.refusedWith("other-barred")
		_, token, err := a.Programs.Register(ctx, guest, "Kicker")
		fixture.Must(t, err)
		program, err := a.Programs.Open(ctx, token)
		fixture.Must(t, err)
		over := a.hostWins()
		pass, err := a.Passes.Issue(ctx, guest, over)
		fixture.Must(t, err)
		link, err := a.Passes.Open(ctx, pass)
		fixture.Must(t, errors.Join(err, b.Clubs.Bar(ctx, admin, "guest")))

		barred(a.Lobby.Rematch(ctx, link, over.ID))
		otherBarred(a.Lobby.Rematch(ctx, host, over.ID))
		otherBarred(a.Lobby.Create(ctx, host, lobby.Wish{Kind: "quoridor", Program: "Kicker"}))
		ours := a.sure(a.Lobby.Create(ctx, host, lobby.Wish{Kind: "quoridor", Visibility: game.Public, WithCode: true}))
		barred(a.Lobby.Join(ctx, program, ours.ID))
		barred(a.Lobby.JoinByCode(ctx, guestInDM, string(ours.Code)))
		a.sure(a.Lobby.Join(ctx, third, ours.ID))
		barred(a.Lobby.Watch(ctx, asker("guest", "club", "stands"), ours.ID, "en"))

		theirs := a.sure(a.Lobby.Create(ctx, guestInDM, publicWish))
		otherBarred(a.Lobby.Join(ctx, third, theirs.ID))
		a.sure(a.Lobby.Join(ctx, asker("third", "", "third's dm"), theirs.ID))
		otherBarred(a.Matches.MoveHere(ctx, third, theirs.ID))
		otherBarred(a.Lobby.Watch(ctx, host, theirs.ID, "en"))

		older := a.sure(a.Lobby.Seek(ctx, guestInDM, lobby.Wish{Kind: "paper-soccer"}))
		if a.sure(a.Lobby.Seek(ctx, host, lobby.Wish{Kind: "paper-soccer"})).ID == older.ID {
			t.Error("a seek of the server has met that of a barred member")
		}
	})
}

// The first releases left a barred member's challenges standing.
func TestAChallengeThatOutlastedABarDoesNotStart(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, _ process) {
		ctx := t.Context()
		m := a.sure(a.Lobby.Create(ctx, guest, publicWish))
		_, err := a.db.Update(ctx, nil, func(tx *store.Tx) error { return tx.SetBarred(ctx, "club", "guest", true) })
		fixture.Must(t, err)
		a.refusedWith("other-barred")(a.Lobby.Join(ctx, host, m.ID))
		a.refusedWith("other-barred")(a.Lobby.Join(ctx, access.NewGuest("Anon", throttle.Caller{Address: "address"}), m.ID))
		a.refusedWith("barred")(a.Lobby.AddAI(ctx, guest, m.ID, game.Normal))
	})
}

func TestABarDropsAMemberWhoHasLeftATournament(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, _ process) {
		ctx := t.Context()
		cup, err := a.Cups.Create(ctx, admin, cups.Wish{Kind: "quoridor", Format: "league"})
		for i := 0; i < 4 && err == nil; i++ {
			_, err = a.Cups.SignUp(ctx, member(game.UserID(strconv.Itoa(i))), cup.ID)
		}
		fixture.Must(t, err)
		_, startErr := a.Cups.Start(ctx, admin, cup.ID)
		_, leaveErr := a.Cups.SignOff(ctx, member("0"), cup.ID)
		fixture.Must(t, errors.Join(startErr, leaveErr, a.Clubs.Bar(ctx, admin, "0"), a.Clubs.Bar(ctx, admin, "0")))
		cup, err = a.Cups.Get(ctx, admin, cup.ID)
		log, logErr := a.Clubs.Log(ctx, admin, 0, 9)
		fixture.Must(t, errors.Join(err, logErr))
		if !slices.Equal(cup.Dropped, []game.UserID{"0"}) || len(log) != 1 {
			t.Errorf("dropped: %v, with %d lines in the log", cup.Dropped, len(log))
		}
	})
}

func TestWaitingSeeksFollowTheSetting(t *testing.T) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		p, pass := newProcessWithClock(t, url)
		ctx := t.Context()
		ours := p.sure(p.Lobby.Seek(ctx, host, quoridorWish))
		p.changeClub(func(club *game.Club) { club.SeeksStayHome = true })
		pass(time.Second)
		p.sure(p.Lobby.Seek(ctx, asker("third", "abroad", "far"), quoridorWish))
		if pass(10 * time.Second); p.stored(ours.ID).Status != game.Open {
			t.Fatal("a waiting seek has met another server")
		}
		p.changeClub(func(club *game.Club) { club.SeeksStayHome, club.Threads = false, true })
		if pass(10 * time.Second); p.stored(ours.ID).Status != game.Running || !p.stored(ours.ID).OwnRoom {
			t.Errorf("the seek has become %+v", p.stored(ours.ID))
		}
	})
}

func TestWhatIsWaitingFollowsTheSettings(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx := t.Context()
		a.changeProfile(host, func(p *game.Profile) { p.Name, p.Notice = "Custom", game.NoticeByDM })
		abroad := a.sure(a.Lobby.Create(ctx, asker("third", "abroad", "far"), publicWish))
		a.sure(a.Lobby.Join(ctx, host, abroad.ID))
		a.changeClub(func(club *game.Club) { club.Threads = true })
		challenge, slow := a.sure(a.Lobby.Create(ctx, host, lobby.Wish{Kind: "dice-soccer"})), a.begin("quoridor", host, guest)

		b.changeClub(func(club *game.Club) { club.Threads, club.NoCustomNames = false, true })
		b.changeProfile(host, func(p *game.Profile) { p.NoHints, p.Notice = true, "" })
		if m := a.sure(a.Lobby.Join(ctx, guest, challenge.ID)); m.OwnRoom || m.Options["hints"] != "off" {
			t.Errorf("a thread: %v; options: %v", m.OwnRoom, m.Options)
		}
		if name := a.stored(abroad.ID).Players[1].Name; name != "host" {
			t.Errorf("a member who plays another server is called %s", name)
		}
		if slow.ToNotice == 0 || a.stored(slow.ID).ToNotice != 0 {
			t.Error("a notice that was turned off is still planned")
		}
		if b.changeProfile(host, func(p *game.Profile) { p.Notice = game.NoticeInRoom }); a.stored(slow.ID).ToNotice == 0 {
			t.Error("a notice that was turned on is not planned")
		}
	})
}

func TestWhoMayReportWhatAndHowOften(t *testing.T) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		p, pass := newProcessWithClock(t, url)
		ctx := t.Context()
		report := func(who access.Asker, m *access.View) (*access.View, error) {
			return p.Clubs.Report(ctx, who, m.ID, "engine")
		}
		finish := func(by access.Asker, w lobby.Wish) *access.View {
			w.Kind, w.WithCode = "quoridor", true
			m := p.sure(p.Lobby.Create(ctx, by, w))
			if m.Status == game.Open {
				p.sure(p.Lobby.JoinByCode(ctx, guest, string(m.Code)))
			}
			return p.sure(p.Matches.Resign(ctx, by, m.ID))
		}
		p.refusedWith("not-over")(report(host, p.begin("quoridor", host, guest)))
		p.refusedWith("private-report")(report(host, finish(host, lobby.Wish{Visibility: game.Private})))
		p.refusedWith("nothing-to-report")(report(host, finish(host, lobby.Wish{AI: true})))
		p.refusedWith("no-moderators")(report(guest, finish(asker("host", "", "dm"), publicWish)))
		var first *access.View
		for i := range 5 {
			if m := p.sure(report(guest, p.hostWins())); i == 0 {
				first = m
			}
		}
		sixth := p.hostWins()
		p.refusedWith("too-many-reports")(report(guest, sixth))
		pass(24*time.Hour + time.Second)
		p.sure(report(guest, sixth))

		moderator := host
		moderator.Roles = []string{"role"}
		p.changeClub(func(club *game.Club) { club.Moderators = "role" })
		p.refusedWith("own-match")(nil, p.Clubs.Dismiss(ctx, moderator, first.ID))
		fixture.Must(t, errors.Join(p.Clubs.Dismiss(ctx, admin, first.ID), p.Clubs.Bar(ctx, admin, "host")))
		p.refusedWith("reported")(report(guest, first))
		p.refusedWith("barred")(report(host, first))

		waiting := func() int {
			all, err := p.Clubs.Overview(ctx, admin, clubs.Limits{Reports: 9})
			fixture.Must(t, err)
			return len(all.Reported)
		}
		before := waiting()
		_, err := p.db.RemoveEnded(ctx, time.Now().Add(time.Hour))
		if fixture.Must(t, err); before != 5 || waiting() != 0 {
			t.Errorf("%d reports wait, and %d once their matches are removed", before, waiting())
		}
	})
}

func TestADoubleTapMakesOneReport(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		m := a.hostWins()
		tap := func(i int) { _, _ = []process{a, b}[i].Clubs.Report(t.Context(), guest, m.ID, "engine") }
		if store.IsPostgres(a.url) { // nothing is written until both have a transaction open
			peer, done := fixture.Hold(t, a.url, `LOCK acts IN SHARE MODE`), make(chan struct{})
			go func() {
				defer close(done)
				fixture.Together(2, tap)
			}()
			peer.AwaitWaiters(2)
			peer.Release()
			<-done
		} else {
			fixture.Together(2, tap)
		}
		if found, err := a.Clubs.Case(t.Context(), admin, m.ID); err != nil || len(found.Reports) != 1 {
			t.Errorf("%v, %v", found.Reports, err)
		}
	})
}

func TestOneRefusalHoldsAllOfAServersResults(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx := t.Context()
		a.changeClub(func(club *game.Club) { club.Results.Room = "results" })
		// drain runs all that is due, and returns what was tried.
		drain := func(answer clubs.Retry) (tried []game.ID) {
			for found := true; found; {
				var err error
				found, err = b.Honours.RunErrand(ctx, time.Hour, func(e clubs.Errand) clubs.Retry {
					tried = append(tried, e.ID)
					return answer
				})
				fixture.Must(t, err)
			}
			return tried
		}
		refusal := clubs.Retry{After: time.Hour, Refused: true}
		played := []game.ID{a.hostWins().ID, a.hostWins().ID}
		tried := drain(refusal)
		played = append(played, a.hostWins().ID)
		if tried = append(tried, drain(refusal)...); !slices.Equal(tried, played[:1]) {
			t.Errorf("of %v, it tried %v", played, tried)
		}
		fixture.Must(t, a.Honours.ReleaseResults(ctx, "club"))
		if posted := drain(clubs.Retry{}); !slices.Equal(posted, played) {
			t.Errorf("posted %v, want %v", posted, played)
		}

		fixture.Execute(t, a.url, `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 502)
			INSERT INTO errands (id, community, serial, due_at, place, refusals)
			SELECT 'm' || i, 'club', 1, 0, i, CASE i WHEN 3 THEN 999 ELSE 0 END FROM n`)
		drain(refusal)
		fixture.Must(t, a.Honours.ReleaseResults(ctx, "club"))
		if tried := drain(refusal); !slices.Equal(tried, []game.ID{"m4"}) {
			t.Errorf("after two too many and one too old, it tried %v", tried)
		}
	})
}

func TestTurnsAreTimedFromTheirStart(t *testing.T) {
	const s = time.Second
	m := game.Match{Details: game.Details{Given: 1}, Log: game.Log{
		{Seat: 1, Move: "given"},
		{Seat: 0, Move: "a", Turn: 1, At: 2 * s}, {Seat: 0, Move: "b", Turn: 1, At: 5 * s},
		{Seat: 1, Move: "c", Turn: 2, At: 6 * s}, {Seat: 0, Move: "d", Turn: 2, At: 9 * s}, // a round
		{Seat: 1, Move: game.Resign, Turn: 3, At: 20 * s},
	}}
	var took []time.Duration
	for _, turn := range m.TimedTurns() {
		took = append(took, turn.Took)
	}
	if want := []time.Duration{5 * s, s, 4 * s}; !slices.Equal(took, want) {
		t.Errorf("got %v, want %v", took, want)
	}
}
