package arena

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"kickabout/game"
)

// historian is a State that the line protocol can describe.
type historian interface{ History() string }

// grace is how far past its time a program may go before it is taken for hung.
const grace = 30 * time.Second

// Program starts an engine that speaks the line protocol. Call stop when done with it.
func Program(ctx context.Context, command []string) (player Player, stop func(), err error) {
	ctx, kill := context.WithCancel(ctx)
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Stderr = os.Stderr
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		kill()
		return nil, nil, err
	}
	answers := bufio.NewScanner(out)
	player = func(s game.State, seat game.Seat, budget game.Budget) ([]game.Move, error) {
		position, ok := s.(historian)
		if !ok {
			return nil, errors.New("this game has no line protocol")
		}
		defer time.AfterFunc(budget.Time+grace, kill).Stop()
		if _, err := fmt.Fprintln(in, budget.Time.Milliseconds(), position.History()); err != nil || !answers.Scan() {
			return nil, fmt.Errorf("%s gave no answer to %s", command[0], position.History())
		}
		moves, err := s.Parse(seat, answers.Text(), false)
		if err != nil {
			return nil, fmt.Errorf("%s answered %q to %s: %w", command[0], answers.Text(), position.History(), err)
		}
		return moves, nil
	}
	return player, func() {
		kill()
		_ = process.Wait() // it was killed, so its status says nothing
	}, nil
}
