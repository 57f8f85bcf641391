package bot

import (
	"cmp"
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/clubs"
)

func (b *Bot) checkRole(ctx context.Context, community game.Community, role string) (discord.RoleFlaw, error) {
	return b.client.CheckRole(ctx, string(community), b.userID(), role)
}

// vetRole refuses a role that is unfit. One that the bot cannot reach yet is kept, and the panel says what is missing.
func (b *Bot) vetRole(ctx context.Context, c *call, role string) error {
	if role == "" {
		return nil
	}
	if err := c.needMember(); err != nil {
		return err
	}
	switch flaw, err := b.checkRole(ctx, c.who.Place.Community, role); {
	case err != nil:
		return errRolesUnread
	case flaw != "" && !flaw.OfTheBot():
		return game.Refuse(string(flaw))
	}
	return nil
}

var errRolesUnread = game.Refuse("roles-unread")

// championLines says what keeps the role from its champion, and has it handed over if nothing does any more.
func (b *Bot) championLines(ctx context.Context, c *call, role string) (string, error) {
	l, community := c.language(ctx), c.who.Place.Community
	given, wanted, err := c.service.Honours.Crowns(ctx, community)
	if err == nil && given != wanted {
		err = c.service.Honours.AskForCrowning(ctx, community)
	}
	if err != nil || role == "" {
		return "", err
	}
	line := l.T("admin.champion", "Name", roleMention(role))
	if wanted.Holder != "" {
		line += " 🏆 " + mention(wanted.Holder)
	}
	if c.in.TokenOnly {
		return lines(line, "⚠️ "+l.T("refusal.no-member", "Link", inviteTo(c.in, discordgo.PermissionManageRoles))), nil
	}
	switch flaw, err := b.checkRole(ctx, community, role); {
	case err != nil:
		return lines(line, "⚠️ "+l.Refusal(errRolesUnread, discord.Escape)), nil
	case flaw != "":
		link := inviteTo(c.in, discordgo.PermissionManageRoles)
		return lines(line, "⚠️ "+l.T("refusal."+string(flaw), "Link", link)), nil
	}
	return line, nil
}

// crown takes the role from the last champion, and gives it to the present one if it is fit for that now.
func (b *Bot) crown(ctx context.Context, e clubs.Errand) error {
	honours, server := b.Service.Honours, string(e.Community)
	given, wanted, err := honours.Crowns(ctx, e.Community)
	if err == nil && given != wanted && given.Holder != "" {
		err = b.uncrown(ctx, e.Community, given, wanted)
	}
	if err != nil || wanted.Holder == "" {
		return err
	}
	if flaw, err := b.checkRole(ctx, e.Community, wanted.Role); err != nil || flaw != "" {
		return err
	}
	// It is recorded first, so that no crash leaves a holder whom the bot does not know of.
	if err := honours.SetCrown(ctx, e.Community, wanted); err != nil {
		return err
	}
	if err = b.client.GiveRole(ctx, server, string(wanted.Holder), wanted.Role); discord.Failure(err).Refused() && given != wanted {
		return cmp.Or(honours.SetCrown(ctx, e.Community, clubs.Crown{}), err)
	}
	return err
}

// uncrown lets go of a holder whom it cannot reach only if nobody is to get that role, so that two never have it.
func (b *Bot) uncrown(ctx context.Context, community game.Community, given, next clubs.Crown) error {
	err := b.client.TakeRole(ctx, string(community), string(given.Holder), given.Role)
	failure := discord.Failure(err)
	gone := failure.Status == http.StatusNotFound // the member, or the role
	if err != nil && !gone && (!failure.Refused() || next.Role == given.Role) {
		return err
	}
	return b.Service.Honours.SetCrown(ctx, community, clubs.Crown{})
}
