package cups

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// The default turns: short where a whole round waits for a no-show, and long in a league.
const cupTurn, leagueTurn, arenaTurn = 5 * time.Minute, 12 * time.Hour, 2 * time.Minute

// An arena's defaults. Its matches need a clock, or the slowest would never end before the bell.
const arenaLength, arenaClock = time.Hour, "5+3"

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
	// Length is an arena's.
	Length time.Duration
	// CheckIn is on by default for an arena with a start time, and for a series of knockouts or Swisses.
	CheckIn *bool
}

// Create opens a sign-up in the asker's place.
func (t Cups) Create(ctx context.Context, who access.Asker, w Wish) (*access.Cup, error) {
	return t.create(ctx, who, w, func(*tournament.Tournament) bool { return false })
}

// create makes nothing if one of the community's unfinished tournaments serves as well, and returns that.
func (t Cups) create(ctx context.Context, who access.Asker, w Wish, serves func(*tournament.Tournament) bool) (*access.Cup, error) {
	if who.Place.Community == "" || who.Account() == "" {
		return nil, game.ErrNotFound
	}
	cup, err := t.propose(ctx, who, w)
	if err != nil {
		return nil, err
	}
	view := &access.Cup{Managed: true}
	err = t.core.Update(ctx, store.ClubLock(who.Place.Community), func(tx *core.Tx) error {
		view.Tournament = cup
		if _, err := tx.Tournament(ctx, cup.ID); !errors.Is(err, game.ErrNotFound) { // the request has come twice
			return err
		}
		others, count, err := unfinishedIn(ctx, tx, who.Place.Community)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(others, serves); i >= 0 {
			view.Tournament = others[i]
			return nil
		}
		if err := admit(ctx, tx, who, others, count); err != nil {
			return err
		}
		return tx.OpenCup(ctx, cup)
	})
	if err != nil {
		return nil, err
	}
	return view, nil
}

func (t Cups) propose(ctx context.Context, who access.Asker, w Wish) (_ *tournament.Tournament, err error) {
	w = w.withDefaults()
	cup := &tournament.Tournament{
		Kind: w.Kind, Format: w.Format, Name: w.Name, Place: who.Place, Host: who.User, ByAdmin: who.Admin, Language: w.Language,
		TurnTime: w.TurnTime, BestOf: w.BestOf, LastRound: w.Rounds, Length: w.Length,
	}
	if cup.Clock, err = game.ParseClock(w.Clock); err != nil {
		return nil, err
	}
	if strings.TrimSpace(w.Start) != "" {
		readings, _, err := t.ReadStart(ctx, who, w.Start)
		if err != nil {
			return nil, err
		}
		cup.StartsAt = readings[0].At
		if repeats := readings[0].Repeats; repeats != nil {
			cup.Series = &tournament.Series{Recurrence: *repeats, Rounds: w.Rounds}
		}
		cup.CheckIn = w.Format == tournament.Arena || cup.Series != nil && w.Format != tournament.League
	}
	if w.CheckIn != nil {
		cup.CheckIn = *w.CheckIn
	}
	return cup, cup.OpenSignUp(who.Request, t.core.Library, t.core.Clock.Now())
}

func (w Wish) withDefaults() Wish {
	w.Format = tournament.Format(game.NormalizeName(string(cmp.Or(w.Format, tournament.Knockout))))
	switch clocked := strings.TrimSpace(w.Clock) != ""; {
	case w.Format == tournament.Arena:
		if !clocked && w.TurnTime == 0 {
			w.Clock = arenaClock
		}
		w.TurnTime, w.Length = cmp.Or(w.TurnTime, arenaTurn), cmp.Or(w.Length, arenaLength)
	case clocked:
	case w.Format == tournament.League:
		w.TurnTime = cmp.Or(w.TurnTime, leagueTurn)
	default:
		w.TurnTime = cmp.Or(w.TurnTime, cupTurn)
	}
	return w
}

// unfinishedIn returns those of a community's unfinished tournaments that can be read, and counts all.
func unfinishedIn(ctx context.Context, tx *core.Tx, community game.Community) (cups []*tournament.Tournament, count int, err error) {
	ids, err := tx.Tournaments(ctx, community)
	for _, id := range ids {
		switch cup, err := tx.Tournament(ctx, id); {
		case err == nil:
			cups = append(cups, cup)
		case !core.IsDamage(err):
			return nil, 0, err
		}
	}
	return cups, len(ids), err
}

// admit checks that the asker may host one more tournament in their community.
func admit(ctx context.Context, tx *core.Tx, who access.Asker, others []*tournament.Tournament, count int) error {
	community := who.Place.Community
	if club, err := tx.Club(ctx, community); err != nil || club.AdminTournaments && !who.Admin {
		return cmp.Or[error](err, access.ErrAdminsOnly)
	}
	if err := core.RefuseBarred(ctx, &tx.Reader, who.User, community); err != nil {
		return err
	}
	if count >= maxTournaments {
		return ErrTooMany.With("Most", strconv.Itoa(maxTournaments))
	}
	hosted := 0
	for _, other := range others {
		if other.Host == who.User {
			hosted++
		}
	}
	if hosted >= maxHosted && !who.Admin {
		return errTooManyHosted.With("Most", strconv.Itoa(maxHosted))
	}
	return nil
}
