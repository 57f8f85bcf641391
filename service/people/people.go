// Package people keeps what belongs to a person: settings, ratings, passes to the touch board, and programs.
package people

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"io"

	"kickabout/game"
	"kickabout/game/record"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// People is for a person's settings and data.
type People struct{ core *core.Core }

// New returns the use cases.
func New(c *core.Core) (People, Ladder, Passes, Programs) {
	return People{c}, Ladder{c}, Passes{c}, Programs{c}
}

// Settings returns the asker's.
func (t People) Settings(ctx context.Context, who access.Asker) (game.Profile, error) {
	return t.core.Store.Profile(ctx, core.Self(who))
}

// Change revises the asker's settings, also in their unfinished matches and tournaments. Revise may run more than once.
func (t People) Change(ctx context.Context, who access.Asker, revise func(*game.Profile)) (game.Profile, error) {
	stored, err := t.Settings(ctx, who)
	revised := stored
	revise(&revised)
	if err != nil || revised == stored { // a look at the settings takes no lock
		return stored, err
	}
	if core.Self(who) == "" {
		return stored, access.ErrBadPass
	}
	lock, change := store.Everything, (*core.Tx).ChangeProfile
	if who.Guest {
		lock, change = store.UserLock(core.Self(who)), (*core.Tx).ChangeGuestsProfile
	}
	err = t.core.Update(ctx, lock, func(tx *core.Tx) (err error) {
		revised, err = change(tx, ctx, who, revise)
		return err
	})
	return revised, err
}

// Export writes a ZIP file of what is stored about the asker, with the notation of each of their finished matches.
func (t People) Export(ctx context.Context, who access.Asker, name func(game.Player) string, to io.Writer) error {
	if core.Self(who) == "" {
		return access.ErrBadPass
	}
	personal, err := t.core.Store.Personal(ctx, core.Self(who))
	if err != nil {
		return err
	}
	about, err := json.MarshalIndent(personal, "", "  ")
	if err != nil {
		return err
	}
	archive := zip.NewWriter(to)
	add := func(name, content string) error {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: t.core.Now()})
		if err == nil {
			_, err = io.WriteString(file, content)
		}
		return err
	}
	if err := add(cmp.Or(string(who.User), "guest")+".json", string(about)); err != nil {
		return err
	}
	err = t.core.EachFinished(ctx, who, func(m *access.View) error {
		return add("matches/"+string(m.ID)+".txt", record.Notation(m.Match, name))
	})
	if err != nil {
		return err
	}
	return archive.Close()
}
