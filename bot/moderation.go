package bot

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/clubs"
	"kickabout/text"
)

// actOnMember is the options bar, unbar and reset-name, and the buttons that confirm them.
func actOnMember(ctx context.Context, c *call, action string, member discord.User) error {
	l, clubs, who, user := c.language(ctx), c.service.Clubs, c.who, game.UserID(member.ID)
	if member.Admin {
		who.NamedAdmins = []game.UserID{user}
	}
	ask := func(refusal error, key, yes, label string) error {
		if refusal != nil {
			return refusal
		}
		return c.panel(ctx, question(l, l.T(key, "Name", mention(user)), verbAdmin.with(yes+"."+encodeMember(member)), l.T(label)))
	}
	switch action {
	case "bar":
		return ask(clubs.ToBar(ctx, who, user), "admin.bar-it", "barred", "button.bar")
	case "barred":
		return c.tell(ctx, clubs.Bar(ctx, who, user), "admin.barred", "Names", mention(user))
	case "reset-name":
		return ask(clubs.ToResetName(ctx, who, user, member.Member), "admin.reset-name-it", "name-reset", "button.reset-name")
	case "name-reset":
		return c.tell(ctx, clubs.ResetName(ctx, who, personOf(member), member.Member), "admin.name-reset", "Name", mention(user))
	}
	return c.tell(ctx, clubs.Unbar(ctx, who, user), "admin.unbarred", "Name", mention(user))
}

// The ranks that a button can hold.
const adminRank, memberRank = "a", "m"

// encodeMember writes "ID.rank.name" for a button, since Discord tells of a member only with a command.
func encodeMember(member discord.User) string {
	var rank string
	switch {
	case member.Admin:
		rank = adminRank
	case member.Member:
		rank = memberRank
	}
	return member.ID + "." + rank + "." + personOf(member).At(game.Place{}).Display()
}

func parseMember(encoded string) discord.User {
	id, rest, _ := strings.Cut(encoded, ".")
	rank, name, _ := strings.Cut(rest, ".")
	return discord.User{ID: id, Name: name, Member: rank != "", Admin: rank == adminRank}
}

// A page of the log has so many lines, and together they fill a message no further than Discord allows.
const actsShown, longestLog = 12, 1950

// showLog shows a page of what admins, moderators and hosts have done.
func showLog(ctx context.Context, c *call, offset int) error {
	log, err := c.service.Clubs.Log(ctx, c.who, offset, actsShown+1)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	var said []string
	for _, line := range onPage(log, 0, actsShown) {
		said = append(said, timestamp(line.At, "R")+" "+mentionOrFormer(l, line.Actor)+": "+describeAct(l, line))
	}
	if utf8.RuneCountInString(lines(said...)) > longestLog {
		for i := range said {
			said[i] = discord.Cut(said[i], longestLog/actsShown)
		}
	}
	content := lines("## "+l.T("admin.log"), lines(said...))
	page := func(to int, emoji string) discord.Component {
		return discord.Button(verbAdmin.with("log."+strconv.Itoa(to)), emoji, "")
	}
	row := discord.Row{
		page(offset-actsShown, "◀️").If(offset > 0), page(offset+actsShown, "▶️").If(len(log) > actsShown),
		discord.Button(verbAdmin.with("panel"), "", l.T("button.back")),
	}
	return c.panel(ctx, discord.Message{Content: content, Rows: []discord.Row{row}})
}

func describeAct(l text.Language, line clubs.Line) string {
	key := "act." + line.Kind
	switch {
	case line.Kind == clubs.TurnedOn || line.Kind == clubs.TurnedOff:
		return l.T(key, "Name", l.T("toggle."+line.Detail))
	case line.Kind == zoneOption:
		return l.T(key) + " → " + discord.Escape(line.Detail)
	case line.Kind == "season":
		return l.T(key, "Season", line.Detail)
	case line.Detail != "" && slices.Contains([]string{"results", "reports", "panel", "daily"}, line.Kind):
		return l.T(key) + " → " + channelMention(line.Detail)
	case line.Detail != "" && (line.Kind == "moderators" || line.Kind == "champion"):
		return l.T(key) + " → " + roleMention(line.Detail)
	}
	return l.T(key, "Name", mentionOrFormer(l, line.Member), "Match", describeSubject(l, line))
}

// describeSubject falls back on the ID where there are no players to name.
func describeSubject(l text.Language, line clubs.Line) string {
	id := "`" + string(line.Subject) + "`"
	switch {
	case line.Cup != nil:
		return bold(discord.Escape(l.Event(line.Cup)))
	case line.Match == nil:
		return id
	case line.Match.Visibility == game.Private:
		return bold(l.Game(line.Match.Kind)) + " " + id
	}
	return titleAndResult(l, line.Match)
}

func titleAndResult(l text.Language, m *access.View) string {
	heading := bold(discord.Escape(title(l, m.Match)))
	if m.Status != game.Finished {
		return heading
	}
	return dotted(heading, result(l, m.Match))
}

func mentionOrFormer(l text.Language, user game.UserID) string {
	if user == "" {
		return l.Player(game.Player{Role: game.Forgotten})
	}
	return mention(user)
}

func logButton(l text.Language) discord.Component {
	return discord.Button(verbAdmin.with("log.0"), "", l.T("admin.log"))
}
