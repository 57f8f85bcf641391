package bot

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/text"
)

// summons returns the mentions of some seats' people, and their IDs.
func summons(m *access.View, seats game.Seats) (mentions string, users []string) {
	var all []string
	for seat := range seats.All {
		if user := m.Players[seat].User; !slices.Contains(users, string(user)) {
			all, users = append(all, mention(user)), append(users, string(user))
		}
	}
	return strings.Join(all, " "), users
}

// notify puts up the ping that a match asks for, and takes down one that it no longer does.
func (r *redraw) notify(ctx context.Context, redrawn bool) (err error) {
	m, called, board, client := r.subject.match, r.subject.called(r.board), r.board, r.client
	switch answered := called != 0 && board.Noticed == m.Call.Serial; {
	case answered && redrawn && m.Call.Reason == game.Reminder && board.Notice != "" && !r.last.stranded:
		return r.editReminder(ctx, called)
	case answered || called == 0 && board.Notice == "":
		return nil
	}
	if board.Notice != "" {
		if err := unlessRefused(client.Delete(ctx, string(board.Room), board.Notice)); err != nil {
			return err
		}
		board.Notice = ""
	}
	if called != 0 {
		board.Noticed = m.Call.Serial
	}
	if called != 0 && !r.last.stranded {
		if board.Notice, err = r.call(ctx, called); unlessRefused(err) != nil {
			return err
		}
	}
	return r.records.SetNotice(ctx, board)
}

// editReminder follows a redraw, since the countdown may have moved.
func (r *redraw) editReminder(ctx context.Context, called game.Seats) error {
	err := unlessRefused(r.client.Edit(ctx, string(r.board.Room), r.board.Notice, r.ping(called)))
	if err != nil { // only another redraw leads here again
		r.last.doubt()
		r.recent.Add(r.key, r.last)
	}
	return err
}

// call writes to those who want a DM and take one, and pings the others. It returns the ping in the room, if any.
func (r *redraw) call(ctx context.Context, called game.Seats) (string, error) {
	m := r.subject.match
	post := func(room string, seats game.Seats) (string, error) {
		ping := r.ping(seats)
		ping.Nonce = nonce(boardKey{m.ID, game.Room(room)}, "call "+strconv.Itoa(m.Call.Serial))
		return r.client.Post(ctx, room, ping)
	}
	for seat := range (called & r.subject.calledByDM()).All {
		dm, err := r.client.OpenDM(ctx, string(m.Players[seat].User))
		if err == nil {
			_, err = post(dm, seat.Only())
		}
		if err == nil {
			called &^= seat.Only()
		} else if unlessRefused(err) != nil {
			return "", err
		}
	}
	if called == 0 || r.board.TokenOnly {
		return "", nil
	}
	return post(string(r.key.room), called)
}

// languageOf returns one person's own language, and for several the board's.
func (r *redraw) languageOf(seats game.Seats) text.Language {
	if own := r.subject.match.Players[seats.First()].Language; own != "" && seats == seats.First().Only() {
		return text.Match(own)
	}
	return r.subject.language(r.key.room)
}

// announceChampion posts a new message, because the tournament's own has long scrolled away.
func (r *redraw) announceChampion(ctx context.Context) error {
	t, board := r.subject.cup, r.board
	if !r.subject.owesChampion(board) {
		return nil
	}
	news := championMessage(t, link(t.Place, board.Message))
	news.Nonce = nonce(r.key, "champion "+strconv.Itoa(t.Crowned))
	if _, err := r.client.Post(ctx, string(board.Room), news); unlessRefused(err) != nil {
		return err
	}
	board.Noticed = t.Crowned
	return r.records.SetNotice(ctx, board)
}

func (r *redraw) ping(called game.Seats) discord.Message {
	m, l := r.subject.match, r.languageOf(called)
	mentions, users := summons(m, called)
	return discord.Message{Pings: users, Content: l.T("call."+string(m.Call.Reason), "Players", mentions, "Game", l.Game(m.Kind),
		"When", countdown(m), "Link", link(m.Players[called.First()].Place, r.board.Message))}
}

// moveToThread gives a match its thread. Where Discord allows none, it stays in the channel.
func (r *redraw) moveToThread(ctx context.Context) error {
	room := r.key.room
	if !r.board.TokenOnly {
		err := r.client.StartThread(ctx, string(room), r.board.Message, r.subject.title(room))
		if unlessRefused(err) != nil {
			return err
		}
		if err == nil {
			room = game.Room(r.board.Message)
		}
	}
	return r.table.GiveRoom(ctx, r.key.subject, r.key.room, room)
}
