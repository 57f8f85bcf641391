package bot

import (
	"context"
	"strconv"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/table"
	"kickabout/internal/text"
)

// subject is what a board shows: a match or a tournament.
type subject struct {
	match    *table.View // nil for a tournament
	revision int
	shown    string
	over     bool
	language text.Language
	message  func(table.Board) discord.Message
}

func (b *boards) subject(ctx context.Context, id game.ID) (*subject, error) {
	if id.IsTournament() {
		t, err := b.table.Cup(ctx, id)
		if err != nil {
			return nil, err
		}
		return &subject{nil, t.Revision, strconv.Itoa(t.Revision), t.Status.Over(), text.Language(t.Language),
			func(table.Board) discord.Message { return b.show.tournamentMessage(t) }}, nil
	}
	m, err := b.table.Match(ctx, id)
	if err != nil {
		return nil, err
	}
	return b.ofMatch(m), nil
}

func (b *boards) ofMatch(m *table.View) *subject {
	return &subject{m, m.Revision, fingerprint(m), m.Status.Over(), text.Language(m.Language),
		func(board table.Board) discord.Message { return b.show.boardMessage(m, board) }}
}

// draw returns a board's message. Only a room's first one pings.
func (s *subject) draw(board table.Board, first bool) discord.Message {
	m := s.message(board)
	if !first {
		m.Pings = nil
	}
	return m
}

// left reports that the players have gone from a board's room. Being forgotten is not leaving.
func (s *subject) left(board table.Board) bool {
	return s.match != nil && !board.Spectator && s.match.Players.In(board.Room) == 0 && s.match.Players.With(game.Forgotten) == 0
}

func (s *subject) wantsThread(board table.Board) bool {
	m := s.match
	return m.OwnRoom && m.Status == game.Running && board.Message != "" && m.Players[m.Host].Place.Room == board.Room
}

// called returns the seats that should have a ping up in a board's room.
func (s *subject) called(board table.Board) game.Seats {
	if board.TokenOnly {
		return 0
	}
	return s.match.Call.Seats & s.match.Players.In(board.Room)
}

// needsMore reports that there is something to do for a board besides drawing it.
func (s *subject) needsMore(board table.Board) bool {
	if s.match == nil || board.Spectator {
		return false
	}
	if s.called(board) != 0 {
		return board.Noticed != s.match.Call.Serial || s.wantsThread(board)
	}
	return board.Notice != "" || s.left(board) || s.wantsThread(board)
}
