package e2e

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/internal/fixture"
)

// intercept puts a proxy before Discord's REST API, which lets meddle change or hold up each answer. Call it before start.
func (s *scene) intercept(meddle func(answer *http.Response, body string)) *scene {
	proxy := httputil.NewSingleHostReverseProxy(s.options.DiscordAPI)
	proxy.ModifyResponse = func(answer *http.Response) error {
		body, err := io.ReadAll(answer.Body)
		answer.Body = io.NopCloser(bytes.NewReader(body))
		meddle(answer, string(body))
		return err
	}
	server := httptest.NewServer(proxy)
	s.t.Cleanup(server.Close)
	address, err := url.Parse(server.URL)
	fixture.Must(s.t, err)
	s.options.DiscordAPI = address
	return s
}

// newLaggingScene returns a scene in which Discord posts a message with a text at once, but answers only when the bot is stopping.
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

func TestAReminderFollowsItsCountdownThoughItsEditFails(t *testing.T) {
	t.Parallel()
	var failed atomic.Bool
	var edits atomic.Int64
	s := newStage(t, sandbox.Options{}).intercept(func(answer *http.Response, body string) {
		if answer.Request.Method == http.MethodPatch && strings.Contains(body, "it is your move") {
			if edits.Add(1); !failed.Swap(true) {
				answer.StatusCode = http.StatusBadGateway
			}
		}
	}).start()
	s.countdownsFollowDowntime()
	s.until("the edit is made again", func() bool { return edits.Load() > 1 })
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
