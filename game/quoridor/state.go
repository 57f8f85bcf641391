package quoridor

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"kickabout/game"
	"kickabout/game/quoridor/internal/board"
)

// Placed is a fence on the board.
type Placed struct {
	Fence
	By game.Seat
}

// State is a match of Quoridor.
type State struct {
	board.Board
	Placed []Placed
	Last   *Action
	From   Square // where the last mover's pawn stood
	turn   int
	// trail holds the pawns' places since the last fence, which tell a repetition.
	trail [][2]Square
	moves []board.Move
	// ends says that the match can be drawn, and drawn why it is.
	ends  bool
	drawn game.Reason
}

// Clone implements game.State.
func (s *State) Clone() game.State {
	clone := *s
	clone.Placed, clone.trail, clone.moves = slices.Clip(s.Placed), slices.Clip(s.trail), slices.Clip(s.moves)
	return &clone
}

// Waiting implements game.State.
func (s *State) Waiting() game.Seats {
	if s.Winner() != game.Nobody || s.drawn != "" {
		return 0
	}
	return s.Mover.Only()
}

// Turn implements game.State.
func (s *State) Turn() int { return s.turn }

// Legal implements game.State.
func (s *State) Legal(game.Seat) (moves []game.Move) {
	for _, m := range board.Moves(&s.Board) {
		moves = append(moves, game.Move(m.String()))
	}
	return moves
}

// Play implements game.State.
func (s *State) Play(seat game.Seat, move game.Move) error {
	a, err := ParseAction(string(move))
	switch {
	case err != nil:
		return err
	case a.IsFence:
		if err := s.CheckFence(a.Fence); err != nil {
			return err
		}
		s.Placed, s.trail = append(s.Placed, Placed{a.Fence, seat}), nil
	case !slices.Contains(s.PawnMoves(nil), a.To):
		return errPawn.With("Text", a.To.String())
	}
	s.From, s.Last, s.turn = s.Pawns[seat], &a, s.turn+1
	board.Make(&s.Board, a.packed())
	s.trail, s.moves = append(s.trail, s.Pawns), append(s.moves, a.packed())
	switch {
	case !s.ends || s.Winner() != game.Nobody:
	case s.occurrences() == 3:
		s.drawn = "repetition"
	case s.turn == longestMatch:
		s.drawn = "length"
	}
	return nil
}

// longestMatch is in turns of both sides together.
const longestMatch = 400

// occurrences counts how often the position has stood, with the same side to move.
func (s *State) occurrences() (n int) {
	for i := len(s.trail) - 1; i >= 0; i -= 2 {
		if s.trail[i] == s.Pawns {
			n++
		}
	}
	return n
}

// Reversible implements game.Reversible.
func (*State) Reversible() bool { return true }

// StillIn implements game.Drawable.
func (s *State) StillIn() game.Seats {
	if !s.ends {
		return 0
	}
	return game.Seat(0).Only() | game.Seat(1).Only()
}

// AgreeDraw implements game.Drawable.
func (s *State) AgreeDraw() { s.drawn = game.Agreed }

// Parse implements game.State. Squares keep their names when the picture is turned.
func (s *State) Parse(_ game.Seat, text string, _ bool) ([]game.Move, error) {
	a, err := ParseAction(text)
	return []game.Move{a.Move()}, err
}

// Alias implements game.Aliased with the notation in numbers.
func (s *State) Alias(move game.Move) string {
	a, err := ParseAction(string(move))
	if err != nil {
		return ""
	}
	return a.number()
}

// Outcome implements game.State.
func (s *State) Outcome() *game.Outcome {
	if s.drawn != "" {
		return &game.Outcome{Reason: s.drawn, Ranks: []int{0, 0}}
	}
	if s.Winner() == game.Nobody {
		return nil
	}
	return game.Victory(s.Winner(), "far-row")
}

type quoridorPosition struct {
	Pawns        [2]string `json:"pawns" doc:"By seat. Seat 0 heads for row 9."`
	PawnNumbers  [2]Square `json:"pawn_numbers"`
	Fences       []string  `json:"fences" doc:"Each by the square at its lower left, and h or v."`
	FenceNumbers []string  `json:"fence_numbers"`
	FencesLeft   [2]int8   `json:"fences_left"`
}

// PositionType implements game.TypedPositions.
func (Rules) PositionType() reflect.Type { return reflect.TypeFor[quoridorPosition]() }

// Public implements game.State.
func (s *State) Public() (json.RawMessage, error) {
	fences, numbers := []string{}, []string{}
	for _, placed := range s.Placed {
		fences, numbers = append(fences, placed.String()), append(numbers, Action{IsFence: true, Fence: placed.Fence}.number())
	}
	return json.Marshal(quoridorPosition{[2]string{s.Pawns[0].String(), s.Pawns[1].String()}, s.Pawns, fences, numbers, s.Stock})
}

// History returns the moves so far as the engine protocol writes them.
func (s *State) History() string {
	words := make([]string, len(s.moves))
	for i, m := range s.moves {
		words[i] = m.String()
	}
	return cmp.Or(strings.Join(words, " "), "-")
}
