package table

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"time"

	"kickabout/game"
	"kickabout/store"
)

// Passes hands out the secrets that let pages in. A pass opens one seat in one match, or one match to watch.
// Only a user whom Discord has vouched for gets one for all that is theirs, and that lasts a day.
type Passes struct{ *core }

// ErrBadPass says that a pass is unknown, revoked or too old.
var ErrBadPass = &game.Refusal{Code: "bad-pass", Class: game.Forbidden}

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
}

// HashSecret returns what is stored in the place of a token or a pass.
func HashSecret(secret string) string { return game.Seed(secret).Commitment() }

// NewGuest returns someone on a page who has no account. Only passes lead back to them.
func NewGuest(name, client string) Asker {
	return Asker{Actor: game.Actor{TokenHash: HashSecret(rand.Text())}, Name: name, Client: client, Guest: true, OnPage: true}
}

// Issue returns a pass to the viewer's seat, or to watch if they have none.
func (t Passes) Issue(ctx context.Context, v *View) (string, error) {
	return t.issueFor(ctx, v, passesEach)
}

// Replace is Issue, but revokes the viewer's other passes for the match.
func (t Passes) Replace(ctx context.Context, v *View) (string, error) {
	defer t.hub.Alert(v.ID)
	return t.issueFor(ctx, v, 1)
}

func (t Passes) issueFor(ctx context.Context, v *View, keep int) (string, error) {
	who := v.viewer
	if who.User == "" && v.Own == 0 || who.User.IsProgram() {
		return "", game.ErrNotPlaying
	}
	var b bearer
	if v.Own != 0 {
		b = bearer{User: who.User, TokenHash: who.TokenHash, Name: who.Name, Username: who.Username, Guest: who.Guest}
	}
	return t.issue(ctx, who, v.ID, b, keep)
}

// SignIn returns a pass for a user whom Discord has vouched for.
func (t Passes) SignIn(ctx context.Context, who Asker) (string, error) {
	return t.issue(ctx, who, "", bearer{User: who.User, Name: who.Name, Username: who.Username, Place: who.Place}, passesEach)
}

func (t Passes) issue(ctx context.Context, who Asker, match game.ID, b bearer, keep int) (string, error) {
	details, err := json.Marshal(b)
	if err != nil || t.db == nil {
		return "", cmp.Or(err, errors.ErrUnsupported)
	}
	secret, holder := rand.Text(), cmp.Or(string(who.User), who.TokenHash)
	pass := store.Pass{Hash: HashSecret(secret), Holder: holder, Match: match, Issued: t.service.Now(), Details: string(details)}
	return secret, t.db.IssuePass(ctx, pass, keep)
}

// Open returns whom a pass stands for.
func (t Passes) Open(ctx context.Context, secret string) (Asker, error) {
	pass, err := t.db.Pass(ctx, HashSecret(secret))
	var b bearer
	switch {
	case errors.Is(err, game.ErrNotFound):
		return Asker{}, ErrBadPass
	case err != nil:
		return Asker{}, err
	case pass.Match == "" && t.service.Now().Sub(pass.Issued) > signInLasts, json.Unmarshal([]byte(pass.Details), &b) != nil:
		return Asker{}, ErrBadPass
	}
	return Asker{
		Actor: game.Actor{User: b.User, TokenHash: b.TokenHash}, Name: b.Name, Username: b.Username, Place: b.Place,
		Guest: b.Guest, OnPage: true, Only: pass.Match,
	}, nil
}

// launchTopic is the note of the match that a user's next Activity opens.
const launchTopic = "launch"

// NoteLaunch remembers which match the viewer has asked to open, since Discord tells the Activity nothing.
func (t Passes) NoteLaunch(ctx context.Context, v *View) error {
	return game.UpdateLocking(ctx, t.db, nil, func(tx game.Tx) error { return tx.SaveNote(ctx, v.viewer.User, launchTopic, string(v.ID)) })
}

// TakeLaunch returns that match once, or "".
func (t Passes) TakeLaunch(ctx context.Context, who Asker) (game.ID, error) {
	id, err := t.db.Note(ctx, who.person(), launchTopic)
	if id == "" {
		return "", err
	}
	return game.ID(id), game.UpdateLocking(ctx, t.db, nil, func(tx game.Tx) error { return tx.SaveNote(ctx, who.User, launchTopic, "") })
}

// PageURL returns the link that a pass is handed over in. The pass is in the fragment, which no server or referrer sees.
func PageURL(site string, match game.ID, pass string) string {
	return site + "/?match=" + string(match) + "#pass=" + pass
}
