package bot

import (
	"context"

	"kickabout/game"
)

// Left returns those of some servers that have neither the bot nor its commands. After any error it returns none.
func Left(ctx context.Context, c Config, servers []game.Community) (left []game.Community, err error) {
	client := c.newClient()
	defer client.Close()
	app, err := client.Application(ctx)
	if err != nil {
		return nil, err
	}
	joined, err := client.Servers(ctx)
	if err != nil {
		return nil, err
	}
	for _, server := range servers {
		if joined[string(server)] {
			continue
		}
		installed, err := client.HasCommands(ctx, app.ID, string(server))
		if err != nil {
			return nil, err
		}
		if !installed {
			left = append(left, server)
		}
	}
	return left, nil
}
