package bot

import (
	"context"
	"slices"
	"strings"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/clubs"
	"kickabout/service/lobby"
	"kickabout/text"
)

func suggestOwn(ctx context.Context, c *call) error {
	matches, err := c.service.Matches.Own(ctx, c.who)
	return suggestFrom(ctx, c, matchChoices(c.language(ctx), matches), err)
}

func suggestWatchable(ctx context.Context, c *call) error {
	matches, err := c.service.Lobby.Watchable(ctx, c.who, discord.MaxChoices)
	return suggestFrom(ctx, c, matchChoices(c.language(ctx), matches), err)
}

// searchDepth is how many matches are looked through for what has been typed.
const searchDepth = 8 * discord.MaxChoices

func suggestHistory(ctx context.Context, c *call) error {
	limit := discord.MaxChoices
	if c.chosenMatch() != "" {
		limit = searchDepth
	}
	matches, err := c.service.Matches.History(ctx, c.who, limit)
	return suggestFrom(ctx, c, matchChoices(c.language(ctx), matches), err)
}

// suggestTerms is for the options clock and program.
func suggestTerms(ctx context.Context, c *call) error {
	var choices []discord.Choice
	if c.in.Focused == "clock" {
		for _, clock := range lobby.UsualClocks {
			choices = append(choices, discord.Choice{Name: clock, Value: clock})
		}
		return suggestFrom(ctx, c, choices, nil)
	}
	found, err := c.service.Programs.Find(ctx, c.in.Options["program"], discord.MaxChoices)
	for _, p := range found {
		choices = append(choices, discord.Choice{Name: programLabel(c.language(ctx), p), Value: p.Name})
	}
	return suggestFrom(ctx, c, choices, err)
}

func suggestManaged(ctx context.Context, c *call) error {
	if c.in.Focused == zoneOption {
		return suggestZones(ctx, c)
	}
	if c.in.Focused == "void" {
		all, err := c.service.Clubs.Overview(ctx, c.who, clubs.Limits{Results: searchDepth / 2})
		return suggestFrom(ctx, c, matchChoices(c.language(ctx), all.Rated), err)
	}
	all, err := c.service.Clubs.Overview(ctx, c.who, clubs.Limits{Unfinished: searchDepth})
	return suggestFrom(ctx, c, managedChoices(c.language(ctx), all), err)
}

func matchChoices(l text.Language, matches []*access.View) (choices []discord.Choice) {
	for _, m := range matches {
		label := discord.Cut(title(l, m.Match), 78) + " · " + m.Created.UTC().Format("2006-01-02 15:04")
		choices = append(choices, discord.Choice{Name: label, Value: string(m.ID)})
	}
	return choices
}

// suggestFrom offers the choices that hold what has been typed, unless finding them failed.
func suggestFrom(ctx context.Context, c *call, choices []discord.Choice, failure error) error {
	if failure != nil {
		return failure
	}
	typed := game.NormalizeName(c.in.Options[c.in.Focused])
	return c.reply.Suggest(ctx, slices.DeleteFunc(choices, func(choice discord.Choice) bool {
		return !strings.Contains(game.NormalizeName(choice.Name+" "+choice.Value), typed)
	}))
}
