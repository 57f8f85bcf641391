package board

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/service/access"
	"kickabout/service/boards"
)

// world is a match, two processes that keep its boards, Discord, and a storm that lasts a while.
type world struct {
	*scheduler
	database
	chat
	processes []*process
	started   int
	calmFrom  time.Time
	// met counts what the schedule has come across.
	met     map[string]int
	failure error

	lastRequest time.Time
	// seen holds, by room, the latest picture of the running position.
	seen map[game.Room]posted
	// choosing holds, by room, until when a /board that has been announced there is being answered.
	choosing map[game.Room]time.Time
	// tokensLost says that the group's board may be beyond everyone's reach.
	tokensLost bool
}

type process struct {
	*world
	tasks  tasks
	name   string
	keeper *Keeper
	cached *game.Match
}

func (p *process) sleep(length time.Duration) { p.tasks.sleep(length) }

const storm = 90 * time.Second

func newWorld(seed uint64, met map[string]int, trace func(now time.Time, format string, args ...any)) *world {
	s := &scheduler{Rand: rand.New(rand.NewPCG(seed, 0)), now: time.Unix(1e9, 0)}
	s.trace = func(format string, args ...any) { trace(s.now, format, args...) }
	w := &world{
		scheduler: s, met: met, calmFrom: s.now.Add(storm), seen: map[game.Room]posted{}, choosing: map[game.Room]time.Time{},
		database: database{
			rows: map[game.Room]Row{}, lastRows: map[game.Room]Row{}, claims: map[game.Room]time.Time{}, heartbeats: map[string]time.Time{},
		},
		chat: chat{
			messages: map[string]*posted{}, nonces: map[string]string{}, tokens: map[discord.Handle]*posted{},
			closed: map[game.Room]int{group: discord.NoAccess},
		},
	}
	w.propose()
	for range 1 + w.IntN(2) {
		w.startProcess()
	}
	for range 5 + w.IntN(40) {
		w.after(w.upTo(storm), w.happen)
	}
	w.tick()
	return w
}

func (w *world) propose() {
	p := game.Proposal{Request: "simulated", Kind: quoridor.Kind, TurnTime: []time.Duration{time.Minute, 24 * time.Hour}[w.IntN(2)]}
	for _, user := range []game.UserID{"home", "away"} {
		p.Players = append(p.Players, game.Player{Role: game.Person, User: user, Place: game.Place{Room: playRooms[w.IntN(3)]}})
	}
	e, err := game.Propose(p, game.Library{quoridor.Rules{}}, w.moment())
	if err != nil {
		panic(err)
	}
	e.OwnRoom = w.oneIn(8)
	e.Settle()
	w.match, w.changed = e.Match, w.now
	for _, room := range boards.OutlineOf(w.match).Rooms {
		w.addBoard(room)
	}
}

func (w *world) key(room game.Room) Key { return Key{Subject: w.match.ID, Room: room} }

func (w *world) strikes(oneIn int) bool { return w.now.Before(w.calmFrom) && w.oneIn(oneIn) }

// lag is mostly short. In the storm it can be long.
func (w *world) lag(short, long time.Duration) time.Duration {
	if w.strikes(12) {
		return w.upTo(time.Millisecond + w.upTo(long))
	}
	return w.upTo(short)
}

func (w *world) startProcess() {
	w.started++
	p := &process{world: w, tasks: tasks{scheduler: w.scheduler}, name: "process " + strconv.Itoa(w.started)}
	p.keeper = New(Config{
		Service: fakeService{p}, Chat: fakeChat{p}, Messages: fakeMessages{}, Pace: time.Second, Log: slog.New(slog.DiscardHandler),
		Now: func() time.Time { return w.now }, Visited: func(context.Context, *access.View) {}, Failed: func() {},
	})
	p.keeper.process = p.name
	p.keeper.queue = &simulatedQueue{
		tasks: &p.tasks, due: map[Key]time.Time{}, running: map[Key]bool{},
		work: func(key Key) { p.keeper.reconcile(context.Background(), key) },
	}
	w.heartbeats[p.name] = w.now
	w.processes = append(w.processes, p)
	p.tasks.spawn(func() {
		for {
			_ = p.keeper.sweep(context.Background()) // the next one follows
			p.sleep(sweepGap * time.Second)
		}
	})
}

func (w *world) anyProcess() *process {
	if len(w.processes) == 0 {
		return nil
	}
	return w.processes[w.IntN(len(w.processes))]
}

// tick is the clock of the deadlines.
func (w *world) tick() {
	if w.match.Status.Over() {
		return
	}
	w.after(time.Second, w.tick)
	if p := w.anyProcess(); p != nil && w.moment().Instant >= w.match.Due {
		_ = p.commit(func(e *game.Edit) error { // a turn that waits for its board is unchanged
			err := e.KeepTime(boards.SightOf(e.Match, w.sortedRows()))
			if err == nil && e.Outcome != nil {
				w.checkTimeUp(e.Before)
			}
			return err
		})
	}
}

