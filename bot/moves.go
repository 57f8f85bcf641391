package bot

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/service/access"
)

func pressed(ctx context.Context, c *call) (*access.View, error) {
	return c.service.Matches.Press(ctx, c.who, c.control.subject, c.control.version, c.control.arg)
}

func press(ctx context.Context, c *call) error {
	var private *access.View
	err := c.answerClick(ctx, func() (*access.View, error) {
		m, err := pressed(ctx, c)
		if err == nil && m.Cursor != "" && c.show.overlooked(m, c.room()) {
			private, err = m, errPrivate
		}
		return m, err
	})
	if private == nil {
		return err
	}
	return c.openPanel(ctx, private, c.show.panelMessage(private, c.language(ctx)))
}

// errPrivate leaves a board as it is.
var errPrivate = errors.New("the answer is private")

// overlooked reports that an opponent would see a choice under way on a room's board, and learn from it.
func (p *presenter) overlooked(m *access.View, room game.Room) bool {
	_, discreet := p.games[m.Kind].Pad.(pad.Discreet)
	return discreet && m.Players.In(room)&^m.Own != 0
}

// refresh redraws a board that only a click can reach.
func refresh(ctx context.Context, c *call) error { return onClicked(ctx, c, c.service.Matches.Get) }

func undo(ctx context.Context, c *call) error {
	return c.answerClick(ctx, func() (*access.View, error) {
		return c.service.Matches.Undo(ctx, c.who, c.control.subject, c.control.version)
	})
}

// typedMove is /move.
func typedMove(ctx context.Context, c *call) error {
	m, err := c.service.Matches.Current(ctx, c.who, c.chosenMatch())
	if err != nil {
		return err
	}
	row, err := c.bot.keeper.Row(ctx, c.boardOf(m.ID))
	if err != nil {
		return err
	}
	// Directions follow the board that they have before them.
	inSight, room := row.Message != "", m.Players[m.Seat].Place.Room
	if inSight {
		room = c.room()
	}
	move := game.Attempt{Text: c.in.Options["moves"], Version: m.Version, Key: c.in.ID, Flipped: flippedIn(m.Match, room)}
	after, err := c.service.Matches.Play(ctx, c.who, m.ID, move)
	if err != nil {
		return err
	}
	key, link := "move.played", c.bot.linkTo(ctx, m.ID, after.Players[after.Seat].Place)
	if after.Awaits() && after.TurnVersion != after.Version {
		key = "move.go-on"
	}
	switch {
	case m.Simultaneous():
		return c.remark(ctx, lines(c.show.echo(m, c.language(ctx), move.Text), link))
	case inSight && !row.Stranded && !row.TokenOnly:
		return c.vanish(ctx, key, "Link", link)
	}
	return c.remark(ctx, c.language(ctx).T(key, "Link", link))
}

// moveBoardHere is /board.
func moveBoardHere(ctx context.Context, c *call) error {
	m, err := c.service.Matches.Current(ctx, c.who, c.chosenMatch())
	if err != nil {
		return err
	}
	return c.postMatch(ctx, func() (*access.View, error) {
		if m.Players.In(c.room())&m.Own != 0 { // staying changes no seat, so only this keeps them from being moved to their DM
			if _, err := c.bot.keeper.Announce(ctx, c.boardOf(m.ID), c.in.TokenOnly); err != nil {
				return nil, err
			}
		}
		return c.service.Matches.MoveHere(ctx, c.who, m.ID)
	})
}

// unstarted is the argument of the button that confirms leaving a challenge. It resigns nothing that has started since.
const unstarted = "open"

// resign is /resign, the button, and the confirmation.
func resign(ctx context.Context, c *call) error {
	l := c.language(ctx)
	if c.control.arg != "" {
		return confirmResign(ctx, c)
	}
	m, err := c.service.Matches.Current(ctx, c.who, c.chosenMatch())
	if err != nil {
		return err
	}
	match := discord.Escape(title(l, m.Match))
	if m.Status == game.Open {
		return c.reply.Private(ctx, question(l, l.T("move.leave", "Match", match), verbResign.on(m.Match, unstarted), l.T("button.leave")))
	}
	ask := l.T("move.resign", "Name", name(l, m.Players[m.Seat]), "Match", match)
	return c.reply.Private(ctx, question(l, ask, verbResign.on(m.Match, confirmed+"."+strconv.Itoa(int(m.Seat))), l.T("button.resign")))
}

func confirmResign(ctx context.Context, c *call) error {
	m, err := c.service.Matches.Get(ctx, c.who, c.control.subject)
	_, seat, named := strings.Cut(c.control.arg, ".")
	done := "move.resigned"
	switch {
	case err != nil:
	case c.control.arg == unstarted:
		_, err = c.service.Lobby.Leave(ctx, c.who, m.ID)
		done = "move.left"
	case named:
		_, err = c.service.Matches.ResignAs(ctx, c.who, m.ID, game.Seat(min(max(count(seat), 0), game.MaxSeats-1)))
	case m.Own != 0 && m.Own != m.Seat.Only() && m.Version != c.control.version: // the first release's button names no seat
		err = game.ErrStale
	default:
		_, err = c.service.Matches.Resign(ctx, c.who, m.ID)
	}
	if err != nil {
		return err
	}
	if m.Players.In(c.room()) == 0 || c.in.TokenOnly {
		return c.panel(ctx, discord.Message{Content: c.language(ctx).T(done)})
	}
	return c.vanish(ctx, done)
}
