package e2e

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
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

func TestAReminderFollowsItsCountdownThoughItsEditFails(t *testing.T) {
	t.Parallel()
	var edits atomic.Int64
	s := newStage(t, sandbox.Options{}).intercept(func(answer *http.Response, body string) {
		if answer.Request.Method == http.MethodPatch && strings.Contains(body, "it is your move") && edits.Add(1) == 1 {
			answer.StatusCode = http.StatusBadGateway
		}
	}).start()
	s.countdownsFollowDowntime()
	s.until("the edit is made again", func() bool { return edits.Load() > 1 })
}

func TestABoardWaitsBetweenItsTriesWhileDiscordIsDown(t *testing.T) {
	t.Parallel()
	const tries = 10
	var edits atomic.Int64
	s := newStage(t, sandbox.Options{}).intercept(func(answer *http.Response, _ string) {
		if answer.Request.Method == http.MethodPatch && edits.Add(1) <= tries {
			answer.StatusCode = http.StatusBadGateway
		}
	}).start()
	board := s.begin("paper-soccer")
	began := time.Now()
	s.moveElsewhere(board, s.home, "n")
	s.until("an edit gets through", func() bool { return edits.Load() > tries })
	if took := time.Since(began); took < tries*pace {
		t.Errorf("%d tries came within %v", tries, took)
	}
}

func TestARemarkGoesThoughTheNextPressOvertakesDiscordsAnswer(t *testing.T) {
	t.Parallel()
	var held atomic.Bool
	holding, pressed := make(chan struct{}), make(chan struct{})
	s := newStage(t, sandbox.Options{}).intercept(func(answer *http.Response, _ string) {
		if strings.HasSuffix(answer.Request.URL.Path, "/callback") && answer.StatusCode == http.StatusNoContent && !held.Swap(true) {
			close(holding)
			<-pressed
		}
	}).start()
	release := sync.OnceFunc(func() { close(pressed) })
	defer release()

	s.private(s.run(s.home, s.games, "/move n"))
	<-holding
	s.run(s.home, s.games, "/play paper-soccer")
	release()
	s.awaitAsides(s.games, s.home, 0)
}
