package bot

import (
	"context"

	"kickabout/bot/board"
	"kickabout/service/access"
)

// Where the bot is not in the chat, only the answer to a press on a board can draw it, and only that answer's token can go on
// drawing it. So a press that is answered in private draws the board first, if that needs it. Or else the next change
// would take a new message, and leave this one behind.

// besideTheBoard lists the buttons of a board whose answer is not the board.
var besideTheBoard = []verb{verbMore, verbRules, verbResign, verbOrders, verbRound, verbHint}

// onRunningBoard reports that the clicked message is the players' board of a match that was running when it was drawn.
func (c *call) onRunningBoard() bool {
	first, _ := parseControl(c.in.Shown)
	return first.verb == verbPlay || first.verb == verbOrders && first.arg == ""
}

// lacksToken reports that the clicked board could not be drawn again later.
func (c *call) lacksToken() bool {
	return c.in.TokenOnly && c.onRunningBoard() && !c.bot.keeper.CanEdit(c.boardOf(c.control.subject), c.in.Message)
}

// mendFirst draws the clicked board if it lacks a token or has missed the end. Then it handles the press, unless the match is over.
func mendFirst(ctx context.Context, c *call, handle handler) error {
	m, err := c.service.Matches.Get(ctx, c.who, c.control.subject)
	if missedEnd := err == nil && m.Status.Over() && c.behind(m); err != nil || !missedEnd && !c.lacksToken() {
		return handle(ctx, c)
	}
	hold, err := c.hold(ctx, m.ID, queuePatience)
	if err != nil { // it is being drawn
		return handle(ctx, c)
	}
	m, err = c.mend(ctx, hold)
	hold.Release()
	if err != nil || m.Status.Over() {
		return err
	}
	return handle(ctx, c)
}

// mend answers with the board as it stands. Unlike a move, it brings no player back to this room.
func (c *call) mend(ctx context.Context, hold *board.Hold) (*access.View, error) {
	m, err := c.service.Matches.Get(ctx, c.who, c.control.subject)
	if err != nil {
		return nil, err
	}
	if m, err = c.creditTurn(ctx, m, c.versionClicked()); err != nil {
		return nil, err
	}
	return m, c.answerWith(ctx, hold, board.Subject{Match: m}, m.Revision)
}
