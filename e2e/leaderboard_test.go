package e2e

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

// addNewcomers puts provisional players onto the server's ladder of a game.
func (s *scene) addNewcomers(kind, name string, n int) {
	rows := make([]string, n)
	for i := range rows {
		rows[i] = fmt.Sprintf(`('%s', '%s', 0, '%d', '%s', %d, 290, 0.06, 1, 0, 0, 1, 0, 0, 0, '')`,
			kind, s.games.Server, i+1, name, 1700-i)
	}
	fixture.Execute(s.t, s.options.Database, `INSERT INTO standings (game, community, season, user_id, name, rating, deviation,
		volatility, wins, draws, losses, streak, ai_wins, ai_draws, ai_losses, best_level) VALUES `+strings.Join(rows, ", "))
}

func TestALeaderboardShowsEveryoneOrSaysHowManyMore(t *testing.T) {
	s := newScene(t)
	s.addNewcomers("quoridor", "Newcomer", 8)
	if all := s.without(s.run(s.home, s.games, "/leaderboard"), " more"); strings.Count(all.Content, "- Newcomer") != 8 {
		t.Errorf("not all eight are listed:\n%s", all.Content)
	}

	for _, kind := range []string{"paper-soccer", "dice-soccer", "bounce-out"} {
		s.addNewcomers(kind, strings.Repeat("_", 32), 30)
	}
	crowded := s.run(s.home, s.games, "/leaderboard").Content
	total := strings.Count(crowded, "\n- ")
	for _, more := range regexp.MustCompile(`and (\d+) more`).FindAllStringSubmatch(crowded, -1) {
		n, err := strconv.Atoi(more[1])
		fixture.Must(t, err)
		total += n
	}
	if total != 98 {
		t.Errorf("%d of 98 are accounted for:\n%s", total, crowded)
	}
}

func TestALongLeaderboardOnThePage(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	s.addNewcomers("paper-soccer", "Newcomer", 23)
	p := s.signedIn(s.away)
	p.place("summary", "New tournament")
	p.holds(`document.querySelector('.ladders').open = true`)
	p.await(".ladders", "and 3 more")
	p.await(".ladders", "at least 3 different opponents")
	p.holds(`document.querySelector('.ladders p').scrollIntoView({ block: 'center' }), true`)
	p.shoot("touch-leaderboard")
}
