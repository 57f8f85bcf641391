package bot

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/text"
)

var (
	errOtherBot        = game.Refuse("other-bot")
	errFriendInDM      = game.Refuse("friend-in-dm")
	errOpponentAndAI   = game.Refuse("opponent-and-level")
	errOnlyPassAndPlay = game.Refuse("only-pass-and-play")
)

// play is /play.
func (c *call) play(ctx context.Context) error {
	if c.lacks(discordgo.PermissionAttachFiles) {
		return errPermissions.With("Names", c.missingPermissions(ctx, false))
	}
	proposal, err := c.proposal(ctx)
	if err != nil {
		return err
	}
	m, err := c.bring(ctx, func() (*game.Match, error) { return c.Service.Create(ctx, proposal) })
	if err == nil && m.Code != "" {
		err = c.sayCode(ctx, m)
	}
	if err != nil {
		return err
	}
	return c.warnOfLimits(ctx, m)
}

func (c *call) proposal(ctx context.Context) (game.Proposal, error) {
	chosen := c.in.Options
	p := game.Proposal{
		Kind: game.Kind(c.in.Subcommand), Options: game.Options{}, TurnTime: turnTime(chosen["time"]), Language: string(c.reader(ctx)),
		Visibility: cmp.Or(game.Visibility(chosen["visibility"]), game.Local), FaceToFace: chosen["face-to-face"] == "true",
	}
	g, err := c.game(p.Kind)
	if err != nil {
		return p, err
	}
	profile, err := c.Store.Profile(ctx, c.user())
	if err != nil {
		return p, err
	}
	for _, o := range g.Rules.Spec().Options {
		if value, ok := chosen[o.Name]; ok {
			p.Options[o.Name] = value
		} else if o.Name == game.HintsOption && profile.NoHints {
			p.Options[o.Name] = o.Values[1]
		}
	}
	host, err := c.player(ctx, c.in.User)
	if err != nil {
		return p, err
	}
	for name, taste := range map[string]*bool{"auto-roll": &host.Taste.AutoRoll, "fast-ai": &host.Taste.FastAI} {
		if value, ok := chosen[name]; ok {
			*taste = value == "true"
		}
	}
	opponent, err := c.opponent(ctx, host, p.Visibility)
	p.Players = game.Players{host, opponent}
	if opponent.Role != game.AI {
		opponent = game.Player{Role: game.Vacant}
	}
	for seats, _ := strconv.Atoi(chosen["seats"]); len(p.Players) < min(seats, game.MaxSeats); { // without the option there are two
		p.Players = append(p.Players, opponent)
	}
	return p, err
}

func (c *call) opponent(ctx context.Context, host game.Player, visibility game.Visibility) (game.Player, error) {
	chosen := c.in.Options
	named, isNamed := c.in.Users[chosen["opponent"]]
	level, hasLevel := chosen["level"]
	sharing := chosen["second-player"] != "" || chosen["face-to-face"] == "true"
	switch {
	case sharing && (hasLevel || isNamed && named.ID != c.in.User.ID):
		return host, errOnlyPassAndPlay
	case named.ID == c.app.ID || !isNamed && !sharing && (hasLevel || c.aloneWithBot() && visibility != game.Private):
		return game.Player{Role: game.AI, Level: cmp.Or(game.Level(level), game.Normal)}, nil
	case named.Bot:
		return host, errOtherBot
	case hasLevel:
		return host, errOpponentAndAI
	case sharing || named.ID == c.in.User.ID:
		second, err := game.CleanName(chosen["second-player"])
		host.Name, host.Username, host.Taste.Shirt = cmp.Or(second, c.reader(ctx).T("player.numbered", "Number", "2")), "", ""
		return host, err
	case !isNamed:
		return game.Player{Role: game.Vacant}, nil
	case c.aloneWithBot():
		return host, errFriendInDM
	}
	invited, err := c.player(ctx, named)
	invited.Role = game.Invited
	return invited, err
}

