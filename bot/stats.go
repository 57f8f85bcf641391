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
	rivalsShown  = 3
	plottedGames = 60
)

func record(l text.Language, r game.Record) string {
	return l.T("stats.record", "Wins", strconv.Itoa(r.Wins), "Draws", strconv.Itoa(r.Draws), "Losses", strconv.Itoa(r.Losses))
}

// chosenKinds returns the game that the option names, or all of them.
func (c *call) chosenKinds() []game.Kind {
	if kind, ok := c.in.Options["game"]; ok {
		return []game.Kind{game.Kind(kind)}
	}
	return c.kinds()
}

// leaderboard is /leaderboard.
func (c *call) leaderboard(ctx context.Context) error {
	l, kinds, limit := c.reader(ctx), c.chosenKinds(), leadersEach
	if c.community() == "" {
		return c.say(ctx, l.T("stats.no-server"))
	}
	if len(kinds) == 1 {
		limit = leadersOfOne
	}
	club, err := c.Store.Club(ctx, c.community())
	if err != nil {
		return err
	}
	var all []string
	for _, kind := range kinds {
		leaders, err := c.Store.Leaders(ctx, game.Ladder{Kind: kind, Community: c.community(), Season: club.Season}, limit)
		if err != nil {
			return err
		}
		for i, s := range leaders {
			if i == 0 {
				all = append(all, "### "+l.Game(kind))
			}
			who := discord.Escape(discord.Cut(s.Name, 24))
			if club.NoCustomNames {
				who = mention(s.User)
			}
			all = append(all, dotted(fmt.Sprintf("%d. %s **%.0f**", i+1, who, s.Rating.Value), record(l, s.Record)))
		}
	}
	return c.say(ctx, lines("## "+l.T("stats.leaderboard", "Season", strconv.Itoa(club.Season+1)), cmp.Or(lines(all...), l.T("stats.nobody"))))
}

// stats is /stats.
func (c *call) stats(ctx context.Context) error {
	l := c.reader(ctx)
	p, err := c.player(ctx, cmp.Or(c.in.Users[c.in.Options["player"]], c.in.User))
	if err != nil {
		return err
	}
	var all []string
	var favourite game.Kind
	most := 0
	for _, kind := range c.chosenKinds() {
		s, err := c.Store.Standing(ctx, game.Ladder{Kind: kind}, p.User)
		if err != nil {
			return err
		}
		rivals, err := c.rivalLine(ctx, p.User, kind)
		if err != nil {
			return err
		}
		if s.Games()+s.AgainstAI.Games() > 0 {
			all = append(all, "### "+l.Game(kind), standingLines(l, s), rivals)
		}
		if s.Games() > most {
			favourite, most = kind, s.Games()
		}
	}
	message := discord.Message{Content: discord.Cut(lines("## "+discord.Escape(p.Name), cmp.Or(lines(all...), l.T("stats.never"))), 2000)}
	ratings, err := c.Store.RatingHistory(ctx, p.User, favourite, plottedGames)
	if err != nil {
		return err
	}
	if len(ratings) > 0 {
		if most < plottedGames {
			ratings = append([]float64{game.Unrated.Value}, ratings...)
		}
		message.Files = []discord.File{c.png(render.Ratings(l.T("stats.plot", "Game", l.Game(favourite)), ratings))}
	}
	return c.reply.Private(ctx, message)
}

func standingLines(l text.Language, s game.Standing) string {
	var rated, streak, ai, best string
	if s.Games() > 0 {
		rated = dotted(l.T("stats.rating", "Rating", fmt.Sprintf("**%.0f** ± %.0f", s.Rating.Value, 2*s.Rating.Deviation)), record(l, s.Record))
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

// rivalLine gives one's own most played opponents. Of someone else it gives only their record against the asker.
func (c *call) rivalLine(ctx context.Context, user game.UserID, kind game.Kind) (string, error) {
	var opponent game.UserID
	if user != c.user() {
		opponent = c.user()
	}
	l := c.reader(ctx)
	rivals, err := c.Store.Rivals(ctx, user, kind, opponent, rivalsShown)
	var all []string
	for _, r := range rivals {
		who := discord.Escape(discord.Cut(cmp.Or(r.Name, l.T("player.forgotten")), 20))
		all = append(all, "- "+l.T("stats.against", "Name", who, "Record", record(l, r.Record)))
	}
	return lines(all...), err
}
