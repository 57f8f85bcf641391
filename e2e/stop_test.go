package e2e

import (
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

// newLaggingScene returns a scene in which Discord acts at once, but gives an answer with a text only when the bot is stopping.
func newLaggingScene(t *testing.T, text string) *scene {
	t.Parallel()
	stopping := make(chan struct{})
	s := newStage(t, sandbox.Options{}).intercept(func(_ *http.Response, body string) {
		if strings.Contains(body, text) {
			<-stopping
			time.Sleep(2 * pace)
		}
	}).start()
	stop := s.stop
	s.stop = sync.OnceValue(func() error {
		close(stopping)
		return stop()
	})
	return s
}

func TestCountdownsAreRightAfterAStopInTheMiddleOfAReminder(t *testing.T) {
	s := newLaggingScene(t, "it is your move")
	s.countdownsFollowDowntime()
}

func TestAStopInTheMiddleOfAResultLeavesNothingToPostAgain(t *testing.T) {
	s := newLaggingScene(t, "replay:")
	results := s.discord.Channel(1, "results")
	s.run(s.home, s.games, "/admin results:#results")
	s.resign(s.away, s.contested(""))
	s.posted(results, s.home, "Quoridor")
	fixture.Must(t, s.stop())

	later := time.Now().Add(time.Hour)
	left, err := fixture.Open(t, s.options.Database).ClaimErrand(t.Context(), later, later)
	if err != nil || left.ID != "" {
		t.Errorf("%+v is still to do: %v", left, err)
	}
}

func TestAStopRightAfterAClickStoresWhatTheBoardShows(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	s.options.Pace = time.Hour // so that the stop comes before the reconciler has seen the click
	s.start()
	board := s.alternate(s.begin("paper-soccer"), up)
	version := s.stored(board).Version
	fixture.Must(t, s.stop())

	boards, err := fixture.Open(t, s.options.Database).Boards(t.Context(), subjectOf(board))
	fixture.Must(t, err)
	if !strings.HasPrefix(boards[0].Shown, strconv.Itoa(version)+" ") {
		t.Errorf("version %d is stored as showing %q", version, boards[0].Shown)
	}
}

func TestAWaitThatDiscordAsksForDuringAStopIsStored(t *testing.T) {
	s := newLaggingScene(t, "retry_after")
	board := s.begin("paper-soccer")
	s.discord.ExpireTokens() // a token's waits are not stored
	s.discord.LimitNext(sandbox.GlobalLimit, time.Hour)
	s.moveElsewhere(board, s.home, "n")
	s.awaitRefusals(1)
	fixture.Must(t, s.stop())

	waits, err := fixture.Open(t, s.options.Database).Waits(t.Context(), time.Now().Add(time.Minute))
	if err != nil || len(waits) != 1 {
		t.Errorf("the waits are %v: %v", waits, err)
	}
}
