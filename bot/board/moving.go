package board

import (
	"context"
	"errors"
	"strconv"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/boards"
)

// startThread gives a match its thread. Where Discord allows none, it stays in the channel.
func (v *visit) startThread(ctx context.Context) error {
	room := v.key.Room
	if !v.row.TokenOnly {
		err := v.Chat.StartThread(ctx, string(room), v.row.Message, v.Messages.ThreadName(v.subject, v.row))
		if unlessRefused(err) != nil {
			return err
		}
		if err == nil {
			room = game.Room(v.row.Message)
		}
	}
	return v.Service.GiveRoom(ctx, v.key, room)
}

// rehouse moves the players of a locked thread to its channel, and any others to their DMs. Those who have no such place stay.
func (v *visit) rehouse(ctx context.Context) error {
	players := v.subject.Match.Players
	stayers := players.In(v.key.Room) & players.With(game.Person)
	if v.refusal.Code == discord.ThreadLocked && stayers != 0 {
		parent, err := v.Chat.Parent(ctx, string(v.key.Room))
		if parent != "" {
			err = v.move(ctx, stayers, game.Place{Community: players[stayers.First()].Place.Community, Room: game.Room(parent)})
		}
		if err == nil && parent != "" || unlessRefused(err) != nil {
			return err
		}
	}
	for seat := range stayers.All {
		if players.IsSecond(seat) { // in pass-and-play they go with the first
			continue
		}
		dm, err := v.Chat.OpenDM(ctx, string(players[seat].User))
		if err == nil && game.Room(dm) != v.key.Room {
			err = v.move(ctx, players.Of(players[seat].Actor()), game.Place{Room: game.Room(dm)})
		}
		if unlessRefused(err) != nil {
			return err
		}
	}
	return nil
}

// move pings first, which also shows that the new place takes messages.
func (v *visit) move(ctx context.Context, seats game.Seats, to game.Place) error {
	news := v.Messages.Rehoused(v.subject, v.row, seats)
	news.Nonce = Nonce(Key{Subject: v.key.Subject, Room: to.Room}, "from "+string(v.key.Room)+" "+strconv.Itoa(v.want.version))
	posted, err := v.Chat.Post(ctx, string(to.Room), news)
	if err != nil {
		return err
	}
	err = v.Service.Rehouse(ctx, v.stored, seats, to)
	if errors.Is(err, game.ErrStale) || errors.Is(err, boards.ErrOvertaken) { // they have chosen a place meanwhile
		_ = v.Chat.Delete(ctx, string(to.Room), posted) // at worst it stays
	}
	return err
}
