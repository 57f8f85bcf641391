package lobby

import (
	"context"
	"strconv"

	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/game"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// How many of a registered program's unfinished matches one person, one address and all without an account may have asked for.
const personsShare, addressShare, visitorsShare = 2, 4, 6

var (
	errOwnShare      = (&game.Refusal{Code: "program-share", Class: game.Limited}).With("Most", strconv.Itoa(personsShare))
	errVisitorsShare = &game.Refusal{Code: "program-busy", Class: game.Limited}
)

// challengers keeps anyone from taking all of a registered program's places.
type challengers struct {
	// visitors holds who has asked for a match without an account. It is in memory, because addresses are never stored.
	visitors *lru.Cache[game.ID, throttle.Caller]
}

func newChallengers() challengers {
	visitors, _ := lru.New[game.ID, throttle.Caller](20_000) // only a size below 1 fails
	return challengers{visitors}
}

// admit checks a new match that may invite a program. An owner and their programs may challenge their own at will.
func (c challengers) admit(ctx context.Context, tx *core.Tx, who access.Asker, m *game.Match) error {
	for seat := range m.Players.With(game.Invited).All {
		invited := m.Players[seat]
		if !invited.User.IsProgram() || invited.Owner != "" && invited.Owner == ownerOf(m.Players[m.Host]) {
			continue
		}
		earlier, err := tx.Unfinished(ctx, invited.User)
		if err != nil {
			return err
		}
		if who.User != "" {
			return checkAccountsShare(ownerOf(m.Players[m.Host]), earlier)
		}
		c.visitors.Add(m.ID, who.Caller())
		return c.checkVisitorsShare(who.Caller(), earlier)
	}
	return nil
}

// ownerOf returns the account behind a player, or "".
func ownerOf(p game.Player) game.UserID {
	if p.User.IsProgram() {
		return p.Owner
	}
	return p.User
}

func checkAccountsShare(account game.UserID, earlier []*game.Match) error {
	own := 0
	for _, m := range earlier {
		if ownerOf(m.Players[m.Host]) == account {
			own++
		}
	}
	if own >= personsShare {
		return errOwnShare
	}
	return nil
}

func (c challengers) checkVisitorsShare(visitor throttle.Caller, earlier []*game.Match) error {
	var own, neighbours, all int
	for _, m := range earlier {
		if m.Players[m.Host].User != "" {
			continue
		}
		all++
		host, known := c.visitors.Get(m.ID)
		if known && host.Address == visitor.Address {
			neighbours++
		}
		if known && host.Key() == visitor.Key() {
			own++
		}
	}
	switch {
	case own >= personsShare:
		return errOwnShare
	case neighbours >= addressShare || all >= visitorsShare:
		return errVisitorsShare
	}
	return nil
}
