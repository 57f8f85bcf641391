package e2e

import (
	"flag"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/app/bench"
	"kickabout/app/games"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/service"
	"kickabout/store"
)

var (
	chaosMatches = flag.Int("matches", 16, "how many matches to play under faults")
	chaosSeed    = flag.Uint64("seed", 1, "the seed of the faults")
)

// league has tables play matches against a bot in other processes, and audits each one.
type league struct {
	*scene
	db                       *store.Store
	records                  *service.Service // only reads
	games                    games.List
	roughPlaces              bool
	started, clicks, mishaps atomic.Int64
}

func newLeague(s *scene) *league {
	s.troubled = true
	l := &league{scene: s, db: fixture.Open(s.t, s.options.Database), games: games.All()}
	l.records = service.New(service.Config{Store: l.db, Library: l.games.Library()})
	return l
}

// play runs so many matches, and calls meanwhile over and over until they are done.
func (l *league) play(matches int, meanwhile func()) {
	var tables sync.WaitGroup
	var playing atomic.Int64
	for n := range min(matches, 48) {
		t := &table{league: l, random: fixture.Random(*chaosSeed<<32 + uint64(n)), number: n}
		t.people = []user{l.discord.User("A" + strconv.Itoa(n)), l.discord.User("B" + strconv.Itoa(n))}
		playing.Add(1)
		tables.Go(func() {
			defer playing.Add(-1)
			t.playUntil(matches)
		})
	}
	for playing.Load() > 0 {
		meanwhile()
	}
	tables.Wait()
}

func TestNoMoveIsLostUnderFaults(t *testing.T) {
	l, random := newLeague(newStage(t, sandbox.Options{Forgetful: true, UserInstall: true})), fixture.Random(*chaosSeed)
	bot, err := l.spawn()
	fixture.Must(t, err)
	kills := 0
	kill := func(settings ...string) {
		kills++
		_ = bot.Stop(os.Kill) // it reports the signal
		if bot, err = l.spawn(settings...); err != nil {
			t.Error(err)
		}
	}
	mayhem := []func(){
		func() { kill() },
		func() { l.discord.DropGateway(0, true) },
		func() { l.discord.DropGateway(4009, false) },
		l.discord.MuteGateway,
		func() {
			unlock := l.lockDatabase()
			l.provoke("is locked")
			fixture.Must(t, unlock())
		},
		func() { // SQLite answers a file that may not grow just as it does a full disk
			kill(fullDisk + "=1")
			l.provoke("is full")
			kill()
		},
	}
	l.roughPlaces = true
	l.discord.SetFaults(*chaosSeed, 0.02)
	// The first round of mishaps is packed tight, so that a short run meets them too.
	next, calm := []int{0, 4, 5, 1, 2, 3}, 300
	l.play(*chaosMatches, func() {
		if len(next) == 0 {
			next, calm = random.Perm(len(mayhem)), 14000
		}
		time.Sleep(time.Duration(200+random.IntN(calm)) * time.Millisecond)
		mayhem[next[0]]()
		next = next[1:]
	})
	_ = bot.Stop(os.Kill)
	l.judge(kills)
}

// provoke has bystanders start matches until the log tells of one more such failure.
func (l *league) provoke(failure string) {
	before := strings.Count(l.log.String(), failure)
	for began := time.Now(); strings.Count(l.log.String(), failure) == before && time.Since(began) < patience/2; {
		bystander := l.discord.User("Bystander")
		_, _ = l.discord.Command(bystander, l.discord.DM(bystander), "/play quoridor") // it is meant to fail
	}
}

// judge also fails a run that has not met the faults that it is about.
func (l *league) judge(kills int) {
	log, traffic := l.log.String(), l.discord.Traffic()
	met := map[string]int{
		"faults in requests":          l.discord.Faults(),
		"bad spells":                  l.discord.Spells(),
		"mishaps to boards":           int(l.mishaps.Load()),
		"kills":                       kills,
		"writes that met a lock":      strings.Count(log, "is locked"),
		"writes that met a full disk": strings.Count(log, "is full"),
	}
	l.t.Logf("%d matches, %d clicks; %v; %+v", *chaosMatches, l.clicks.Load(), met, traffic)
	for what, count := range met {
		if count == 0 {
			l.t.Errorf("there were no %s", what)
		}
	}
	if 100*traffic.Refused >= traffic.Requests {
		l.t.Errorf("%d of %d requests were refused", traffic.Refused, traffic.Requests)
	}
	if strings.Contains(log, "panic") {
		l.t.Error("the bot panicked")
	}
}

func TestTwoProcessesShareOnePostgresAndOneTakesOver(t *testing.T) {
	s := newStage(t, sandbox.Options{Forgetful: true, UserInstall: true})
	s.options.Database = fixture.Postgres(t)
	var bots []*bench.Process
	var endpoints []string
	for range 2 {
		bot, err := s.spawn("INTERACTIONS_ADDR=127.0.0.1:0", "HTTP_ADDR=127.0.0.1:0")
		fixture.Must(t, err)
		bots, endpoints = append(bots, bot), append(endpoints, "http://"+bot.Addresses["INTERACTIONS_ADDR"])
	}
	defer func() { _ = bots[1].Stop(os.Kill) }()
	s.discord.UseEndpoints(endpoints...)

	l := newLeague(s)
	killOne := sync.OnceFunc(func() {
		for _, bot := range bots {
			if metrics, err := bot.Metrics(t.Context()); err != nil || metrics["kickabout_changes_total"] < 20 {
				t.Errorf("a process has done too little: %v", err)
			}
		}
		_ = bots[0].Stop(os.Kill)
		s.discord.UseEndpoints(endpoints[1])
	})
	l.play(12, func() {
		if time.Sleep(time.Millisecond); l.clicks.Load() > 150 {
			killOne()
		}
	})
	if l.clicks.Load() <= 150 {
		t.Error("it was over before the kill")
	}
}
