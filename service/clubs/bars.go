package clubs

import (
	"cmp"
	"context"
	"errors"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// ToBar returns why Bar would be refused, so that no question is asked in vain.
func (t Clubs) ToBar(ctx context.Context, who access.Asker, member game.UserID) error {
	return checkAuthority(ctx, &t.core.Store.Reader, who, member)
}

// Bar keeps a member and their programs from playing in the community, and takes them out of all that has not started there.
// It also drops them from its tournaments. Their other running matches go on.
func (t Clubs) Bar(ctx context.Context, who access.Asker, member game.UserID) error {
	community := who.Place.Community
	return t.moderate(ctx, who, Act{Kind: "bar", Member: member}, func(tx *core.Tx) error {
		if err := dropFromCups(ctx, tx, community, member); err != nil {
			return err
		}
		if err := leaveChallenges(ctx, tx, community, member); err != nil {
			return err
		}
		return setBarred(ctx, tx, community, member, true)
	})
}

// Unbar lifts a bar. A barred moderator is refused like any other of their acts, so only an admin lifts their own.
func (t Clubs) Unbar(ctx context.Context, who access.Asker, member game.UserID) error {
	return t.moderate(ctx, who, Act{Kind: "unbar", Member: member}, func(tx *core.Tx) error {
		return setBarred(ctx, tx, who.Place.Community, member, false)
	})
}

func setBarred(ctx context.Context, tx *core.Tx, community game.Community, member game.UserID, barred bool) error {
	before, err := tx.Barred(ctx, community, member)
	if err != nil {
		return err
	}
	// It is written either way, which names a barred member again whose ID had been erased.
	if err := tx.SetBarred(ctx, community, member, barred); err != nil || before == barred {
		return cmp.Or(err, game.ErrUnchanged)
	}
	return nil
}

// dropFromCups also drops someone who has left, since they would keep their points and could come back. It ends the series that they host.
func dropFromCups(ctx context.Context, tx *core.Tx, community game.Community, member game.UserID) error {
	cups, err := tx.Tournaments(ctx, community)
	if err != nil {
		return err
	}
	return tx.ReviseCups(ctx, cups, func(cup *tournament.Tournament) error {
		endsSeries := cup.Host == member && cup.EndSeries() == nil
		switch err := cup.Drop(member); {
		case !errors.Is(err, tournament.ErrNotEntered):
			return err
		case !endsSeries:
			return game.ErrUnchanged
		}
		return nil
	})
}

// leaveChallenges withdraws the challenges, seeks and rematches of a member and their programs, and declines their invitations.
func leaveChallenges(ctx context.Context, tx *core.Tx, community game.Community, member game.UserID) error {
	programs, err := tx.ProgramsOf(ctx, member)
	users := []game.UserID{member}
	for _, program := range programs {
		users = append(users, program.ID)
	}
	for i := 0; i < len(users) && err == nil; i++ {
		err = tx.ChangeEach(ctx, core.OwnLive(users[i]), func(e *game.Edit) error {
			if e.Status != game.Open || !e.PlayedIn(community) {
				return game.ErrUnchanged
			}
			return e.Leave(game.Actor{User: users[i]})
		})
	}
	return err
}
