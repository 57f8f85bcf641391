package people

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Passes hands out the secrets that let pages in. A link's pass opens one seat in one match, or one match to watch.
// Only a user who has signed in through the Activity gets one for all their matches, and that lasts a day.
type Passes struct{ core *core.Core }

const (
	// passesEach is how many one holder has for a match. A further one replaces the oldest.
	passesEach  = 10
	signInLasts = 24 * time.Hour
)

// bearer is whom a pass stands for. The tags are a storage format.
type bearer struct {
	User      game.UserID `json:"user,omitempty"`
	TokenHash string      `json:"token_hash,omitempty"`
	Name      string      `json:"name,omitempty"`
	Username  string      `json:"username,omitempty"`
	Guest     bool        `json:"guest,omitempty"`
	Place     game.Place  `json:"place,omitzero"`
	// First is the match whose link has led to this one, over any number of others.
	First game.ID `json:"first,omitempty"`
	// SignIn is the hash of the sign-in that it was given to. It works no more once that has been ended.
	SignIn string `json:"sign_in,omitempty"`
}

// Issue returns a pass to the asker's seat in a match that they have a view of, or to watch if they have none.
func (t Passes) Issue(ctx context.Context, who access.Asker, v *access.View) (string, error) {
	return t.issueLink(ctx, who, v, false)
}

// Replace is Issue, but revokes the asker's other passes for the match, and all that came from those.
func (t Passes) Replace(ctx context.Context, who access.Asker, v *access.View) (string, error) {
	return t.issueLink(ctx, who, v, true)
}

func (t Passes) issueLink(ctx context.Context, who access.Asker, v *access.View, revoke bool) (string, error) {
	if who.User == "" && v.Own == 0 || who.User.IsProgram() {
		return "", game.ErrNotPlaying
	}
	var b bearer
	if v.Own != 0 {
		b = bearer{
			User: who.User, TokenHash: who.TokenHash, Name: who.Display(), Username: who.Username, Guest: who.Guest,
			First: who.Pass.First, SignIn: who.Pass.SignIn,
		}
	}
	pass := store.Pass{Match: v.ID, From: who.Pass.From}
	if who.Pass.Match != v.ID {
		pass.From, pass.Parent = who.Pass.Match, who.Pass.Hash
	}
	return t.issue(ctx, who, pass, b, revoke)
}

// SignIn returns a pass for a user who has signed in through Discord.
func (t Passes) SignIn(ctx context.Context, who access.Asker) (string, error) {
	return t.issue(ctx, who, store.Pass{}, bearer{User: who.User, Name: who.Name, Username: who.Username, Place: who.Place}, false)
}

func (t Passes) issue(ctx context.Context, who access.Asker, pass store.Pass, b bearer, revoke bool) (string, error) {
	details, err := json.Marshal(b)
	if err != nil {
		return "", err
	}
	secret := rand.Text()
	pass.Hash, pass.Holder, pass.Issued, pass.Details = access.HashSecret(secret), who.Holder(), t.core.Now(), string(details)
	return secret, t.core.Update(ctx, store.UserLock(game.UserID(pass.Holder)), func(tx *core.Tx) error {
		if who.Pass.Hash != "" { // it may have been revoked since the page was let in
			if _, err := tx.Pass(ctx, who.Pass.Hash); err != nil {
				return orBadPass(err)
			}
		}
		if revoke {
			if err := tx.RevokePasses(ctx, pass.Holder, pass.Match); err != nil {
				return err
			}
		}
		return tx.IssuePass(ctx, pass, passesEach)
	})
}

func orBadPass(err error) error {
	if errors.Is(err, game.ErrNotFound) {
		return access.ErrBadPass
	}
	return err
}

// Open returns whom a pass stands for.
func (t Passes) Open(ctx context.Context, secret string) (access.Asker, error) {
	pass, err := t.core.Store.Pass(ctx, access.HashSecret(secret))
	if err != nil {
		return access.Asker{}, orBadPass(err)
	}
	var b bearer
	expired := pass.Match == "" && t.core.Now().Sub(pass.Issued) > signInLasts
	if expired || json.Unmarshal([]byte(pass.Details), &b) != nil {
		return access.Asker{}, access.ErrBadPass
	}
	if pass.Match == "" {
		b.SignIn = pass.Hash
	}
	if b.SignIn != "" {
		if ended, err := t.core.Store.HasEnded(ctx, b.SignIn); err != nil || ended {
			return access.Asker{}, cmp.Or[error](err, access.ErrBadPass)
		}
	}
	return access.Asker{
		Actor: game.Actor{User: b.User, TokenHash: b.TokenHash}, Name: b.Name, Username: b.Username, Place: b.Place,
		Guest: b.Guest, OnPage: true,
		Pass: access.Pass{Hash: pass.Hash, Match: pass.Match, From: pass.From, First: cmp.Or(b.First, pass.Match), SignIn: b.SignIn},
	}, nil
}

// RemoveExpired removes the sign-ins that no longer work, which hold a name and a place, and the guests who have none left.
func (t Passes) RemoveExpired(ctx context.Context) error {
	return errors.Join(t.core.Store.RemoveSignIns(ctx, t.core.Now().Add(-signInLasts)), SignIns(t).removeIdle(ctx))
}

// launchTopic is the note of the match that a user's next Activity opens.
const launchTopic = "launch"

// NoteLaunch remembers which match the asker wants to open, since Discord tells the Activity nothing.
// It returns the one that was noted before, so noting "" takes that once.
func (t Passes) NoteLaunch(ctx context.Context, who access.Asker, id game.ID) (game.ID, error) {
	var noted string
	err := t.core.Update(ctx, store.UserLock(who.User), func(tx *core.Tx) (err error) {
		if noted, err = tx.Note(ctx, who.User, launchTopic); err != nil || noted == string(id) {
			return err
		}
		return tx.SaveNote(ctx, who.User, launchTopic, string(id))
	})
	return game.ID(noted), err
}

// PageURL returns the link that a pass is handed over in. The pass is in the fragment, which no server or referrer sees.
func PageURL(site string, match game.ID, pass string) string {
	return site + "/?match=" + string(match) + "#pass=" + pass
}
