// Package core is what the use cases share: it loads matches, commits edits with all that they entail, and announces them.
package core

import (
	"cmp"
	"log/slog"
	"net/http"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/kit/keylock"
	"kickabout/kit/throttle"
	"kickabout/service/live"
	"kickabout/store"
)

// Config sets up a service. Zero values take the defaults.
type Config struct {
	Store   *store.Store
	Library game.Library
	Books   map[game.Kind]*tutor.Book
	Log     *slog.Logger
	Now     func() time.Time
	// Tick is how often deadlines are looked at.
	Tick time.Duration
	// AICores is how many searches run at once; ThinkTime is the most that one takes.
	AICores   int
	ThinkTime time.Duration
	// MaxOpen is how many unfinished matches one person may have.
	MaxOpen int
	// StorageLimit is how many bytes each caller may store.
	StorageLimit throttle.Limit
	// NoPauses skips the waits that are there for people's eyes.
	NoPauses bool
	// PushTransport carries the requests to push services.
	PushTransport http.RoundTripper
}

// Core is one process's way to the stored matches and tournaments.
type Core struct {
	Config
	Hub      *live.Hub
	Clock    *MatchClock
	Searches *Searches
	Storage  Storage

	cache   *matchCache
	loads   singleflight.Group
	editing keylock.Locks[game.ID]
	damaged *lru.Cache[game.ID, struct{}]
}

// New returns a core.
func New(c Config) *Core {
	if c.Now == nil {
		c.Now = time.Now
	}
	c.Log = cmp.Or(c.Log, slog.Default())
	c.Tick, c.ThinkTime = cmp.Or(c.Tick, 500*time.Millisecond), cmp.Or(c.ThinkTime, time.Second)
	c.AICores, c.MaxOpen = cmp.Or(c.AICores, 1), cmp.Or(c.MaxOpen, 10)
	damaged, _ := lru.New[game.ID, struct{}](4096) // only a size below 1 fails
	return &Core{
		Config: c, Hub: live.New(c.Store), Clock: newMatchClock(c), Searches: newSearches(c),
		Storage: Storage{throttle.New(cmp.Or(c.StorageLimit, DefaultStorage)), c.Now},
		cache:   newMatchCache(), damaged: damaged,
	}
}
