package screen

import (
	"time"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/render/sketch"
	"kickabout/render/theme"
	"kickabout/service/access"
	"kickabout/text"
)

// Sketchers describe each game's positions.
type Sketchers map[game.Kind]sketch.Sketcher

// State is all that the page shows of a match or a puzzle.
type State struct {
	Position
	Game    game.Kind   `json:"game"`
	Status  game.Status `json:"status"`
	Version int         `json:"version"`
	Players []player    `json:"players"`
	// Mover is the viewer's seat if they may move now. Bottom is the seat whose side is nearest.
	Mover  game.Seat `json:"mover"`
	Bottom game.Seat `json:"bottom"`
	// Played is the key of the viewer's last request that was played.
	Played string `json:"played"`
	// Left is the turn's time in milliseconds, or 0 without a clock.
	Left int64    `json:"left"`
	Can  []string `json:"can"`
	// Later holds requests that come and go, whose buttons keep their places meanwhile.
	Later []string `json:"later"`
	// Locked holds the viewer's secret orders, from their lock to the launch.
	Locked game.Move `json:"locked,omitempty"`
	// Facing says that the far player sits opposite.
	Facing bool `json:"facing"`
	// Terms names the game and what was chosen for it. Options holds the values that are not the usual ones.
	Terms   string   `json:"terms"`
	Options []string `json:"options"`
	// Note is a line to go with the position, such as the result or a puzzle's task.
	Note   string    `json:"note"`
	Winner game.Seat `json:"winner"`
	Code   game.Code `json:"code"`
	// Aside is small print, such as a draw offer or that the match is not rated.
	Aside string  `json:"aside"`
	Event game.ID `json:"event"`
	// Title names a puzzle or a lesson. Tip is a line for a first match.
	// Hint is a lesson's solution after a miss, or what is left of a hint that is being followed.
	Title string      `json:"title,omitempty"`
	Hint  []game.Move `json:"hint,omitempty"`
	Tip   string      `json:"tip,omitempty"`
	// TurnedTip is Tip for a pitch whose goals are west and east.
	TurnedTip string `json:"turnedTip,omitempty"`
	// Themes holds those that a puzzle's book has.
	Themes []Theme `json:"themes,omitempty"`
	// Analysis is the address of a match or a puzzle that is over, on the analysis board.
	Analysis string `json:"analysis,omitempty"`
	// Level is the one to offer next.
	Level game.Level `json:"level"`
	// Moves holds the log's entries from the index From to its end. Stops is how many positions a replay has.
	From  int     `json:"from"`
	Moves []entry `json:"moves"`
	Stops int     `json:"stops"`
	// Copy lets the page carry a match against the AI on with no server. Weights names the file that this AI needs.
	Copy    *Portable `json:"copy,omitempty"`
	Weights string    `json:"weights,omitempty"`
	// Release is the stamp of the server's page.
	Release string `json:"release,omitempty"`
}

// Position is what a replay changes.
type Position struct {
	sketch.Sketch
	Turn int    `json:"turn"`
	Alt  string `json:"alt"`
	// Decided says that the rules allow no further move.
	Decided bool `json:"decided"`
}

type player struct {
	Name    string    `json:"name"`
	Role    game.Role `json:"role"`
	Own     bool      `json:"own"`
	Awaited bool      `json:"awaited"`
	Shirt   Shirt     `json:"shirt"`
	// Bank is their time for the match in milliseconds, or 0 without such a clock.
	Bank   int64  `json:"bank"`
	Rating string `json:"rating"`
	// Out is set while the others play on. Effort has their moves and thinking time, after the end.
	Out    bool   `json:"out"`
	Effort string `json:"effort,omitempty"`
}

type entry struct {
	Seat game.Seat `json:"seat"`
	Turn int       `json:"turn"`
	Move game.Move `json:"move"`
}

// movesShown bounds the move list, however long the match.
const movesShown = 600

