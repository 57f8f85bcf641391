package bot

import (
	"cmp"
	"context"
	"strconv"

	"kickabout/bot/discord"
	"kickabout/bot/pad/coaching"
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/service/coach"
)

// thinking returns what shows the user that a search has begun. The answer itself reports a failure.
func thinking(ctx context.Context, c *call) func() { return func() { _ = c.reply.Thinking(ctx) } }

// patiently returns the context for a search, which may wait long for a core. A stop ends the wait.
func (c *call) patiently() (context.Context, context.CancelFunc) {
	return context.WithTimeout(c.bot.running, coach.Patience)
}

// hint is drawn on the board itself, where it stays while it is followed.
func hint(ctx context.Context, c *call) error {
	searching, stop := c.patiently()
	defer stop()
	_, _, err := c.service.Coach.Hint(searching, c.who, c.control.subject, c.control.version, func() { _ = c.reply.Defer(ctx) })
	if err != nil {
		return err
	}
	ctx, cancel := afresh(ctx)
	defer cancel()
	return refresh(ctx, c)
}

// review opens at the asker's worst mistake. Its own buttons name another.
func review(ctx context.Context, c *call) error {
	send, wait := c.reply.Private, thinking(ctx, c)
	if c.control.arg != "" {
		send, wait = c.panel, func() {}
	}
	searching, stop := c.patiently()
	defer stop()
	m, verdict, err := c.service.Coach.Review(searching, c.who, c.control.subject, wait)
	if err != nil {
		return err
	}
	ctx, cancel := afresh(ctx)
	defer cancel()
	l, index := c.language(ctx), 0
	scene := render.NewScene(m.Match, l)
	scene.Flipped = m.Own == game.Seat(1).Only()
	var rows []discord.Row
	if verdict != nil && len(verdict.Mistakes) > 0 {
		if index = min(max(count(c.control.arg), 0), len(verdict.Mistakes)-1); c.control.arg == "" {
			index = verdict.Worst(m.Own)
		}
		again := discord.Button(verbPlayOn.on(m.Match, strconv.Itoa(verdict.Mistakes[index].Turn)), "", l.T("button.try-again"))
		rows = pager(index, len(verdict.Mistakes), func(page string) string { return verbReview.on(m.Match, page) })
		rows = append(rows, discord.Row{again})
	}
	card := coaching.Review(c.show.adviser(m.Kind), scene, verdict, index, m.Own)
	card.Rows = rows
	return send(ctx, c.show.card(card))
}

func playOn(ctx context.Context, c *call) error {
	return c.postMatch(ctx, func() (*access.View, error) {
		return c.service.Lobby.PlayOn(ctx, c.who, c.control.subject, count(c.control.arg), string(c.language(ctx)))
	})
}

func nextLevel(ctx context.Context, c *call) error {
	return c.postMatch(ctx, func() (*access.View, error) {
		return c.service.Lobby.AtNextLevel(ctx, c.who, c.control.subject, string(c.language(ctx)))
	})
}

// puzzle is /puzzle and its pad, whose buttons have the game as their subject.
func puzzle(ctx context.Context, c *call) error {
	kind := cmp.Or(game.Kind(c.control.subject), game.Kind(c.in.Options["game"]))
	action := c.control.arg
	if !c.clicked() {
		action = tutor.Resume
	}
	p, err := c.service.Puzzles.Press(ctx, c.who, kind, action)
	if err != nil {
		return err
	}
	id := func(action string) string {
		return control{verb: verbPuzzle, subject: game.ID(p.Match.Kind), arg: action}.String()
	}
	l := c.language(ctx)
	return c.panel(ctx, c.show.card(coaching.Puzzle(c.show.adviser(p.Match.Kind), l, p, id, rulesButton(l, "", p.Match.Kind))))
}