// happen is something that the players or fate do. Some things come in bursts, which is when the order matters.
func (w *world) happen() {
	if w.oneIn(3) {
		w.after(w.upTo(time.Second), w.happen)
	}
	p, seat := w.anyProcess(), game.Seat(w.IntN(2))
	room := w.match.Players[seat].Place.Room
	switch n := w.IntN(100); {
	case p == nil || !w.now.Before(w.calmFrom):
	case n < 40:
		p.tasks.spawn(func() { p.click(room, n < 30) })
	case n < 55:
		_ = p.commit(advance) // as from the touch board; a match that is over refuses
	case n < 70:
		p.tasks.spawn(func() { p.bringBoard(seat, playRooms[w.IntN(len(playRooms))]) })
	case n < 74:
		p.tasks.spawn(p.watch)
	case n < 86:
		w.kill(p)
	case n < 91 && w.rows[room].Message != "":
		w.messages[w.rows[room].Message].deleted = true
	case n < 96 && room != group:
		w.closed[room] = cmp.Or(w.closed[room], []int{discord.ChannelGone, discord.NoAccess, discord.ThreadLocked}[w.IntN(3)])
	case n < 98:
		clear(w.tokens)
		w.tokensLost = true
	default:
		_ = p.commit(func(e *game.Edit) error { return e.Resign(e.Players[seat].Actor(), seat) })
	}
}

func (w *world) kill(p *process) {
	w.trace("%s is killed", p.name)
	w.met["kills"]++
	p.tasks.kill()
	w.processes, w.tokensLost = slices.DeleteFunc(w.processes, func(other *process) bool { return other == p }), true
	w.after(w.upTo(20*time.Second), w.startProcess)
}

// advance walks the pawns past each other, until the first one wins.
func advance(e *game.Edit) error {
	if err := e.MustBe(game.Running); err != nil {
		return err
	}
	seat, steps := e.Waiting().First(), len(e.Log)/2
	square := []string{"d" + strconv.Itoa(1+steps), "f" + strconv.Itoa(9-steps)}[seat]
	return e.Play(e.Players[seat].Actor(), game.Attempt{Text: square, Version: game.AnyVersion})
}

func (p *process) hold(room game.Room) *Hold {
	impatient, cancel := context.WithCancel(context.Background())
	cancel()
	for range 240 {
		if hold, err := p.keeper.Hold(impatient, p.key(room)); err == nil {
			return hold
		}
		p.sleep(50 * time.Millisecond)
	}
	return nil
}

// click does what the bot does for a press on a room's latest board: a move, or only a new picture.
func (p *process) click(room game.Room, moves bool) {
	var clicked *posted
	for _, m := range p.messages {
		if m.room == room && !m.deleted && versionOf(m.content) != 0 && (clicked == nil || discord.Newer(m.id, clicked.id)) {
			clicked = m
		}
	}
	if clicked == nil || p.closed[room] == discord.ChannelGone {
		return
	}
	token, hold := p.newToken(clicked), p.hold(room)
	if hold == nil {
		return
	}
	defer hold.Release()
	s, err := fakeService{p}.change(func(e *game.Edit) error {
		if !moves || e.Status.Over() {
			return game.ErrUnchanged
		}
		return advance(e)
	})
	if err != nil {
		return
	}
	d := Drawing{Message: clicked.id, TokenOnly: room == group}
	if err = (fakeChat{p}).EditBy(context.Background(), token, fakeMessages{}.Board(s, Row{})); err == nil {
		d.Shown, d.Token = Fingerprint(s), token
	}
	hold.Drew(d, s.Match.Revision, err)
}

// bringBoard is /board.
func (p *process) bringBoard(seat game.Seat, room game.Room) {
	p.answerWithBoard(room, func(e *game.Edit) error {
		return cmp.Or(e.MustBe(game.Running), e.Relocate(seat.Only(), game.Place{Room: room}))
	})
}

func (p *process) watch() {
	p.answerWithBoard(stands, func(e *game.Edit) error {
		if _, watching := p.rows[stands]; !watching {
			p.write(Row{BoardKey: p.key(stands), Spectator: true})
		}
		e.KeepVersion()
		e.Watchers = 1
		return nil
	})
}

func (p *process) answerWithBoard(room game.Room, act func(*game.Edit) error) {
	if p.closed[room] == discord.ChannelGone {
		return
	}
	ctx, service, token := context.Background(), fakeService{p}, p.newToken(&posted{room: room, deleted: true})
	defer p.keeper.Expect(room)()
	if _, err := service.change(act); err != nil {
		return
	}
	hold := p.hold(room)
	if hold == nil {
		return
	}
	defer hold.Release()
	began := p.now
	if _, err := p.keeper.Announce(ctx, p.key(room), room == group); err != nil {
		return
	}
	p.choosing[room] = began.Add(answerLife * time.Second)
	defer delete(p.choosing, room)
	s, err := service.Subject(ctx, "")
	if err != nil {
		return
	}
	d := Drawing{Shown: Fingerprint(s), Posted: true, TokenOnly: room == group}
	if d.Message, d.Token, err = (fakeChat{p}).PostBy(ctx, token, fakeMessages{}.Board(s, Row{})); err == nil {
		hold.Drew(d, 0, nil)
	}
	if room == group {
		p.keeper.LendToken(ctx, room, token)
	}
}
