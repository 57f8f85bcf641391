package bot

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/rating"
	"kickabout/render"
	"kickabout/service/people"
	"kickabout/text"
)

// How many established and provisional ratings a leaderboard shows, of each game or of one.
const (
	leadersEach, newcomersEach   = 4, 2
	leadersOfOne, newcomersOfOne = 15, 8
)

func winsAndLosses(l text.Language, r rating.Record) string {
	return l.T("stats.record", "Wins", strconv.Itoa(r.Wins), "Draws", strconv.Itoa(r.Draws), "Losses", strconv.Itoa(r.Losses))
}

// leaderboard is /leaderboard.
func leaderboard(ctx context.Context, c *call) error {
	l, kinds, leaders, newcomers := c.language(ctx), c.chosenKinds(), leadersEach, newcomersEach
	find, heading, ofPrograms := c.service.Ladder.Leaders, "stats.leaderboard", c.in.Options["programs"] == "true"
	if ofPrograms {
		find, heading = c.service.Ladder.OfPrograms, "program.ladder"
	} else if c.in.Server == "" {
		return c.say(ctx, l.T("stats.no-server"))
	}
	if len(kinds) == 1 {
		leaders, newcomers = leadersOfOne, newcomersOfOne
	}
	board, err := find(ctx, c.who, kinds, leaders)
	if err != nil {
		return err
	}
	var all []string
	for _, r := range board.Rankings {
		if r.Provisional = onPage(r.Provisional, 0, newcomers); len(r.Established)+len(r.Provisional) > 0 {
			all = append(all, "### "+l.Game(r.Kind), rankingLines(l, r, board.ByName))
		}
	}
	content := lines("## "+l.T(heading, "Season", strconv.Itoa(board.Season+1)), cmp.Or(lines(all...), l.T("stats.nobody")))
	return c.say(ctx, discord.Cut(content, 2000))
}

func rankingLines(l text.Language, r people.Ranking, byName bool) string {
	line := func(s rating.Standing) string {
		who, rating := mention(s.User), " "+bold(text.Rating(s.Rating))
		if s.User == "" {
			return "⚓ " + l.Player(game.Player{Role: game.AI, Level: s.BestLevel}) + rating
		}
		if byName {
			who = discord.Escape(discord.Cut(s.Name, 24))
		}
		return dotted(who+rating, winsAndLosses(l, s.Record))
	}
	var all []string
	for i, s := range r.Established {
		all = append(all, strconv.Itoa(i+1)+". "+line(s))
	}
	if len(r.Provisional) > 0 {
		all = append(all, "-# "+l.T("stats.provisional"))
	}
	for _, s := range r.Provisional {
		all = append(all, "- "+line(s))
	}
	return lines(all...)
}

// stats is /stats.
func stats(ctx context.Context, c *call) error {
	l, of := c.language(ctx), personOf(cmp.Or(c.in.Users[c.in.Options["player"]], c.in.User))
	career, err := c.service.Ladder.Career(ctx, c.who, of, c.chosenKinds())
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

func standingLines(l text.Language, s rating.Standing) string {
	var rated, streak, ai, best string
	if s.Games() > 0 {
		rating := fmt.Sprintf("**%s** ± %.0f", text.Rating(s.Rating), 2*s.Rating.Deviation)
		rated = dotted(l.T("stats.rating", "Rating", rating), winsAndLosses(l, s.Record))
	}
	if s.Streak > 0 {
		streak = l.N("stats.winning", s.Streak)
	} else if s.Streak < 0 {
		streak = l.N("stats.losing", -s.Streak)
	}
	if s.AgainstAI.Games() > 0 {
		ai = l.T("stats.ai", "Record", winsAndLosses(l, s.AgainstAI))
	}
	if s.BestLevel != "" {
		best = l.T("stats.best", "Level", l.Level(s.BestLevel))
	}
	return lines(dotted(rated, streak), dotted(ai, best))
}

func rivalLines(l text.Language, rivals []rating.Rival) string {
	var all []string
	for _, r := range rivals {
		who := discord.Escape(discord.Cut(cmp.Or(r.Name, l.T("player.forgotten")), 20))
		all = append(all, "- "+l.T("stats.against", "Name", who, "Record", winsAndLosses(l, r.Record)))
	}
	return lines(all...)
}
