package bot

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/text"
	"kickabout/render"
)

const (
	leadersEach  = 4
	leadersOfOne = 15
)

func record(l text.Language, r game.Record) string {
	return l.T("stats.record", "Wins", strconv.Itoa(r.Wins), "Draws", strconv.Itoa(r.Draws), "Losses", strconv.Itoa(r.Losses))
}

// leaderboard is /leaderboard.
func leaderboard(ctx context.Context, c *call) error {
	l, kinds, limit := c.language(ctx), c.chosenKinds(), leadersEach
	if c.in.Server == "" {
		return c.say(ctx, l.T("stats.no-server"))
	}
	if len(kinds) == 1 {
		limit = leadersOfOne
	}
	board, err := c.table.Ladder.Leaders(ctx, c.who, kinds, limit)
	if err != nil {
		return err
	}
	var all []string
	for _, kind := range kinds {
		for i, s := range board.Leaders[kind] {
			if i == 0 {
				all = append(all, "### "+l.Game(kind))
			}
			who := mention(s.User)
			if board.ByName {
				who = discord.Escape(discord.Cut(s.Name, 24))
			}
			all = append(all, dotted(fmt.Sprintf("%d. %s **%.0f**", i+1, who, s.Rating.Value), record(l, s.Record)))
		}
	}
	heading := "## " + l.T("stats.leaderboard", "Season", strconv.Itoa(board.Season+1))
	return c.say(ctx, lines(heading, cmp.Or(lines(all...), l.T("stats.nobody"))))
}

// stats is /stats.
func stats(ctx context.Context, c *call) error {
	l, of := c.language(ctx), personOf(cmp.Or(c.in.Users[c.in.Options["player"]], c.in.User))
	career, err := c.table.Ladder.Career(ctx, c.who, of, c.chosenKinds())
	if err != nil {
		return err
	}
	var all []string
	for _, r := range career.Games {
		all = append(all, "### "+l.Game(r.Kind), standingLines(l, r.Standing), rivalLines(l, r.Rivals))
	}
	content := lines("## "+discord.Escape(career.Name), cmp.Or(lines(all...), l.T("stats.never")))
	message := discord.Message{Content: discord.Cut(content, 2000)}
	if len(career.Ratings) > 0 {
		plot := render.Ratings(l.T("stats.plot", "Game", l.Game(career.Favourite)), career.Ratings)
		message.Files = []discord.File{c.show.png(plot)}
	}
	return c.reply.Private(ctx, message)
}

func standingLines(l text.Language, s game.Standing) string {
	var rated, streak, ai, best string
	if s.Games() > 0 {
		rating := fmt.Sprintf("**%.0f** ± %.0f", s.Rating.Value, 2*s.Rating.Deviation)
		rated = dotted(l.T("stats.rating", "Rating", rating), record(l, s.Record))
	}
	if s.Streak > 0 {
		streak = l.N("stats.winning", s.Streak)
	} else if s.Streak < 0 {
		streak = l.N("stats.losing", -s.Streak)
	}
	if s.AgainstAI.Games() > 0 {
		ai = l.T("stats.ai", "Record", record(l, s.AgainstAI))
	}
	if s.BestLevel != "" {
		best = l.T("stats.best", "Level", l.Level(s.BestLevel))
	}
	return lines(dotted(rated, streak), dotted(ai, best))
}

func rivalLines(l text.Language, rivals []game.Rival) string {
	var all []string
	for _, r := range rivals {
		who := discord.Escape(discord.Cut(cmp.Or(r.Name, l.T("player.forgotten")), 20))
		all = append(all, "- "+l.T("stats.against", "Name", who, "Record", record(l, r.Record)))
	}
	return lines(all...)
}
