package offline

import (
	"cmp"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/web/screen"
)

// quickCoach searches a quarter as much as the server's, since a phone takes several times as long.
type quickCoach struct{ game.Analyst }

func (q quickCoach) Analysis(positions int) func(game.State) game.Advice {
	return q.Analyst.Analysis(4 * positions)
}

func (c *call) needCoach(m match) error {
	if !m.HasCoach() {
		return game.ErrNoAdvice
	}
	return c.needEngine(m.Rules, m.Options)
}

func (c *call) hint(m match) error {
	assisted, err := c.edit(m, func(e *game.Edit) error { return cmp.Or(c.needCoach(m), e.Assist(holder, c.Request.Version)) })
	if err != nil {
		return err
	}
	advice := tutor.Advise(quickCoach{m.Rules.(game.Analyst)}, m.Match)
	c.result.Message.Hint = &screen.Hint{Version: m.Version, Moves: advice.Moves, Chance: advice.Chance}
	return c.change(assisted, func(e *game.Edit) error { return e.KeepHint(m.Version, advice.Moves) })
}

func (c *call) review(m match) error {
	if !m.Status.Over() {
		return game.ErrNotOver
	}
	if err := c.needCoach(m); err != nil {
		return err
	}
	review, err := tutor.NewReview(quickCoach{m.Rules.(game.Analyst)}, m.Match, func() error { return nil })
	c.result.Message.Review = screen.NewReview(review, m.Players.Of(holder))
	return err
}
