package board

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/boards"
)

var replayed = flag.Int64("schedule", -1, "the one schedule to run, with a trace")

func (w *world) fail(format string, args ...any) {
	w.failure = cmp.Or(w.failure, fmt.Errorf(format, args...))
}

func (w *world) noteSight(m *posted) {
	if versionOf(m.content) == w.match.Version {
		w.seen[m.room] = *m
	}
}

// checkTimeUp holds that nobody loses on time unless their room has been shown the position since the deadline.
// Where the bot can no longer edit, the picture from before must do.
func (w *world) checkTimeUp(m *game.Match) {
	w.met["time-ups"]++
	room := m.Players[m.Waiting().First()].Place.Room
	seen, deadline := w.seen[room], w.moment().WallOf(m.Deadline)
	if versionOf(seen.content) != m.Version || seen.written.Before(deadline) && w.closed[room] != discord.NoAccess {
		w.fail("%s loses version %d on time, but has seen %+v", room, m.Version, seen)
	}
}

// checkRehousing holds that players are moved only out of a room that is closed, and not while they are choosing it.
func (w *world) checkRehousing(from game.Room, seats game.Seats) {
	w.met["moves to another room"]++
	for seat := range seats.All {
		if room := w.match.Players[seat].Place.Room; room != from || w.closed[room] == 0 || w.now.Before(w.choosing[room]) {
			w.fail("seat %d is moved out of %s", seat, room)
		}
	}
}

// checkCalm holds that every board is right, with no click, and that nothing is left to do.
func (w *world) checkCalm() {
	if quiet := w.now.Sub(w.lastRequest); quiet < time.Minute {
		w.fail("requests were still made %v ago", quiet)
	}
	if len(w.heartbeats) != len(w.processes) {
		w.fail("%d processes are on record", len(w.heartbeats))
	}
	for _, room := range boards.OutlineOf(w.match).Rooms {
		if _, has := w.rows[room]; !has && !w.match.Status.Over() {
			w.fail("%s has no row", room)
		}
	}
	for _, room := range slices.Sorted(maps.Keys(w.lastRows)) {
		w.checkBoard(w.lastRows[room])
	}
}

func (w *world) checkBoard(row Row) {
	wanted, m := Fingerprint(w.subjectOf(w.match)), w.messages[row.Message]
	left := !row.Spectator && w.match.Players.In(row.Room) == 0
	if left {
		wanted = signposted
	}
	if _, kept := w.rows[row.Room]; kept == (left || w.match.Status.Over()) {
		w.fail("%+v is kept: %v", row, kept)
	}
	switch {
	case row.Room == group && !left && !w.tokensLost && !row.Stranded:
		if m == nil || !m.deleted && versionOf(m.content) != w.match.Version {
			w.fail("the group has %+v, not %q", m, wanted)
		}
	case w.closed[row.Room] != 0, m == nil && left:
	case m == nil:
		w.fail("%s has no message", row.Room)
	case !m.deleted && m.content != wanted:
		w.fail("message %s in %s shows %q, not %q", m.id, m.room, m.content, wanted)
	default:
		w.met["boards checked"]++
	}
}

// aftermath outlasts a turn that runs out after the storm, and the life of its boards' rows.
const aftermath = 8 * time.Minute

func simulate(seed uint64, met map[string]int, trace func(time.Time, string, ...any)) error {
	w := newWorld(seed, met, trace)
	w.runUntil(w.calmFrom.Add(aftermath), func() bool { return w.failure != nil })
	w.checkCalm()
	for _, p := range w.processes {
		p.tasks.kill()
	}
	return w.failure
}

// runSchedules also fails a run that has not met the dangers that it is about.
func runSchedules(t testing.TB, count int) map[string]int {
	met, failed := map[string]int{}, 0
	for seed := 0; seed < count && failed < 5; seed++ {
		if err := simulate(uint64(seed), met, func(time.Time, string, ...any) {}); err != nil {
			failed++
			t.Errorf("%v; replay it with -run Schedules -v -schedule %d", err, seed)
		}
	}
	for _, danger := range []string{"kills", "older pictures on newer ones", "overtaken writes", "time-ups", "moves to another room"} {
		if met[danger] == 0 {
			t.Errorf("there were no %s", danger)
		}
	}
	return met
}

func traceOf(seed uint64) (string, error) {
	var trace strings.Builder
	err := simulate(seed, map[string]int{}, func(now time.Time, format string, args ...any) {
		fmt.Fprintf(&trace, now.UTC().Format("04:05.000 ")+format+"\n", args...)
	})
	return trace.String(), err
}

func TestSchedules(t *testing.T) {
	if *replayed < 0 {
		t.Log(runSchedules(t, 3000))
		return
	}
	trace, err := traceOf(uint64(*replayed))
	if t.Log(trace); err != nil {
		t.Error(err)
	}
}

// These are too rare to come up among the first thousands.
func TestRareSchedules(t *testing.T) {
	for seed, danger := range map[uint64]string{
		33339: "a token that only one process has", 58435: "two requests with one nonce", 68746: "a post beside an announced answer",
	} {
		if _, err := traceOf(seed); err != nil {
			t.Errorf("%s: %v", danger, err)
		}
	}
}

func TestAScheduleReplaysExactly(t *testing.T) {
	for seed := range uint64(30) {
		first, _ := traceOf(seed)
		if again, _ := traceOf(seed); first == "" || again != first {
			t.Fatalf("schedule %d went\n%s\nand then\n%s", seed, first, again)
		}
	}
}

func BenchmarkSchedules(b *testing.B) {
	for b.Loop() {
		b.Log(runSchedules(b, 100_000))
	}
}
