package together

import (
	"context"
	"errors"
	"slices"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// mostTables bounds the matches that an instance lists.
const mostTables = 20

// Gathering is an instance as one of its attendees sees it.
type Gathering struct {
	// Friends are the others who are there, in the order of their arrival.
	Friends []access.Person
	Tables  []Table
	// Opens is a match that the page is to go to now. It is told once.
	Opens game.ID
	// Barred says that the asker is barred from the instance's server, and so is shown nothing.
	Barred bool
}

// Table is an unfinished match that is played in an instance.
type Table struct {
	*access.View
	// Line holds those who want to play its winner, in order.
	Line []access.Person
}

// Look returns the gathering. If the asker is first in line for a match that has ended, it challenges the winner for them.
func (t Together) Look(ctx context.Context, who access.Asker, v Visit) (g Gathering, err error) {
	p, err := t.attend(ctx, who, v)
	if err != nil {
		return g, err
	}
	if g.Opens, g.Barred = p.me.Opens, p.barred; g.Opens != "" {
		err = t.core.Update(ctx, store.UserLock(who.User), func(tx *core.Tx) error { return tx.ClearOpens(ctx, who.User, g.Opens) })
	} else if !p.barred {
		g.Opens, err = t.takeTurn(ctx, p)
	}
	if err != nil || p.barred {
		return g, err
	}
	for _, a := range p.present {
		if a.User != who.User {
			g.Friends = append(g.Friends, personOf(a))
		}
	}
	matches, err := t.tables(ctx, p)
	for _, m := range matches {
		table := Table{View: t.core.View(who, m)}
		for _, a := range p.line(m.ID) {
			table.Line = append(table.Line, personOf(a))
		}
		g.Tables = append(g.Tables, table)
	}
	return g, err
}

func personOf(a store.Attendee) access.Person {
	return access.Person{User: a.User, Name: a.Display, Username: a.Username}
}

func (t Together) tables(ctx context.Context, p party) (matches []*game.Match, err error) {
	ids, err := t.core.Store.MatchesOfInstance(ctx, p.me.Instance, mostTables)
	for _, id := range ids {
		m, err := t.table(ctx, p, id)
		if errors.Is(err, game.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		matches = append(matches, m)
	}
	slices.SortStableFunc(matches, func(a, b *game.Match) int { return b.Created.Compare(a.Created) })
	return matches, err
}

// table returns a match that is the party's to see. Any other is missing.
func (t Together) table(ctx context.Context, p party, id game.ID) (*game.Match, error) {
	m, err := t.core.Match(ctx, core.Normalize(id))
	if core.IsDamage(err) || err == nil && !p.sees(m) {
		return nil, game.ErrNotFound
	}
	return m, err
}

// sees is true for a match with a board in the party's room, and for one without any board between its attendees alone.
// A private match stays private.
func (p party) sees(m *game.Match) bool {
	here := p.me.Place
	if p.barred || m.Visibility == game.Private {
		return false
	}
	if here.Room != "" && m.Players.In(here.Room) != 0 {
		return true
	}
	elsewhere := m.Players.Where(func(player game.Player) bool {
		_, present := p.present.find(player.User)
		return !present || player.Place.Room != ""
	})
	return m.Community == here.Community && elsewhere == 0
}

// AsSpectator returns a signed-in asker with the right to watch a match of their instance, if they lack it.
// They need it where the instance has no server. It opens that match alone.
func (t Together) AsSpectator(ctx context.Context, who access.Asker, id game.ID) (access.Asker, error) {
	if who.Account() == "" || id == "" {
		return who, nil
	}
	instance, err := t.core.Store.InstanceOf(ctx, who.User)
	if instance == "" {
		return who, err
	}
	all, err := t.attendees(ctx, instance)
	var p party
	if err == nil {
		p, err = t.partyOf(ctx, who.User, all)
	}
	var m *game.Match
	if err == nil {
		m, err = t.table(ctx, p, id)
	}
	switch {
	case errors.Is(err, game.ErrNotFound) || errors.Is(err, errNotInInstance):
		return who, nil
	case err == nil && !who.MaySee(m) && t.core.Now().Sub(p.me.Confirmed) <= trustedFor:
		who.Pass.Match = m.ID
	}
	return who, err
}
