package table

import (
	"cmp"
	"context"
	"errors"
	"time"

	"kickabout/game"
)

// Cups runs tournaments. They hold no secrets from their community.
type Cups struct{ *core }

// The default turns: short where a whole round waits for a no-show, and long in a league.
const cupTurn, leagueTurn = 5 * time.Minute, 12 * time.Hour

// CupWish asks for a tournament. Zero values take the defaults.
type CupWish struct {
	Kind           game.Kind
	Format         game.Format
	Name, Language string
	TurnTime       time.Duration
	BestOf, Rounds int
	// Clock and Start are as typed.
	Clock, Start string
}

// Create opens a sign-up in the asker's place.
func (t Cups) Create(ctx context.Context, who Asker, w CupWish) (*game.Tournament, error) {
	club, err := t.service.Store.Club(ctx, who.Place.Community)
	switch {
	case err != nil:
		return nil, err
	case who.Place.Community == "" || who.person() == "":
		return nil, game.ErrNotFound
	case club.AdminTournaments && !who.Admin:
		return nil, ErrAdminsOnly
	}
	cup := game.Tournament{
		Kind: w.Kind, Format: w.Format, Name: w.Name, Place: who.Place, Host: who.User, Language: w.Language,
		TurnTime: w.TurnTime, BestOf: w.BestOf, LastRound: w.Rounds,
	}
	if cup.Clock, err = game.ParseClock(w.Clock); err != nil {
		return nil, err
	}
	if cup.StartsAt, err = parseStart(w.Start, t.service.Now()); err != nil {
		return nil, err
	}
	if cup.Clock.Bank == 0 && w.Format == game.League {
		cup.TurnTime = cmp.Or(w.TurnTime, leagueTurn)
	} else if cup.Clock.Bank == 0 {
		cup.TurnTime = cmp.Or(w.TurnTime, cupTurn)
	}
	return t.service.OpenTournament(ctx, cup, who.Admin)
}

// Get returns a tournament of the asker's community, or the one that their pass's match belongs to.
func (t Cups) Get(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	cup, err := unlessDamaged(t.service.Tournament(ctx, id))
	if err != nil || who.Only == "" && cup.Place.Community == who.Place.Community {
		return cup, err
	}
	if who.Only != "" {
		if m, err := t.find(ctx, who, who.Only); err != nil || m.Tournament == id {
			return cup, err
		}
	}
	return nil, game.ErrNotFound
}

// Managed is Get for the host, the admins and the moderators.
func (t Cups) Managed(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	cup, err := t.Get(ctx, who, id)
	if err != nil {
		return nil, err
	}
	return cup, t.vouched(ctx, who).organiser().Check(cup)
}

// Manages reports that the asker is a tournament's host, or an admin. For a moderator too, ask one that is Vouched.
func (who Asker) Manages(cup *game.Tournament) bool { return who.organiser().Check(cup) == nil }

// Vouched returns the asker with the rights that their roles give them.
func (t Cups) Vouched(ctx context.Context, who Asker) Asker { return t.vouched(ctx, who) }

// Nearby lists the unfinished tournaments of the asker's community.
func (t Cups) Nearby(ctx context.Context, who Asker) ([]*game.Tournament, error) {
	if who.Place.Community == "" {
		return nil, nil
	}
	cups, _, err := t.cupsIn(ctx, who.Place.Community)
	return cups, err
}

func (c *core) cupsIn(ctx context.Context, community game.Community) (cups []*game.Tournament, setAside []game.ID, err error) {
	ids, err := c.service.Store.Tournaments(ctx, community)
	for _, id := range ids {
		switch cup, err := unlessDamaged(c.service.Tournament(ctx, id)); {
		case err == nil:
			cups = append(cups, cup)
		case errors.Is(err, ErrDamaged):
			setAside = append(setAside, id)
		default:
			return nil, nil, err
		}
	}
	return cups, setAside, err
}

