package bot

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"

	boardservice "kickabout/service/boards"

	"kickabout/bot/discord"
	"kickabout/game"
)

// occasion is why a board is looked at.
type occasion uint8

const (
	afterChange occasion = iota
	// afterWaiting is for spectators, retries and the sweep. The board is claimed, so that one process draws it.
	afterWaiting
	// beforeTimeUp draws the board even if it is up to date, to learn whether it is still there.
	beforeTimeUp
)

// retirement is how long a finished board is kept, in paces. It outlasts any drawing of an earlier position.
const retirement = 60

// unsure follows a version in place of the rest of a fingerprint, so that the board is drawn again.
const unsure = " ?"

// redraw is one visit to a board, whose lock is held.
type redraw struct {
	*boards
	key     boardKey
	subject *subject
	board   boardservice.Board
	last    drawn
}

// catchUp does in Discord what a board is waiting for, and returns what it then shows.
func (b *boards) catchUp(ctx context.Context, board boardservice.Board, why occasion) (drawn, error) {
	r := &redraw{boards: b, key: boardKey{board.Subject, board.Room}, board: board}
	unlock, _ := b.tryLock(r.key)
	if unlock == nil {
		return drawn{}, errLater
	}
	defer unlock()
	if err := r.load(ctx); err != nil {
		return drawn{}, err
	}
	if m := r.subject.match; m != nil {
		defer b.asides.closeOutdated(ctx, m)
	}
	if r.board.TokenOnly {
		b.byToken.Add(board.Subject, struct{}{})
	}
	outdated := r.last.shown != r.subject.shown || why == beforeTimeUp && !r.last.stranded
	if outdated || r.subject.needsMore(r.board) {
		if mine, err := r.claim(ctx, why); !mine {
			return r.last, err
		}
		if err := r.update(ctx, outdated); err != nil {
			b.notePause(r.key, err)
			return r.last, err
		}
	}
	return r.last, r.record(ctx, why)
}

func (r *redraw) load(ctx context.Context) (err error) {
	if r.subject, err = r.boards.subject(ctx, r.key.subject); err != nil {
		return err
	}
	// The row was read before the lock was taken.
	if last, known := r.recent.Get(r.key); known && last.message != r.board.Message {
		r.board, err = r.stored(ctx, r.key)
		if err == nil && discord.Newer(last.message, r.board.Message) { // it was never recorded, as after a crash
			r.board.Message, r.board.Shown = last.message, last.shown
			err = r.records.SetMessage(ctx, r.board)
		}
	}
	r.last = r.lastDrawn(r.board)
	return err
}

// claim reports whether this process may draw the board now.
func (r *redraw) claim(ctx context.Context, why occasion) (bool, error) {
	until, _ := r.pauses.Get(r.key)
	if merged := r.last.edited.Add(r.pace / 2); why == afterChange && merged.After(until) { // quick taps elsewhere make one edit
		until = merged
	}
	if time.Until(until) > 0 {
		return false, &discord.Error{Status: http.StatusTooManyRequests, RetryAfter: time.Until(until), Unsent: true}
	}
	needsAnswer := r.board.Message == "" || r.board.TokenOnly && !r.last.handle.Usable()
	if needsAnswer && r.expect(r.key.room, 0) > 0 {
		return false, errLater
	}
	if why != afterWaiting {
		return true, nil
	}
	return r.records.HoldBoard(ctx, r.board, time.Now().Add(spectatorGap*r.pace))
}

