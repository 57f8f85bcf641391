package bot

import (
	"cmp"
	"context"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/text"
)

var errNoSeekingHere = game.Refuse("no-seeking-here")

// seek is /seek and the lobby's select.
func seek(ctx context.Context, c *call) error {
	if c.in.TokenOnly {
		return errNoSeekingHere
	}
	w := wishOf(ctx, c)
	w.Kind = cmp.Or(game.Kind(c.control.arg), c.chosenKinds()[0])
	return c.postMatch(ctx, func() (*access.View, error) { return c.service.Lobby.Seek(ctx, c.who, w) })
}

// tryGame starts a match against the AI, from the help or while a challenge waits.
func tryGame(ctx context.Context, c *call) error {
	w := lobby.Wish{Kind: game.Kind(c.control.arg), AI: true, Language: string(c.language(ctx))}
	return c.postMatch(ctx, func() (*access.View, error) { return c.service.Lobby.Create(ctx, c.who, w) })
}

func gameChoices(l text.Language, kinds []game.Kind) (choices []discord.Choice) {
	for _, kind := range kinds {
		choices = append(choices, discord.Choice{Name: l.Game(kind), Value: string(kind)})
	}
	return choices
}

func seekSelect(l text.Language, kinds []game.Kind) []discord.Row {
	return selectOf(verbSeek.with(""), l.T("seek.start"), gameChoices(l, kinds))
}

func seekMessage(v *access.View, l text.Language) discord.Message {
	opening := l.T("seek.waiting", "Name", name(l, v.Players[v.Host]), "Game", l.Game(v.Kind))
	return discord.Message{
		Content: lines(opening, l.T("challenge.expires", "When", countdown(v)), terms(l, v)),
		Rows: []discord.Row{{
			discord.Button(verbJoin.on(v.Match, ""), "", l.T("button.join")).In(discord.Green),
			meanwhileButton(l, v.Match),
			discord.Button(verbLeave.on(v.Match, "host"), "", l.T("button.withdraw")),
		}},
	}
}
