package record

import (
	"errors"
	"strconv"

	"kickabout/game"
)

// Transcript is a match that has been read from text.
type Transcript struct {
	*game.Match
	Remarks []Remark
}

// Remark tells the reader how something was settled that a record leaves open. It keys a text of the catalog.
type Remark string

// The remarks.
const (
	// AssumedUpward says that the moves are legal in both directions, and nothing says which is meant.
	AssumedUpward Remark = "assumed"
	// AssumedBlackStarts says that Black is named before White, and nothing says who of them moves first.
	AssumedBlackStarts Remark = "black-starts"
	// NoDraws says that the result is a draw, which the game does not have, so the match is left unfinished.
	NoDraws Remark = "no-draws"
)

// ErrWhichGame refuses a record that does not name its game.
var ErrWhichGame = game.Refuse("which-game")

var (
	errEmptyRecord = game.Refuse("empty-record")
	errBadRecord   = game.Refuse("bad-record")
)

// ReadTranscript reads one match: Notation, or the turns of a Transcribed game as other programs write them,
// with tags, comments and a result. Kind may be "" if the text names the game.
// A text of several games is refused with SeveralGames.
func ReadTranscript(text string, kind game.Kind, library game.Library) (Transcript, error) {
	games, err := split(text)
	switch {
	case err != nil:
		return Transcript{}, err
	case len(games) > 1:
		return Transcript{}, severalGames(games)
	case isOwn(games[0]):
		return readOwn(games[0], kind, library)
	}
	return parseForeign(games[0]).read(kind, library)
}

func readOwn(text string, kind game.Kind, library game.Library) (Transcript, error) {
	m, err := parseNotation(text, kind, library)
	refusal, refused := errors.AsType[*game.Refusal](err)
	switch {
	case refused && m != nil: // it got as far as the moves
		err = refusal.With("Turn", strconv.Itoa(m.State.Turn()+1), "Word", game.Excerpt(string(faultyMove(m))))
	case err != nil && !refused:
		err = errBadRecord.With("Text", err.Error())
	}
	return Transcript{Match: m}, err
}

// faultyMove returns the first of the log that cannot be played.
func faultyMove(m *game.Match) game.Move {
	s := m.Rules.Start(m.Setup())
	for _, e := range m.Log {
		if _, err := game.Apply(s, len(m.Players), e.Seat, e.Move); err != nil {
			return e.Move
		}
	}
	return ""
}
