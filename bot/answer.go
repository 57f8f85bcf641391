package bot

import (
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/board"
	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
)

const (
	// queuePatience is how long a click waits its turn at a board before it is played anyway.
	queuePatience = time.Second
	// lockPatience is how long an interaction waits for a board that is being drawn. It outlasts the slowest upload.
	lockPatience = 12 * time.Second
)

// boardOf names a subject's board in the interaction's room.
func (c *call) boardOf(id game.ID) board.Key { return board.Key{Subject: id, Room: c.room()} }

// hold takes the lock of a subject's board in the interaction's room.
func (c *call) hold(ctx context.Context, id game.ID, patience time.Duration) (*board.Hold, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	hold, err := c.bot.keeper.Hold(ctx, c.boardOf(id))
	if err != nil {
		return nil, game.ErrBusy
	}
	return hold, nil
}

// answerClick answers a click on a board with the board as act leaves it. A refusal
// is returned, to be explained, unless the message turns out to be behind.
func (c *call) answerClick(ctx context.Context, act func() (*access.View, error)) error {
	hold, _ := c.hold(ctx, c.control.subject, queuePatience) // without it, a slow upload is in the way
	if hold != nil {
		defer hold.Release()
	}
	m, err := act()
	if _, refused := errors.AsType[*game.Refusal](err); err != nil && (!refused || m == nil || !c.behind(m)) {
		if hold != nil && m != nil && c.lacksToken() {
			_, _ = c.mend(ctx, hold) // the refusal matters more
		}
		return err
	}
	if hold == nil {
		return c.answerLate(ctx, m)
	}
	return c.answerWithMatch(ctx, hold, m)
}

// answerLate waits for the board, and then shows the match as it is by that time.
func (c *call) answerLate(ctx context.Context, played *access.View) error {
	if err := c.reply.Defer(ctx); err != nil {
		return err
	}
	hold, err := c.hold(ctx, played.ID, lockPatience)
	if err != nil {
		return nil // what was played is stored, and the keeper will draw it
	}
	defer hold.Release()
	m, err := c.service.Matches.Get(ctx, c.who, played.ID)
	if err != nil {
		return err
	}
	if m.Version == played.Version {
		m.Cursor = played.Cursor
	}
	return c.answerWithMatch(ctx, hold, m)
}

// versionClicked is the version on the clicked message, as Discord has it. One without controls counts as old.
func (c *call) versionClicked() int {
	onMessage, _ := parseControl(c.in.Shown)
	return onMessage.version
}

// behind reports that the clicked message does not show the match as it is.
// The second of two quick clicks carries an old message too, but then the keeper knows better.
func (c *call) behind(m *access.View) bool {
	if c.versionClicked() >= m.Version {
		return false
	}
	return !c.bot.keeper.HasDrawn(c.boardOf(m.ID), c.in.Message, board.Fingerprint(board.Subject{Match: m}))
}

// creditTurn restarts the clock if the room, which has seen a match up to a version, is shown its turn late.
func (c *call) creditTurn(ctx context.Context, m *access.View, seen int) (*access.View, error) {
	if seen >= m.TurnVersion || !c.bot.keeper.IsLate(m, c.room(), c.service.Boards.TurnAge(m.Match)) {
		return m, nil
	}
	restarted, err := c.service.Boards.RestartTurn(ctx, m.ID, m.TurnVersion)
	return restarted.Match, err
}

func (c *call) answerWithMatch(ctx context.Context, hold *board.Hold, m *access.View) (err error) {
	cursor := m.Cursor
	if m.Status == game.Running && m.Players.In(c.room()) == 0 && m.Own != 0 {
		// They use a board that the bot had given up, so it is theirs again.
		if m, err = c.service.Matches.MoveHere(ctx, c.who, m.ID); err != nil {
			return err
		}
	}
	if m, err = c.creditTurn(ctx, m, c.versionClicked()); err != nil {
		return err
	}
	m.Cursor = cursor
	return c.answerWith(ctx, hold, board.Subject{Match: m}, m.Revision)
}

// answerWith answers with a revision of the clicked board's subject.
func (c *call) answerWith(ctx context.Context, hold *board.Hold, s board.Subject, revision int) error {
	message := boardTexts{c.show}.Board(s, board.Row{BoardKey: c.boardOf(c.control.subject), TokenOnly: c.in.TokenOnly})
	message.Pings = nil
	d := board.Drawing{Message: c.in.Message, TokenOnly: c.in.TokenOnly}
	err := c.reply.Update(ctx, message)
	if err == nil {
		d.Shown, d.Token, d.Lost = board.Fingerprint(s), c.in.Original(), c.reply.Repeated()
	}
	hold.Drew(d, revision, err)
	return err
}

// postMatch answers with the board of the match that act returns, as this room's board from now on.
func (c *call) postMatch(ctx context.Context, act func() (*access.View, error)) error {
	return c.postSubject(ctx, func() (game.ID, error) {
		m, err := act()
		if err != nil {
			return "", err
		}
		return m.ID, nil
	})
}

// postSubject is postMatch for a tournament too.
func (c *call) postSubject(ctx context.Context, act func() (game.ID, error)) error {
	if err := c.bot.checkChannel(ctx, c); err != nil {
		return err
	}
	keeper := c.bot.keeper
	defer keeper.Expect(c.room())()
	id, err := act()
	if err != nil {
		return err
	}
	hold, err := c.hold(ctx, id, lockPatience)
	if err != nil {
		return err
	}
	defer hold.Release()
	row, err := keeper.Announce(ctx, c.boardOf(id), c.in.TokenOnly)
	if err != nil {
		return err
	}
	s, err := c.service.Boards.Subject(ctx, id)
	if s.Match != nil {
		s.Match, err = c.creditTurn(ctx, s.Match, board.SeenVersion(row))
	}
	if err != nil {
		return err
	}
	message := boardTexts{c.show}.Board(s, row)
	if row.Message != "" { // only a room's first one pings
		message.Pings = nil
	}
	d := board.Drawing{Shown: board.Fingerprint(s), Posted: true, TokenOnly: c.in.TokenOnly}
	if d.Message, d.Token, err = c.reply.Post(ctx, message); err == nil {
		d.Lost = c.reply.Repeated()
		hold.Drew(d, 0, nil)
	}
	return err
}

// linkTo leads to a subject's board in a place, or at least to its channel.
func (b *Bot) linkTo(ctx context.Context, id game.ID, place game.Place) string {
	row, _ := b.keeper.Row(ctx, board.Key{Subject: id, Room: place.Room})
	return link(place, row.Message)
}

// attend takes from an interaction what it says about its room. Call done once it is answered.
func (b *Bot) attend(ctx context.Context, i *discord.Interaction) (done func()) {
	if !i.TokenOnly && i.AppPermissions&(discordgo.PermissionSendMessages|discordgo.PermissionAdministrator) != 0 {
		b.client.Reconsider(i.Channel)
	}
	if !i.TokenOnly || i.Kind == discord.Autocomplete {
		return func() {}
	}
	answered := b.keeper.Expect(game.Room(i.Channel))
	return func() {
		b.keeper.LendToken(ctx, game.Room(i.Channel), i.Original())
		answered()
	}
}
