package e2e

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/app/games"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/calendar"
	"kickabout/game/papersoccer"
	"kickabout/game/tutor"
	"kickabout/store"
	"kickabout/text"
)

const dailyHeading = "## 🧩 Today’s puzzle"

// untilNext returns how long it is until the clocks of a zone next show a time.
func (s *scene) untilNext(hour, minute int, zone calendar.Zone) time.Duration {
	now := s.options.Now()
	return calendar.TimeOfDay(60*hour+minute).Next(now, zone.Location()).Sub(now)
}

func (s *scene) wantDailies(n int) message {
	s.t.Helper()
	s.awaitPosts()
	s.wantPublic(n, s.games, dailyHeading)
	return s.public(s.games, dailyHeading)[n-1]
}

// solve presses the solution of the puzzle whose date is on a daily post.
func (s *scene) solve(u user, post message) {
	s.t.Helper()
	day, err := time.Parse(time.DateOnly, strings.Split(post.Content, " · ")[1])
	fixture.Must(s.t, err)
	book, card := games.All().Books()[papersoccer.Kind], s.private(s.press(u, post, "Solve it"))
	twin, notes, err := book.Puzzle(tutor.Notes{}, tutor.Daily, day)
	for err == nil && !twin.Solved() {
		for _, move := range fixture.RightTurn(s.t, book, twin) {
			direction, _ := strconv.Atoi(string(move))
			card = s.press(u, card, text.Arrows[direction^(4*int(twin.Solver))])
			twin, notes, err = book.Puzzle(notes, strconv.Itoa(twin.Version)+"."+string(move), day)
		}
	}
	fixture.Must(s.t, err)
	s.private(card, "Solved!")
}

func TestTheDailyPuzzleIsPostedOnceAtTheServersHour(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		const zone = "America/New_York"
		s.pass(s.untilNext(19, 0, zone))
		page := s.pick(s.home, s.pick(s.home, s.setup(s.games), zone), "18")
		s.see(s.press(s.home, page, "Daily puzzle here"), "at 18:00", "New York")
		s.wantDailies(1)
		s.restart(s.untilNext(17, 50, zone))
		s.wantDailies(1)
		s.pass(10 * time.Minute)
		s.wantDailies(2)
		s.restart(time.Hour)
		s.pick(s.home, page, "23") // a later hour brings no second post
		s.pass(s.untilNext(23, 30, zone))
		s.wantDailies(2)

		s.restart(3 * 24 * time.Hour)
		s.discord.Delete(s.wantDailies(3))
		s.press(s.away, s.run(s.away, s.games, "/lobby"), "🙋") // any change looks at the post
		s.wantDailies(2)
		s.pass(s.untilNext(23, 0, zone))
		s.wantDailies(3)
		s.press(s.home, s.setup(s.games), "Stop the daily puzzle")
		s.pass(48 * time.Hour)
		s.wantDailies(3)
	})
}

func TestAPuzzleDayHasOneBeginningAcrossSummerTime(t *testing.T) {
	for _, zone := range []calendar.Zone{"Europe/London", "America/New_York", "Pacific/Auckland", "America/Havana"} {
		for hour := range 24 {
			club := game.Club{Zone: zone, Daily: game.DailyRoom{Room: "1"}}
			club.Daily.SetHour(hour)
			first := game.DayOf(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), calendar.UTC)
			for day := first; day < first+365; day++ {
				begins := club.PuzzleBegins(day)
				if club.PuzzleDay(begins, 1) != day || club.PuzzleDay(begins.Add(-time.Second), 1) != day-1 {
					t.Fatalf("%s at %d: the day of %v", zone, hour, begins)
				}
			}
		}
	}
}

func TestTwoReplicasPostOneDailyPuzzleAndOnePanel(t *testing.T) {
	t.Parallel()
	s, _ := replicas(t, func() {})
	s.pass(s.untilNext(10, 0, calendar.UTC))
	panel := s.postPanel(s.games)
	s.press(s.home, s.setup(s.games), "Daily puzzle here")
	for day := 1; day <= 3; day++ {
		s.wantDailies(day)
		s.pass(24 * time.Hour)
	}
	s.press(s.away, panel, "🙋")
	s.see(s.settled(panel), "Challenge Away")
	s.wantPublic(1, s.games, "Looking for a game")
}

func TestADailyPostWhoseAnswerIsLostIsNotPostedTwice(t *testing.T) {
	t.Parallel()
	var posts atomic.Int64
	s := newStage(t, sandbox.Options{}).intercept(func(answer *http.Response, body string) {
		if answer.Request.Method == http.MethodPost && strings.Contains(body, "Solve it") && posts.Add(1) == 1 {
			answer.StatusCode = http.StatusBadGateway
		}
	}).start()
	s.pass(s.untilNext(10, 0, calendar.UTC))
	s.press(s.home, s.setup(s.games), "Daily puzzle here")
	post := s.wantDailies(1)

	// This is the row of a process that was killed while it waited for the answer.
	fixture.Must(t, s.stop())
	fixture.Execute(t, s.options.Database, `UPDATE posts SET state = 'sending', message_id = '', due_at = 0`)
	before := posts.Load()
	s.restart(time.Hour)
	if s.wantDailies(1); posts.Load() != before {
		t.Error("it was sent again, though Discord would no longer know its nonce")
	}
	s.solve(s.away, post)
	s.see(s.settled(post), "Away · 🔥 1")
}

