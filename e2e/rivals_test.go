package e2e

import (
	"net/http"
	"sync"
	"testing"

	"kickabout/bot/sandbox"
	"kickabout/internal/fixture"
)

// second returns a scene for another bot on the same database and Discord, which gets no interactions. It has not started.
func (s *scene) second() *scene {
	other := &scene{t: s.t, discord: s.discord, options: s.options}
	other.options.InteractionsAddr = "127.0.0.1:0"
	return other
}

func TestOfTwoBoardsPostedAtOnceTheNewerStays(t *testing.T) {
	t.Parallel()
	database := fixture.Postgres(t) // first, so that it is dropped after the bot has stopped
	s := newStage(t, sandbox.Options{})
	s.options.Database = database
	first := s.start().begin("paper-soccer")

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

	s.discord.Delete(first)
	slow.moveElsewhere(first, s.home, "n")
	older := s.posted(s.games, s.home, "Lines drawn: 1")
	newer := s.run(s.home, s.games, "/board")
	release()

	s.await(older, "👇")
	s.moveElsewhere(first, s.away, "n")
	s.await(newer, "Lines drawn: 2")
}
