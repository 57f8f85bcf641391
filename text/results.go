package text

import (
	"fmt"
	"math"
	"time"

	"kickabout/game"
	"kickabout/game/rating"
)

// The wording of results and ratings, which the chat, the pictures and the page share.

// Result says how a match has ended.
func (l Language) Result(m *game.Match, name func(game.Seat) string) string {
	reason := l.Reason(m.Outcome)
	switch winner := m.Outcome.Winner(); {
	case m.Outcome.Reason == game.Paired:
		return l.T("seek.found")
	case m.Outcome.Reason == game.Unfinished:
		return l.T("board.unfinished")
	case m.Status == game.CalledOff:
		return l.T("board.called-off", "Reason", reason)
	case winner == game.Nobody:
		return l.T("board.draw") + " (" + reason + ")"
	default:
		return l.T("board.wins", "Name", name(winner), "Reason", reason)
	}
}

// Stakes says that a match is not rated, where a player might think that it is.
func (l Language) Stakes(m *game.Match) string {
	switch {
	case m.Voided:
		return l.T("board.voided")
	case m.IsRated() || m.Players.Solo() || m.Status == game.CalledOff:
		return ""
	}
	return l.T("board.unrated")
}

// Pace names a match's clocks. It leaves out a turn's time that the match's clock comes before.
func (l Language) Pace(turn time.Duration, clock game.Clock) string {
	perTurn := l.T("board.per-turn", "Time", l.Duration(turn))
	switch {
	case clock.Bank == 0:
		return perTurn
	case turn > clock.Bank:
		return clock.String()
	}
	return clock.String() + ", " + perTurn
}

// Rating writes a rating, with a question mark if it is provisional.
func Rating(r rating.Rating) string {
	if r.Provisional() {
		return fmt.Sprintf("%.0f?", r.Value)
	}
	return fmt.Sprintf("%.0f", r.Value)
}

// Change writes a new rating, and the way there.
func Change(c game.Change) string {
	return fmt.Sprintf("%.0f (%+.0f)", c.To, math.Round(c.To)-math.Round(c.From))
}
