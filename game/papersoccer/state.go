// Package papersoccer plugs paper soccer into the match service: goals,
// kick-offs, typed turns and the AI's levels. The rules of a rally are in pitch.
package papersoccer

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/game/papersoccer/pitch"
)

// Kind names the game.
const Kind game.Kind = "paper-soccer"

var reasons = map[pitch.Ending]game.Reason{pitch.Goal: "goal", pitch.OwnGoal: "own-goal", pitch.Stuck: "stuck", pitch.Blocked: "blocked"}

// Line is a step as drawn.
type Line struct {
	From pitch.Point
	Step pitch.Direction
	By   pitch.Side
}

// Rally is the play from one kick-off to a goal.
type Rally struct {
	pitch.Position
	Lines []Line
}

// Reason says how an ended rally ended.
func (r *Rally) Reason() game.Reason { return reasons[r.Ending] }

// LatestTurn returns the lines of the last side to step.
func (r *Rally) LatestTurn() []Line {
	start := len(r.Lines)
	for start > 0 && r.Lines[start-1].By == r.Lines[len(r.Lines)-1].By {
		start--
	}
	return r.Lines[start:]
}

// Steps returns the rally's history.
func (r *Rally) Steps() pitch.Steps {
	steps := make(pitch.Steps, len(r.Lines))
	for i, line := range r.Lines {
		steps[i] = line.Step
	}
	return steps
}

// State is a match of paper soccer. Seat 0 is pitch.Up.
type State struct {
	Rally    Rally
	Previous *Rally // the rally before this one, if any
	Score    [2]int
	Target   int // goals that win
	turn     int
}

// Clone implements game.State.
func (s *State) Clone() game.State {
	clone := *s
	clone.Rally.Lines = slices.Clip(s.Rally.Lines)
	return &clone
}

// Waiting implements game.State.
func (s *State) Waiting() game.Seats {
	if s.Rally.Ending != pitch.Running {
		return 0
	}
	return game.Seat(s.Rally.Mover).Only()
}

// Turn implements game.State.
func (s *State) Turn() int { return s.turn }

// Reversible implements game.Reversible.
func (*State) Reversible() bool { return true }

// JustScored implements game.Scoring.
func (s *State) JustScored() bool { return len(s.Rally.Lines) == 0 && s.Previous != nil }

// Scorer implements game.Scoring.
func (s *State) Scorer() game.Seat { return game.Seat(s.Shown().Scorer) }

// Shown returns the rally to look at: a goal stays up until the next kick-off.
func (s *State) Shown() *Rally {
	if s.JustScored() {
		return s.Previous
	}
	return &s.Rally
}

// Pause implements game.Paced.
func (s *State) Pause() time.Duration {
	if s.JustScored() {
		return 3 * time.Second
	}
	return 0
}

// Play implements game.State. A move is one step.
func (s *State) Play(_ game.Seat, move game.Move) error {
	if len(move) != 1 || !s.Rally.Can(pitch.Direction(move[0]-'0')) {
		return errIllegalStep.With("Step", "1", "Text", string(move))
	}
	s.step(pitch.Direction(move[0] - '0'))
	return nil
}

func (s *State) step(d pitch.Direction) {
	r := &s.Rally
	r.Lines = append(r.Lines, Line{r.Ball, d, r.Mover})
	if r.Step(d) {
		s.turn++
	}
	if r.Ending == pitch.Running {
		return
	}
	if s.Score[r.Scorer]++; s.Score[r.Scorer] < s.Target {
		ended := *r
		s.Previous, s.Rally = &ended, Rally{Position: r.Pitch.Start(r.Scorer.Other())}
	}
}

// After returns the state after some legal steps.
func (s *State) After(steps pitch.Steps) *State {
	after := s.Clone().(*State)
	for _, d := range steps {
		after.step(d)
	}
	return after
}

// Moves turns steps into moves.
func Moves(steps ...pitch.Direction) []game.Move {
	const digits = "01234567"
	moves := make([]game.Move, len(steps))
	for i, d := range steps {
		moves[i] = game.Move(digits[d : d+1])
	}
	return moves
}

// Legal implements game.State.
func (s *State) Legal(game.Seat) []game.Move {
	var steps pitch.Steps
	for d := range pitch.Direction(8) {
		if s.Rally.Can(d) {
			steps = append(steps, d)
		}
	}
	return Moves(steps...)
}

// Outcome implements game.State.
func (s *State) Outcome() *game.Outcome {
	if s.Rally.Ending == pitch.Running {
		return nil
	}
	return game.Victory(game.Seat(s.Rally.Scorer), s.Rally.Reason())
}

// History returns the rally's steps as the engine protocol writes them, in which whoever kicks off attacks upward.
func (s *State) History() string {
	steps := s.Rally.Steps()
	for i := 0; i < len(steps) && s.Turned(); i++ {
		steps[i] = steps[i].Opposite()
	}
	return cmp.Or(steps.String(), "-")
}

// Turned reports that History, and so an engine's answer, has the pitch upside down.
func (s *State) Turned() bool { return s.Previous != nil && s.Previous.Scorer == pitch.Up }

type paperSoccerPosition struct {
	Width   int        `json:"width"`
	Length  int        `json:"length"`
	Ball    [2]int     `json:"ball" doc:"Column and row from the top left corner."`
	KickOff pitch.Side `json:"kick_off" doc:"The seat that kicked this rally off."`
	History string     `json:"history" doc:"The steps since then: 0 is up, then clockwise."`
	Score   [2]int     `json:"score"`
}

// PositionType implements game.TypedPositions.
func (*Rules) PositionType() reflect.Type { return reflect.TypeFor[paperSoccerPosition]() }

// Public implements game.State.
func (s *State) Public() (json.RawMessage, error) {
	r := &s.Rally
	kickOff := r.Mover
	if len(r.Lines) > 0 {
		kickOff = r.Lines[0].By
	}
	ball := [2]int{r.Ball.X(), r.Ball.Y() - 1}
	return json.Marshal(paperSoccerPosition{r.Pitch.Width, r.Pitch.Length, ball, kickOff, r.Steps().String(), s.Score})
}
