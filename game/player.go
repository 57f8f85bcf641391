package game

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// UserID is a person's identity in the chat, or a registered program's.
type UserID string

const programPrefix = "program-"

// NewProgramID returns a fresh identity for a registered program.
func NewProgramID() UserID { return UserID(programPrefix + NewID()) }

// IsProgram tells a registered program from a person.
func (u UserID) IsProgram() bool { return strings.HasPrefix(string(u), programPrefix) }

// Community is a server; it is empty for direct messages and the API.
type Community string

// Room is a channel where a board can be shown.
type Room string

// Place is where someone plays from.
type Place struct {
	Community Community `json:"community,omitempty"`
	Room      Room      `json:"room,omitempty"`
}

// Role says what sits in a seat.
type Role string

// The roles.
const (
	Vacant    Role = "vacant"
	Invited   Role = "invited" // someone who has yet to accept
	Person    Role = "person"
	Guest     Role = "guest"   // a person on the touch board, who has no account
	Program   Role = "program" // a client of the API
	AI        Role = "ai"
	Forgotten Role = "forgotten" // a person who had their identity erased
)

// Player is whoever holds a seat. The tags are a storage format.
type Player struct {
	Role        Role        `json:"role"`
	User        UserID      `json:"user,omitempty"`
	Name        string      `json:"name,omitempty"`
	Username    string      `json:"username,omitempty"` // the plain name to draw when Name cannot be
	Level       Level       `json:"level,omitempty"`
	TokenHash   string      `json:"token_hash,omitempty"`
	Home        Community   `json:"home,omitempty"` // where they joined from; their board may move
	Place       Place       `json:"place,omitzero"`
	Preferences Preferences `json:"taste,omitzero"`
	Background
}

// Background is what else is known of a player.
type Background struct {
	// Display and Locale are the name and the language that the chat has for them, which their settings may override.
	Display  string `json:"display,omitempty"`
	Locale   string `json:"locale,omitempty"`
	Language string `json:"language,omitempty"`
	Origin   Origin `json:"origin,omitzero"`
	// Owner is who has registered a program.
	Owner UserID `json:"owner,omitempty"`
}

// Origin says how a seat was taken. The tags are a storage format.
type Origin struct {
	// Control is a hash of the button or the command, which tells a double tap from a second wish.
	Control string `json:"control,omitempty"`
	// Link is the match whose link to the touch board led here, if one did.
	Link ID `json:"link,omitempty"`
}

// Actor is who asks for something: a person, or the bearer of a seat token.
type Actor struct {
	User      UserID
	TokenHash string
}

// Actor returns the identity that acts for the player.
func (p Player) Actor() Actor { return Actor{p.User, p.TokenHash} }

// Holder returns whose sign-ins and passes open the seat.
func (p Player) Holder() string { return cmp.Or(string(p.User), p.TokenHash) }

func (p Player) is(a Actor) bool {
	return a.User != "" && p.User == a.User || a.TokenHash != "" && p.TokenHash == a.TokenHash
}

// IsPerson reports someone with an account in the chat.
func (p Player) IsPerson() bool { return p.User != "" && !p.User.IsProgram() }

// isMember reports a registered program.
func (p Player) isMember() bool { return p.User.IsProgram() }

func (p Player) pending() bool { return p.Role == Vacant || p.Role == Invited }

// Players are a match's players, by seat.
type Players []Player

// Where returns the seats whose player passes the test.
func (ps Players) Where(test func(Player) bool) (seats Seats) {
	for seat, p := range ps {
		if test(p) {
			seats |= Seat(seat).Only()
		}
	}
	return seats
}

// With returns the seats that have one of the roles.
func (ps Players) With(roles ...Role) Seats {
	return ps.Where(func(p Player) bool { return slices.Contains(roles, p.Role) })
}

// Of returns the actor's seats: two in pass-and-play, none for a bystander.
func (ps Players) Of(a Actor) Seats { return ps.Where(func(p Player) bool { return p.is(a) }) }

// In returns the seats that play from a room.
func (ps Players) In(room Room) Seats {
	return ps.Where(func(p Player) bool { return p.Place.Room == room })
}

// Solo reports that one person or program plays alone, against the AI or in pass-and-play.
func (ps Players) Solo() bool {
	first := (ps.With(Person, Guest, Program, Forgotten)).First()
	return first == Nobody || ps.Where(func(p Player) bool { return p.Role != AI && !p.is(ps[first].Actor()) })&^first.Only() == 0
}

// IsSecond reports the seat of whoever shares the device in pass-and-play, who has no username.
func (ps Players) IsSecond(seat Seat) bool {
	others := ps.Of(ps[seat].Actor()) &^ seat.Only()
	return others != 0 && ps[seat].Username == "" && (ps[others.First()].Username != "" || ps[seat].User == "")
}

// numberAIs tells several of them apart.
func (ps Players) numberAIs() {
	if all := slices.Collect(ps.With(AI).All); len(all) > 1 {
		for i, seat := range all {
			ps[seat].Name = strconv.Itoa(i + 1)
		}
	}
}
