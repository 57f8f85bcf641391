package text

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/game/tournament"
)

// The wording of tournaments, which the chat, the pictures and the page share.

// Points writes a score such as 2½.
func Points(points float64) string {
	whole, part := math.Modf(points)
	fraction := []string{"", "¼", "½", "¾"}[int(4*part)]
	if whole == 0 && fraction != "" {
		return fraction
	}
	return strconv.Itoa(int(whole)) + fraction
}

// Format returns the name of a tournament's format.
func (l Language) Format(f tournament.Format) string {
	return l.T("format." + string(cmp.Or(f, tournament.Knockout)))
}

// Event returns what to call a tournament. It may be the host's own text, so escape it where need be.
func (l Language) Event(t *tournament.Tournament) string {
	if t.Format == tournament.Arena {
		return cmp.Or(t.Name, l.T("tournament.title-arena", "Game", l.Game(t.Kind)))
	}
	return cmp.Or(t.Name, l.T("tournament.title", "Game", l.Game(t.Kind)))
}

// EventTerms is a tournament's small print.
func (l Language) EventTerms(t *tournament.Tournament) string {
	parts := []string{l.Game(t.Kind), l.Format(t.Format), l.Pace(t.TurnTime, t.Clock)}
	if t.Format == tournament.Arena {
		parts[1] += ", " + l.Duration(t.Length)
	}
	if t.BestOf > 1 {
		parts = append(parts, l.T("event.best-of", "Number", strconv.Itoa(t.BestOf)))
	}
	return strings.Join(parts, " · ")
}

// EventNews says where a tournament stands.
func (l Language) EventNews(t *tournament.Tournament, name func(game.Player) string) string {
	switch {
	case t.CheckInOpen():
		return l.T("event.check-in-open")
	case t.Status == game.Open && t.Format == tournament.Arena:
		return l.T("event.arena-open")
	case t.Status == game.Open:
		return l.T("event.open", "Most", strconv.Itoa(t.Capacity()))
	case t.HasChampion():
		return l.T("tournament.champion", "Name", name(t.Champion()))
	case t.Status == game.Finished && t.Format == tournament.Arena:
		return l.T("event.arena-unscored")
	case t.Status == game.Finished && !t.Contested():
		return l.T("event.unplayed")
	case t.Status == game.Finished:
		return l.T("event.no-champion")
	case t.Missed:
		return l.T("board.called-off", "Reason", l.T("event.missed"))
	case t.Expired && t.CheckIn && t.Paused.IsZero():
		return l.T("board.called-off", "Reason", l.T("event.too-few-came"))
	case t.Expired:
		return l.T("board.called-off", "Reason", l.T("event.expired"))
	case t.Status == game.CalledOff:
		return l.T("board.called-off", "Reason", l.T("reason.cancelled"))
	case !t.Paused.IsZero():
		return l.T("event.paused")
	case t.IsKnockout():
		return l.T("tournament.running")
	case t.Format == tournament.Arena:
		return l.T("event.arena-running")
	}
	return l.Round(t.Round, t)
}

// EventNotes explains what would look wrong otherwise: rounds that cannot be played, and results that do not count.
func (l Language) EventNotes(t *tournament.Tournament) (notes []string) {
	switch end := t.EarlyEnd; {
	case end.Cause != "":
		why := l.T("early-end." + string(end.Cause))
		notes = append(notes, l.T("event.ended-early", "Number", strconv.Itoa(t.Round), "Last", strconv.Itoa(end.Promised), "Reason", why))
	case t.Status == game.Running:
		notes = l.roundsShort(t)
	}
	leftOut := func(s tournament.Score) bool { return s.LeftOut }
	if t.Format == tournament.League && t.Round > 0 && t.Status != game.CalledOff && slices.ContainsFunc(t.Scores(), leftOut) {
		notes = append(notes, l.T("event.left-out"))
	}
	return append(notes, l.eventCustoms(t)...)
}

// roundsShort warns that a Swiss has too few entrants for its rounds.
func (l Language) roundsShort(t *tournament.Tournament) []string {
	if t.LastRound <= t.MostRounds() {
		return nil
	}
	return []string{l.T("event.rounds-short", "Number", strconv.Itoa(t.MostRounds()), "Last", strconv.Itoa(t.LastRound))}
}

