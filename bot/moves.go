package bot

import (
	"context"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/table"
)

func pressed(ctx context.Context, c *call) (*table.View, error) {
	return c.table.Matches.Press(ctx, c.who, c.control.subject, table.Press{Version: c.control.version, Action: c.control.arg})
}

func press(ctx context.Context, c *call) error {
	return c.boards.answerClick(ctx, c, func() (*table.View, error) { return pressed(ctx, c) })
}

// refresh redraws a board that only a click can reach.
func refresh(ctx context.Context, c *call) error { return onClicked(ctx, c, c.table.Matches.Get) }

func undo(ctx context.Context, c *call) error {
	return c.boards.answerClick(ctx, c, func() (*table.View, error) {
		return c.table.Matches.Undo(ctx, c.who, c.control.subject, c.control.version)
	})
}

func offerDraw(ctx context.Context, c *call) error {
	return onClicked(ctx, c, c.table.Matches.OfferDraw)
}

// typedMove is /move.
func typedMove(ctx context.Context, c *call) error {
	m, err := c.table.Matches.Current(ctx, c.who, c.chosenMatch())
	if err != nil {
		return err
	}
	flipped := func(m *game.Match, seat game.Seat) bool { return flippedIn(m, m.Players[seat].Place.Room) }
	move := table.Typed{Text: c.in.Options["moves"], Version: m.Version, Key: c.in.ID, Flipped: flipped}
	if m, err = c.table.Matches.Play(ctx, c.who, m.ID, move); err != nil {
		return err
	}
	key := "move.played"
	if m.Awaits() && m.TurnVersion != m.Version {
		key = "move.go-on"
	}
	return c.say(ctx, c.language(ctx).T(key, "Link", c.boards.linkTo(ctx, m)))
}

// moveBoardHere is /board.
func moveBoardHere(ctx context.Context, c *call) error {
	m, err := c.table.Matches.Current(ctx, c.who, c.chosenMatch())
	if err != nil {
		return err
	}
	return c.boards.postMatch(ctx, c, func() (*table.View, error) { return c.table.Matches.MoveHere(ctx, c.who, m.ID) })
}

// unstarted is the argument of the button that confirms leaving a challenge. It resigns nothing that has started since.
const unstarted = "open"

// resign is /resign, the button, and the confirmation.
func resign(ctx context.Context, c *call) error {
	l := c.language(ctx)
	if c.control.arg != "" {
		quit, done := c.table.Matches.Resign, "move.resigned"
		if c.control.arg == unstarted {
			quit, done = c.table.Lobby.Leave, "move.left"
		}
		if _, err := quit(ctx, c.who, c.control.subject); err != nil {
			return err
		}
		return c.panel(ctx, discord.Message{Content: l.T(done)})
	}
	m, err := c.table.Matches.Current(ctx, c.who, c.chosenMatch())
	if err != nil {
		return err
	}
	match := discord.Escape(title(l, m.Match))
	if m.Status == game.Open {
		return c.reply.Private(ctx, question(l, l.T("move.leave", "Match", match), verbResign.on(m.Match, unstarted), l.T("button.leave")))
	}
	ask := l.T("move.resign", "Name", name(l, m.Players[m.Seat]), "Match", match)
	return c.reply.Private(ctx, question(l, ask, verbResign.on(m.Match, confirmed), l.T("button.resign")))
}
