package screen

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/render/sketch"
	"kickabout/service/access"
	"kickabout/text"
)

func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// result shows the trophy to all but those who have lost.
func result(l text.Language, v *access.View) string {
	words := l.Result(v.Match, func(seat game.Seat) string { return sketch.NameOf(l, v.Match, seat) })
	if v.Own != 0 && !v.Own.Has(v.Outcome.Winner()) {
		return strings.TrimPrefix(words, "🏆 ")
	}
	return words
}

// aside is the small print under the status. An offer of a draw has it to itself.
func aside(l text.Language, v *access.View) string {
	var offering []string
	for seat := range v.DrawOffers.All {
		offering = append(offering, sketch.NameOf(l, v.Match, seat))
	}
	if offering != nil && v.Status == game.Running {
		return l.T("board.draw-offered", "Names", strings.Join(offering, ", "))
	}
	var parts []string
	if v.Players.With(game.Guest) == 0 { // a guest has no rating to think of
		parts = append(parts, l.Stakes(v.Match))
	}
	if v.Watchers > 0 && !v.Status.Over() {
		parts = append(parts, l.N("board.watchers", v.Watchers))
	}
	if playedOut(v.Match) {
		parts = append(parts, l.T("screen.length", "Time", stopwatch(v.Log[len(v.Log)-1].At)))
	}
	return dotted(parts...)
}

// playedOut reports a match that is over and has moves of its own, unlike a pasted record.
func playedOut(m *game.Match) bool { return m.Status.Over() && len(m.Log) > m.Given }

func describeEfforts(players []player, m *game.Match, l text.Language) {
	for seat, effort := range m.Efforts() {
		players[seat].Effort = l.N("screen.effort", effort.Turns, "Time", stopwatch(effort.Thinking))
	}
}

func stopwatch(d time.Duration) string {
	seconds := int(d.Seconds())
	if d < time.Hour {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// chosenOptions returns the values that differ from the game's usual ones.
func chosenOptions(m *game.Match) []string {
	values := []string{}
	for _, option := range m.Rules.Spec().Options {
		if value := m.Options[option.Name]; value != "" && value != option.Values[0] {
			values = append(values, value)
		}
	}
	return values
}

// terms names the game and whatever was chosen for it.
func terms(l text.Language, m *game.Match) string {
	parts := []string{l.Game(m.Kind)}
	for _, value := range chosenOptions(m) {
		parts = append(parts, l.T("choice."+value))
	}
	if m.TurnTime > 0 && !m.Players.Solo() {
		parts = append(parts, l.Pace(m.TurnTime, m.Clock))
	}
	if m.Offline {
		parts = append(parts, l.T("offline.played"))
	}
	if m.Assisted {
		parts = append(parts, l.T("board.assisted"))
	}
	return dotted(parts...)
}
