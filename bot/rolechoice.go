package bot

import (
	"context"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/text"
)

// The bot cannot see what a role opens in the channels that are hidden from it.
// So it offers to make the champion's role itself, and takes an existing one only after a question.

// carriedOptions wait in the question's button, in this order. Four IDs are all that fits there.
var carriedOptions = []string{"champion", "moderators", "results", "reports"}

const gold = 0xffd23f

var errRoleNotMade = game.Refuse("role-not-made")

// proposeHouseRules is setHouseRules, but asks first if a champion's role is among them.
func (b *Bot) proposeHouseRules(ctx context.Context, c *call, given map[string]string) error {
	role := roleOrNone(c, given["champion"])
	if role == "" {
		return b.setHouseRules(ctx, c, given)
	}
	club, err := c.service.Clubs.TryChange(ctx, c.who, func(club *game.Club) {
		if moderators, named := given["moderators"]; named {
			club.Moderators = moderators
		}
		club.ChampionRole = role
	})
	if err != nil {
		return err
	}
	carried := make([]string, len(carriedOptions))
	for name, value := range given {
		at := slices.Index(carriedOptions, name)
		if at < 0 {
			return errOneActAtATime.With("Name", "champion")
		}
		carried[at] = value
	}
	if err := b.vetRole(ctx, c, role); err != nil {
		return err
	}
	l := c.language(ctx)
	yes := verbAdmin.with("take." + strings.Join(carried, "."))
	ask := question(l, l.T("role.unchecked", "Name", roleMention(role)), yes, l.T("role.take"))
	if len(given) == 1 { // the other settings would be lost
		ask.Rows = slices.Insert(ask.Rows, 0, discord.Row{makeRoleButton(l, club).In(discord.Green)})
	}
	return c.panel(ctx, ask)
}

// takeRole is the yes to that question.
func (b *Bot) takeRole(ctx context.Context, c *call, carried string) error {
	values, given := strings.Split(carried, "."), map[string]string{}
	if len(values) != len(carriedOptions) {
		return errUnknownControl
	}
	for i, value := range values {
		if value != "" {
			given[carriedOptions[i]] = value
		}
	}
	return b.setHouseRules(ctx, c, given)
}

// makeRoleButton names the role that the new one replaces, so that a second tap makes no second one.
func makeRoleButton(l text.Language, club game.Club) discord.Component {
	return discord.Button(verbAdmin.with("make-role."+club.ChampionRole), "🏆", l.T("role.make"))
}

func (b *Bot) makeRole(ctx context.Context, c *call, replaced string) error {
	club, err := c.service.Clubs.TryChange(ctx, c.who, func(*game.Club) {})
	if err != nil {
		return err
	}
	if club.ChampionRole != replaced {
		return b.adminPanel(ctx, c)
	}
	role, err := b.createRole(ctx, c)
	if err != nil {
		return err
	}
	club, err = c.service.Clubs.Change(ctx, c.who, func(club *game.Club) {
		if club.ChampionRole == replaced {
			club.ChampionRole = role
		}
	})
	if err != nil || club.ChampionRole != role {
		_ = b.client.DeleteRole(ctx, c.in.Server, role) // at worst it stays, and grants nothing
	}
	if err != nil {
		return err
	}
	return b.adminPanel(ctx, c)
}

func (b *Bot) createRole(ctx context.Context, c *call) (string, error) {
	if err := c.needMember(); err != nil {
		return "", err
	}
	role, err := b.client.CreateRole(ctx, c.in.Server, c.language(ctx).T("role.name"), gold)
	switch {
	case discord.Failure(err).Code == discord.NoPermission:
		return "", game.Refuse(string(discord.NoManageRoles)).With("Link", inviteTo(c.in, discordgo.PermissionManageRoles))
	case err != nil:
		b.Log.Info("a champion's role was not made", "server", c.in.Server, "error", err)
		return "", errRoleNotMade
	}
	return role, nil
}
