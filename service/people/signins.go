package people

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// SignIns knows whom a browser stands for, by a secret key that the browser keeps.
// One that has only looked round stands for a guest of whom nothing is stored.
type SignIns struct{ core *core.Core }

// NewSignIns returns the use cases.
func NewSignIns(c *core.Core) SignIns { return SignIns{c} }

// ErrSignedOut says that a browser's sign-in has been ended. It needs a new key.
var ErrSignedOut = &game.Refusal{Code: "signed-out", Class: game.Forbidden}

// seenEvery is how exactly a browser's last use is known. A visit in between writes nothing.
const seenEvery = time.Hour

// resident is whom a sign-in stands for, besides its holder. The tags are a storage format.
type resident struct {
	Guest    bool   `json:"guest,omitempty"`
	Name     string `json:"name,omitempty"`
	Username string `json:"username,omitempty"`
	// Caller is whom a guest's limits count, which is the same on all their devices.
	Caller string `json:"caller,omitempty"`
	Device string `json:"device,omitempty"`
}

// residentOf leaves a user's server out, since they may leave it long before the sign-in ends.
func residentOf(who access.Asker) resident {
	if who.Guest {
		return resident{Guest: true, Caller: who.Visitor.Person}
	}
	return resident{Name: who.Name, Username: who.Username}
}

func readResident(s store.SignIn) (r resident) {
	_ = json.Unmarshal([]byte(s.Details), &r) // a damaged one is nobody: see admit
	return r
}

func (r resident) signIn(secret, holder string, now time.Time) store.SignIn {
	r.Device, _ = game.CleanName(r.Device) // a bad label is as good as none
	details, _ := json.Marshal(r)          // strings cannot fail
	return store.SignIn{Hash: access.HashSecret(secret), Holder: holder, Issued: now, Seen: now, Details: string(details)}
}

// admit returns the visitor as whom a sign-in stands for.
func admit(s store.SignIn, visitor access.Asker) (access.Asker, error) {
	who := access.Asker{Visitor: visitor.Visitor, OnPage: true, Pass: access.Pass{SignIn: s.Hash}}
	switch r := readResident(s); {
	case r == resident{}:
		return access.Asker{}, ErrSignedOut
	case r.Guest:
		who.Guest, who.TokenHash, who.Name, who.Visitor.Person = true, s.Holder, visitor.Name, r.Caller
	default:
		who.User, who.Name, who.Username = game.UserID(s.Holder), r.Name, r.Username
	}
	return who, nil
}

// Open returns whom a browser stands for. Of the visitor it reads the typed name, and whom limits count.
func (t SignIns) Open(ctx context.Context, key string, visitor access.Asker) (access.Asker, error) {
	unknown := access.NewGuest(visitor.Name, visitor.Visitor)
	if key == "" {
		return unknown, nil
	}
	hash := access.HashSecret(key)
	if ended, err := t.core.Store.HasEnded(ctx, hash); err != nil || ended {
		return access.Asker{}, cmp.Or[error](err, ErrSignedOut)
	}
	s, err := t.core.Store.SignIn(ctx, hash)
	switch now := t.core.Now(); {
	case errors.Is(err, game.ErrNotFound):
		unknown.TokenHash = hash // their puzzles and lessons are kept under it
		return unknown, nil
	case err != nil:
		return access.Asker{}, err
	case now.Sub(s.Seen) > core.GuestsKept: // or it is a code, which is no key
		return access.Asker{}, ErrSignedOut
	case now.Sub(s.Seen) > seenEvery:
		keptUntil := now.Add(core.GuestsKept)
		err := t.core.Update(ctx, holderLock(s.Holder), func(tx *core.Tx) error { return tx.NoteSeen(ctx, s, now, keptUntil) })
		if err != nil {
			return access.Asker{}, err
		}
	}
	return admit(s, visitor)
}

func holderLock(holder string) store.Lock { return store.UserLock(game.UserID(holder)) }

// Enter returns who opens a match with a pass, a browser's key, both or neither. A link to someone else's seat holds.
// Otherwise whoever is signed in has their own seat, also after their link was revoked.
func (t SignIns) Enter(ctx context.Context, pass, key string, id game.ID, visitor access.Asker) (access.Asker, error) {
	own, ownErr := t.Open(ctx, key, visitor)
	if pass == "" {
		return own, ownErr
	}
	linked, err := Passes(t).Open(ctx, pass)
	if errors.Is(err, access.ErrBadPass) && errors.Is(ownErr, ErrSignedOut) { // its links ended with it
		return access.Asker{}, ownErr
	}
	if linked.Visitor = visitor.Visitor; !own.SignedIn() {
		return linked, err
	}
	linked.Visitor = own.Visitor
	someoneElse := linked.Actor != (game.Actor{}) && linked.Actor != own.Actor
	if someoneElse || linked.SignedIn() {
		return linked, err
	}
	if v, missing := t.core.Get(ctx, own, id); missing == nil && v.Own != 0 {
		return own, nil
	}
	return linked, err
}
