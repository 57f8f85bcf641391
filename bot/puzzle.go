package bot

import (
	"cmp"
	"context"

	"kickabout/bot/discord"
	"kickabout/bot/pad/coaching"
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/coach"
	"kickabout/service/people"
)

// toThePage is the action that gives a link to the puzzle on the touch board.
const toThePage = "page"

// puzzle is /puzzle and its pad, whose buttons have the game as their subject.
func puzzle(ctx context.Context, c *call) error {
	kind, action := cmp.Or(game.Kind(c.control.subject), game.Kind(c.in.Options["game"])), c.control.arg
	switch {
	case !c.clicked():
		action = tutor.Resume
	case action == toThePage:
		return linkToPuzzle(ctx, c, kind)
	case action == coaching.More:
		action = tutor.Look
	}
	p, err := coach.Press(func(action string) (tutor.Puzzle, error) { return c.service.Puzzles.Do(ctx, c.who, kind, action) }, action)
	if err != nil {
		return err
	}
	return showPuzzle(ctx, c, p, control{verb: verbPuzzle, subject: game.ID(p.Match.Kind)})
}

// drill replays the asker's mistakes in a match as puzzles.
func drill(ctx context.Context, c *call) error {
	p, err := coach.Press(func(action string) (tutor.Puzzle, error) {
		return c.service.Coach.Drill(ctx, c.who, c.control.subject, action)
	}, c.control.arg)
	if err != nil {
		return err
	}
	return showPuzzle(ctx, c, p, control{verb: verbDrill, subject: c.control.subject})
}

// showPuzzle makes the puzzle's buttons from one without an argument.
func showPuzzle(ctx context.Context, c *call, p tutor.Puzzle, button control) error {
	l, kind := c.language(ctx), p.Match.Kind
	controls := coaching.Controls{Puzzle: p, Language: l, ID: func(action string) string { return button.String() + action }}
	card := coaching.Puzzle(c.show.adviser(kind), controls)
	if c.control.arg == coaching.More {
		others := discord.Row{rulesButton(l, "", kind)}
		if c.show.touchBoard {
			others = append(others, discord.Button(controls.ID(toThePage), "👆", l.T("button.touch")))
		}
		card.Rows = controls.MoreRows(others...)
	}
	card.Text = c.withAnalysis(ctx, card.Text, p.Analysis)
	if c.control.verb == verbDrill && c.control.arg == tutor.Resume { // the review stays
		return c.reply.Private(ctx, c.show.card(card))
	}
	return c.panel(ctx, c.show.card(card))
}

// linkToPuzzle signs a browser in, since a puzzle is part of a person's practice and not of a match.
func linkToPuzzle(ctx context.Context, c *call, kind game.Kind) error {
	if !c.show.touchBoard {
		return errUnknownControl
	}
	code, err := c.service.SignIns.Code(ctx, c.who)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	// The angle brackets keep Discord from fetching a preview.
	return c.say(ctx, lines("### ["+l.T("touch.open")+"](<"+people.PuzzleURL(c.bot.PublicURL, kind, code)+">)", l.T("puzzle.link")))
}
