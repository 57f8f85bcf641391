package bot

import (
	"context"
	"slices"
	"strconv"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/text"
)

const (
	lobbyPage = 5
	ownShown  = 5
)

var errNoWatchingHere = game.Refuse("no-watching-here")

// lobby is /lobby and its page buttons.
func (c *call) lobby(ctx context.Context) error {
	l := c.reader(ctx)
	page, _ := strconv.Atoi(c.control.arg) // the command starts on page 0
	query := game.Query{Shelf: game.Lobby, Community: c.community(), Offset: max(page, 0) * lobbyPage, Limit: lobbyPage}
	heading := l.T("lobby.here")
	if c.community() == "" {
		query.Shelf, query.Status, heading = game.Published, game.Running, l.T("lobby.public")
	}
	matches, total, err := c.Service.List(ctx, query)
	if err != nil {
		return err
	}
	own, err := c.ownLines(ctx)
	if err != nil {
		return err
	}
	message := listing(l, matches, query.Offset)
	message.Content = lines(own, "### "+heading, message.Content)
	if total > lobbyPage || page > 0 {
		message.Rows = append(message.Rows, discord.Row{
			discord.Button(verbLobby.with(strconv.Itoa(page-1)), "◀️", "").If(page > 0),
			discord.Button(verbLobby.with(strconv.Itoa(page)), "🔄", strconv.Itoa(page+1)+" / "+strconv.Itoa(max((total+lobbyPage-1)/lobbyPage, page+1))),
			discord.Button(verbLobby.with(strconv.Itoa(page+1)), "▶️", "").If(query.Offset+lobbyPage < total),
		})
	}
	return c.panel(ctx, message)
}

func (c *call) ownLines(ctx context.Context) (string, error) {
	l := c.reader(ctx)
	own, err := c.ownMatches(ctx)
	if len(own) == 0 {
		return "", err
	}
	all := []string{"### " + l.T("lobby.yours")}
	for _, m := range own[:min(len(own), ownShown)] {
		// A link's label takes no escapes, so the names stay outside it.
		line := "- [" + l.Game(m.Kind) + "](" + c.boardLink(ctx, m) + "): " + discord.Escape(discord.Cut(lineUp(l, m), 40))
		if c.waitsForUser(m) {
			line = dotted(line, bold(l.T("lobby.your-move")))
		}
		all = append(all, line)
	}
	if len(own) > ownShown {
		all = append(all, l.T("lobby.more", "Number", strconv.Itoa(len(own)-ownShown)))
	}
	return lines(all...), err
}

// listing numbers matches, with a button to join or watch each.
func listing(l text.Language, matches []*game.Match, offset int) discord.Message {
	if len(matches) == 0 {
		return discord.Message{Content: l.T("lobby.empty")}
	}
	var all []string
	var buttons []discord.Component
	for i, m := range matches {
		number := strconv.Itoa(offset + i + 1)
		all = append(all, bold(number)+" "+discord.Escape(discord.Cut(title(l, m), 60)))
		if m.Status == game.Open {
			buttons = append(buttons, discord.Button(verbEnter.on(m, ""), "", l.T("button.join")+" "+number).In(discord.Green).If(m.Players.With(game.Vacant) != 0))
		} else {
			buttons = append(buttons, discord.Button(verbWatch.on(m, ""), "👁️", l.T("button.watch")+" "+number))
		}
	}
	return discord.Message{Content: lines(all...), Rows: discord.Wrap(buttons)}
}

// watchable lists running matches: this server's, then public ones from elsewhere.
func (c *call) watchable(ctx context.Context) (matches []*game.Match, err error) {
	if c.community() != "" {
		if matches, _, err = c.Service.List(ctx, game.Query{Shelf: game.Lobby, Community: c.community(), Status: game.Running, Limit: 2 * discord.MaxChoices}); err != nil {
			return nil, err
		}
	}
	public, _, err := c.Service.List(ctx, game.Query{Shelf: game.Published, Status: game.Running, Limit: discord.MaxChoices})
	return append(matches, slices.DeleteFunc(public, func(m *game.Match) bool { return c.community() != "" && m.Community == c.community() })...), err
}

func (c *call) suggestWatchable(ctx context.Context) error {
	matches, err := c.watchable(ctx)
	if err != nil {
		return err
	}
	return c.suggest(ctx, matchChoices(c.reader(ctx), matches))
}

// watch is /watch and the lobby's button.
func (c *call) watch(ctx context.Context) error {
	if c.in.TokenOnly {
		return errNoWatchingHere
	}
	l := c.reader(ctx)
	if id := c.chosenID("match"); id != "" {
		_, err := c.bring(ctx, func() (*game.Match, error) { return c.Service.Watch(ctx, id, c.user(), c.place(), string(l)) })
		return err
	}
	matches, err := c.watchable(ctx)
	if err != nil {
		return err
	}
	return c.reply.Private(ctx, listing(l, matches[:min(len(matches), 2*lobbyPage)], 0))
}

func (c *call) unwatch(ctx context.Context) error {
	key := boardKey{c.control.subject, c.room()}
	unlock, err := c.boards.lock(ctx, key)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := c.Service.Unwatch(ctx, key.subject, key.room); err != nil {
		return err
	}
	c.boards.recent.Remove(key)
	return c.panel(ctx, discord.Message{Content: c.reader(ctx).T("lobby.unwatched")})
}
