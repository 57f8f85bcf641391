package tutor

import (
	"strconv"
	"strings"

	"kickabout/game"
)

// MostAnalysed is how many turns can lead to a position of the analysis board.
const MostAnalysed = 400

// Address is where a line opens on the analysis board. It goes into a link's fragment, and is a format that stays.
type Address struct {
	Rules   game.Rules
	Options game.Options
	Line    game.Line
	// At is how many of its turns have been played, and Bottom the seat that is nearest.
	At     int
	Bottom game.Seat
}

// AddressOf is that of a match at its last turn. It is nil unless the match is over and its game has an analysis board.
func AddressOf(m *game.Match, own game.Seats) *Address {
	if _, provable := m.Rules.(game.Provable); !provable || !m.Status.Over() || len(m.Log) == 0 {
		return nil
	}
	a, stops := &Address{Rules: m.Rules, Options: m.Options}, m.Log.Stops()
	for i := 1; i < min(len(stops), MostAnalysed); i++ {
		var turn []game.Move
		for _, entry := range m.Log[stops[i-1]:stops[i]] {
			if turn = append(turn, entry.Move); entry.Move.Shared() { // a resignation, perhaps in the middle of a turn
				turn = nil
				break
			}
		}
		if turn != nil && m.Log[stops[i-1]].Turn < m.State.Turn() {
			a.Line = append(a.Line, turn)
		}
	}
	if a.At = len(a.Line); own == game.Seat(1).Only() {
		a.Bottom = 1
	}
	return a
}

// String is "" for nil.
func (a *Address) String() string {
	if a == nil {
		return ""
	}
	spec := a.Rules.Spec()
	fields := []string{"analysis=" + string(spec.Kind)}
	for _, option := range spec.Options {
		if value := a.Options[option.Name]; value != "" && value != option.Values[0] {
			fields = append(fields, option.Name+"="+value)
		}
	}
	words := make([]string, len(a.Line))
	for i, turn := range a.Line {
		words[i] = Word(turn)
	}
	fields = append(fields, "turns="+strings.Join(words, "."), "at="+strconv.Itoa(a.At))
	if a.Bottom == 1 {
		fields = append(fields, "side=1")
	}
	return strings.Join(fields, "&")
}

// Word writes a turn as records do.
func Word(turn []game.Move) string {
	var word strings.Builder
	for _, move := range turn {
		word.WriteString(string(move))
	}
	return word.String()
}

// turnsIn cuts moves into the turns that they make from a position.
func turnsIn(s game.State, moves []game.Move) (line game.Line) {
	from := 0
	for i := range moves {
		before := s.Turn()
		if s = After(s, moves[i:i+1]); s.Turn() > before {
			line, from = append(line, moves[from:i+1]), i+1
		}
	}
	return line
}
