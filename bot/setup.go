package bot

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/internal/discord"
	"kickabout/internal/text"
)

// permissions lists what the bot needs in a channel, with the catalog's name for each.
var permissions = []struct {
	bit  int64
	name string
}{
	{discordgo.PermissionViewChannel, "view"},
	{discordgo.PermissionSendMessages, "send"},
	{discordgo.PermissionAttachFiles, "attach"},
	{discordgo.PermissionReadMessageHistory, "history"},
	{discordgo.PermissionCreatePublicThreads, "threads"},
	{discordgo.PermissionSendMessagesInThreads, "send-in-threads"},
}

func inviteLink(application string) string {
	var all int64
	for _, p := range permissions {
		all |= p.bit
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", application, all)
}

// missingPermissions names those that the bot lacks where an interaction came from, or returns "".
func missingPermissions(i *discord.Interaction, l text.Language) string {
	var names []string
	for _, p := range permissions {
		if i.Server != "" && i.AppPermissions&(p.bit|discordgo.PermissionAdministrator) == 0 {
			names = append(names, l.T("permission."+p.name))
		}
	}
	return strings.Join(names, ", ")
}

func checkTransport(app discord.Application, overHTTP bool) error {
	switch {
	case overHTTP && app.Endpoint == "":
		return errors.New("INTERACTIONS_ADDR is set, but the application has no Interactions Endpoint URL; enter it in the developer portal")
	case !overHTTP && app.Endpoint != "":
		return errors.New("the application has an Interactions Endpoint URL, so the gateway stays silent; set INTERACTIONS_ADDR, or clear the URL in the developer portal")
	}
	return nil
}

// Diagnose checks a token and the application's settings without logging in, and describes what it found.
func Diagnose(ctx context.Context, token string, api *url.URL, overHTTP bool, shardCount int) (string, error) {
	client := discord.NewClient(token, api, 50)
	defer client.Close()
	app, err := client.Application(ctx)
	if err != nil {
		return "", err
	}
	advice, err := client.Sharding(ctx)
	switch {
	case err != nil:
		return "", err
	case !overHTTP && shardCount != 0 && shardCount < advice.Shards:
		return "", fmt.Errorf("SHARD_COUNT is %d, but Discord advises %d; raise it or leave it unset", shardCount, advice.Shards)
	}
	return fmt.Sprintf("%s; shards advised: %d; gateway logins left today: %d; invite: %s",
		app.Name, advice.Shards, advice.Limit.Remaining, inviteLink(app.ID)), checkTransport(app, overHTTP)
}
