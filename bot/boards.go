package bot

import (
	"context"
	"log/slog"
	"strconv"
	"sync"
	"time"

	boardservice "kickabout/service/boards"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/kit/workqueue"
)

// boards keeps the messages that show matches and tournaments. Whoever changes
// one holds its lock from before reading the match until Discord has answered,
// so that updates arrive in order.
type boards struct {
	table    boardservice.Boards
	records  boardservice.Records
	client   *discord.Client
	show     *presenter
	asides   *asides
	pace     time.Duration
	log      *slog.Logger
	failures *prometheus.CounterVec

	// recent is ahead of the store, which hears of redraws in batches. Losing it costs a redraw.
	recent *lru.Cache[boardKey, drawn]
	// pauses holds until when Discord wants a board left alone, by whichever route.
	pauses *lru.Cache[boardKey, time.Time]
	// tokens holds the latest interaction's handle for each room that the bot is not in.
	tokens *lru.Cache[game.Room, discord.Handle]
	// byToken holds the subjects with a board that perhaps only this process has a token for.
	byToken *lru.Cache[game.ID, struct{}]
	// overrides holds, by server, where its admins allow the commands.
	overrides *lru.Cache[string, knownOverrides]
	// prompt redraws players' boards. Patient takes spectators' boards, retries and
	// what the sweep finds, and claims each in the store, so that one process draws it.
	prompt, patient *workqueue.Queue[game.ID]

	mu        sync.Mutex
	locks     map[boardKey]chan struct{}
	answering map[game.Room]int // interactions that are about to post a board there
	unsaved   map[boardKey]boardservice.Board
}

type boardKey struct {
	subject game.ID
	room    game.Room
}

// drawn is what this process last put on a message. Shown is "" if it cannot tell whether that arrived.
type drawn struct {
	message, shown string
	handle         discord.Handle
	edited         time.Time // by the reconciler
	stranded       bool      // Discord would not take it, so only a click is worth another try
}

const (
	recentBoards = 10_000
	queuedBoards = 20_000
	// lockPatience is how long an interaction waits for a board that is being drawn. It outlasts the slowest upload.
	lockPatience = 12 * time.Second
)

func newBoards(b *Bot) *boards {
	return &boards{
		table: b.Service.Boards, records: b.Service.Boards.Records, client: b.client, show: b.show, asides: newAsides(b.client),
		pace: b.Pace, log: b.Log, failures: b.failures,
		byToken: newCache[game.ID, struct{}](recentBoards),
		recent:  newCache[boardKey, drawn](recentBoards), pauses: newCache[boardKey, time.Time](recentBoards),
		tokens: newCache[game.Room, discord.Handle](recentBoards), overrides: newCache[string, knownOverrides](recentBoards),
		prompt: workqueue.New[game.ID](queuedBoards), patient: workqueue.New[game.ID](queuedBoards),
		locks: map[boardKey]chan struct{}{}, answering: map[game.Room]int{}, unsaved: map[boardKey]boardservice.Board{},
	}
}

// tryLock takes a board's lock, or returns a channel that closes when it may be free.
func (b *boards) tryLock(key boardKey) (unlock func(), held <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if held, ok := b.locks[key]; ok {
		return nil, held
	}
	released := make(chan struct{})
	b.locks[key] = released
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.locks, key)
		close(released)
	}, nil
}

func (b *boards) lock(ctx context.Context, key boardKey) (unlock func(), err error) {
	return b.lockWithin(ctx, key, lockPatience)
}

func (b *boards) lockWithin(ctx context.Context, key boardKey, patience time.Duration) (unlock func(), err error) {
	for deadline := time.Now().Add(patience); ; {
		unlock, held := b.tryLock(key)
		if unlock != nil {
			return unlock, nil
		}
		select {
		case <-held:
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(time.Until(deadline)):
			return nil, game.ErrBusy
		}
	}
}

// expect adds to the interactions that are about to post a board in a room, and returns how many there are.
func (b *boards) expect(room game.Room, more int) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	n := b.answering[room] + more
	if b.answering[room] = n; n == 0 {
		delete(b.answering, room)
	}
	return n
}

// attend takes from an interaction what it says about its room. Call done once it is answered.
func (b *boards) attend(i *discord.Interaction) (done func()) {
	room := game.Room(i.Channel)
	if !i.TokenOnly && i.AppPermissions&(discordgo.PermissionSendMessages|discordgo.PermissionAdministrator) != 0 {
		b.client.Reconsider(i.Channel)
	}
	if !i.TokenOnly || i.Kind == discord.Autocomplete {
		return func() {}
	}
	b.expect(room, 1)
	return func() {
		b.tokens.Add(room, i.Original())
		b.expect(room, -1)
	}
}

// notePause remembers that Discord has answered a board's redraw with a wait.
func (b *boards) notePause(key boardKey, err error) {
	if failure := discord.Failure(err); failure.RetryAfter > 0 && !failure.Unsent {
		b.pauses.Add(key, time.Now().Add(failure.RetryAfter))
	}
}

// stored returns a board's row, or one without a message.
func (b *boards) stored(ctx context.Context, key boardKey) (boardservice.Board, error) {
	all, err := b.records.Boards(ctx, key.subject)
	for _, board := range all {
		if board.Room == key.room {
			return board, nil
		}
	}
	return boardservice.Board{Subject: key.subject, Room: key.room}, err
}

// lastDrawn returns what a board shows, by the best knowledge that this process has.
func (b *boards) lastDrawn(board boardservice.Board) drawn {
	if last, known := b.recent.Get(boardKey{board.Subject, board.Room}); known && last.message == board.Message {
		return last
	}
	return drawn{message: board.Message, shown: board.Shown, stranded: board.Stranded}
}

// version returns the version that people see on the board, or 0 if they may see none.
func (d drawn) version() int {
	if d.stranded {
		return 0
	}
	return versionIn(d.shown)
}

// doubt has the board drawn again.
func (d *drawn) doubt() { d.shown = strconv.Itoa(d.version()) + unsure }
