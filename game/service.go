package game

import (
	"context"
	"errors"
	"hash/maphash"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/kit/throttle"
)

// Config sets up a Service. Zero values take the defaults.
type Config struct {
	Store   Store
	Library Library
	Log     *slog.Logger
	Now     func() time.Time
	// Tick is how often deadlines are looked at.
	Tick time.Duration
	// Searches is how many AI searches run at once; ThinkTime is the most that one takes.
	Searches  int
	ThinkTime time.Duration
	// MaxOpen is how many unfinished matches one person may have.
	MaxOpen int
	// Unpaced makes the AI skip the pauses that are there for people's eyes.
	Unpaced bool
}

// Service is the one place where matches change. It checks seat, turn and
// version, commits, and only then tells the front ends.
type Service struct {
	Config
	cache        matchCache
	loads        [64]sync.Mutex
	locks        [256]sync.Mutex
	lockSeed     maphash.Seed
	guesses      *throttle.Keyed[string]
	pulse        atomic.Pointer[pulse]
	beating      sync.Mutex
	damaged      *lru.Cache[ID, struct{}]
	thinkers     *thinkers
	listeners    []func(ID)
	reachable    func() bool
	beforeTimeUp func(context.Context, *Match) error
}

// NewService returns a service. Call Run to start its clocks and its AI.
func NewService(c Config) *Service {
	c.fillDefaults()
	s := &Service{
		Config: c, cache: newMatchCache(), lockSeed: maphash.MakeSeed(), thinkers: newThinkers(c.Searches),
		guesses: throttle.New[string](time.Minute, 5), reachable: func() bool { return true },
		beforeTimeUp: func(context.Context, *Match) error { return nil },
	}
	s.pulse.Store(&pulse{})
	s.damaged, _ = lru.New[ID, struct{}](4096) // only a size below 1 fails
	return s
}

func (c *Config) fillDefaults() {
	if c.Log == nil {
		c.Log = slog.Default()
	}
	if c.Now == nil {
		c.Now = time.Now
	}
	c.Tick, c.ThinkTime = positiveOr(c.Tick, 500*time.Millisecond), positiveOr(c.ThinkTime, time.Second)
	c.Searches, c.MaxOpen = positiveOr(c.Searches, 1), positiveOr(c.MaxOpen, 10)
}

func positiveOr[T int | time.Duration](value, fallback T) T {
	if value > 0 {
		return value
	}
	return fallback
}

// OnChange adds a listener for committed changes to matches and tournaments; see also Match.Programs.
// It must not block, and must be added before the service is used.
func (s *Service) OnChange(listener func(ID)) { s.listeners = append(s.listeners, listener) }

// PauseUnless stops the clocks whenever players cannot reach the bot. Call it before Run.
func (s *Service) PauseUnless(reachable func() bool) { s.reachable = reachable }

func (s *Service) announce(ids ...ID) {
	for _, id := range ids {
		for _, listener := range s.listeners {
			listener(id)
		}
	}
}

// announceUncached is for what a transaction has changed besides its own match.
func (s *Service) announceUncached(ids ...ID) {
	for _, id := range ids {
		s.cache.remove(id)
	}
	s.announce(ids...)
}

func (s *Service) announceMatch(m *Match) {
	s.announce(m.ID)
	s.announce(m.Programs()...)
	s.wakeAI(m)
}

// Match returns the latest snapshot of a match.
func (s *Service) Match(ctx context.Context, id ID) (*Match, error) {
	if m, err := s.cached(ctx, id); m != nil || err != nil {
		return m, err
	}
	// Readers who come together share one copy, however long the match.
	loading := &s.loads[maphash.String(s.lockSeed, string(id))%uint64(len(s.loads))]
	loading.Lock()
	defer loading.Unlock()
	if m, err := s.cached(ctx, id); m != nil || err != nil {
		return m, err
	}
	return s.load(ctx, id)
}

// Peek returns the snapshot that this process last saw, if it still has one. It does not ask the store.
func (s *Service) Peek(id ID) (*Match, bool) { return s.cache.get(id) }

// cached returns nil unless the cache has the stored revision.
func (s *Service) cached(ctx context.Context, id ID) (*Match, error) {
	m, ok := s.cache.get(id)
	if !ok {
		return nil, nil
	}
	if revision, err := s.Store.Revision(ctx, id); err != nil || revision != m.Revision {
		return nil, err
	}
	return m, nil
}

func (s *Service) load(ctx context.Context, id ID) (*Match, error) {
	m, err := s.read(ctx, s.Store, id)
	if err == nil {
		s.cache.add(m)
	}
	return m, err
}

// edit is a match being changed.
type edit struct {
	*Match
	before *Match
	now    Instant
	wall   time.Time
	quiet  bool           // nothing on the board changes, so posted buttons stay good
	also   func(Tx) error // more to do in the same transaction, before the match is saved
	after  []ID           // other things that the transaction changed
}

// lock holds a name within this process. Names share locks, so never hold two.
func (s *Service) lock(name string) (unlock func()) {
	lock := &s.locks[maphash.String(s.lockSeed, name)%uint64(len(s.locks))]
	lock.Lock()
	return lock.Unlock
}

// errUnchanged ends an edit without a write and without a complaint.
var errUnchanged = errors.New("unchanged")

// change applies mutate to a match and commits. With a refusal it still
// returns the match as it stands, so that the caller can show it.
func (s *Service) change(ctx context.Context, id ID, mutate func(*edit) error) (*Match, error) {
	defer s.lock(string(id))()
	// The cache is trusted at first: the store catches a write from an old
	// revision, and a refusal is checked against the stored one.
	before, cached := s.cache.get(id)
	for ; ; cached = false {
		var err error
		if !cached {
			if before, err = s.load(ctx, id); err != nil {
				return nil, errors.Join(err, ctx.Err())
			}
		}
		e := s.edit(before)
		if err = mutate(e); err == nil {
			err = s.commit(ctx, e)
		} else if cached {
			continue
		}
		switch {
		case err == nil:
			return e.Match, nil
		case errors.Is(err, errUnchanged):
			return before, nil
		case !errors.Is(err, ErrOutdated) || ctx.Err() != nil:
			return before, err
		}
	}
}

func (s *Service) edit(before *Match) *edit {
	e := &edit{Match: before.clone(), before: before, now: max(s.now(), before.latest()), wall: s.Now()}
	// A snapshot is extended only once, so a long match's snapshots can share one log.
	e.Log = before.Log
	e.Revision++
	return e
}

func (s *Service) commit(ctx context.Context, e *edit) error {
	e.settle()
	if err := UpdateLocking(ctx, s.Store, e.locks(), func(tx Tx) error { return s.save(ctx, tx, e) }); err != nil {
		return err
	}
	s.cache.add(e.Match)
	s.announceMatch(e.Match)
	s.announceUncached(e.after...)
	return nil
}

// save writes an edit with all that its ending entails, so that each happens exactly once.
func (s *Service) save(ctx context.Context, tx Tx, e *edit) error {
	e.after = nil
	if e.also != nil {
		if err := e.also(tx); err != nil {
			return err
		}
	}
	if err := e.recountWatchers(ctx, tx); err != nil {
		return err
	}
	ending := e.Status.Over() && e.before != nil && !e.before.Status.Over()
	if ending && e.Status == Finished {
		if err := recordResult(ctx, tx, e.Match); err != nil {
			return err
		}
	}
	if err := tx.SaveMatch(ctx, e.before, e.Match); err != nil || !ending || e.Tournament == "" {
		return err
	}
	return s.advance(ctx, tx, e)
}
