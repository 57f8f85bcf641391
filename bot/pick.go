package bot

import (
	"context"
	"slices"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/text"
)

var (
	errNoMatch    = game.Refuse("no-match")
	errWhichMatch = game.Refuse("which-match")
)

// title names a match in plain text.
func title(l text.Language, m *game.Match) string { return l.Game(m.Kind) + ": " + lineUp(l, m) }

func lineUp(l text.Language, m *game.Match) string {
	var players []string
	for _, p := range m.Players {
		players = append(players, discord.Cut(l.Player(p), 16))
	}
	return strings.Join(players, " – ")
}

// chosenID returns the subject of a click, or what an autocompleted option holds.
func (c *call) chosenID(option string) game.ID {
	if c.clicked() {
		return c.control.subject
	}
	return game.ID(game.Tidy(c.in.Options[option]))
}

// visibleMatch returns a match that the user may look at, if only because its board is in this room.
func (c *call) visibleMatch(ctx context.Context, id game.ID) (*game.Match, error) {
	m, err := c.Service.Match(ctx, id)
	if err == nil && !m.VisibleTo(c.user(), c.community()) && m.Players.In(c.room()) == 0 {
		return nil, game.ErrNotFound
	}
	return m, err
}

// ownMatch returns the unfinished match that the user means: the one that they
// named, or the only one, or the only one here, or the only one that waits for them.
func (c *call) ownMatch(ctx context.Context) (*game.Match, error) {
	if id := c.chosenID("match"); id != "" {
		m, err := c.Service.Match(ctx, id)
		switch {
		case err != nil:
			return nil, err
		case m.SeatOf(c.actor()) == game.Nobody:
			return nil, game.ErrNotPlaying
		case m.Status.Over():
			return nil, game.ErrOver
		}
		return m, nil
	}
	matches, err := c.ownMatches(ctx)
	switch {
	case err != nil:
		return nil, err
	case len(matches) == 0:
		return nil, errNoMatch
	}
	for _, fits := range []func(*game.Match) bool{
		func(m *game.Match) bool { return m.Players.In(c.room())&m.Players.Of(c.actor()) != 0 },
		func(m *game.Match) bool { return m.Status == game.Running },
		c.waitsForUser,
	} {
		if fewer := slices.DeleteFunc(slices.Clone(matches), func(m *game.Match) bool { return !fits(m) }); len(fewer) > 0 {
			matches = fewer
		}
	}
	if len(matches) > 1 {
		return nil, errWhichMatch
	}
	return matches[0], nil
}

func (c *call) waitsForUser(m *game.Match) bool {
	return (m.Waiting()|m.Players.With(game.Invited))&m.Players.Of(c.actor()) != 0
}

// ownMatches puts those that wait for the user first.
func (c *call) ownMatches(ctx context.Context) ([]*game.Match, error) {
	all, err := c.Service.OwnMatches(ctx, c.user())
	var waiting, others []*game.Match
	for _, m := range all {
		if c.waitsForUser(m) {
			waiting = append(waiting, m)
		} else {
			others = append(others, m)
		}
	}
	return append(waiting, others...), err
}

// boardLink leads to the user's board, or at least to its channel.
func (c *call) boardLink(ctx context.Context, m *game.Match) string {
	place := m.Players[m.SeatOf(c.actor())].Place
	board, _ := c.boards.stored(ctx, boardKey{m.ID, place.Room})
	return link(place, board.Message)
}

func (c *call) suggestOwn(ctx context.Context) error {
	matches, err := c.ownMatches(ctx)
	if err != nil {
		return err
	}
	return c.suggest(ctx, matchChoices(c.reader(ctx), matches))
}

func matchChoices(l text.Language, matches []*game.Match) (choices []discord.Choice) {
	for _, m := range matches {
		label := discord.Cut(title(l, m), 78) + " · " + m.Created.UTC().Format("2006-01-02 15:04")
		choices = append(choices, discord.Choice{Name: label, Value: string(m.ID)})
	}
	return choices
}

// suggest offers the choices that hold what has been typed.
func (c *call) suggest(ctx context.Context, choices []discord.Choice) error {
	typed := game.Tidy(c.in.Options[c.in.Focused])
	return c.reply.Suggest(ctx, slices.DeleteFunc(choices, func(choice discord.Choice) bool {
		return !strings.Contains(game.Tidy(choice.Name+" "+choice.Value), typed)
	}))
}