func TestTheDailyPostShowsSolversAndStreaksAndNoSpoiler(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		const zone = "America/Los_Angeles" // so that a post outlasts the day in UTC
		s.pass(s.untilNext(9, 30, zone))
		panel := s.postPanel(s.games)
		s.run(s.home, s.games, "/admin daily:#games time-zone:"+zone)
		post := s.see(s.wantDailies(1), "Not solved yet", "kickabout.png")
		s.solve(s.away, post)
		s.pass(20 * time.Hour)
		s.solve(s.visitor, post)
		s.private(s.press(s.visitor, post, "Solve it"), "Solved!")
		solved := s.see(s.settled(post), "Solved by 2", "Away · 🔥 1\nVisitor · 🔥 1")
		s.see(s.settled(panel), "Solved by 2")
		if !bytes.Equal(solved.Files[0].Data, post.Files[0].Data) || solved.Files[0].Alt != post.Files[0].Alt || len(solved.Pinged) > 0 {
			s.t.Error("the post has another picture, or has pinged")
		}

		s.pass(4 * time.Hour)
		s.without(s.settled(panel), "Solved by")
		s.solve(s.away, s.wantDailies(2))
		s.pass(24 * time.Hour)
		post = s.wantDailies(3)
		for _, u := range []user{s.visitor, s.away} {
			s.solve(u, post)
		}
		s.see(s.settled(post), "Away · 🔥 3\nVisitor · 🔥 1")
		about := unzipped(s.t, s.run(s.away, s.games, "/my-data").Files[0].Data, s.away.ID+".json")
		if !strings.Contains(about, `"streak": "3"`) {
			s.t.Error("their data lacks the streak")
		}
		s.press(s.home, s.run(s.home, s.games, "/admin bar:@Visitor"), "Bar")
		s.without(s.see(s.settled(post), "Solved by 1"), "Visitor")
		s.press(s.away, s.run(s.away, s.games, "/forget-me"), "Erase my data")
		s.without(s.settled(post), "Away")
	})
}

func TestAnEarlierDaysPuzzleCountsNoMore(t *testing.T) {
	book, now := games.All().Books()[papersoccer.Kind], time.Now()
	var p tutor.Puzzle
	var notes tutor.Notes
	var err error
	for _, daysAgo := range []int{0, 1, 0, 1} { // two servers can be a day apart
		day := now.AddDate(0, 0, -daysAgo)
		for p, notes, err = book.Puzzle(notes, tutor.Daily, day); err == nil && !p.Solved(); {
			for _, move := range fixture.RightTurn(t, book, p) {
				p, notes, err = book.Puzzle(notes, strconv.Itoa(p.Version)+"."+string(move), day)
			}
		}
		fixture.Must(t, err)
	}
	if p.Streak != 1 {
		t.Errorf("the streak is %d", p.Streak)
	}
}

// BenchmarkDailyPosts has the hour strike in 10,000 servers at once while two people play, at 20 times the real pace.
// The sandbox's limits are scaled alike: 50 requests in a pace.
func BenchmarkDailyPosts(b *testing.B) {
	const servers, globalLimit = 10_000, 50
	s := newStage(b, sandbox.Options{Forgetful: true, RateLimit: int(globalLimit * time.Second / pace)}).start()
	rooms := make([]channel, servers)
	for i := range rooms {
		rooms[i] = s.discord.Channel(2+i, "daily")
	}
	s.pass(s.untilNext(9, 0, calendar.UTC))
	quietUntil := time.Now().Add(10 * time.Second)
	s.reportClicks(b, "idle", func() bool { return time.Now().Before(quietUntil) })

	_, err := s.app.Store.Update(b.Context(), nil, func(tx *store.Tx) (err error) {
		for i := 0; i < servers && err == nil; i++ {
			community, club := game.Community(rooms[i].Server), game.Club{Daily: game.DailyRoom{Room: game.Room(rooms[i].ID)}}
			err = errors.Join(tx.SaveClub(b.Context(), community, club), tx.PlanPosts(b.Context(), community, club))
		}
		return err
	})
	fixture.Must(b, err)
	began, waiting := time.Now(), rooms
	s.reportClicks(b, "posting", func() bool {
		for len(waiting) > 0 && len(s.discord.Messages(waiting[0], s.home)) > 0 {
			waiting = waiting[1:]
		}
		return len(waiting) > 0
	})
	b.ReportMetric(time.Since(began).Seconds(), "s")
	b.ReportMetric(servers/float64(time.Since(began)/pace), "posts/pace")
	s.awaitPosts()
	twice := slices.ContainsFunc(rooms, func(room channel) bool { return len(s.discord.Messages(room, s.home)) != 1 })
	if traffic := s.discord.Traffic(); twice || traffic.Refused+traffic.Invalid > 0 {
		b.Errorf("a server has two posts: %v; traffic: %+v", twice, traffic)
	}
}

// reportClicks plays paper soccer, a move in each pace, for as long as something lasts.
func (s *scene) reportClicks(b *testing.B, label string, lasts func() bool) {
	var waits []float64
	board := s.begin("paper-soccer casual:true")
	for random := fixture.Random(1); lasts(); time.Sleep(pace) {
		m := s.stored(board)
		if m.Status.Over() {
			board = s.begin("paper-soccer casual:true")
			continue
		}
		u, _ := mover(m, s.home, s.away)
		c, clicked := anyClick(m, board, "play", random), time.Now()
		board = s.answered(s.discord.Click(u, board, c.id))
		waits = append(waits, time.Since(clicked).Seconds()*1000)
	}
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2], label+"-p50-ms")
	b.ReportMetric(waits[len(waits)*99/100], label+"-p99-ms")
	b.ReportMetric(waits[len(waits)-1], label+"-worst-ms")
}
