package bot

import (
	"context"
	"fmt"
	"strconv"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/table"
	"kickabout/internal/text"
)

const (
	lobbyPage = 5
	ownShown  = 5
)

var errNoWatchingHere = game.Refuse("no-watching-here")

// lobby is /lobby and its page buttons.
func lobby(ctx context.Context, c *call) error {
	l := c.language(ctx)
	page, _ := strconv.Atoi(c.control.arg) // the command starts on page 0
	span := table.Span{Offset: max(page, 0) * lobbyPage, Limit: lobbyPage}
	nearby, err := c.table.Lobby.Nearby(ctx, c.who, span)
	if err != nil {
		return err
	}
	own, err := c.table.Matches.Own(ctx, c.who)
	if err != nil {
		return err
	}
	heading := l.T("lobby.here")
	if c.in.Server == "" {
		heading = l.T("lobby.public")
	}
	message := listing(l, nearby.Matches, span.Offset)
	message.Content = lines(ownLines(ctx, c, own), "### "+heading, message.Content)
	if pages := (nearby.Total + lobbyPage - 1) / lobbyPage; pages > 1 || page > 0 {
		message.Rows = append(message.Rows, discord.Row{
			discord.Button(verbLobby.with(strconv.Itoa(page-1)), "◀️", "").If(page > 0),
			discord.Button(verbLobby.with(strconv.Itoa(page)), "🔄", fmt.Sprint(page+1, " / ", max(pages, page+1))),
			discord.Button(verbLobby.with(strconv.Itoa(page+1)), "▶️", "").If(page+1 < pages),
		})
	}
	return c.panel(ctx, message)
}

func ownLines(ctx context.Context, c *call, own []*table.View) string {
	if len(own) == 0 {
		return ""
	}
	l := c.language(ctx)
	all := []string{"### " + l.T("lobby.yours")}
	for _, m := range own[:min(len(own), ownShown)] {
		// A link's label takes no escapes, so the names stay outside it.
		line := "- [" + l.Game(m.Kind) + "](" + c.boards.linkTo(ctx, m) + "): " + discord.Escape(discord.Cut(lineUp(l, m.Match), 40))
		if m.Awaits() {
			line = dotted(line, bold(l.T("lobby.your-move")))
		}
		all = append(all, line)
	}
	if len(own) > ownShown {
		all = append(all, l.T("lobby.more", "Number", strconv.Itoa(len(own)-ownShown)))
	}
	return lines(all...)
}

// listing numbers matches, with a button to join or watch each.
func listing(l text.Language, matches []*table.View, offset int) discord.Message {
	if len(matches) == 0 {
		return discord.Message{Content: l.T("lobby.empty")}
	}
	var all []string
	var buttons []discord.Component
	for i, m := range matches {
		number := strconv.Itoa(offset + i + 1)
		all = append(all, bold(number)+" "+discord.Escape(discord.Cut(title(l, m.Match), 60)))
		button := discord.Button(verbWatch.on(m.Match, ""), "👁️", l.T("button.watch")+" "+number)
		if m.Status == game.Open {
			button = discord.Button(verbEnter.on(m.Match, ""), "", l.T("button.join")+" "+number).In(discord.Green)
			button = button.If(m.Players.With(game.Vacant) != 0)
		}
		buttons = append(buttons, button)
	}
	return discord.Message{Content: lines(all...), Rows: discord.Wrap(buttons)}
}

// watch is /watch and the lobby's button.
func watch(ctx context.Context, c *call) error {
	if c.in.TokenOnly {
		return errNoWatchingHere
	}
	l := c.language(ctx)
	if id := c.chosenMatch(); id != "" {
		return c.boards.postMatch(ctx, c, func() (*table.View, error) { return c.table.Lobby.Watch(ctx, c.who, id, string(l)) })
	}
	matches, err := c.table.Lobby.Watchable(ctx, c.who, discord.MaxChoices)
	if err != nil {
		return err
	}
	return c.reply.Private(ctx, listing(l, matches[:min(len(matches), 2*lobbyPage)], 0))
}

func unwatch(ctx context.Context, c *call) error {
	key := boardKey{c.control.subject, c.room()}
	unlock, err := c.boards.lock(ctx, key)
	if err != nil {
		return err
	}
	defer unlock()
	if err := c.table.Lobby.Unwatch(ctx, c.who, key.subject); err != nil {
		return err
	}
	c.boards.recent.Remove(key)
	return c.panel(ctx, discord.Message{Content: c.language(ctx).T("lobby.unwatched")})
}
