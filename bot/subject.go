package bot

import (
	"context"
	"strconv"

	boardservice "kickabout/service/boards"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/text"
)

// subject is what a board shows: a match or a tournament.
type subject struct {
	match    *access.View
	cup      *tournament.Tournament
	revision int
	shown    string
	over     bool
	message  func(boardservice.Board) discord.Message
}

func (b *boards) subject(ctx context.Context, id game.ID) (*subject, error) {
	if id.IsTournament() {
		t, err := b.table.Cup(ctx, id)
		if err != nil {
			return nil, err
		}
		return &subject{
			cup: t, revision: t.Revision, shown: strconv.Itoa(t.Revision), over: t.Status.Over(),
			message: func(boardservice.Board) discord.Message { return b.show.tournamentMessage(t) },
		}, nil
	}
	m, err := b.table.Match(ctx, id)
	if err != nil {
		return nil, err
	}
	return b.ofMatch(m), nil
}

func (b *boards) ofMatch(m *access.View) *subject {
	return &subject{
		match: m, revision: m.Revision, shown: fingerprint(m), over: m.Status.Over(),
		message: func(board boardservice.Board) discord.Message { return b.show.boardMessage(m, board) },
	}
}

func (s *subject) language(room game.Room) text.Language {
	if s.cup != nil {
		return text.Match(s.cup.Language)
	}
	return text.Match(s.match.LanguageIn(room))
}

// title is plain text.
func (s *subject) title(room game.Room) string {
	if s.cup != nil {
		return s.language(room).Event(s.cup)
	}
	return title(s.language(room), s.match.Match)
}

// draw returns a board's message. Only a room's first one pings.
func (s *subject) draw(board boardservice.Board, first bool) discord.Message {
	m := s.message(board)
	if !first {
		m.Pings = nil
	}
	return m
}

// left reports that the players have gone from a board's room. Being forgotten is not leaving.
func (s *subject) left(board boardservice.Board) bool {
	if s.cup != nil {
		return board.Room != s.cup.Place.Room
	}
	return !board.Spectator && s.match.Players.In(board.Room) == 0 && s.match.Players.With(game.Forgotten) == 0
}

func (s *subject) wantsThread(board boardservice.Board) bool {
	m := s.match
	return m.OwnRoom && m.Status == game.Running && board.Message != "" && m.Players[m.Host].Place.Room == board.Room
}

// called returns the seats that should have a ping up in a board's room.
func (s *subject) called(board boardservice.Board) game.Seats {
	here := s.match.Call.Seats & s.match.Players.In(board.Room)
	if board.TokenOnly {
		return here & s.calledByDM()
	}
	return here
}

func (s *subject) calledByDM() game.Seats {
	if s.match.Call.Reason != game.YourMove {
		return 0
	}
	return s.match.Players.Where(func(p game.Player) bool { return p.Preferences.Notice == game.NoticeByDM })
}

// owesChampion reports that a board's room has not been told of the present champion.
func (s *subject) owesChampion(board boardservice.Board) bool {
	return s.cup.Status == game.Finished && board.Noticed != s.cup.Crowned
}

// needsMore reports that there is something to do for a board besides drawing it.
func (s *subject) needsMore(board boardservice.Board) bool {
	if s.cup != nil {
		return s.left(board) || s.owesChampion(board)
	}
	if board.Spectator {
		return false
	}
	if s.called(board) != 0 {
		return board.Noticed != s.match.Call.Serial || s.wantsThread(board)
	}
	return board.Notice != "" || s.left(board) || s.wantsThread(board)
}
