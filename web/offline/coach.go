package offline

import (
	"cmp"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/web/screen"
)

// A device searches a quarter as much as the server, since a phone takes several times as long.
const deviceShare = 0.25

func quickly(judge game.Judge) game.Judge {
	return func(s game.State, effort float64) []game.Advice { return judge(s, deviceShare*effort) }
}

type quickAnalyst struct{ game.Analyst }

func (q quickAnalyst) NewJudge() game.Judge { return quickly(q.Analyst.NewJudge()) }

type quickProvable struct{ game.Provable }

func (q quickProvable) NewJudge() game.Judge { return quickly(q.Provable.NewJudge()) }

func quickCoach(rules game.Rules) game.Analyst {
	if provable, ok := rules.(game.Provable); ok {
		return quickProvable{provable}
	}
	return quickAnalyst{rules.(game.Analyst)}
}

func (c *call) hint(m match) error {
	assisted, err := c.edit(m, func(e *game.Edit) error {
		return cmp.Or(c.needEngine(m.Rules, m.Options), e.Assist(holder, c.Request.Version))
	})
	if err != nil {
		return err
	}
	advice := tutor.Advise(quickCoach(m.Rules), m.Match)
	c.result.Message.Hint = &screen.Hint{Version: m.Version, Moves: advice.Moves, Chance: advice.Chance}
	return c.change(assisted, func(e *game.Edit) error { return e.KeepHint(m.Version, advice.Moves) })
}

// reviewOf searches only if the match was saved without its review.
func (c *call) reviewOf(m match) (*tutor.Review, error) {
	switch {
	case !m.Status.Over():
		return nil, game.ErrNotOver
	case !m.HasCoach():
		return nil, game.ErrNoAdvice
	case m.review != nil:
		return m.review, nil
	}
	if err := c.needEngine(m.Rules, m.Options); err != nil {
		return nil, err
	}
	return tutor.NewReview(quickCoach(m.Rules), m.Match, func() error { return nil })
}

func (c *call) review(m match) (err error) {
	if m.review, err = c.reviewOf(m); err != nil {
		return err
	}
	c.result.Message.Review = screen.NewReview(c.view(m), m.review, c.language)
	return c.shelve(m)
}

func (c *call) refutation(m match) error {
	review, err := c.reviewOf(m)
	if err == nil {
		c.result.Message.Position, err = c.Sketchers.Refutation(c.view(m), review, c.Request, c.language)
	}
	return err
}

// analyse stops a depth short of the server, since a search holds up the next move.
func (c *call) analyse() error {
	m, err := c.Question.Position(c.Library)
	if err != nil {
		return err
	}
	if err := c.needEngine(m.Rules, m.Options); err != nil {
		return err
	}
	best := tutor.Explore(quickProvable{m.Rules.(game.Provable)}, m.State, c.Question.Depth)
	analysis, err := c.Sketchers.Analysis(m, best, c.Question.Depth < tutor.Deepest-1, c.language)
	c.result.Analysis = &analysis
	return err
}
