package bot

import (
	"cmp"
	"context"
	"strings"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/text"
)

// call is one interaction being answered. A handler decodes it, asks the service, and shows the answer.
type call struct {
	in      *discord.Interaction
	control control
	who     access.Asker
	reply   *discord.Reply
	// onPublic says that the clicked message is everyone's, so that a panel must not take its place.
	onPublic bool

	service *service.Service
	bot     *Bot
	show    *presenter

	knownLanguage text.Language
}

func askerOf(i *discord.Interaction) access.Asker {
	return access.Asker{
		Actor: game.Actor{User: game.UserID(i.User.ID)}, Name: i.User.Name, Username: i.User.Username, Locale: i.Locale,
		Place: game.Place{Community: game.Community(i.Server), Room: game.Room(i.Channel)},
		Alone: i.Server == "" && !i.TokenOnly,
		Admin: i.Permissions&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) != 0, Roles: i.Roles,
		Request: i.ID, Button: buttonOf(i),
	}
}

// buttonOf names the control that was used, or is "" for a command.
func buttonOf(i *discord.Interaction) string {
	if i.Kind != discord.Click {
		return ""
	}
	return i.Message + " " + i.CustomID + strings.Join(i.Values, " ")
}

func personOf(u discord.User) access.Person {
	return access.Person{User: game.UserID(u.ID), Name: u.Name, Username: u.Username}
}

func (c *call) room() game.Room { return c.who.Place.Room }
func (c *call) clicked() bool   { return c.in.Kind == discord.Click }

// language returns the user's. It is looked up on demand, because a move needs none.
func (c *call) language(ctx context.Context) text.Language {
	if c.knownLanguage == "" {
		profile, _ := c.service.People.Settings(ctx, c.who) // with the database down, the client's locale must do
		c.knownLanguage = text.Match(cmp.Or(profile.Language, c.in.Locale))
	}
	return c.knownLanguage
}

// chosenMatch returns the subject of a click, or what the option for it holds.
func (c *call) chosenMatch() game.ID {
	if c.clicked() {
		return c.control.subject
	}
	return game.ID(game.NormalizeName(c.in.Options["match"]))
}

// chosenKinds returns the game that the option names, or all of them.
func (c *call) chosenKinds() []game.Kind {
	if kind, ok := c.in.Options["game"]; ok {
		return []game.Kind{game.Kind(kind)}
	}
	return c.show.kinds
}

func (c *call) say(ctx context.Context, content string) error {
	return c.reply.Private(ctx, discord.Message{Content: content})
}

// panel shows a private message: a new one for a command, the same one again for its own buttons.
func (c *call) panel(ctx context.Context, m discord.Message) error {
	if !c.clicked() || c.onPublic {
		return c.reply.Private(ctx, m)
	}
	return c.reply.Update(ctx, m)
}

// vanish is for when the board already shows what has happened. The text is in case the answer cannot be removed.
func (c *call) vanish(ctx context.Context, key string, args ...string) error {
	return c.reply.Vanish(ctx, c.language(ctx).T(key, args...))
}

func dismiss(ctx context.Context, c *call) error { return c.vanish(ctx, "common.unchanged") }
