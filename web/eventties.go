package web

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/text"
)

func (e *event) addRounds(l text.Language, who access.Asker, t *access.Cup, round int) {
	for _, tie := range t.Ties {
		for len(e.Rounds) < tie.Round {
			e.Rounds = append(e.Rounds, l.Round(len(e.Rounds)+1, t.Tournament))
		}
	}
	e.Round = min(cmp.Or(round, len(e.Rounds)), len(e.Rounds))
	e.addTies(l, who, t, func(_ int, tie tournament.Tie) bool { return tie.Round == e.Round })
}

// arenaPage is how many of an arena's matches stand for a round.
const arenaPage = 25

func (e *event) addArena(l text.Language, who access.Asker, t *access.Cup, page int) {
	if t.Status == game.Running && t.Paused.IsZero() {
		e.Ends, e.Waits = t.EndsAt.UnixMilli(), t.Waits(who.User)
	}
	if own := t.MatchesOf(who.User); own != nil && who.Pass.Match == "" && t.Status == game.Running {
		e.Playing = own[0]
	}
	for first := 0; first < len(t.Pairings); first += arenaPage {
		e.Rounds = append(e.Rounds, fmt.Sprintf("%d–%d", first+1, min(first+arenaPage, len(t.Pairings))))
	}
	e.Round = min(cmp.Or(page, len(e.Rounds)), len(e.Rounds))
	e.addTies(l, who, t, func(n int, _ tournament.Tie) bool { return n/arenaPage+1 == e.Round })
}

func (e *event) addTies(l text.Language, who access.Asker, t *access.Cup, wanted func(int, tournament.Tie) bool) {
	own := maps.Collect(t.TiesOf(who.User))
	for n, tie := range t.Ties {
		if !wanted(n, tie) {
			continue
		}
		shown := eventTie{Number: n, Text: l.Tie(t.Tournament, tie), Rulings: [][2]string{}}
		if _, shown.Own = own[n]; who.Pass.Match == "" || who.Pass.Match == tie.Match {
			shown.Match = tie.Match
		}
		for _, result := range t.Results() {
			if t.Managed && t.Status != game.CalledOff && tie.Sides[1] != tournament.Bye && result != tie.Result {
				shown.Rulings = append(shown.Rulings, [2]string{string(result), l.Ruling(t.Tournament, tie, result)})
			}
		}
		if len(shown.Rulings) > 0 {
			shown.Costs = l.RulingCosts(t.Tournament, n, strings.TrimSpace)
		}
		e.Ties = append(e.Ties, shown)
	}
}
