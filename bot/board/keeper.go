// Package board keeps right the messages that show matches and tournaments.
//
// The seats say what each room should have (want.go), and a row says what it has. A pure function compares the two
// and names the next step (plan.go), which a visit takes (visit.go). A row is written only if its generation has not changed.
//
// Requests can reach Discord in any order. So whoever has drawn a board reads the subject again afterwards, and redraws if
// that has changed. A request without an answer leads to one more drawing, once it can no longer arrive. If a process
// dies, the others do the same for every board that it may have been drawing.
package board

import (
	"context"
	"crypto/rand"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/kit/chore"
	"kickabout/kit/keylock"
	"kickabout/kit/workqueue"
	"kickabout/service/access"
	"kickabout/service/boards"
	"kickabout/service/live"
)

type (
	// Key names a board.
	Key = boards.Key
	// Row is what is stored of one.
	Row = boards.Board
	// Subject is what it shows.
	Subject = boards.Subject
)

// Waits, in units of Config.Pace.
const (
	spectatorGap = 2 // between two updates of a spectator's board
	retryGap     = 2
	sweepGap     = 3 // between sweeps, and the age at which they take a change over
	claimLife    = 10
	lateDraw     = 5  // of a turn may pass before its board shows it, without that being made good
	answerLife   = 10 // within which an interaction posts the board that it has announced
	silence      = 15 // without a heartbeat, after which a process is taken for dead
	requestLife  = 60 // within which a request reaches Discord, if it ever does
	// hindsight outlasts a visit and its last request. A change that is older cannot be overwritten any more.
	hindsight = 120
)

const (
	workers    = 32
	queued     = 20_000
	sweepBatch = 500
	// visitTimeout keeps a slow visit from drawing what is long outdated.
	visitTimeout = 45 * time.Second
)

// Config sets up a Keeper.
type Config struct {
	Service  Service
	Chat     Chat
	Messages Messages
	// Pace is the unit of the waits: a second, but for tests.
	Pace time.Duration
	Now  func() time.Time
	Log  *slog.Logger
	// Visited is told of each match whose board is looked at, and Failed of each visit that has gone wrong.
	Visited func(context.Context, *access.View)
	Failed  func()
}

// queue has each board visited, by one worker at a time.
type queue interface {
	Add(key Key, delay time.Duration)
	AddBackground(key Key, delay time.Duration)
	Run(ctx context.Context, workers int, work func(Key))
	Drain(ctx context.Context, workers int, work func(Key))
}

// Keeper is one process's reconciler.
type Keeper struct {
	Config
	process string
	queue   queue
	// locks keep a process's drawings of a board in order. One is held from before the subject is read until Discord has answered.
	locks keylock.Locks[Key]
	notes notes
	rooms rooms
}

// New returns a keeper that waits for Run.
func New(c Config) *Keeper {
	k := &Keeper{Config: c, process: rand.Text(), queue: workqueue.New[Key](queued)}
	k.notes.bySubject, _ = lru.New[game.ID, map[game.Room]note](rememberedSubjects) // only a size below 1 fails
	k.rooms.tokens, _ = lru.New[game.Room, discord.Handle](rememberedSubjects)
	k.rooms.answering = map[game.Room]int{}
	return k
}

func (k *Keeper) paces(n int) time.Duration { return time.Duration(n) * k.Pace }

// Hear is told of each commit. Another process's is left to that process, unless it may lack a token.
func (k *Keeper) Hear(change live.Change) {
	if change.Relayed && !k.notes.tokenOnly(change.ID) {
		return
	}
	outline, known := k.Service.Outline(change.ID)
	for _, room := range outline.Rooms {
		k.queue.Add(Key{Subject: change.ID, Room: room}, 0)
	}
	if !known || outline.Watched && len(outline.Rooms) == 0 {
		k.queue.Add(Key{Subject: change.ID}, 0) // this visit only finds the boards
	}
}

// Begin tells the other processes of this one. Call it before anything is drawn.
func (k *Keeper) Begin(ctx context.Context) error { return k.heartbeat(ctx) }

// Run works until ctx ends. Requests that are under way then go on until lasting ends.
func (k *Keeper) Run(ctx, lasting context.Context) {
	var sweeper sync.WaitGroup
	defer sweeper.Wait()
	sweeper.Go(func() {
		chore.Every(ctx, k.paces(sweepGap), func() {
			if err := k.sweep(ctx); err != nil && ctx.Err() == nil {
				k.Log.Error("boards are waiting for the database", "error", err)
			}
		})
	})
	k.queue.Run(ctx, workers, func(key Key) { k.work(lasting, key) })
}

// Finish sees to the last changes, once Run has returned and no interaction is left. The next start redraws what it misses.
func (k *Keeper) Finish(ctx context.Context) {
	k.queue.Drain(ctx, workers, func(key Key) { k.work(ctx, key) })
	if k.notes.allVerified() {
		_ = k.Service.Retire(ctx, k.process) // or else it counts as a crash
	}
}

func (k *Keeper) work(ctx context.Context, key Key) {
	defer func() {
		if cause := recover(); cause != nil {
			k.Log.Error("panic while drawing", "subject", key.Subject, "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	k.reconcile(ctx, key)
}

// sweep finds the boards that a crash, a full queue or another process has left behind.
func (k *Keeper) sweep(ctx context.Context) error {
	if err := k.heartbeat(ctx); err != nil {
		return err
	}
	now := k.Now()
	keys, err := k.Service.Claim(ctx, boards.Sweep{
		Now: now, ChangedBefore: now.Add(-k.paces(sweepGap)), Until: now.Add(k.paces(claimLife)), Limit: sweepBatch,
	})
	for _, key := range keys {
		k.queue.AddBackground(key, 0)
	}
	return err
}

// heartbeat also doubts whatever a dead process may have been drawing, for as long as its requests can arrive.
func (k *Keeper) heartbeat(ctx context.Context) error {
	now := k.Now()
	lastSeen, err := k.Service.Heartbeat(ctx, k.process, now)
	for _, process := range slices.Sorted(maps.Keys(lastSeen)) {
		seen := lastSeen[process]
		if err != nil || now.Sub(seen) < k.paces(silence) {
			continue
		}
		safe := seen.Add(k.paces(silence + requestLife))
		err = k.Service.Doubt(ctx, seen.Add(-k.paces(hindsight)), safe)
		if err == nil && now.After(safe) {
			err = k.Service.Retire(ctx, process)
		}
	}
	return err
}
