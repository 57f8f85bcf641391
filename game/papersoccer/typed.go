package papersoccer

import (
	"cmp"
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
	errTwoReadings = game.Refuse("two-readings")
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
var token = regexp.MustCompile(`\pL+|[^\s\pZ\p{Cf}\p{Mn}\p{Me},;./>|+_-]`)

// word is a token. Diagonal is set if it and the next can be one step together, as in "north east".
type word struct {
	text, diagonal string
	// joined says that they are spelled as one, as in "north-east".
	joined bool
}

func direction(text string) (pitch.Direction, bool) {
	found := slices.IndexFunc(spellings[:], func(ways []string) bool { return slices.Contains(ways, text) })
	return pitch.Direction(found), found >= 0
}

func split(text string) (words []word) {
	places := token.FindAllStringIndex(text, -1)
	for i, at := range places {
		w := word{text: text[at[0]:at[1]]}
		if i+1 < len(places) {
			between, next := text[at[1]:places[i+1][0]], text[places[i+1][0]:places[i+1][1]]
			for _, both := range []string{w.text + next, w.text + "-" + next} {
				if _, known := direction(both); known && !strings.ContainsAny(between, ",;") {
					w.diagonal, w.joined = both, between == "-" && len(w.text) > 1
				}
			}
		}
		words = append(words, w)
	}
	return words
}

// reader tries the readings of a text.
type reader struct {
	flipped  bool
	readings []pitch.Steps
	// fault is that of the first reading that failed.
	fault  error
	effort int
}

func (r *reader) read(p pitch.Position, over bool, steps pitch.Steps, words []word) {
	if r.effort--; len(r.readings) > 1 || r.effort < 0 {
		return
	}
	if len(words) == 0 {
		r.readings = append(r.readings, slices.Clone(steps))
		return
	}
	w, before := words[0], len(r.readings)
	if w.joined {
		r.step(p, over, steps, w.diagonal, words[2:])
	}
	if len(r.readings) == before {
		r.step(p, over, steps, w.text, words[1:])
	}
	if w.diagonal != "" && !w.joined {
		r.step(p, over, steps, w.diagonal, words[2:])
	}
}

func (r *reader) step(p pitch.Position, over bool, steps pitch.Steps, text string, rest []word) {
	d, known := direction(text)
	if r.flipped {
		d = d.Opposite()
	}
	fault := errIllegalStep
	switch {
	case !known:
		fault = errUnknownStep
	case over:
		fault = errTurnOver
	case p.Can(d):
		over = p.Step(d)
		r.read(p, over, append(steps, d), rest)
		return
	}
	if r.fault == nil {
		r.fault = fault.With("Step", strconv.Itoa(len(steps)+1), "Text", text)
	}
}

// spell writes a reading so that it has no other.
func (r *reader) spell(steps pitch.Steps) string {
	words := make([]string, len(steps))
	for i, d := range steps {
		if r.flipped {
			d = d.Opposite()
		}
		words[i] = spellings[d][1]
	}
	return strings.Join(words, ",")
}

// Parse implements game.State. It reads a turn or the start of one, and checks it, so that a refusal can name
// the step at fault. Two words such as "north east" are one step or two, whichever is legal.
func (s *State) Parse(_ game.Seat, text string, flipped bool) ([]game.Move, error) {
	r := reader{flipped: flipped, effort: 20_000}
	switch r.read(s.Rally.Position, false, nil, split(strings.ToLower(text))); {
	case len(r.readings) > 1:
		return nil, errTwoReadings.With("First", r.spell(r.readings[0]), "Second", r.spell(r.readings[1]))
	case len(r.readings) == 0 || r.effort < 0:
		return nil, cmp.Or[error](r.fault, game.ErrEmptyMove)
	}
	return Moves(r.readings[0]...), nil
}

// ReadTurn implements game.Transcribed.
func (s *State) ReadTurn(word string, downward bool) ([]game.Move, error) {
	return s.Parse(game.Nobody, word, downward)
}

// Steps is the reverse of Moves. It skips any move that is not a step.
func Steps(moves []game.Move) (steps pitch.Steps) {
	for _, move := range moves {
		if step, err := pitch.ParseDigits(string(move)); err == nil {
			steps = append(steps, step...)
		}
	}
	return steps
}
