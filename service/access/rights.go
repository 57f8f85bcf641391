package access

import (
	"slices"

	"kickabout/game"
	"kickabout/game/tournament"
)

// ErrAdminsOnly refuses what is for a community's admins, or its moderators.
var ErrAdminsOnly = game.Refuse("admins-only")

// ErrBadPass says that a pass is unknown, revoked or too old.
var ErrBadPass = &game.Refusal{Code: "bad-pass", Class: game.Forbidden}

// isOpenTo reports that a match is listed for the asker.
func (who Asker) isOpenTo(m *game.Match) bool {
	inItsServer := who.Place.Community != "" && who.Place.Community == m.Community
	return m.Visibility == game.Public || m.Visibility == game.Local && inItsServer || m.Players.Of(who.Actor) != 0
}

// MaySee is true for those whom a match is open to, and for whoever is in a room with its board. To others it does not exist.
func (who Asker) MaySee(m *game.Match) bool {
	if who.Pass.Match != "" {
		return who.Pass.Match == m.ID
	}
	boardHere := who.Place.Room != "" && m.Players.In(who.Place.Room) != 0
	return boardHere || who.isOpenTo(m)
}

// MayJoin is narrower than MaySee, since a board can be carried to a server that its match is not open to.
func (who Asker) MayJoin(m *game.Match) bool {
	if who.Pass.Match != "" { // a link opens its own seat, and takes no other
		return m.Players.Of(who.Actor) != 0
	}
	inHostsChat := m.Community == "" && who.Place.Room != "" && m.Players[m.Host].Place.Room == who.Place.Room
	return who.isOpenTo(m) || inHostsChat && m.Visibility != game.Private
}

// MayWatch reports that the asker may give their room a spectator's board.
func (who Asker) MayWatch(m *game.Match) bool { return m.Visibility != game.Private && who.isOpenTo(m) }

// Moderates is true for the admins of the asker's community, and for the holders of its moderator role.
func (who Asker) Moderates(club game.Club) bool {
	return who.Admin || club.Moderators != "" && slices.Contains(who.Roles, club.Moderators)
}

// MayActOn keeps a moderator from barring or renaming an admin.
func (who Asker) MayActOn(member game.UserID) bool {
	return who.Admin || !slices.Contains(who.NamedAdmins, member)
}

// Cup is a tournament as one viewer has it. It holds no secret from its community.
type Cup struct {
	*tournament.Tournament
	// Managed says that the viewer is its host, an admin or a moderator.
	Managed bool
}

// Cup returns the asker's view of a tournament, given the settings of their community.
func (who Asker) Cup(t *tournament.Tournament, club game.Club) *Cup {
	hosts := who.Account() != "" && who.Account() == t.Host
	return &Cup{t, t.Place.Community == who.Place.Community && (hosts || who.Moderates(club))}
}
