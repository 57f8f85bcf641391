package bot

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/table"
)

// summons returns the mentions of some seats' people, and their IDs.
func summons(m *table.View, seats game.Seats) (mentions string, users []string) {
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
		return unlessRefused(client.Edit(ctx, string(board.Room), board.Notice, r.ping(called))) // its countdown may have moved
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
		ping := r.ping(called)
		ping.Nonce = nonce(r.key, "call "+strconv.Itoa(m.Call.Serial))
		if board.Notice, err = client.Post(ctx, string(board.Room), ping); unlessRefused(err) != nil {
			return err
		}
	}
	return r.records.SetNotice(ctx, board)
}

func (r *redraw) ping(called game.Seats) discord.Message {
	m, l := r.subject.match, r.subject.language
	mentions, users := summons(m, called)
	return discord.Message{Pings: users, Content: l.T("call."+string(m.Call.Reason), "Players", mentions, "Game", l.Game(m.Kind),
		"When", countdown(m), "Link", link(m.Players[called.First()].Place, r.board.Message))}
}

// moveToThread gives a match its thread. Where Discord allows none, it stays in the channel.
func (r *redraw) moveToThread(ctx context.Context) error {
	room := r.key.room
	if !r.board.TokenOnly {
		err := r.client.StartThread(ctx, string(room), r.board.Message, title(r.subject.language, r.subject.match.Match))
		if unlessRefused(err) != nil {
			return err
		}
		if err == nil {
			room = game.Room(r.board.Message)
		}
	}
	return r.table.GiveRoom(ctx, r.key.subject, r.key.room, room)
}
