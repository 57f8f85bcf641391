package bot

import (
	"cmp"
	"context"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/internal/text"
	"kickabout/render"
)

// call is one interaction being answered.
type call struct {
	*Bot
	in       *discord.Interaction
	reply    *discord.Reply
	control  control
	language text.Language // see reader
}

func (c *call) user() game.UserID         { return game.UserID(c.in.User.ID) }
func (c *call) actor() game.Actor         { return game.Actor{User: c.user()} }
func (c *call) room() game.Room           { return game.Room(c.in.Channel) }
func (c *call) community() game.Community { return game.Community(c.in.Server) }
func (c *call) place() game.Place         { return game.Place{Community: c.community(), Room: c.room()} }
func (c *call) clicked() bool             { return c.in.Kind == discord.Click }

// aloneWithBot reports that this is the user's DM with the bot.
func (c *call) aloneWithBot() bool { return c.in.Server == "" && !c.in.TokenOnly }

// reader returns the user's language. It is looked up on demand, because a move needs none.
func (c *call) reader(ctx context.Context) text.Language {
	if c.language == "" {
		profile, _ := c.Store.Profile(ctx, c.user()) // with the database down, the client's locale must do
		c.language = text.Match(cmp.Or(profile.Language, c.in.Locale))
	}
	return c.language
}

// player returns a user as they would sit down here.
func (c *call) player(ctx context.Context, u discord.User) (game.Player, error) {
	profile, err := c.Store.Profile(ctx, game.UserID(u.ID))
	if err != nil {
		return game.Player{}, err
	}
	club, err := c.Store.Club(ctx, c.community())
	if club.NoCustomNames {
		profile.Name = ""
	}
	own, _ := game.CleanName(u.Name) // without one the username is used
	return game.Player{
		Role: game.Person, User: game.UserID(u.ID), Name: cmp.Or(profile.Name, own, u.Username), Username: u.Username,
		Home: c.community(), Place: c.place(), Taste: profile.Taste,
	}, err
}

func (c *call) say(ctx context.Context, content string) error {
	return c.reply.Private(ctx, discord.Message{Content: content})
}

// panel shows a private message: a new one for a command, the same one again for its own buttons.
func (c *call) panel(ctx context.Context, m discord.Message) error {
	if !c.clicked() {
		return c.reply.Private(ctx, m)
	}
	return c.reply.Update(ctx, m)
}

// question asks before something that cannot be taken back.
func question(l text.Language, content, yes, label string) discord.Message {
	return discord.Message{Content: content, Rows: []discord.Row{{
		discord.Button(yes, "", label).In(discord.Red), discord.Button(verbDismiss.with(""), "", l.T("button.never-mind")),
	}}}
}

func (c *call) dismiss(ctx context.Context) error {
	return c.panel(ctx, discord.Message{Content: c.reader(ctx).T("common.unchanged")})
}

func (b *Bot) png(p render.Picture) discord.File {
	return discord.File{Name: "kickabout.png", Alt: p.Alt, Data: b.Encode(p.Paint)}
}

func (b *Bot) card(c pad.Card) discord.Message {
	m := discord.Message{Content: c.Text, Rows: c.Rows}
	if c.Picture != nil {
		m.Files = []discord.File{b.png(*c.Picture)}
	}
	return m
}

// lines joins the texts that are not empty.
func lines(texts ...string) string { return joined("\n", texts) }

func dotted(texts ...string) string { return joined(" · ", texts) }

func joined(separator string, texts []string) string {
	var out strings.Builder
	for _, t := range texts {
		if t != "" && out.Len() > 0 {
			out.WriteString(separator)
		}
		out.WriteString(t)
	}
	return out.String()
}

func bold(markup string) string { return "**" + markup + "**" }

func mention(user game.UserID) string { return "<@" + string(user) + ">" }

func link(place game.Place, message string) string {
	return strings.TrimSuffix("https://discord.com/channels/"+cmp.Or(string(place.Community), "@me")+"/"+string(place.Room)+"/"+message, "/")
}
