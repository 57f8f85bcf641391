// Kickabout is a Discord bot for paper soccer and three more board games.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"kickabout/app/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "kickabout:", err)
		os.Exit(1)
	}
}
