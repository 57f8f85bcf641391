package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/text"
)

const (
	lobbyPage = 5
	ownShown  = 5
	ownPage   = 8
)

var errNoWatchingHere = game.Refuse("no-watching-here")

// showLobby is /lobby and its page buttons.
func showLobby(ctx context.Context, c *call) error {
	l, page := c.language(ctx), count(c.control.arg)
	span := lobby.Span{Offset: max(page, 0) * lobbyPage, Limit: lobbyPage}
	nearby, err := c.service.Lobby.Nearby(ctx, c.who, span)
	if err != nil {
		return err
	}
	own, err := c.service.Matches.Own(ctx, c.who)
	if err != nil {
		return err
	}
	cups, err := c.service.Cups.Nearby(ctx, c.who)
	if err != nil {
		return err
	}
	message := nearbyListing(l, c.who.Place.Community, nearby.Matches, span.Offset)
	message.Content = lines(ownLines(ctx, c, onPage(own, 0, ownShown)), message.Content)
	message.Rows = slices.Concat(message.Rows, pager(page, pagesFor(nearby.Total, lobbyPage), verbLobby.with), cupButtons(l, cups))
	if len(own) > ownShown {
		all := discord.Button(verbOwn.with("0"), "", l.T("lobby.all-yours", "Number", strconv.Itoa(len(own))))
		message.Rows = append(message.Rows, discord.Row{all})
	}
	if !c.in.TokenOnly {
		message.Rows = append(message.Rows, seekSelect(l, c.show.kinds)...)
	}
	return c.panel(ctx, message)
}

// nearbyListing puts a server's own matches and the challenges from elsewhere under a heading each.
func nearbyListing(l text.Language, community game.Community, matches []*access.View, offset int) discord.Message {
	heading := l.T("lobby.here")
	if community == "" {
		heading = l.T("lobby.public")
	}
	var own, others []*access.View
	for _, m := range matches {
		if community == "" || m.Community == community {
			own = append(own, m)
		} else {
			others = append(others, m)
		}
	}
	var sections []string
	if len(own) > 0 || len(others) == 0 {
		sections = append(sections, "### "+heading, listing(l, own, offset).Content)
	}
	if len(others) > 0 {
		sections = append(sections, "### "+l.T("lobby.elsewhere"), listing(l, others, offset+len(own)).Content)
	}
	return discord.Message{Content: lines(sections...), Rows: listing(l, slices.Concat(own, others), offset).Rows}
}

func cupButtons(l text.Language, cups []*tournament.Tournament) []discord.Row {
	var buttons []discord.Component
	for _, t := range onPage(cups, 0, lobbyPage) {
		buttons = append(buttons, discord.Button(verbStandings.in(t, ""), "🏆", dotted(l.Event(t), l.Format(t.Format))))
	}
	return discord.Wrap(buttons)
}

// ownMatches pages through all of the user's matches.
func ownMatches(ctx context.Context, c *call) error {
	own, err := c.service.Matches.Own(ctx, c.who)
	if err != nil {
		return err
	}
	l, page := c.language(ctx), count(c.control.arg)
	back := discord.Row{discord.Button(verbLobby.with("0"), "", l.T("button.back"))}
	return c.panel(ctx, discord.Message{
		Content: cmp.Or(ownLines(ctx, c, onPage(own, page, ownPage)), l.T("refusal.no-match")),
		Rows:    append(pager(page, pagesFor(len(own), ownPage), verbOwn.with), back),
	})
}

func ownLines(ctx context.Context, c *call, own []*access.View) string {
	if len(own) == 0 {
		return ""
	}
	l := c.language(ctx)
	all := []string{"### " + l.T("lobby.yours")}
	for _, m := range own {
		// A link's label takes no escapes, so the names stay outside it.
		link := c.bot.linkTo(ctx, m.ID, m.Players[m.Seat].Place)
		line := "- [" + l.Game(m.Kind) + "](" + link + "): " + discord.Escape(discord.Cut(lineUp(l, m.Match), 40))
		if m.Awaits() {
			line = dotted(line, bold(l.T("lobby.your-move")))
		}
		all = append(all, line)
	}
	return lines(all...)
}

// listing numbers matches, with a button to join or watch each.
func listing(l text.Language, matches []*access.View, offset int) discord.Message {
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
			button = button.If(m.Awaits() || m.Own == 0 && m.Players.With(game.Vacant) != 0)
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
		return c.postMatch(ctx, func() (*access.View, error) {
			m, err := c.service.Lobby.Watch(ctx, c.who, id, string(l))
			if errors.Is(err, game.ErrShownHere) {
				err = game.ErrShownHere.With("Link", c.bot.linkTo(ctx, m.ID, c.who.Place))
			}
			return m, err
		})
	}
	matches, err := c.service.Lobby.Watchable(ctx, c.who, discord.MaxChoices)
	if err != nil {
		return err
	}
	return c.reply.Private(ctx, listing(l, matches[:min(len(matches), 2*lobbyPage)], 0))
}

func unwatch(ctx context.Context, c *call) error {
	hold, err := c.hold(ctx, c.control.subject, lockPatience)
	if err != nil {
		return err
	}
	defer hold.Release()
	if err := c.service.Lobby.Unwatch(ctx, c.who, c.control.subject); err != nil {
		return err
	}
	hold.Forget()
	return c.panel(ctx, discord.Message{Content: c.language(ctx).T("lobby.unwatched")})
}