// record stores what the board shows, or lets go of one that is done with.
func (r *redraw) record(ctx context.Context, why occasion) error {
	s, board := r.subject, r.board
	retired := why == afterWaiting && board.Shown == s.shown
	board.Shown, board.Revision, board.Stranded = s.shown, s.revision, r.last.stranded
	switch {
	case s.left(board) && board.Stranded: // recent keeps it, so that nobody tries it again
		return r.records.DropBoard(ctx, board)
	case s.left(board) || s.over && retired:
		r.recent.Remove(r.key)
		return r.records.DropBoard(ctx, board)
	case s.over:
		return r.records.RetireBoard(ctx, board, time.Now().Add(retirement*r.pace))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unsaved[r.key] = board
	return nil
}

// update counts a refusal as done, until the subject changes again.
func (r *redraw) update(ctx context.Context, outdated bool) error {
	s := r.subject
	if s.left(r.board) {
		return r.leaveSignpost(ctx)
	}
	if outdated {
		err := r.draw(ctx)
		if err == nil {
			r.changed(r.key.subject) // another process may have drawn a later move meanwhile
		} else if discord.Failure(err).Refused() {
			err = r.rescue(ctx, discord.Failure(err))
		}
		r.recent.Add(r.key, r.last)
		if err != nil {
			return err
		}
	}
	switch s = r.subject; {
	case s.cup != nil:
		return r.announceChampion(ctx)
	case r.board.Spectator || s.left(r.board):
		return nil
	case s.wantsThread(r.board):
		return r.moveToThread(ctx)
	}
	return r.notify(ctx, outdated)
}

func (r *redraw) leaveSignpost(ctx context.Context) error {
	if r.board.Message == "" || r.last.stranded {
		return nil
	}
	l := r.subject.language(r.key.room)
	signpost := discord.Message{Content: l.T("board.elsewhere", "Match", discord.Escape(r.subject.title(r.key.room)))}
	return unlessRefused(r.edit(ctx, r.board, &r.last, signpost))
}

func unlessRefused(err error) error {
	if discord.Failure(err).Refused() {
		return nil
	}
	return err
}

// draw edits the board's message, or posts one where that is the only way.
func (r *redraw) draw(ctx context.Context) error {
	if r.board.Message == "" {
		return r.post(ctx)
	}
	if !r.last.stranded { // a stranded board gets its time once it is back
		if err := r.creditTurn(ctx, r.last.version()); err != nil {
			return err
		}
	}
	err := r.edit(ctx, r.board, &r.last, r.subject.draw(r.board, false))
	switch failure := discord.Failure(err); {
	case err == nil && r.last.stranded:
		r.last.shown, r.last.stranded = r.subject.shown, false
		return r.creditTurn(ctx, 0)
	case err == nil:
		r.last.shown, r.last.edited = r.subject.shown, time.Now()
	case r.needsNewMessage(failure):
		return r.post(ctx)
	case failure.RetryAfter == 0 && !failure.Refused():
		r.last.doubt() // it may have arrived, or not
	}
	return err
}

func (r *redraw) needsNewMessage(failure *discord.Error) bool {
	m := r.subject.match
	switch {
	case failure.Code == discord.MessageGone: // whoever deletes a spectator's board or a dead challenge wants it gone
		return !r.board.Spectator && (m == nil || m.Started != 0 || !m.Status.Over())
	case failure == errNoToken || failure.Code == discord.TooManyEdits:
		return !r.positionInSight()
	}
	return failure.Code == discord.ThreadArchived // only a new message wakes it
}

// positionInSight reports that the message, if it is still there, shows the position as it is.
func (r *redraw) positionInSight() bool {
	return r.subject.match != nil && r.last.version() == r.subject.match.Version
}

func (r *redraw) post(ctx context.Context) error {
	wasStranded := r.last.stranded
	if !wasStranded {
		if err := r.creditTurn(ctx, 0); err != nil {
			return err
		}
	}
	message := r.subject.draw(r.board, r.board.Message == "")
	message.Nonce = nonce(r.key, r.board.Message)
	id, handle, err := r.send(ctx, message)
	if err != nil {
		r.last.shown = "" // whatever was there, it is no use
		return err
	}
	old := r.board.Message
	// The nonce may have returned an earlier post of an earlier position, unless this is the first revision.
	r.board.Message, r.board.Shown = id, strconv.Itoa(versionIn(r.subject.shown))+unsure
	if r.subject.revision == 1 || r.board.TokenOnly {
		r.board.Shown = r.subject.shown
	}
	r.last = drawn{message: id, shown: r.board.Shown, handle: handle}
	stays, err := r.enlist(ctx, r.board, old, handle)
	if err == nil && wasStranded {
		err = r.creditTurn(ctx, 0)
	}
	if err == nil && (!stays || r.board.Shown != r.subject.shown) {
		err = errLater
	}
	return err
}

// errNoToken says that a room that the bot is not in has no interaction young enough to draw with.
var errNoToken = &discord.Error{Status: http.StatusUnauthorized, Cause: "no interaction's token is left", Unsent: true}

func (r *redraw) send(ctx context.Context, m discord.Message) (id string, handle discord.Handle, err error) {
	if !r.board.TokenOnly {
		id, err = r.client.Post(ctx, string(r.key.room), m)
		return id, handle, err
	}
	if handle, _ = r.tokens.Get(r.key.room); !handle.Usable() {
		return "", handle, errNoToken
	}
	if id, handle, err = r.client.PostBy(ctx, handle, m); discord.Failure(err).Refused() {
		r.tokens.Remove(r.key.room)
	}
	return id, handle, err
}

// edit prefers an interaction's token, which is outside the global limit and needs no permission. It drops a dead one.
func (b *boards) edit(ctx context.Context, board boardservice.Board, last *drawn, m discord.Message) error {
	if last.handle.Usable() {
		if err := b.client.EditBy(ctx, last.handle, m); !discord.Failure(err).TokenDead() {
			return err
		}
		last.handle = discord.Handle{}
	}
	if board.TokenOnly {
		return errNoToken
	}
	return b.client.Edit(ctx, string(board.Room), board.Message, m)
}

func nonce(key boardKey, purpose string) string {
	return game.Seed(fmt.Sprint(key, purpose)).Commitment()[:24]
}
