package lobby

import (
	"context"

	"kickabout/game"
	"kickabout/service/access"
)

// Played is a match that was played to its end on the asker's device.
type Played struct {
	// Key is the secret behind its ID.
	Key    string
	Record string
	// Levels has each seat's, or "" for the asker's.
	Levels []game.Level
}

// Bring takes it into the asker's history, once. It is checked like any record, and counts for nothing.
func (t Lobby) Bring(ctx context.Context, who access.Asker, played Played, unnamed func(number string) string) error {
	transcript, err := Pasted{Text: played.Record, Unnamed: unnamed}.read(t.core.Library)
	if err != nil {
		return err
	}
	owner, err := t.core.Player(ctx, who)
	if err != nil {
		return err
	}
	e, err := game.Bring(played.Key, transcript.Match, played.Levels, owner, t.core.Clock.Now())
	if err != nil {
		return err
	}
	e.Settle()
	_, err = t.open(ctx, who, e)
	return err
}
