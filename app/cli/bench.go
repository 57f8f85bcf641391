package cli

import (
	"context"
	"os"

	"kickabout/app/bench"
)

type benchCommand struct{ bench.Plan }

func (cmd benchCommand) Run(ctx context.Context, c *console) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return bench.Run(ctx, self, cmd.Plan, c.out)
}
