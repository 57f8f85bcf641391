package discord

import (
	"context"
	"net/http"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// Servers returns the IDs of all that the bot is a member of.
func (c *Client) Servers(ctx context.Context) (map[string]bool, error) {
	const pageSize = 200
	all := map[string]bool{}
	for after := "0"; ; {
		r := botRoute(http.MethodGet, "users/@me/guilds?limit="+strconv.Itoa(pageSize)+"&after="+after, "list the servers")
		page, err := decode[[]created](c.sendWithRetries(ctx, r, body{}))
		if err != nil {
			return nil, err
		}
		for _, server := range page {
			if all[server.ID] = true; Newer(server.ID, after) {
				after = server.ID
			}
		}
		if len(page) < pageSize {
			return all, nil
		}
	}
}

// IsMember asks once whether the bot, given by its user ID, is a member of a server.
func (c *Client) IsMember(ctx context.Context, server, bot string) (bool, error) {
	r := serverRoute(http.MethodGet, server, "/members/"+bot, "find the bot")
	c.forbidden.Remove(waitName(r)) // it may have been invited since
	_, err := c.send(ctx, r, body{})
	return err == nil, unlessShutOut(err)
}

// HasCommands asks whether a server has installed the application. It need not have the bot for that.
func (c *Client) HasCommands(ctx context.Context, application, server string) (bool, error) {
	r := botRoute(http.MethodGet, "applications/"+application+"/guilds/"+server+"/commands", "read a server's commands")
	_, err := c.sendWithRetries(ctx, r, body{})
	return err == nil, unlessShutOut(err)
}

// unlessShutOut forgives the two ways in which Discord says that a server is none of the bot's.
func unlessShutOut(err error) error {
	if code := Failure(err).Code; code == NoAccess || code == discordgo.ErrCodeUnknownGuild {
		return nil
	}
	return err
}
