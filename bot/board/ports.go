package board

import (
	"context"
	"fmt"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/boards"
)

// Service is the use cases that a keeper needs. Those of boards.Boards have the contracts.
type Service interface {
	Subject(ctx context.Context, id game.ID) (Subject, error)
	Outline(id game.ID) (boards.Outline, bool)
	RestartTurn(ctx context.Context, id game.ID, turnVersion int) (Subject, error)
	Rehouse(ctx context.Context, from Row, seats game.Seats, to game.Place) error
	GiveRoom(ctx context.Context, from Key, to game.Room) error
	Unwatch(ctx context.Context, key Key) error

	Of(ctx context.Context, id game.ID) ([]Row, error)
	StrandedIn(ctx context.Context, room game.Room) ([]game.ID, error)
	Save(ctx context.Context, row Row, of Subject) error
	Drop(ctx context.Context, row Row) error
	Claim(ctx context.Context, s boards.Sweep) ([]Key, error)
	Heartbeat(ctx context.Context, process string, now time.Time) (map[string]time.Time, error)
	Doubt(ctx context.Context, changedSince, recheck time.Time) error
	Retire(ctx context.Context, process string) error
}

// Chat is the requests that a keeper makes. Those of discord.Client have the contracts.
type Chat interface {
	Post(ctx context.Context, channel string, m discord.Message) (string, error)
	PostBy(ctx context.Context, h discord.Handle, m discord.Message) (string, discord.Handle, error)
	Edit(ctx context.Context, channel, message string, m discord.Message) error
	EditBy(ctx context.Context, h discord.Handle, m discord.Message) error
	Delete(ctx context.Context, channel, message string) error
	StartThread(ctx context.Context, channel, message, name string) error
	Parent(ctx context.Context, channel string) (string, error)
	OpenDM(ctx context.Context, user string) (string, error)
}

// Messages words and draws what a keeper sends.
type Messages interface {
	Board(s Subject, row Row) discord.Message
	// Elsewhere takes the place of a board whose players have left the room, and Replaced that of one with a newer message.
	Elsewhere(s Subject, row Row) discord.Message
	Replaced(s Subject, row Row) discord.Message
	// Ping calls some seats to a match's board, or names a tournament's champion.
	Ping(s Subject, row Row, seats game.Seats) discord.Message
	// Rehoused tells some seats that their match goes on in another room.
	Rehoused(s Subject, row Row, seats game.Seats) discord.Message
	ThreadName(s Subject, row Row) string
}

// Nonce makes Discord ignore a post that is repeated for the same purpose.
func Nonce(key Key, purpose string) string {
	return game.Seed(fmt.Sprint(key, purpose)).Commitment()[:24]
}
