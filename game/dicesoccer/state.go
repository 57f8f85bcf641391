package dicesoccer

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"kickabout/game"
)

// Roll is the move that throws the die.
const Roll game.Move = "roll"

const goalsToWin = 3

var (
	errRolled     = game.Refuse("rolled")
	errUnreadable = game.Refuse("dice-unreadable")
	errNoPiece    = game.Refuse("no-piece")
	errMustMove   = game.Refuse("must-move")
	errNoWay      = game.Refuse("no-way")
	errHemmedIn   = game.Refuse("hemmed-in")
)

// Played is a step with what came of it.
type Played struct {
	Step
	By     game.Seat
	Roll   int
	Scored game.Reason
	Board  Board // just after it, before any new line-up
}

// State is a match of Dice Soccer.
type State struct {
	Board Board
	Mover game.Seat
	Die   int // 0 until the mover has rolled
	Score [2]int
	Last  *Played
	Hints bool

	turn  int
	rolls string // a byte for each roll so far; a string, so that copies can share it
	// lineUps holds the draws of the line-ups so far.
	lineUps string
	// The seed is secret until the end. Its hash is kept beside it for concealed copies.
	chance     chance
	commitment string
}

// Clone implements game.State.
func (s *State) Clone() game.State {
	clone := *s
	return &clone
}

// Concealed implements game.Secretive.
func (s *State) Concealed() game.State {
	concealed := *s
	concealed.chance = chance{}
	return &concealed
}

// Waiting implements game.State.
func (s *State) Waiting() game.Seats {
	if max(s.Score[0], s.Score[1]) == goalsToWin {
		return 0
	}
	return s.Mover.Only()
}

// Turn implements game.State.
func (s *State) Turn() int { return s.turn }

// Routine implements game.Automatic.
func (s *State) Routine() (game.Move, bool) { return Roll, s.Die == 0 }

// Commitment implements game.Seeded.
func (s *State) Commitment() string { return s.commitment }

// JustScored implements game.Scoring.
func (s *State) JustScored() bool { return s.Die == 0 && s.Last != nil && s.Last.Scored != "" }

// Scorer implements game.Scoring.
func (s *State) Scorer() game.Seat { return s.Last.By }

// Pause implements game.Paced.
func (s *State) Pause() time.Duration {
	if s.JustScored() {
		return 3 * time.Second
	}
	return 1200 * time.Millisecond
}

// Steps returns what the roll allows.
func (s *State) Steps() []Step {
	if s.Die == 0 {
		return nil
	}
	return s.Board.steps(s.Mover, s.Die, nil)
}

// Legal implements game.State.
func (s *State) Legal(game.Seat) (moves []game.Move) {
	if s.Die == 0 {
		return []game.Move{Roll}
	}
	for _, step := range s.Steps() {
		moves = append(moves, step.Move())
	}
	return moves
}

// StepsFrom returns the legal steps from a cell, or a Refusal that says why there are none.
func (s *State) StepsFrom(from Cell) ([]Step, error) {
	all := s.Steps()
	steps := slices.DeleteFunc(slices.Clone(all), func(step Step) bool { return step.From != from })
	piece := slices.Index(s.Board.Pieces[s.Mover][:], from)
	switch {
	case s.Die == 0:
		return nil, game.ErrRollFirst
	case len(steps) > 0:
		return steps, nil
	case piece < 0:
		return nil, errNoPiece.With("Cell", from.String())
	case Shirt(piece) != s.Die && Shirt(all[0].Piece) == s.Die:
		return nil, errMustMove.With("Roll", strconv.Itoa(s.Die))
	}
	return nil, errHemmedIn.With("Cell", from.String())
}

// Play implements game.State.
func (s *State) Play(seat game.Seat, move game.Move) error {
	if move == Roll {
		if s.Die != 0 {
			return errRolled
		}
		s.Die = s.chance.roll(s.turn)
		s.rolls += string(rune(s.Die))
		return nil
	}
	from, ok := ParseCell(string(move[:min(2, len(move))]))
	if !ok {
		return errUnreadable.With("Text", string(move))
	}
	steps, err := s.StepsFrom(from)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(steps, func(step Step) bool { return step.Move() == move })
	if i < 0 {
		return errNoWay.With("Cell", from.String(), "Text", string(move[2:]))
	}
	scored := s.Board.play(seat, steps[i])
	s.Last = &Played{steps[i], seat, s.Die, scored, s.Board}
	s.Mover, s.Die, s.turn = seat.Other(), 0, s.turn+1
	if scored != "" {
		if s.Score[seat]++; s.Score[seat] < goalsToWin {
			s.lineUp()
		}
	}
	return nil
}

// DieOf implements game.Rolled.
func (s *State) DieOf(e game.Entry) int {
	if e.Move != Roll || e.Turn >= len(s.rolls) {
		return 0
	}
	return int(s.rolls[e.Turn])
}

var typedStep = regexp.MustCompile(`^([a-e])\s*([1-9])(?:[\s\pZ,;:>→-]|to)*([a-e])\s*([1-9])$`)

// Parse implements game.State. Cells keep their names when the picture is turned.
func (s *State) Parse(_ game.Seat, text string, _ bool) ([]game.Move, error) {
	if tidy := game.NormalizeName(text); tidy == string(Roll) || tidy == "r" || tidy == "🎲" {
		return []game.Move{Roll}, nil
	}
	parts := typedStep.FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return nil, errUnreadable.With("Text", text)
	}
	return []game.Move{game.Move(strings.Join(parts[1:], ""))}, nil
}

// Outcome implements game.State.
func (s *State) Outcome() *game.Outcome {
	if s.Waiting() != 0 {
		return nil
	}
	return game.Victory(s.Last.By, s.Last.Scored)
}

type diceSoccerPosition struct {
	Pieces [2]map[string]int `json:"pieces" doc:"By seat, the shirt number on each cell."`
	Die    int               `json:"die" doc:"0 before the roll."`
	Score  [2]int            `json:"score"`
}

// PositionType implements game.TypedPositions.
func (Rules) PositionType() reflect.Type { return reflect.TypeFor[diceSoccerPosition]() }

// Public implements game.State.
func (s *State) Public() (json.RawMessage, error) {
	pieces := [2]map[string]int{{}, {}}
	for seat, team := range s.Board.Pieces {
		for piece, cell := range team {
			pieces[seat][cell.String()] = Shirt(piece)
		}
	}
	return json.Marshal(diceSoccerPosition{pieces, s.Die, s.Score})
}

// Effort is one side's statistics.
type Effort struct {
	Moves    int
	Thinking time.Duration // from each roll to its move
}

// Efforts reads both sides' statistics off a log.
func Efforts(log game.Log) (efforts [2]Effort) {
	for i, e := range log {
		if i > 0 && log[i-1].Move == Roll && e.Move != game.Resign && e.Move != game.TimeUp {
			efforts[e.Seat].Moves++
			efforts[e.Seat].Thinking += e.At - log[i-1].At
		}
	}
	return efforts
}
