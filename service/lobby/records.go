package lobby

import (
	"context"
	"strconv"

	"kickabout/game"
	"kickabout/game/record"
	"kickabout/service/access"
)

// Pasted is a record from elsewhere.
type Pasted struct {
	Text string
	// Kind is needed only if the text does not name its game.
	Kind game.Kind
	// Unnamed names a player who has only a number.
	Unnamed func(number string) string
}

// Import keeps a record as a private match of the asker's that is over. It reports whether the direction of play was assumed.
func (t Lobby) Import(ctx context.Context, who access.Asker, pasted Pasted) (_ *access.View, assumed bool, err error) {
	transcript, err := record.ReadTranscript(pasted.Text, pasted.Kind, t.core.Library)
	if err != nil {
		return nil, false, err
	}
	for seat, p := range transcript.Players {
		if p.Name == strconv.Itoa(seat+1) {
			transcript.Players[seat].Name = pasted.Unnamed(p.Name)
		}
	}
	owner, err := t.core.Player(ctx, who)
	if err != nil {
		return nil, false, err
	}
	e, err := game.Import(who.Request, transcript.Match, owner, t.core.Clock.Now())
	if err != nil {
		return nil, false, err
	}
	e.Settle()
	v, err := t.open(ctx, who, e)
	return v, transcript.Assumed, err
}
