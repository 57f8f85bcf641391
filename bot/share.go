package bot

import (
	"context"
	"strings"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/text"
)

var errMayNotPost = game.Refuse("may-not-post")

// shareRow offers to post a private answer to the channel. The subject is a match, or the game that the answer is about.
// In a DM with the bot nobody else would see it.
func (c *call) shareRow(ctx context.Context, subject game.ID, what string) []discord.Row {
	if c.who.Alone {
		return nil
	}
	label := "share.button"
	if what == "result" { // it is under a replay, which is not what it posts
		label = "share.result"
	}
	return []discord.Row{{discord.Button(control{verb: verbShare, subject: subject, arg: what}.String(), "📣", c.language(ctx).T(label))}}
}

// share is that button. What it posts is made afresh and for everyone's eyes, so a void or an erasure since then is respected.
func share(ctx context.Context, c *call) error {
	if !mayPost(c.in) {
		return errMayNotPost
	}
	if err := c.bot.checkChannel(ctx, c); err != nil {
		return err
	}
	switch what, answer, _ := strings.Cut(c.control.arg, "."); what {
	case "result", "gif":
		return shareMatch(ctx, c, what, answer == confirmed)
	case "stats":
		stranger := access.Asker{Place: c.who.Place} // rivals are for a person's own eyes, and may be from private matches
		return publish(ctx, c, func() (discord.Message, error) {
			return statsMessage(ctx, c, stranger, personOf(c.in.User), c.sharedKinds())
		})
	case "leaders", "programs":
		return publish(ctx, c, func() (discord.Message, error) { return leadersMessage(ctx, c, c.sharedKinds(), what == "programs") })
	}
	return errUnknownControl
}

// mayPost keeps a member from speaking through the bot where they may not speak themselves.
func mayPost(i *discord.Interaction) bool {
	var needed int64 = discordgo.PermissionSendMessages
	if i.InThread {
		needed = discordgo.PermissionSendMessagesInThreads
	}
	return i.Server == "" || i.Permissions&(needed|discordgo.PermissionAdministrator) != 0
}

func (c *call) sharedKinds() []game.Kind {
	if c.control.subject != "" {
		return []game.Kind{game.Kind(c.control.subject)}
	}
	return c.show.kinds
}

// signatureRoom is what a shared text must leave free of a message.
const signatureRoom = 80

func publish(ctx context.Context, c *call, compose func() (discord.Message, error)) error {
	if err := c.service.Regulars.Share(ctx, c.who); err != nil {
		return err
	}
	message, err := compose()
	if err != nil {
		return err
	}
	ctx, cancel := afresh(ctx) // a GIF may have waited in line
	defer cancel()
	message.Content = lines(message.Content, "-# "+c.language(ctx).T("share.by", "Name", mention(c.who.User)))
	_, _, err = c.reply.Post(ctx, message)
	return err
}

func shareMatch(ctx context.Context, c *call, what string, sure bool) error {
	m, err := c.service.Regulars.ToShare(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	if m.Visibility == game.Private && !sure {
		return c.reply.Private(ctx, question(l, l.T("share.private"), verbShare.on(m.Match, what+"."+confirmed), l.T("share.button")))
	}
	return publish(ctx, c, func() (_ discord.Message, err error) {
		message := sharedResult(l, m, c.who.Place.Community)
		picture := c.show.png(ownScene(m, m.Match, l).Still(c.show.games[m.Kind].Painter))
		if what == "gif" {
			picture, err = replayGIF(ctx, c, m)
		}
		message.Files = []discord.File{picture}
		return message, err
	})
}

// sharedResult has a button for the replay only where others may open that.
func sharedResult(l text.Language, m *access.View, here game.Community) discord.Message {
	heading := bold(discord.Escape(title(l, m.Match)))
	message := discord.Message{Content: lines(heading, result(l, m.Match), ratingChanges(l, m.Match), footnoteLine(l.Stakes(m.Match)))}
	if bystander := (access.Asker{Place: game.Place{Community: here}}); bystander.MaySee(m.Match) {
		message.Rows = []discord.Row{{discord.Button(verbReplay.on(m.Match, ""), "🎞️", l.T("button.replay"))}}
	}
	return message
}
