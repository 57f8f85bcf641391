package bot

import (
	"context"
	"slices"
	"strings"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/clubs"
	"kickabout/text"
)

// readiness is the buttons on a member's private card, and in /lobby.
func readiness(ctx context.Context, c *call) error {
	run := map[string]handler{"up": standUp, "down": standDown, "pings": askForPings, "no-pings": stopPings}[c.control.arg]
	if run == nil {
		return errUnknownControl
	}
	return run(ctx, c)
}

func standUp(ctx context.Context, c *call) error {
	if err := c.showReadiness(ctx, c.service.Regulars.SetUp, true); err != nil {
		return err
	}
	challenge := discord.Button(verbChallenge.with(string(c.who.User)), "⚔️", c.language(ctx).T("door.challenge-them"))
	return rally(ctx, c, "door.rally-up", challenge)
}

func standDown(ctx context.Context, c *call) error {
	return c.showReadiness(ctx, c.service.Regulars.SetUp, false)
}

func askForPings(ctx context.Context, c *call) error {
	return c.showReadiness(ctx, c.service.Regulars.SetPings, true)
}

func stopPings(ctx context.Context, c *call) error {
	return c.showReadiness(ctx, c.service.Regulars.SetPings, false)
}

// showReadiness sets one of a member's two switches, and shows both.
func (c *call) showReadiness(ctx context.Context, set func(context.Context, access.Asker, bool) (clubs.Readiness, error), on bool) error {
	r, err := set(ctx, c.who, on)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	upLine, up := l.T("door.you-are-down"), discord.Button(verbReady.with("up"), "🙋", l.T("door.up"))
	if !r.UpUntil.IsZero() {
		upLine = l.T("door.you-are-up", "When", timestamp(r.UpUntil, "t"))
		up = discord.Button(verbReady.with("down"), "", l.T("door.down"))
	}
	pingLine, pings := l.T("door.pings-off"), discord.Button(verbReady.with("pings"), "🔔", l.T("door.pings"))
	if r.Pings {
		pingLine, pings = l.T("door.pings-on"), discord.Button(verbReady.with("no-pings"), "🔕", l.T("door.no-pings"))
	}
	return c.panel(ctx, discord.Message{Content: lines("🙋 "+upLine, "🔔 "+pingLine), Rows: []discord.Row{{up, pings}}})
}

// rally follows an answer with a ping for those who have asked for one, as far as its rate limits allow.
func rally(ctx context.Context, c *call, key string, answer discord.Component) error {
	if c.in.Server == "" || c.in.TokenOnly || c.bot.checkChannel(ctx, c) != nil {
		return nil
	}
	pinged, err := c.service.Regulars.Rally(ctx, c.who)
	if err != nil || len(pinged) == 0 {
		return err
	}
	l := c.language(ctx)
	stop := discord.Button(verbDoor.with("no-pings"), "🔕", l.T("door.no-pings"))
	message := discord.Message{Rows: []discord.Row{{answer.In(discord.Green), stop}}}
	var mentions []string
	for _, user := range pinged {
		mentions, message.Pings = append(mentions, mention(user)), append(message.Pings, string(user))
	}
	message.Content = lines("🔔 "+l.T(key, "Name", mention(c.who.User)), "-# "+strings.Join(mentions, " "))
	_, _, err = c.reply.Post(ctx, message)
	return err
}

func upLines(l text.Language, up []clubs.Member) string {
	var all []string
	for _, member := range up {
		all = append(all, "- "+l.T("door.is-up", "Name", bold(discord.Escape(shortName(member.Name)))))
	}
	return lines(all...)
}

func challengeButtons(l text.Language, up []clubs.Member) []discord.Row {
	var buttons []discord.Component
	for _, member := range up {
		label := l.T("door.challenge", "Name", shortName(member.Name))
		buttons = append(buttons, discord.Button(verbChallenge.with(string(member.User)), "⚔️", label))
	}
	return discord.Wrap(buttons)
}

// upInLobby is /lobby's part of all this, in one row.
func upInLobby(ctx context.Context, c *call) (string, discord.Row, error) {
	if c.in.Server == "" || c.in.TokenOnly {
		return "", nil, nil
	}
	l := c.language(ctx)
	up, err := c.service.Regulars.UpForAGame(ctx, game.Community(c.in.Server), lookingShown)
	row := discord.Row{discord.Button(verbReady.with("up"), "🙋", l.T("door.up"))}
	return upLines(l, up), append(row, slices.Concat(challengeButtons(l, up)...)...), err
}
