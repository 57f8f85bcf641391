package table

import (
	"cmp"
	"context"
	"errors"
	"time"

	"kickabout/game"
)

// Cups runs tournaments. They hold no secrets.
type Cups struct{ *core }

// cupTurn is short, because a whole bracket waits for a no-show.
const cupTurn = 5 * time.Minute

// Create opens a sign-up in the asker's place. A turn time of 0 takes the default.
func (t Cups) Create(ctx context.Context, who Asker, kind game.Kind, turnTime time.Duration, language string) (*game.Tournament, error) {
	club, err := t.service.Store.Club(ctx, who.Place.Community)
	if err != nil {
		return nil, err
	}
	if club.AdminTournaments && !who.Admin {
		return nil, ErrAdminsOnly
	}
	return t.service.CreateTournament(ctx, game.Tournament{
		Kind: kind, Place: who.Place, Host: who.User, Language: language, TurnTime: cmp.Or(turnTime, cupTurn),
	})
}

// SignUp enters the asker.
func (t Cups) SignUp(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	p, err := t.player(ctx, who)
	if err != nil {
		return nil, err
	}
	return unlessDamaged(t.service.SignUp(ctx, id, p))
}

// SignOff takes the asker off the list.
func (t Cups) SignOff(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	return unlessDamaged(t.service.SignOff(ctx, id, who.User))
}

// Start is for the host or an admin.
func (t Cups) Start(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	return unlessDamaged(t.service.StartTournament(ctx, id, who.User, who.Admin))
}

// Withdraw lets the host call a tournament off before it starts.
func (t Cups) Withdraw(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	return unlessDamaged(t.service.CancelTournament(ctx, id, who.Place.Community, who.User, false))
}

func unlessDamaged[T game.Tournament | game.Match](found *T, err error) (*T, error) {
	if _, damaged := errors.AsType[*game.Unreadable](err); damaged {
		return nil, ErrDamaged
	}
	return found, err
}
