package bot

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"unicode/utf16"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/rating"
	"kickabout/game/tutor"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/service/people"
	"kickabout/text"
)

const (
	// mostLeaders is the longest list on a leaderboard.
	mostLeaders = 20
	// longestStats is Discord's limit on a message, less the line that says who has shared it.
	longestStats = 2000 - signatureRoom
)

func winsAndLosses(l text.Language, r rating.Record) string {
	return l.T("stats.record", "Wins", strconv.Itoa(r.Wins), "Draws", strconv.Itoa(r.Draws), "Losses", strconv.Itoa(r.Losses))
}

// leaderboard is /leaderboard.
func leaderboard(ctx context.Context, c *call) error {
	what, ofPrograms := "leaders", c.in.Options["programs"] == "true"
	if ofPrograms {
		what = "programs"
	} else if c.in.Server == "" {
		return c.say(ctx, c.language(ctx).T("stats.no-server"))
	}
	message, err := leadersMessage(ctx, c, c.chosenKinds(), ofPrograms)
	if err != nil {
		return err
	}
	message.Rows = c.shareRow(ctx, game.ID(c.in.Options["game"]), what)
	return c.reply.Private(ctx, message)
}

func leadersMessage(ctx context.Context, c *call, kinds []game.Kind, ofPrograms bool) (discord.Message, error) {
	l, find, heading := c.language(ctx), c.service.Ladder.Leaders, "stats.leaderboard"
	if ofPrograms {
		find, heading = c.service.Ladder.OfPrograms, "program.ladder"
	}
	board, err := find(ctx, c.who, kinds, mostLeaders)
	return discord.Message{Content: leaderboardText(l, l.T(heading, "Season", strconv.Itoa(board.Season+1)), board)}, err
}

// leaderboardText shows as many rows of each list as fit into a message.
func leaderboardText(l text.Language, heading string, board people.Leaderboard) (content string) {
	for rows := mostLeaders; rows > 0; rows-- {
		var all []string
		var footnote string
		for _, r := range board.Rankings {
			r.Established, r.Provisional = r.Established.Cut(rows), r.Provisional.Cut(rows)
			if len(r.Established.Top)+len(r.Provisional.Top) > 0 {
				all = append(all, "### "+l.Game(r.Kind), rankingLines(l, r, board.ByName))
			}
			if len(r.Provisional.Top) > 0 {
				footnote = footnoteLine(l.HowToEstablish())
			}
		}
		content = lines("## "+heading, cmp.Or(lines(all...), l.T("stats.nobody")), footnote)
		if len(utf16.Encode([]rune(content))) <= longestStats {
			break
		}
	}
	return content
}

// footnoteLine makes a line small and grey, unless it is empty.
func footnoteLine(line string) string {
	if line == "" {
		return ""
	}
	return "-# " + line
}

func rankingLines(l text.Language, r people.Ranking, byName bool) string {
	line := func(s rating.Standing) string {
		who, rating := mention(s.User), " "+bold(text.LadderRating(s.Form))
		if s.User == "" {
			return "⚓ " + l.Player(game.Player{Role: game.AI, Level: s.BestLevel}) + rating
		}
		if byName {
			who = discord.Escape(discord.Cut(s.Name, 24))
		}
		return dotted(who+rating, winsAndLosses(l, s.Record))
	}
	var all []string
	for i, s := range r.Established.Top {
		all = append(all, strconv.Itoa(i+1)+". "+line(s))
	}
	all = append(all, footnoteLine(l.MoreRanked(r.Established.More, r.Established.AtLeast)))
	if len(r.Provisional.Top) > 0 {
		all = append(all, "-# "+l.T("stats.provisional"))
	}
	for _, s := range r.Provisional.Top {
		all = append(all, "- "+line(s))
	}
	all = append(all, footnoteLine(l.MoreRanked(r.Provisional.More, r.Provisional.AtLeast)))
	return lines(all...)
}

// stats is /stats.
func stats(ctx context.Context, c *call) error {
	of := personOf(cmp.Or(c.in.Users[c.in.Options["player"]], c.in.User))
	message, err := statsMessage(ctx, c, c.who, of, c.chosenKinds())
	if err != nil {
		return err
	}
	if of.User == c.who.User {
		message.Rows = c.shareRow(ctx, game.ID(c.in.Options["game"]), "stats")
	}
	return c.reply.Private(ctx, message)
}

// statsMessage shows a person's career as a reader may have it.
func statsMessage(ctx context.Context, c *call, reader access.Asker, of access.Person, kinds []game.Kind) (discord.Message, error) {
	l := c.language(ctx)
	career, err := c.service.Ladder.Career(ctx, reader, of, kinds)
	if err != nil {
		return discord.Message{}, err
	}
	var all []string
	for _, r := range career.Games {
		var habit tutor.Habit
		if reader.User == of.User { // their private matches are among those that show it
			if habit, err = c.service.Coach.Habit(ctx, reader, r.Kind); err != nil {
				return discord.Message{}, err
			}
		}
		all = append(all, "### "+l.Game(r.Kind), standingLines(l, r.Standing), l.Habit(habit), rivalLines(l, r.Rivals, career.ByName))
	}
	content := lines("## "+discord.Escape(career.Name), cmp.Or(lines(all...), l.T("stats.never")))
	message := discord.Message{Content: discord.Cut(content, longestStats)}
	if len(career.Ratings) > 0 {
		plot := render.Ratings(l.T("stats.plot", "Game", l.Game(career.Favourite)), career.Ratings)
		message.Files = []discord.File{c.show.png(plot)}
	}
	return message, nil
}

func standingLines(l text.Language, s rating.Standing) string {
	var rated, streak, ai, best string
	if s.Games() > 0 {
		rating := fmt.Sprintf("**%s** ± %.0f", text.LadderRating(s.Form), 2*s.Rating.Deviation)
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

func rivalLines(l text.Language, rivals []rating.Rival, byName bool) string {
	var all []string
	for _, r := range rivals {
		who := discord.Escape(discord.Cut(cmp.Or(r.Name, l.T("player.forgotten")), 20))
		if !byName && r.Name != "" {
			who = mention(r.Opponent)
		}
		all = append(all, "- "+l.T("stats.against", "Name", who, "Record", winsAndLosses(l, r.Record)))
	}
	return lines(all...)
}
