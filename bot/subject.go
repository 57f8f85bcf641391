package bot

import (
	"context"
	"strconv"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/text"
	"kickabout/store"
)

// subject is what a board shows: a match or a tournament.
type subject struct {
	match    *game.Match // nil for a tournament
	revision int
	shown    string
	over     bool
	language text.Language
	message  func(store.Board) discord.Message
}

func (b *boards) subject(ctx context.Context, id game.ID) (*subject, error) {
	if id.IsTournament() {
		t, err := b.bot.Store.Tournament(ctx, id)
		if err != nil {
			return nil, err
		}
		return &subject{nil, t.Revision, strconv.Itoa(t.Revision), t.Status.Over(), text.Language(t.Language),
			func(store.Board) discord.Message { return b.bot.tournamentMessage(t) }}, nil
	}
	m, err := b.bot.Service.Match(ctx, id)
	if err != nil {
		return nil, err
	}
	return &subject{m, m.Revision, fingerprint(m), m.Status.Over(), text.Language(m.Language),
		func(board store.Board) discord.Message { return b.bot.boardMessage(m, board, "") }}, nil
}

// draw returns a board's message. Only a room's first one pings.
func (s *subject) draw(board store.Board, first bool) discord.Message {
	m := s.message(board)
	if !first {
		m.Pings = nil
	}
	return m
}

// left reports that the players have gone from a board's room. Being forgotten is not leaving.
func (s *subject) left(board store.Board) bool {
	return s.match != nil && !board.Spectator && s.match.Players.In(board.Room) == 0 && s.match.Players.With(game.Forgotten) == 0
}

func (s *subject) wantsThread(board store.Board) bool {
	m := s.match
	return m.OwnRoom && m.Status == game.Running && board.Message != "" && m.Players[m.Host].Place.Room == board.Room
}

// called returns the seats that should have a ping up in a board's room.
func (s *subject) called(board store.Board) game.Seats {
	return s.match.Call.Seats & s.match.Players.In(board.Room)
}

// needsMore reports that there is something to do for a board besides drawing it.
func (s *subject) needsMore(board store.Board) bool {
	if s.match == nil || board.Spectator {
		return false
	}
	if s.called(board) != 0 {
		return board.Noticed != s.match.Call.Serial || s.wantsThread(board)
	}
	return board.Notice != "" || s.left(board) || s.wantsThread(board)
}

// notify puts up the ping that a match asks for, and takes down one that it no longer does.
func (b *boards) notify(ctx context.Context, s *subject, board store.Board) (err error) {
	m, called := s.match, s.called(board)
	if called != 0 && board.Noticed == m.Call.Serial || called == 0 && board.Notice == "" {
		return nil
	}
	if board.Notice != "" {
		if err := b.bot.client.Delete(ctx, string(board.Room), board.Notice); err != nil && !discord.Failure(err).Refused() {
			return err
		}
		board.Notice = ""
	}
	if called != 0 {
		ping := discord.Message{Nonce: nonce(boardKey{m.ID, board.Room}, "call "+strconv.Itoa(m.Call.Serial))}
		var mentions []string
		for seat := range called.All {
			mentions, ping.Pings = append(mentions, mention(m.Players[seat].User)), append(ping.Pings, string(m.Players[seat].User))
		}
		ping.Content = s.language.T("call."+string(m.Call.Reason), "Players", strings.Join(mentions, " "), "Game", s.language.Game(m.Kind),
			"When", b.bot.countdown(m), "Link", link(m.Players[called.First()].Place, board.Message))
		if board.Notice, err = b.bot.client.Post(ctx, string(board.Room), ping); err != nil && !discord.Failure(err).Refused() {
			return err
		}
		board.Noticed = m.Call.Serial
	}
	return b.bot.Store.SetNotice(ctx, board)
}

// moveToThread gives a match its thread. Where Discord allows none, it stays in the channel.
func (b *boards) moveToThread(ctx context.Context, s *subject, board store.Board) error {
	thread := game.Room(board.Message)
	if err := b.bot.client.StartThread(ctx, string(board.Room), board.Message, title(s.language, s.match)); discord.Failure(err).Refused() {
		thread = board.Room
	} else if err != nil {
		return err
	}
	_, err := b.bot.Service.GiveRoom(ctx, board.Subject, board.Room, thread)
	return err
}
