package e2e

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

// second returns a scene for another bot on the same database and Discord, which gets no interactions. It has not started.
func (s *scene) second() *scene {
	other := &scene{t: s.t, discord: s.discord, options: s.options}
	other.options.InteractionsAddr, other.options.Pace = "127.0.0.1:0", pace
	return other
}

func TestOfTwoBoardsPostedAtOnceTheNewerStays(t *testing.T) {
	t.Parallel()
	database := fixture.Postgres(t) // first, so that it is dropped after the bot has stopped
	s := newStage(t, sandbox.Options{})
	s.options.Database = database
	s.options.Pace = time.Hour // so that this bot draws nothing but its answers
	first := s.start().begin("paper-soccer")
	s.moveElsewhere(first, s.home, "n")
	s.discord.Delete(first)

	overtaken := make(chan struct{})
	release := sync.OnceFunc(func() { close(overtaken) })
	slow := s.second().intercept(func(answer *http.Response, _ string) {
		if answer.Request.Method == http.MethodPost {
			<-overtaken
		}
	}).start()
	defer func() {
		release()
		fixture.Must(t, slow.stop())
	}()

	older := s.posted(s.games, s.home, "Lines drawn: 1")
	newer := s.run(s.home, s.games, "/board")
	s.until("the newer board is stored", func() bool {
		boards, err := s.app.Store.Boards(t.Context(), subjectOf(first))
		return err == nil && boards[0].Message == newer.ID
	})
	release()

	s.await(older, "has moved")
	slow.moveElsewhere(first, s.away, "n")
	s.await(newer, "Lines drawn: 2")
}
