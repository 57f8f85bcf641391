package bot

import (
	"context"
	"strconv"
	"time"

	"kickabout/bot/discord"
	"kickabout/bot/pad/coaching"
	"kickabout/service/clubs"
	"kickabout/text"
)

const solversShown = 15

// draftDaily shows the day's puzzle as it begins, and who has solved it. It is made from nobody's moves, so it can spoil nothing.
func (b *Bot) draftDaily(ctx context.Context, p clubs.Plan) (draft, error) {
	l := text.Match(p.Language)
	puzzle, err := b.Service.Puzzles.Posted(p.Day)
	if err != nil {
		return draft{}, err
	}
	solvers, solved, err := b.Service.Posts.Solvers(ctx, p.Community, p.Day, solversShown)
	if err != nil {
		return draft{}, err
	}
	kind := puzzle.Match.Kind
	controls := coaching.Controls{Puzzle: puzzle, Language: l, ID: func(action string) string { return action }}
	card := coaching.Puzzle(b.show.adviser(kind), controls)
	card.Text = lines(
		"## 🧩 "+l.T("puzzle.daily"), dotted(l.Game(kind), p.Day.Time().Format(time.DateOnly), l.PuzzleTask(puzzle)),
		bold(solvedLine(l, solved)), solverLines(l, solvers, solved), "-# "+l.T("door.daily-note", "When", timestamp(p.NextPuzzle, "f")),
	)
	card.Rows = []discord.Row{{
		postButton(p, "puzzle", "🧩", l.T("door.solve")).In(discord.Green), postButton(p, "learn", "🎓", l.T("door.learn")),
	}}
	return draft{b.show.card(card), p.NextPuzzle}, nil
}

func solverLines(l text.Language, solvers []clubs.Member, total int) string {
	var all []string
	for _, s := range solvers {
		all = append(all, dotted(discord.Escape(shortName(s.Name)), "🔥 "+strconv.Itoa(s.Streak)))
	}
	if more := total - len(solvers); more > 0 {
		all = append(all, l.T("door.more-solvers", "Number", strconv.Itoa(more)))
	}
	return lines(all...)
}
