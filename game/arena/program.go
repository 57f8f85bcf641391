package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"kickabout/game"
	"kickabout/internal/kit/lineprocess"
)

// historian is a State that the line protocol can describe.
type historian interface{ History() string }

// grace is how far past its time a program may go before it is taken for hung.
const grace = 30 * time.Second

// Program starts an engine that speaks the line protocol. Call stop when done with it.
func Program(ctx context.Context, command []string) (player Player, stop func(), err error) {
	engine, err := lineprocess.Start(ctx, command)
	if err != nil {
		return nil, nil, err
	}
	return func(s game.State, seat game.Seat, budget game.Budget) ([]game.Move, error) {
		position, ok := s.(historian)
		if !ok {
			return nil, errors.New("this game has no line protocol")
		}
		answer, err := engine.Ask(fmt.Sprint(budget.Time.Milliseconds(), " ", position.History()), budget.Time+grace)
		if err != nil {
			return nil, fmt.Errorf("%s gave no answer to %s", command[0], position.History())
		}
		moves, err := s.Parse(seat, answer, false)
		if err != nil {
			return nil, fmt.Errorf("%s answered %q to %s: %w", command[0], answer, position.History(), err)
		}
		return moves, nil
	}, engine.Stop, nil
}
