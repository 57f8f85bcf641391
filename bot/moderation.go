package bot

import (
	"context"
	"fmt"
	"strconv"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/text"
)

// actsShown fills a message no further than Discord allows.
const actsShown = 12

// showLog shows a page of what admins, moderators and hosts have done.
func showLog(ctx context.Context, c *call, offset int) error {
	acts, err := c.service.Clubs.Log(ctx, c.who, offset, actsShown+1)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	content := "## " + l.T("admin.log")
	for _, act := range acts[:min(len(acts), actsShown)] {
		done := l.T("act."+act.Kind, "Name", mentionOrFormer(l, act.Member), "Match", "`"+string(act.Subject)+"`")
		content = lines(content, fmt.Sprintf("<t:%d:R> %s: %s", act.At.Unix(), mentionOrFormer(l, act.Actor), done))
	}
	page := func(to int, emoji string) discord.Component {
		return discord.Button(verbAdmin.with("log."+strconv.Itoa(to)), emoji, "")
	}
	row := discord.Row{
		page(offset-actsShown, "◀️").If(offset > 0), page(offset+actsShown, "▶️").If(len(acts) > actsShown),
		discord.Button(verbAdmin.with("panel"), "", l.T("button.back")),
	}
	return c.panel(ctx, discord.Message{Content: content, Rows: []discord.Row{row}})
}

func mentionOrFormer(l text.Language, user game.UserID) string {
	if user == "" {
		return l.Player(game.Player{Role: game.Forgotten})
	}
	return mention(user)
}

// roleOrNone takes @everyone, whose ID is the server's, for no role.
func roleOrNone(c *call, role string) string {
	if role == c.in.Server {
		return ""
	}
	return role
}

func roleMention(role string) string { return "<@&" + role + ">" }

func logButton(l text.Language) discord.Component {
	return discord.Button(verbAdmin.with("log.0"), "", l.T("admin.log"))
}

func moderatorsLine(l text.Language, club game.Club) string {
	if club.Moderators == "" {
		return ""
	}
	return l.T("admin.moderators", "Name", roleMention(club.Moderators))
}