// SignUp enters the asker.
func (t Cups) SignUp(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	if _, err := t.Get(ctx, who, id); err != nil || who.person() == "" {
		return nil, cmp.Or[error](err, game.ErrNotInvited)
	}
	who.OnPage = false // their matches are played in the tournament's room
	p, err := t.player(ctx, who)
	if err != nil {
		return nil, err
	}
	return unlessDamaged(t.service.SignUp(ctx, id, p))
}

// SignOff takes the asker off the list, or after the start out of further pairings.
func (t Cups) SignOff(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	return unlessDamaged(t.service.SignOff(ctx, id, who.person()))
}

// Start, like all that follows, is for the host or an admin.
func (t Cups) Start(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	who = t.vouched(ctx, who)
	if _, err := t.Managed(ctx, who, id); err != nil {
		return nil, err
	}
	return unlessDamaged(t.service.StartTournament(ctx, id, who.User, who.Admin))
}

// Cancel calls a tournament off, with its running matches.
func (t Cups) Cancel(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	who = t.vouched(ctx, who)
	if _, err := t.Managed(ctx, who, id); err != nil {
		return nil, err
	}
	cup, err := unlessDamaged(t.service.CancelTournament(ctx, id, who.Place.Community, who.User, who.Admin))
	return cup, t.logged(ctx, who.running(cup), Act{Kind: "cancel", Subject: id}, err)
}

// Withdraw is Cancel before the start.
func (t Cups) Withdraw(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	if cup, err := t.Managed(ctx, who, id); err != nil || cup.Status == game.Running {
		return nil, cmp.Or[error](err, game.ErrStarted)
	}
	return t.Cancel(ctx, who, id)
}

// Pause keeps further matches from starting, or lets them again.
func (t Cups) Pause(ctx context.Context, who Asker, id game.ID, paused bool) (*game.Tournament, error) {
	return unlessDamaged(t.service.PauseTournament(ctx, id, t.vouched(ctx, who).organiser(), paused))
}

// Drop takes an entrant out for good.
func (t Cups) Drop(ctx context.Context, who Asker, id game.ID, entrant game.UserID) (*game.Tournament, error) {
	cup, err := unlessDamaged(t.service.DropEntrant(ctx, id, t.vouched(ctx, who).organiser(), entrant))
	return cup, t.logged(ctx, who.running(cup), Act{Kind: "drop", Member: entrant, Subject: id}, err)
}

// BringHere is for showing a tournament again. Anyone may in its own room; an organiser can move it to theirs.
func (t Cups) BringHere(ctx context.Context, who Asker, id game.ID) (*game.Tournament, error) {
	if cup, err := t.Get(ctx, who, id); err != nil || cup.Place.Room == who.Place.Room {
		return cup, err
	}
	return unlessDamaged(t.service.MoveTournament(ctx, id, t.vouched(ctx, who).organiser(), who.Place.Room))
}

// SetResult decides or corrects a tie. A tournament that was over gets a board again, to show what has changed.
func (t Cups) SetResult(ctx context.Context, who Asker, id game.ID, tie int, result game.TieResult) (*game.Tournament, error) {
	cup, err := unlessDamaged(t.service.SetResult(ctx, id, t.vouched(ctx, who).organiser(), tie, result))
	if err := t.logged(ctx, who.running(cup), Act{Kind: "result", Subject: id}, err); err != nil {
		return nil, err
	}
	if boards, err := t.db.Boards(ctx, id); err != nil || len(boards) > 0 {
		return cup, err
	}
	board := Board{Subject: id, Room: cup.Place.Room}
	if cup.Crowned != cup.Revision {
		board.Noticed = cup.Crowned
	}
	return cup, cmp.Or(t.db.SetMessage(ctx, board), t.db.SetNotice(ctx, board))
}

// running places the asker in a tournament's community, for a host who acts from the touch board.
func (who Asker) running(cup *game.Tournament) Asker {
	if cup != nil {
		who.Place.Community = cup.Place.Community
	}
	return who
}

func unlessDamaged[T game.Tournament | game.Match](found *T, err error) (*T, error) {
	if _, damaged := errors.AsType[*game.Unreadable](err); damaged {
		return nil, ErrDamaged
	}
	return found, err
}
