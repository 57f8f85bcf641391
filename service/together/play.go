package together

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/service/lobby"
	"kickabout/store"
)

// turnTime is for people who are present. With a game's own, someone who walks off would hold up the line for a day.
const turnTime = 5 * time.Minute

var errFriendLeft = &game.Refusal{Code: "friend-left", Class: game.Conflict}

// toAct is attend for someone who wants to play. It asks Discord afresh, and refuses the barred.
func (t Together) toAct(ctx context.Context, who access.Asker, v Visit) (party, error) {
	v.Changed = true
	p, err := t.attend(ctx, who, v)
	if err == nil && p.barred {
		err = game.ErrBarred
	}
	return p, err
}

// host returns the asker as a member of the instance's server, so that its bars, rules and ladder hold.
// They have no room, so that nothing is posted in the chat.
func (p party) host() access.Asker {
	return personOf(p.me).At(game.Place{Community: p.me.Place.Community})
}

// Challenge invites another attendee to a game. If the two have one of that game going already, it accepts or returns that.
func (t Together) Challenge(ctx context.Context, who access.Asker, v Visit, friend game.UserID, w lobby.Wish) (*access.View, error) {
	p, err := t.toAct(ctx, who, v)
	if err != nil {
		return nil, err
	}
	other, present := p.present.find(friend)
	if !present || friend == who.User {
		return nil, errFriendLeft
	}
	matches, err := t.tables(ctx, p)
	if err != nil {
		return nil, err
	}
	for _, m := range matches {
		mine := m.Players.Of(who.Actor)
		if m.Kind != w.Kind || mine == 0 || m.Players.Of(game.Actor{User: friend}) == 0 {
			continue
		}
		if mine&m.Players.With(game.Invited) != 0 {
			return t.lobby.Join(ctx, who, m.ID)
		}
		return t.core.View(who, m), nil
	}
	host := p.host()
	host.Button = fmt.Sprint("challenge ", friend, " ", w.Kind)
	return t.invite(ctx, host, other, lobby.Wish{Kind: w.Kind, Language: w.Language})
}

func (t Together) invite(ctx context.Context, host access.Asker, friend store.Attendee, w lobby.Wish) (*access.View, error) {
	w.Opponent, w.TurnTime = lobby.Opponent{Person: personOf(friend)}, turnTime
	return t.lobby.Create(ctx, host, w)
}

// AwaitWinner puts the asker in line for the winner of a match in their instance, or with "" takes them out of it.
func (t Together) AwaitWinner(ctx context.Context, who access.Asker, v Visit, id game.ID) error {
	p, err := t.toAct(ctx, who, v)
	if err != nil {
		return err
	}
	if id != "" {
		m, err := t.table(ctx, p, id)
		if err != nil {
			return err
		}
		if id = m.ID; m.Players.Of(who.Actor) != 0 {
			return game.ErrSeated
		}
	}
	return t.core.Update(ctx, store.InstanceLock(v.Instance), func(tx *core.Tx) error {
		return tx.SetAwaits(ctx, who.User, id, tx.Now.Wall)
	})
}

// line returns those who await a match's winner, in order.
func (p party) line(id game.ID) attendees {
	line := slices.DeleteFunc(slices.Clone(p.present), func(a store.Attendee) bool { return a.Awaits != id })
	slices.SortStableFunc(line, func(a, b store.Attendee) int { return a.AwaitsSince.Compare(b.AwaitsSince) })
	return line
}

// takeTurn challenges whoever stays on, once the asker's turn has come, and returns that challenge. The rest of the line then awaits it.
// The challenge's ID follows from the old match's, so two tabs, or a crash before the line has moved, make no second one.
func (t Together) takeTurn(ctx context.Context, p party) (game.ID, error) {
	if p.me.Awaits == "" || p.line(p.me.Awaits)[0].User != p.me.User {
		return "", nil
	}
	old, err := t.core.Match(ctx, p.me.Awaits)
	if errors.Is(err, game.ErrNotFound) || core.IsDamage(err) {
		return "", t.leaveLine(ctx, p, p.me.Awaits)
	}
	if err != nil || !old.Status.Over() {
		return "", err
	}
	stayer, found := p.staysOn(old)
	if !found {
		return "", t.leaveLine(ctx, p, old.ID)
	}
	host := p.host()
	host.Request = fmt.Sprint("winner of ", old.ID, " ", host.User)
	next, err := t.invite(ctx, host, stayer, lobby.Wish{Kind: old.Kind, Options: old.Options, Language: old.Language, Casual: old.Casual})
	if _, refused := errors.AsType[*game.Refusal](err); refused { // they must not hold up the others
		return "", errors.Join(err, t.leaveLine(ctx, p, old.ID))
	} else if err != nil {
		return "", err
	}
	return next.ID, t.leaveLine(ctx, p, next.ID)
}

// leaveLine takes the asker out of their line, and has the others in it await a match.
func (t Together) leaveLine(ctx context.Context, p party, next game.ID) error {
	return t.core.Update(ctx, store.InstanceLock(p.me.Instance), func(tx *core.Tx) error {
		if err := tx.SetAwaits(ctx, p.me.User, "", tx.Now.Wall); err != nil {
			return err
		}
		return tx.MoveLine(ctx, p.me.Instance, p.me.Awaits, next)
	})
}

// staysOn returns the first who is still there of a match's winner, those who were challenged, and its host.
func (p party) staysOn(m *game.Match) (store.Attendee, bool) {
	var seats []game.Seat
	if winner := m.Outcome.Winner(); winner != game.Nobody {
		seats = append(seats, winner)
	}
	for after := range len(m.Players) {
		seats = append(seats, game.Seat((int(m.Host)+1+after)%len(m.Players)))
	}
	for _, seat := range seats {
		if a, present := p.present.find(m.Players[seat].User); present && a.User != p.me.User {
			return a, true
		}
	}
	return store.Attendee{}, false
}