// challengeMessage is the board of a match that has not started.
func (b *Bot) challengeMessage(m *game.Match, l text.Language, room game.Room) discord.Message {
	var message discord.Message
	var guests []string
	for seat := range m.Players.With(game.Invited).All {
		if guests = append(guests, mention(m.Players[seat].User)); m.Players[seat].Place.Room == room {
			message.Pings = append(message.Pings, string(m.Players[seat].User))
		}
	}
	args := []string{"Name", name(l, m.Players[m.Host]), "Game", l.Game(m.Kind), "Guests", strings.Join(guests, ", ")}
	headline := l.T("challenge.open", args...)
	join := discord.Button(verbJoin.on(m, ""), "", l.T("button.join")).In(discord.Green)
	withdraw := discord.Button(verbLeave.on(m, "host"), "", l.T("button.withdraw"))
	row := discord.Row{join}
	switch {
	case m.Code != "":
		headline, row = l.T("challenge.private", args...), discord.Row{discord.Button(verbCode.on(m, ""), "🔑", l.T("button.code"))}
	case guests != nil:
		headline, row[0].Label = l.T("challenge.named", args...), l.T("button.accept")
	}
	var seated string
	if len(m.Players) > 2 {
		seated = l.T("challenge.seated", "Names", names(l, m, m.Players.With(game.Person, game.Program, game.AI)), "Seats", strconv.Itoa(len(m.Players)))
		row = append(row, discord.Button(verbLeave.on(m, ""), "", l.T("button.leave")), discord.Button(verbStart.on(m, ""), "", l.T("button.start")).In(discord.Blue))
	} else if guests != nil {
		row = append(row, discord.Button(verbLeave.on(m, ""), "", l.T("button.decline")).In(discord.Red))
	}
	message.Rows = []discord.Row{append(row, withdraw)}
	if m.Rules.Spec().MaxSeats > 2 && m.Players.With(game.Vacant) != 0 {
		var levels []discord.Option
		for _, level := range m.Rules.Spec().Levels {
			levels = append(levels, discord.Option{Label: l.Level(level), Value: string(level)})
		}
		message.Rows = append(message.Rows, discord.Select(verbAddAI.on(m, ""), l.T("challenge.add-ai"), levels))
	}
	message.Content = lines(headline, seated, l.T("challenge.expires", "When", b.countdown(m)), terms(l, m))
	return message
}

func (c *call) accept(ctx context.Context) error {
	return c.onBoard(ctx, func() (*game.Match, string, error) {
		m, err := c.sitDown(ctx)
		return m, "", err
	})
}

// enter joins from the lobby.
func (c *call) enter(ctx context.Context) error {
	_, err := c.bring(ctx, func() (*game.Match, error) { return c.sitDown(ctx) })
	return err
}

func (c *call) sitDown(ctx context.Context) (*game.Match, error) {
	m, err := c.visibleMatch(ctx, c.control.subject)
	if err != nil {
		return nil, err
	}
	inHostsChat := m.Community == "" && m.Visibility != game.Private && m.Players[m.Host].Place.Room == c.room()
	if !m.VisibleTo(c.user(), c.community()) && !inHostsChat {
		return m, game.ErrNotInvited
	}
	p, err := c.player(ctx, c.in.User)
	if err != nil {
		return nil, err
	}
	return c.Service.Join(ctx, m.ID, p)
}

// joinByCode is /join.
func (c *call) joinByCode(ctx context.Context) error {
	p, err := c.player(ctx, c.in.User)
	if err == nil {
		_, err = c.bring(ctx, func() (*game.Match, error) {
			return c.Service.JoinByCode(ctx, game.ParseCode(c.in.Options["code"]), c.in.User.ID, p)
		})
	}
	return err
}

func (c *call) leave(ctx context.Context) error {
	return c.onBoard(ctx, func() (*game.Match, string, error) {
		m, err := c.Service.Match(ctx, c.control.subject)
		if err != nil {
			return nil, "", err
		}
		if c.control.arg == "host" && m.SeatOf(c.actor()) != m.Host {
			return m, "", game.ErrNotHost
		}
		m, err = c.Service.Leave(ctx, m.ID, c.actor())
		return m, "", err
	})
}

func (c *call) addAI(ctx context.Context) error {
	return c.onBoard(ctx, func() (*game.Match, string, error) {
		m, err := c.Service.AddAI(ctx, c.control.subject, c.actor(), game.Level(c.control.arg))
		return m, "", err
	})
}

func (c *call) start(ctx context.Context) error {
	return c.onBoard(ctx, func() (*game.Match, string, error) {
		m, err := c.Service.Start(ctx, c.control.subject, c.actor())
		return m, "", err
	})
}

func (c *call) showCode(ctx context.Context) error {
	m, err := c.Service.Match(ctx, c.control.subject)
	switch {
	case err != nil:
		return err
	case m.SeatOf(c.actor()) != m.Host:
		return game.ErrNotHost
	case m.Status != game.Open:
		return game.ErrStarted
	}
	return c.sayCode(ctx, m)
}

func (c *call) sayCode(ctx context.Context, m *game.Match) error {
	return c.say(ctx, c.reader(ctx).T("challenge.code", "Code", m.Code.Spaced()))
}

func (c *call) rematch(ctx context.Context) error {
	p, err := c.player(ctx, c.in.User)
	if err == nil {
		_, err = c.bring(ctx, func() (*game.Match, error) {
			next, _, err := c.Service.Rematch(ctx, c.control.subject, p)
			return next, err
		})
	}
	return err
}