// Figures writes an entrant's points and tie-breaks.
func Figures(s tournament.Score) [3]string {
	if s.LeftOut {
		return [3]string{"–", "–", "–"}
	}
	return [3]string{Points(s.Points), Points(s.TieBreaks[0]), Points(s.TieBreaks[1])}
}

// Round names one of a tournament's rounds. An arena has none, and numbers its matches.
func (l Language) Round(round int, t *tournament.Tournament) string {
	switch {
	case t.Format == tournament.Arena && round == 0:
		return l.Format(t.Format)
	case t.Format == tournament.Arena:
		return l.T("event.match", "Number", strconv.Itoa(round))
	}
	return l.T("event.round", "Number", strconv.Itoa(round), "Last", strconv.Itoa(t.Rounds()))
}

// Tie writes who meets whom, and their result or how far they have come. The names are the players' own text.
func (l Language) Tie(t *tournament.Tournament, tie tournament.Tie) string {
	first := l.Player(t.Entrants[tie.Sides[0]])
	if tie.Sides[1] == tournament.Bye {
		return first + " – " + l.T("tournament.bye")
	}
	if tie.Result == tournament.Uncounted {
		return first + " – " + l.Player(t.Entrants[tie.Sides[1]]) + " (" + l.T("event.uncounted") + ")"
	}
	score := "–"
	if tie.Result != tournament.Unplayed {
		score = Points(tie.Result.Points(0)) + ":" + Points(tie.Result.Points(1))
	} else if tie.Games > 0 {
		score = "(" + Points(float64(tie.Halves[0])/2) + ":" + Points(float64(tie.Halves[1])/2) + ")"
	}
	return first + " " + score + " " + l.Player(t.Entrants[tie.Sides[1]])
}

// Ruling names a result that an organiser can give a tie.
func (l Language) Ruling(t *tournament.Tournament, tie tournament.Tie, result tournament.TieResult) string {
	for side, entrant := range tie.Sides {
		if result.Points(side) == 1 {
			return l.T("picture.wins", "Name", l.Player(t.Entrants[entrant]))
		}
	}
	if result == tournament.Drawn {
		return l.T("picture.draw")
	}
	return l.T("event.neither")
}

// Leaving asks whether someone means to withdraw from a running tournament. Its name passes through quote.
func (l Language) Leaving(t *tournament.Tournament, quote func(string) string) string {
	if t.IsKnockout() {
		return l.T("event.leave-knockout", "Event", quote(l.Event(t)))
	}
	return l.T("event.leave", "Event", quote(l.Event(t)))
}

// Starting asks whether an organiser means to start a tournament. Its name passes through quote.
func (l Language) Starting(t *tournament.Tournament, quote func(string) string) string {
	key := "event.ask-start"
	if t.Format == tournament.Swiss || t.Format == tournament.Arena {
		key = "event.ask-start-swiss"
	}
	question := l.T(key, "Event", quote(l.Event(t)), "Number", strconv.Itoa(t.Starters()))
	return strings.Join(append([]string{question}, l.roundsShort(t)...), " ")
}

// CallingOff asks whether an organiser means to call a tournament off. Its name passes through quote.
func (l Language) CallingOff(t *tournament.Tournament, quote func(string) string) string {
	question := l.T("event.call-off", "Event", quote(l.Event(t)))
	if t.Status == game.Open {
		question = l.T("event.call-off-sign-up", "Event", quote(l.Event(t)))
	}
	if t.Series != nil {
		return question + " " + l.T("event.ends-series")
	}
	return question
}

// Dropping asks whether an organiser means to drop an entrant.
func (l Language) Dropping(t *tournament.Tournament, name string) string {
	question := l.T("event.drop", "Name", name)
	if t.Format == tournament.League && t.Status == game.Running {
		return question + " " + l.T("event.left-out")
	}
	return question
}

// RulingCosts says what a new result for a tie would destroy, or is "" if nothing. The players' names pass through quote.
func (l Language) RulingCosts(t *tournament.Tournament, number int, quote func(string) string) string {
	if tie, _ := t.Tie(number); tie.Playing() {
		return l.T("event.ruling-ends-match")
	}
	var undone []string
	for _, tie := range t.Undone(number) {
		undone = append(undone, quote(l.Tie(t, tie)))
	}
	if undone == nil {
		return ""
	}
	return l.T("event.ruling-replays", "Ties", strings.Join(undone, "; "))
}
