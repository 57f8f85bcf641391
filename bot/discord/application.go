package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"kickabout/kit/chore"
)

// Application asks who the token belongs to.
func (c *Client) Application(ctx context.Context) (Application, error) {
	r := botRoute(http.MethodGet, "applications/@me", "read the application")
	return decode[Application](c.sendWithRetries(ctx, r, body{}))
}

// AwaitApplication is Application, but waits out any rate limit, since a restart would only hit it again.
func (c *Client) AwaitApplication(ctx context.Context) (Application, error) {
	for {
		app, err := c.Application(ctx)
		wait := Failure(err).RetryAfter
		if wait == 0 || ctx.Err() != nil {
			return app, err
		}
		c.Log.Warn("Discord has asked for a pause, so the start waits", "for", wait)
		if chore.Sleep(ctx, wait); c.Ledger != nil {
			_ = c.Recall(ctx) // on failure the counts in memory are used
		}
	}
}

const entryPointCommand = 4

// Register replaces the application's commands. Its Entry Point command, which opens its Activity, stays as it is.
func (c *Client) Register(ctx context.Context, application string, commands []Command) error {
	path := "applications/" + application + "/commands"
	read := botRoute(http.MethodGet, path+"?with_localizations=true", "read the commands")
	registered, err := decode[[]json.RawMessage](c.sendWithRetries(ctx, read, body{}))
	if err != nil && !Failure(err).Refused() { // Discord itself refuses an overwrite that would lose something
		return err
	}
	var all []json.RawMessage
	for _, command := range commands {
		all = append(all, encode(command).data)
	}
	for _, raw := range registered {
		var command struct{ Type int }
		if json.Unmarshal(raw, &command) == nil && command.Type == entryPointCommand {
			all = append(all, raw)
		}
	}
	_, err = c.sendWithRetries(ctx, botRoute(http.MethodPut, path, "register the commands"), encode(all))
	return err
}

// ChannelOverrides is where a server's Integrations settings allow an application's commands. The zero value is everywhere.
type ChannelOverrides struct {
	named        map[string]bool
	othersBarred bool
}

// Allow reports whether the commands may be used in a channel. For a thread, pass its parent.
func (o ChannelOverrides) Allow(channel string) bool {
	if allowed, named := o.named[channel]; named {
		return allowed
	}
	return !o.othersBarred
}

// ChannelOverrides reads the overrides of the application as a whole, and ignores those of single commands.
func (c *Client) ChannelOverrides(ctx context.Context, application, server string) (ChannelOverrides, error) {
	r := botRoute(http.MethodGet, "applications/"+application+"/guilds/"+server+"/commands/permissions", "read the overrides")
	r.resource = server
	all, err := decode[[]discordgo.GuildApplicationCommandPermissions](c.send(ctx, r, body{}))
	overrides := ChannelOverrides{named: map[string]bool{}}
	for _, command := range all {
		for _, p := range command.Permissions {
			if command.ID == application && p.Type == discordgo.ApplicationCommandPermissionTypeChannel {
				overrides.named[p.ID] = p.Permission
			}
		}
	}
	id, _ := strconv.ParseUint(server, 10, 64)                      // Discord's IDs are numbers
	allowed, named := overrides.named[strconv.FormatUint(id-1, 10)] // the server's ID minus one means all channels
	overrides.othersBarred = named && !allowed
	return overrides, err
}
