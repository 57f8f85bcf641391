package bot

import (
	"context"
	"slices"
	"strconv"
	"time"

	"kickabout/bot/internal/discord"
	"kickabout/game"
)

const (
	// lateDraw is how many paces of a turn may pass before its board shows it, without that being made good.
	lateDraw = 5
	// checkTimeout is within the time for which a due match is this process's.
	checkTimeout = 4 * time.Second
)

// awaited returns the people in a room whose clock is running.
func awaited(m *game.Match, room game.Room) game.Seats {
	if !m.Timed() {
		return 0
	}
	return m.Waiting() & m.Players.In(room) & m.Players.With(game.Person)
}

// creditUnseenTurn restarts the clock if a room, which has seen a match up to a version, is shown its turn late.
func (b *boards) creditUnseenTurn(ctx context.Context, m *game.Match, room game.Room, seen int) (*game.Match, error) {
	if seen >= m.TurnVersion || awaited(m, room) == 0 {
		return m, nil
	}
	if b.bot.Service.TurnAge(m).Abs() <= lateDraw*b.bot.Pace { // a held turn's age is off either way
		return m, nil
	}
	return b.bot.Service.RestartTurn(ctx, m)
}

func (r *redraw) creditTurn(ctx context.Context, seen int) error {
	if r.subject.match == nil {
		return nil
	}
	m, err := r.creditUnseenTurn(ctx, r.subject.match, r.key.room, seen)
	if err == nil && m != r.subject.match {
		r.subject = r.ofMatch(m)
	}
	return err
}

// checkInSight runs before a turn's time is up, so that nobody loses for a board that they could not see.
func (b *boards) checkInSight(ctx context.Context, m *game.Match) error {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	all, err := b.bot.Store.Boards(ctx, m.ID)
	if err != nil {
		return err
	}
	for _, board := range all {
		if awaited(m, board.Room) == 0 {
			continue
		}
		shows, err := b.catchUp(ctx, board, beforeTimeUp)
		if err != nil {
			return err
		}
		if shows.stranded {
			_, err := b.bot.Service.HoldTurn(ctx, m)
			return err
		}
	}
	return nil
}

// stillThere lists the refusals that only keep the bot from a message, not the players.
var stillThere = []int{discord.NoAccess, discord.NoPermission, discord.TooManyEdits}

// rescue deals with a board that Discord will not draw: its players get one elsewhere, if there is such a place.
func (r *redraw) rescue(ctx context.Context, refusal *discord.Error) (err error) {
	if (refusal == errNoToken || slices.Contains(stillThere, refusal.Code)) && r.positionInSight() && !r.board.Spectator {
		r.last.shown = r.subject.shown
		return nil
	}
	if !r.last.stranded {
		r.bot.Log.Info("a board cannot be reached", "subject", r.key.subject, "error", refusal)
	}
	switch m := r.subject.match; {
	case r.board.Spectator:
		_, err = r.bot.Service.Unwatch(ctx, r.key.subject, r.key.room)
	case m != nil && m.Started != 0 && !r.board.TokenOnly:
		err = r.rehouse(ctx, refusal)
	}
	if err == nil {
		r.last.shown, r.last.stranded = r.subject.shown, true
	}
	return err
}

// rehouse moves the players of a locked thread to its channel, and any others to their DMs.
func (r *redraw) rehouse(ctx context.Context, refusal *discord.Error) error {
	stayers := func() game.Seats {
		players := r.subject.match.Players
		return players.In(r.key.room) & players.With(game.Person)
	}
	if refusal.Code == discord.ThreadLocked && stayers() != 0 {
		parent, err := r.bot.client.Parent(ctx, string(r.key.room))
		if parent != "" {
			community := r.subject.match.Players[stayers().First()].Place.Community
			err = r.moveTo(ctx, stayers(), game.Place{Community: community, Room: game.Room(parent)})
		}
		if unlessRefused(err) != nil {
			return err
		}
	}
	for seat := range stayers().All {
		if !stayers().Has(seat) { // in pass-and-play the second seat has gone with the first
			continue
		}
		dm, err := r.bot.client.OpenDM(ctx, string(r.subject.match.Players[seat].User))
		if err == nil && game.Room(dm) != r.key.room {
			err = r.moveTo(ctx, seat.Only(), game.Place{Room: game.Room(dm)})
		}
		if unlessRefused(err) != nil {
			return err
		}
	}
	return nil
}

// moveTo pings first, which also shows that the new place takes messages.
func (r *redraw) moveTo(ctx context.Context, seats game.Seats, to game.Place) error {
	m, l := r.subject.match, r.subject.language
	mentions, users := summons(m, seats)
	_, err := r.bot.client.Post(ctx, string(to.Room), discord.Message{
		Content: l.T("call.rehoused", "Players", mentions, "Game", l.Game(m.Kind)), Pings: users,
		Nonce: nonce(boardKey{m.ID, to.Room}, string(r.key.room)+strconv.Itoa(m.Version)),
	})
	for seat := range seats.All {
		if err == nil {
			m, err = r.bot.Service.Relocate(ctx, m.ID, m.Players[seat].Actor(), to)
		}
	}
	if err == nil && awaited(m, to.Room) != 0 {
		m, err = r.bot.Service.RestartTurn(ctx, m)
	}
	if err == nil {
		r.subject = r.ofMatch(m)
	}
	return err
}
