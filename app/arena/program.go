package arena

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/kit/lineprocess"
)

// historian is a State that can write its history for the line protocol.
type historian interface{ History() string }

// turned is a State whose history may be written with the board upside down.
type turned interface{ Turned() bool }

// ErrNoProtocol ends the whole contest, since every game would be forfeited.
var ErrNoProtocol = errors.New("this game has no line protocol")

// Variables returns the environment variables that name the game and its options. An engine may ignore them.
func Variables(kind game.Kind, options game.Options) []string {
	all := []string{"KICKABOUT_GAME=" + string(kind)}
	for name, value := range options {
		all = append(all, "KICKABOUT_"+strings.ToUpper(name)+"="+value)
	}
	return all
}

// Program returns a player that speaks the line protocol. It is restarted after each failure.
// Grace is how far past its time it may go before it counts as hung.
func Program(ctx context.Context, process *lineprocess.Process, grace time.Duration) Player {
	return func(s game.State, seat game.Seat, budget game.Budget) (moves []game.Move, err error) {
		position, ok := s.(historian)
		if !ok {
			return nil, ErrNoProtocol
		}
		question := fmt.Sprint(budget.Time.Milliseconds(), " ", position.History())
		answer, err := process.Ask(ctx, question, budget.Time+grace)
		if err == nil {
			moves, err = readAnswer(s, seat, answer)
		}
		if err != nil {
			process.Stop() // more lines may be waiting
			err = fmt.Errorf("to %q, %w", question, err)
		}
		return moves, err
	}
}

// readAnswer parses an engine's answer, which must be one whole and legal turn.
func readAnswer(s game.State, seat game.Seat, answer string) ([]game.Move, error) {
	upsideDown, mayTurn := s.(turned)
	moves, err := s.Parse(seat, answer, mayTurn && upsideDown.Turned())
	after := s.Clone()
	for i := 0; i < len(moves) && err == nil; i++ {
		err = after.Play(seat, moves[i])
	}
	switch {
	case strings.HasPrefix(answer, "error"):
		return nil, fmt.Errorf("it answered %.200q; does it play this game and variant?", answer)
	case err != nil && strings.Contains(strings.TrimSpace(answer), " "):
		return nil, fmt.Errorf("it answered %.200q; if that is a log line, send it to standard error", answer)
	case err != nil:
		return nil, fmt.Errorf("it answered %.200q: %w", answer, err)
	case after.Turn() == s.Turn():
		return nil, fmt.Errorf("it answered %.200q, which is not a whole turn", answer)
	}
	return moves, nil
}
