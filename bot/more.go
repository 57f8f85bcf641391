package bot

import (
	"context"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/text"
)

func moreButton(l text.Language, m *game.Match) discord.Component {
	return discord.Button(verbMore.on(m, ""), "", l.T("button.more"))
}

// showMore gives a board's rare buttons and its small print, in private, so that an opponent's pad stays as it is.
func showMore(ctx context.Context, c *call) error {
	m, err := c.service.Matches.Get(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	var row discord.Row
	if m.Own != 0 && m.Status == game.Running {
		row = append(row, discord.Button(verbResign.on(m.Match, ""), "🏳️", l.T("button.resign")))
	}
	row = append(row, ownDrawButton(l, m)...)
	row = append(row, c.show.touchButton(l, m.Match)...)
	return c.remarkWith(ctx, discord.Message{Content: lines(terms(l, m), diceProof(l, m.Match)), Rows: discord.Wrap(row)})
}
