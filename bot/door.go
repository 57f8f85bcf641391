package bot

import (
	"context"
	"slices"
	"strings"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/lobby"
	"kickabout/text"
)

// door is the buttons of a server's public messages. Each answers in private, and leaves the message to the others.
func door(ctx context.Context, c *call) error {
	if err := c.bot.mendClicked(ctx, c); err != nil {
		return err
	}
	open := map[string]handler{
		"play": gameMenu, "learn": learn, "puzzle": puzzle, "standings": leaderboard,
		"up": standUp, "pings": askForPings, "no-pings": stopPings, "no-notices": stopNotices,
	}[c.control.arg]
	if open == nil {
		return errUnknownControl
	}
	c.control, c.onPublic = control{}, true
	return open(ctx, c)
}

// gameButtons each post a challenge: to a member who is up for a game, or else to anyone.
func (p *presenter) gameButtons(l text.Language, opponent game.UserID) []discord.Row {
	var buttons []discord.Component
	for _, kind := range p.kinds {
		buttons = append(buttons, discord.Button(verbChallenge.with(string(opponent)+"."+string(kind)), "", l.Game(kind)).In(discord.Green))
	}
	return discord.Wrap(buttons)
}

func gameMenu(ctx context.Context, c *call) error {
	up, err := c.service.Regulars.UpForAGame(ctx, c.who.Place.Community, discord.MaxChoices)
	if err != nil {
		return err
	}
	var opponents []discord.Choice
	for _, member := range up {
		if member.User != c.who.User {
			opponents = append(opponents, discord.Choice{Name: member.Name, Value: string(member.User)})
		}
	}
	l := c.language(ctx)
	return c.reply.Private(ctx, discord.Message{Content: l.T("door.pick"), Rows: slices.Concat(
		c.show.gameButtons(l, ""), selectOf(verbChallenge.with(""), "⚔️ "+l.T("door.opponents"), opponents),
		selectOf(verbTry.with(""), "🤖 "+l.T("page.ai"), gameChoices(l, c.show.kinds)),
		[]discord.Row{{discord.Button(verbLobby.with("0"), "", l.T("door.lobby"))}},
	)})
}

// challengeByButton has the argument "opponent.game". Without an opponent anyone can join, and without a game it asks for one.
func challengeByButton(ctx context.Context, c *call) (err error) {
	user, kind, _ := strings.Cut(c.control.arg, ".")
	l := c.language(ctx)
	w := lobby.Wish{Kind: game.Kind(kind), Language: string(l)}
	if user == string(c.who.User) {
		return errOwnChallenge
	}
	if user != "" {
		if w.Opponent.Person, err = c.service.Regulars.Opponent(ctx, c.who, game.UserID(user)); err != nil {
			return err
		}
	}
	if kind != "" {
		return c.bot.postChallenge(ctx, c, w)
	}
	ask := l.T("door.pick-against", "Name", mention(w.Opponent.User))
	return c.reply.Private(ctx, discord.Message{Content: ask, Rows: c.show.gameButtons(l, w.Opponent.User)})
}

var errOwnChallenge = game.Refuse("own-challenge")

// stopNotices is the button under a notice of one's move.
func stopNotices(ctx context.Context, c *call) error {
	_, err := c.service.People.Change(ctx, c.who, func(p *game.Profile) { p.Notice = "" })
	return c.tell(ctx, err, "door.notices-stopped")
}
