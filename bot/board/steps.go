package board

import (
	"context"
	"strconv"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
)

// take does a step, and changes the situation to match.
func (v *visit) take(ctx context.Context, next step) (err error) {
	switch next {
	case restartTurn:
		err = v.restartTurn(ctx)
	case edit:
		err = v.noteRefusal(v.edit(ctx))
	case post:
		err = v.noteRefusal(v.post(ctx))
	case supersede:
		v.row.Superseded, v.row.Shown, v.refusal = true, unsure(v.row.Shown), nil
	case tolerate:
		v.acceptAsShown()
	case rehouse:
		err = v.rehouse(ctx)
	case strand:
		v.strand()
	case editPing:
		ping := v.Messages.Ping(v.subject, v.row, called(v.subject.Match, v.row))
		err = unlessRefused(v.Chat.Edit(ctx, string(v.key.Room), v.row.Notice, ping))
	case removePing:
		if err = unlessRefused(v.Chat.Delete(ctx, string(v.key.Room), v.row.Notice)); err == nil {
			v.row.Notice = ""
		}
	case ping:
		err = v.ping(ctx)
	case startThread:
		err = v.startThread(ctx)
	default:
	}
	return err
}

func (v *visit) restartTurn(ctx context.Context) error {
	restarted, err := v.Service.RestartTurn(ctx, v.key.Subject, v.want.turnVersion)
	if err == nil {
		v.subject, v.want = restarted, wantOf(restarted, v.row, v.paces(lateDraw))
	}
	return err
}

// strand gives a board up until its subject changes, or an interaction brings a new token.
func (v *visit) strand() {
	if !v.row.Stranded {
		v.Log.Info("a board cannot be reached", "subject", v.key.Subject, "error", v.refusal)
	}
	v.row.Stranded = true
	v.acceptAsShown()
	v.notes.change(v.key, (*note).dropTokens)
}

// noteRefusal leaves a permanent 4xx to the plan, and returns any other error.
func (v *visit) noteRefusal(err error) error {
	if discord.Failure(err).Refused() {
		v.refusal = discord.Failure(err)
	}
	return unlessRefused(err)
}

func unlessRefused(err error) error {
	if discord.Failure(err).Refused() {
		return nil
	}
	return err
}

// acceptAsShown ends the drawing, also after a refusal: that is not tried again until the subject changes.
func (v *visit) acceptAsShown() {
	v.row.Shown, v.refusal = v.want.shown, nil
	if v.recheckDue() {
		v.row.Recheck = time.Time{}
	}
}

func (v *visit) edit(ctx context.Context) (err error) {
	var message discord.Message
	if v.want.left {
		message = v.Messages.Elsewhere(v.subject, v.row)
	} else {
		message = v.Messages.Board(v.subject, v.row)
	}
	message.Pings = nil
	d := Drawing{Message: v.row.Message, Shown: v.want.shown, TokenOnly: v.row.TokenOnly}
	d.Token, err = v.editMessage(ctx, d.Message, message)
	if err != nil {
		d.Shown = v.row.Shown
	}
	if err == nil || discord.MayArrive(err) {
		v.record(d, err)
	}
	return err
}

// record notes a drawing of the board, and applies it to the row.
func (v *visit) record(d Drawing, failure error) {
	if failure == nil {
		v.revived = v.revived || v.row.Stranded
		v.acceptAsShown()
		v.notes.change(v.key, func(n *note) { n.merging = v.Now().Add(v.Pace / 2) })
	}
	v.apply(v.drew(v.key, d, failure))
	v.drawn = true
	if v.row.Spectator && v.row.Shown == v.want.shown {
		v.row.Due = v.Now().Add(v.paces(spectatorGap))
	}
}

// editMessage prefers an interaction's token, and returns it if it still works.
func (v *visit) editMessage(ctx context.Context, id string, m discord.Message) (discord.Handle, error) {
	n := v.notes.get(v.key)
	if token := n.token(id); token.Usable() {
		if err := v.Chat.EditBy(ctx, token, m); !discord.Failure(err).TokenDead() {
			return token, err
		}
		v.notes.change(v.key, (*note).dropTokens)
	}
	if v.row.TokenOnly {
		return discord.Handle{}, errNoToken
	}
	return discord.Handle{}, v.Chat.Edit(ctx, string(v.key.Room), id, m)
}

func (v *visit) post(ctx context.Context) (err error) {
	message := v.Messages.Board(v.subject, v.row)
	if v.row.Message != "" { // only a room's first one pings
		message.Pings = nil
	}
	d := Drawing{Shown: v.want.shown, TokenOnly: v.row.TokenOnly}
	if v.row.TokenOnly {
		d.Message, d.Token, err = v.postByToken(ctx, message)
	} else {
		message.Nonce = Nonce(v.key, v.row.Message)
		d.Message, err = v.Chat.Post(ctx, string(v.key.Room), message)
	}
	if !v.row.TokenOnly && v.want.revision > 1 { // the nonce may have returned an earlier post, of an earlier position
		d.Shown = unsure(d.Shown)
	}
	if err == nil {
		v.record(d, nil)
	}
	return err
}

func (v *visit) postByToken(ctx context.Context, m discord.Message) (string, discord.Handle, error) {
	token, _ := v.rooms.tokens.Get(v.key.Room)
	if !token.Usable() {
		return "", token, errNoToken
	}
	id, token, err := v.Chat.PostBy(ctx, token, m)
	if discord.Failure(err).Refused() {
		v.rooms.tokens.Remove(v.key.Room)
	}
	return id, token, err
}

func (v *visit) ping(ctx context.Context) (err error) {
	switch {
	case v.subject.Cup != nil: // the champion gets a new message that stays, because the board has long scrolled away
		_, err = v.postPing(ctx, v.key.Room, 0, "champion ")
	case !v.row.Stranded:
		v.row.Notice, err = v.callPlayers(ctx)
	}
	if err = unlessRefused(err); err == nil {
		v.row.Noticed = v.want.call
	}
	return err
}

// callPlayers writes to those who want a DM and take one, and pings the others. It returns the ping in the room, if any.
func (v *visit) callPlayers(ctx context.Context) (string, error) {
	m := v.subject.Match
	seats := called(m, v.row)
	for seat := range (seats & calledByDM(m)).All {
		dm, err := v.Chat.OpenDM(ctx, string(m.Players[seat].User))
		if err == nil {
			_, err = v.postPing(ctx, game.Room(dm), seat.Only(), "call ")
		}
		if err == nil {
			seats &^= seat.Only()
		} else if unlessRefused(err) != nil {
			return "", err
		}
	}
	if seats == 0 || v.row.TokenOnly {
		return "", nil
	}
	return v.postPing(ctx, v.key.Room, seats, "call ")
}

func (v *visit) postPing(ctx context.Context, room game.Room, seats game.Seats, purpose string) (string, error) {
	ping := v.Messages.Ping(v.subject, v.row, seats)
	ping.Nonce = Nonce(Key{Subject: v.key.Subject, Room: room}, purpose+strconv.Itoa(v.want.call))
	return v.Chat.Post(ctx, string(room), ping)
}
