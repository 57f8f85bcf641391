package matches

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// ErrBadShare says that a shared link is unknown or revoked, or that its maker or its match is gone.
var ErrBadShare = &game.Refusal{Code: "bad-share", Class: game.Missing}

// SharedLink returns the key of the asker's read-only link to a match of theirs that is over, or "" if they have made none.
func (t Matches) SharedLink(ctx context.Context, who access.Asker, id game.ID) (string, error) {
	v, err := t.ownEnded(ctx, who, id)
	if err != nil {
		return "", err
	}
	return t.core.Store.SharedLink(ctx, v.ID, v.Own.First())
}

// Share is SharedLink, but makes the link if there is none.
func (t Matches) Share(ctx context.Context, who access.Asker, id game.ID) (link string, err error) {
	v, err := t.ownEnded(ctx, who, id)
	if err != nil {
		return "", err
	}
	share := store.Share{Link: strings.ToLower(rand.Text()), Match: v.ID, Seat: v.Own.First()}
	err = t.core.Update(ctx, store.SubjectLock(v.ID), func(tx *core.Tx) (err error) {
		if err = tx.AddShare(ctx, share, tx.Now.Wall); err == nil {
			link, err = tx.SharedLink(ctx, share.Match, share.Seat)
		}
		return err
	})
	return link, err
}

// Unshare revokes that link for good. One that is made later has another key.
func (t Matches) Unshare(ctx context.Context, who access.Asker, id game.ID) error {
	v, err := t.ownEnded(ctx, who, id)
	if err != nil {
		return err
	}
	return t.core.Update(ctx, store.SubjectLock(v.ID), func(tx *core.Tx) error {
		link, err := tx.SharedLink(ctx, v.ID, v.Own.First())
		if err != nil {
			return err
		}
		return tx.RevokeShare(ctx, link)
	})
}

func (t Matches) ownEnded(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	v, err := t.core.Ended(ctx, who, id)
	if err == nil && v.Own == 0 {
		return nil, game.ErrNotPlaying
	}
	return v, err
}

// Shared returns a stranger's view of the match that a link shows, and the seat of the player who has shared it.
// The key is no pass, so nothing else takes it.
func (t Matches) Shared(ctx context.Context, link string) (*access.View, game.Seat, error) {
	share, err := t.core.Store.Share(ctx, keyIn(link))
	var m *game.Match
	if err == nil {
		m, err = t.core.Match(ctx, share.Match)
	}
	if errors.Is(err, game.ErrNotFound) || err == nil && m.Players[share.Seat].Role == game.Forgotten {
		return nil, game.Nobody, ErrBadShare
	}
	return t.core.View(access.Asker{}, m), share.Seat, err
}

// keyIn forgives the case, and the punctuation that a sentence leaves on a pasted address.
func keyIn(link string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(link))
}