// bottom is seat 1 only for its own player, in a game that has two ends.
func bottom(m *game.Match, own game.Seats) game.Seat {
	if own == game.Seat(1).Only() && !m.Simultaneous() {
		return 1
	}
	return 0
}

func (s Sketchers) position(m *game.Match, own game.Seats, mover game.Seat, l text.Language) (p Position, err error) {
	scene := &sketch.Scene{Match: m, Language: l, Flipped: bottom(m, own) == 1}
	p.Turn, p.Alt = m.State.Turn(), s[m.Kind].Describe(scene)
	p.Decided = m.State.Outcome() != nil
	p.Sketch, err = s[m.Kind].Sketch(m, mover, l)
	return p, err
}

// describe fills in what matches and puzzles share.
func (s Sketchers) describe(m *game.Match, own game.Seats, l text.Language) (_ *State, err error) {
	st := &State{
		Game: m.Kind, Status: m.Status, Version: m.Version, Mover: (own & m.Waiting()).First(), Bottom: bottom(m, own),
		Winner: game.Nobody, Can: []string{}, Later: []string{}, Moves: []entry{},
		Facing: m.FaceToFace, Terms: terms(l, m), Options: chosenOptions(m),
	}
	for i, worn := range theme.Dress(m.Players) {
		p, seat := m.Players[i], game.Seat(i)
		st.Players = append(st.Players, player{
			Name: sketch.NameOf(l, m, seat), Role: p.Role, Own: own.Has(seat), Awaited: m.Waiting().Has(seat), Shirt: Shirts[worn.Name],
			Out: m.Status == game.Running && m.Out(seat),
		})
	}
	if m.Players.With(game.AI) != 0 {
		st.Weights = game.WeightsOf(m.Rules, m.Options)
	}
	st.Position, err = s.position(m, own, st.Mover, l)
	return st, err
}

// Match leaves out the moves that a page has, having seen a version.
func (s Sketchers) Match(v *access.View, seen int, l text.Language) (*State, error) {
	st, err := s.describe(v.Match, v.Own, l)
	if st.Can = abilities(v); v.Status == game.Open {
		st.Code = v.Code
	}
	for seat := range v.Own.All {
		st.Played += v.Requests[seat] + " "
	}
	for seat := range game.Seat(len(v.Players)) {
		describeStakes(&st.Players[seat], v, seat)
	}
	if st.Aside, st.Event = aside(l, v), v.Tournament; v.Seek != nil && v.Status == game.Open {
		st.Note = l.T("seek.looking")
	}
	if !v.Until.IsZero() {
		st.Left = max(time.Until(v.Until).Milliseconds(), 1)
	}
	if v.Outcome != nil {
		st.Winner, st.Stops, st.Level = v.Outcome.Winner(), len(v.Log.Stops()), v.NextLevel()
		st.Note = result(l, v)
	}
	if st.Analysis = tutor.AddressOf(v.Match, v.Own).String(); st.Analysis != "" {
		st.Can = append(st.Can, "analyse")
	}
	if playedOut(v.Match) {
		describeEfforts(st.Players, v.Match, l)
	}
	st.Later, st.Locked = laterAbilities(v), v.Locked
	st.Hint = v.HintLeft()
	if !v.Offline {
		st.Copy = copyOf(v, l)
	}
	st.Tip, st.TurnedTip = tips(v, l)
	st.From = len(v.Log)
	for st.From > max(len(v.Log)-movesShown, 0) && (v.Log[st.From-1].Version > seen || v.Simultaneous()) { // orders get revealed
		st.From--
	}
	for _, e := range v.Log[st.From:] {
		st.Moves = append(st.Moves, entry{e.Seat, e.Turn, e.Move})
	}
	return st, err
}

func describeStakes(p *player, v *access.View, seat game.Seat) {
	if v.Clock.Bank > 0 && v.Status == game.Running && p.Role != game.AI {
		p.Bank = max(v.TimeLeft(seat).Milliseconds(), 1)
	}
	if change := v.ChangeOf(seat); change != (game.Change{}) {
		p.Rating = text.Change(change)
	}
}
