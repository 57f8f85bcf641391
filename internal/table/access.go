package table

import (
	"context"
	"errors"

	"kickabout/game"
)

// Asker is who asks, as far as the front end has made sure of it. The zero value is a stranger.
type Asker struct {
	game.Actor
	// Name and Username are what they go by where they ask from.
	Name, Username string
	// Locale is the language of their chat or their browser.
	Locale string
	Place  game.Place
	// Alone says that nobody else can see that place.
	Alone bool
	// Admin says that they manage the place's community.
	Admin bool
	// Roles are those that they hold there.
	Roles []string
	// Client stands for them in limits if they are no user.
	Client string
	// OnPage says that they ask from the touch board, which leaves their boards where they are. A Guest there has no account.
	OnPage, Guest bool
	// Only is the one match that their pass opens, if it is such a pass.
	Only game.ID

	owner game.UserID // of a registered program
}

// in returns who they are in a match, which is nobody if their pass is for another.
func (who Asker) in(id game.ID) game.Actor {
	if who.Only != "" && who.Only != id {
		return game.Actor{}
	}
	return who.Actor
}

// person returns the user for all that lies beyond one match, which a seat's pass does not open.
func (who Asker) person() game.UserID { return who.in("").User }

func (who Asker) organiser() game.Organiser {
	return game.Organiser{User: who.person(), Community: who.Place.Community, Admin: who.Admin}
}

// The table's own refusals.
var (
	ErrAdminsOnly = game.Refuse("admins-only")
	ErrDamaged    = &game.Refusal{Code: "damaged", Class: game.Conflict}
)

// maySee is the one rule on who may look at a match: those whom it is open to, and whoever has its board before them.
func (who Asker) maySee(m *game.Match) bool {
	if who.Only != "" {
		return who.Only == m.ID
	}
	boardHere := who.Place.Room != "" && m.Players.In(who.Place.Room) != 0
	return boardHere || m.Players.Of(who.Actor) != 0 || m.VisibleTo(who.User, who.Place.Community)
}

// mayJoin is narrower, since a board can be carried to a server that its match is not open to.
func (who Asker) mayJoin(m *game.Match) bool {
	if who.Only != "" { // a pass holds its seat, and takes no other
		return m.Players.Of(who.in(m.ID)) != 0
	}
	inHostsChat := m.Community == "" && who.Place.Room != "" && m.Players[m.Host].Place.Room == who.Place.Room
	return m.VisibleTo(who.User, who.Place.Community) || inHostsChat && m.Visibility != game.Private
}

// find returns a match that the asker may see. Any other is as missing as one that never was.
func (c *core) find(ctx context.Context, who Asker, id game.ID) (*game.Match, error) {
	return who.screen(c.service.Match(ctx, game.ID(game.NormalizeName(string(id)))))
}

// screen keeps what the service has returned, and its refusal, from someone who may not see the match.
func (who Asker) screen(m *game.Match, err error) (*game.Match, error) {
	damage, damaged := errors.AsType[*game.Unreadable](err)
	_, refused := errors.AsType[*game.Refusal](err)
	switch {
	case damaged && who.maySee(damage.Remains):
		return nil, ErrDamaged
	case damaged, m != nil && (err == nil || refused) && !who.maySee(m):
		return nil, game.ErrNotFound
	}
	return m, err
}

// answer turns what the service has returned into the asker's view. A refusal comes with the match as it stands.
func (c *core) answer(who Asker) func(*game.Match, error) (*View, error) {
	return func(m *game.Match, err error) (*View, error) {
		if m, err = who.screen(m, err); m == nil {
			return nil, err
		}
		return c.view(who, m), err
	}
}
