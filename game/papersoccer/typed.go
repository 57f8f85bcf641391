package papersoccer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/game/papersoccer/pitch"
)

var (
	errUnknownStep = game.Refuse("unknown-step")
	errIllegalStep = game.Refuse("illegal-step")
	errTurnOver    = game.Refuse("turn-over")
)

// spellings holds, by direction, the ways that people write a step.
var spellings = [8][]string{
	{"0", "n", "north", "up", "⬆", "↑"},
	{"1", "ne", "northeast", "north-east", "up-right", "↗"},
	{"2", "e", "east", "right", "➡", "→"},
	{"3", "se", "southeast", "south-east", "down-right", "↘"},
	{"4", "s", "south", "down", "⬇", "↓"},
	{"5", "sw", "southwest", "south-west", "down-left", "↙"},
	{"6", "w", "west", "left", "⬅", "←"},
	{"7", "nw", "northwest", "north-west", "up-left", "↖"},
}

// token is a word or any other single sign; separators and invisible marks match nothing.
var token = regexp.MustCompile(`(?:north|south)-(?:east|west)|(?:up|down)-(?:left|right)|\pL+|[^\s\pZ\p{Cf}\p{Mn}\p{Me},;./>|+-]`)

// Parse implements game.State. It reads a turn or the start of one, and
// checks it, so that a refusal can name the step at fault.
func (s *State) Parse(_ game.Seat, text string, flipped bool) ([]game.Move, error) {
	var steps pitch.Steps
	p, over := s.Rally.Position, false
	for i, word := range token.FindAllString(strings.ToLower(text), -1) {
		details := []string{"Step", strconv.Itoa(i + 1), "Text", word}
		found := slices.IndexFunc(spellings[:], func(ways []string) bool { return slices.Contains(ways, word) })
		if found < 0 {
			return nil, errUnknownStep.With(details...)
		}
		d := pitch.Direction(found)
		if flipped {
			d = d.Opposite()
		}
		if over {
			return nil, errTurnOver.With(details...)
		}
		if !p.Can(d) {
			return nil, errIllegalStep.With(details...)
		}
		over, steps = p.Step(d), append(steps, d)
	}
	return Moves(steps...), nil
}

// ReadTurn implements game.Transcribed.
func (s *State) ReadTurn(word string, downward bool) ([]game.Move, error) {
	return s.Parse(game.Nobody, word, downward)
}
