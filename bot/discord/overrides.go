package discord

import (
	"context"
	"net/http"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// ChannelOverrides is where a server's Integrations settings allow an application's commands. The zero value is everywhere.
type ChannelOverrides struct {
	named        map[string]bool
	othersBarred bool
}

// Allow reports on a channel. A thread goes by the one that it is in.
func (o ChannelOverrides) Allow(channel string) bool {
	if allowed, named := o.named[channel]; named {
		return allowed
	}
	return !o.othersBarred
}

// ChannelOverrides reads those that hold for the application as a whole.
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
	allowed, named := overrides.named[strconv.FormatUint(id-1, 10)] // which stands for all channels
	overrides.othersBarred = named && !allowed
	return overrides, err
}
