package cups

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// The default turns: short where a whole round waits for a no-show, and long in a league.
const cupTurn, leagueTurn = 5 * time.Minute, 12 * time.Hour

// Bounds of a community's unfinished tournaments, in all and of one host who is no admin.
const maxTournaments, maxHosted = 5, 2

var (
	// ErrTooMany refuses a further tournament in a community.
	ErrTooMany       = &game.Refusal{Code: "too-many-tournaments", Class: game.Limited}
	errTooManyHosted = &game.Refusal{Code: "too-many-hosted", Class: game.Limited}
)

// Wish asks for a tournament. Zero values take the defaults.
type Wish struct {
	Kind           game.Kind
	Format         tournament.Format
	Name, Language string
	TurnTime       time.Duration
	BestOf, Rounds int
	// Clock and Start are as typed.
	Clock, Start string
}

// Create opens a sign-up in the asker's place.
func (t Cups) Create(ctx context.Context, who access.Asker, w Wish) (*access.Cup, error) {
	if who.Place.Community == "" || who.Account() == "" {
		return nil, game.ErrNotFound
	}
	cup, err := t.propose(who, w)
	if err != nil {
		return nil, err
	}
	err = t.core.Update(ctx, store.ClubLock(who.Place.Community), func(tx *core.Tx) error {
		if _, err := tx.Tournament(ctx, cup.ID); !errors.Is(err, game.ErrNotFound) { // the request has come twice
			return err
		}
		if err := admit(ctx, tx, who); err != nil {
			return err
		}
		return tx.SaveTournament(ctx, cup)
	})
	if err != nil {
		return nil, err
	}
	return &access.Cup{Tournament: cup, Managed: true}, nil
}

func (t Cups) propose(who access.Asker, w Wish) (_ *tournament.Tournament, err error) {
	cup := &tournament.Tournament{
		Kind: w.Kind, Format: w.Format, Name: w.Name, Place: who.Place, Host: who.User, Language: w.Language,
		TurnTime: w.TurnTime, BestOf: w.BestOf, LastRound: w.Rounds,
	}
	if cup.Clock, err = game.ParseClock(w.Clock); err != nil {
		return nil, err
	}
	if cup.StartsAt, err = tournament.ParseStart(w.Start, t.core.Now()); err != nil {
		return nil, err
	}
	if cup.Clock.Bank == 0 && w.Format == tournament.League {
		cup.TurnTime = cmp.Or(w.TurnTime, leagueTurn)
	} else if cup.Clock.Bank == 0 {
		cup.TurnTime = cmp.Or(w.TurnTime, cupTurn)
	}
	return cup, cup.OpenSignUp(who.Request, t.core.Library, t.core.Clock.Now())
}

// admit checks that the asker may host one more tournament in their community.
func admit(ctx context.Context, tx *core.Tx, who access.Asker) error {
	community := who.Place.Community
	if club, err := tx.Club(ctx, community); err != nil || club.AdminTournaments && !who.Admin {
		return cmp.Or[error](err, access.ErrAdminsOnly)
	}
	if err := core.RefuseBarred(ctx, &tx.Reader, who.User, community); err != nil {
		return err
	}
	running, err := tx.Tournaments(ctx, community)
	if err != nil || len(running) >= maxTournaments {
		return cmp.Or[error](err, ErrTooMany.With("Most", strconv.Itoa(maxTournaments)))
	}
	hosted := 0
	for _, id := range running {
		other, err := tx.Tournament(ctx, id)
		if err != nil && !core.IsDamage(err) {
			return err
		}
		if err == nil && other.Host == who.User {
			hosted++
		}
	}
	if hosted >= maxHosted && !who.Admin {
		return errTooManyHosted.With("Most", strconv.Itoa(maxHosted))
	}
	return nil
}
