package game

import (
	"cmp"
	"slices"
)

// Communities returns those that a match is played in: its own, and those that its players have joined from or moved their boards to.
func (m *Match) Communities() []Community {
	all := []Community{m.Community}
	for _, p := range m.Players {
		all = append(all, p.Home, p.Place.Community)
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(c Community) bool { return c == "" })
}

// PlayedIn reports that a community is one of the match's Communities.
func (m *Match) PlayedIn(community Community) bool {
	return slices.Contains(m.Communities(), community)
}

// Answerable returns the person whose bar holds for a player: for a registered program, its owner.
func (p Player) Answerable() UserID { return cmp.Or(p.Owner, p.User) }

// NamedFor returns the players as a community shows them now, whatever its rule on names was when they sat down.
func (ps Players) NamedFor(community Community, club Club) Players {
	if !club.NoCustomNames {
		return ps
	}
	named := slices.Clone(ps)
	for seat, p := range ps {
		switch {
		case p.Role == AI:
		case p.Home == community && !ps.IsSecond(Seat(seat)):
			named[seat].Name = cmp.Or(p.Display, p.Username)
		default: // a nickname from another server is a custom name too
			named[seat].Name = p.Username
		}
	}
	return named
}
