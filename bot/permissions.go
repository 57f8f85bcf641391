package bot

import (
	"context"
	"strings"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
)

const (
	useActivities = 1 << 39
	// useExternalApps lets a member's own apps answer in public.
	useExternalApps = 1 << 50
)

var (
	errPermissions  = game.Refuse("permissions")
	errExternalApps = game.Refuse("external-apps")
)

// permissions lists what the bot asks for, with the catalog's name for each.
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

// lacks reports that the bot is in this server without a permission.
func lacks(i *discord.Interaction, permission int64) bool {
	return i.Server != "" && !i.TokenOnly && i.AppPermissions&(permission|discordgo.PermissionAdministrator) == 0
}

// userLacks reports that the user is in a server without a permission.
func userLacks(i *discord.Interaction, permission int64) bool {
	return i.Server != "" && i.Permissions&(permission|discordgo.PermissionAdministrator) == 0
}

// missingPermissions names those that a match here needs and the bot lacks, or returns "".
func missingPermissions(ctx context.Context, c *call, ownThread bool) string {
	var needed int64 = discordgo.PermissionViewChannel | discordgo.PermissionAttachFiles
	switch {
	case c.in.InThread:
		needed |= discordgo.PermissionSendMessagesInThreads
	case ownThread:
		needed |= discordgo.PermissionReadMessageHistory | discordgo.PermissionCreatePublicThreads
		needed |= discordgo.PermissionSendMessagesInThreads
	default:
		needed |= discordgo.PermissionSendMessages
	}
	var names []string
	for _, p := range permissions {
		if needed&p.bit != 0 && lacks(c.in, p.bit) {
			names = append(names, c.language(ctx).T("permission."+p.name))
		}
	}
	return strings.Join(names, ", ")
}

// warnOfLimits returns a refusal that says what will hamper a new match. A room hears each one once.
func (b *Bot) warnOfLimits(ctx context.Context, c *call, m *access.View) error {
	hidden := c.in.ByUserOnly && userLacks(c.in, useExternalApps)
	if hidden && !m.Players.Solo() {
		return errExternalApps
	}
	missing := missingPermissions(ctx, c, m.OwnRoom)
	if told, _ := b.warned.Get(c.room()); told == missing {
		return nil
	}
	if b.warned.Add(c.room(), missing); missing == "" {
		return nil
	}
	return errPermissions.With("Names", missing)
}
