package bot

import (
	"context"
	"slices"
	"strconv"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/clock"
)

const (
	// lateDraw is how many paces of a turn may pass before its board shows it, without that being made good.
	lateDraw = 5
	// checkTimeout is within the time for which a due match is this process's.
	checkTimeout = 4 * time.Second
)

// creditUnseenTurn restarts the clock if a room, which has seen a match up to a version, is shown its turn late.
func (b *boards) creditUnseenTurn(ctx context.Context, m *access.View, room game.Room, seen int) (*access.View, error) {
	return b.table.CreditUnseen(ctx, m, room, seen, lateDraw*b.pace)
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
func (b *boards) checkInSight(ctx context.Context, m *access.View) (clock.Sight, error) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	all, err := b.records.Boards(ctx, m.ID)
	for _, board := range all {
		if m.OnTheClock(board.Room) == 0 {
			continue
		}
		if shows, err := b.catchUp(ctx, board, beforeTimeUp); err != nil || shows.stranded {
			return clock.OutOfReach, err
		}
	}
	return clock.InSight, err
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
		r.log.Info("a board cannot be reached", "subject", r.key.subject, "error", refusal)
	}
	switch m := r.subject.match; {
	case r.board.Spectator:
		err = r.table.Unwatch(ctx, r.key.subject, r.key.room)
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
		parent, err := r.client.Parent(ctx, string(r.key.room))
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
		dm, err := r.client.OpenDM(ctx, string(r.subject.match.Players[seat].User))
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
	m, l := r.subject.match, r.languageOf(seats)
	mentions, users := summons(m, seats)
	_, err := r.client.Post(ctx, string(to.Room), discord.Message{
		Content: l.T("call.rehoused", "Players", mentions, "Game", l.Game(m.Kind)), Pings: users,
		Nonce: nonce(boardKey{m.ID, to.Room}, string(r.key.room)+strconv.Itoa(m.Version)),
	})
	if err == nil {
		m, err = r.table.Rehouse(ctx, m, seats, to)
	}
	if err == nil {
		r.subject = r.ofMatch(m)
	}
	return err
}
