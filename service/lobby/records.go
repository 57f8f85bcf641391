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
	// Number chooses among the text's games, from 1. It is needed only if there are several.
	Number int
	// Kind is needed only if the text does not name its game.
	Kind game.Kind
	// Unnamed names a player who has only a number.
	Unnamed func(number string) string
}

// mostImportedMoves bounds the stored log, since in some games pieces can go to and fro for ever.
const mostImportedMoves = 3000

var errManyMoves = game.Refuse("many-moves").With("Most", strconv.Itoa(mostImportedMoves))

// Import keeps a record as a private match of the asker's that is over. The remarks say what the record left open.
func (t Lobby) Import(ctx context.Context, who access.Asker, pasted Pasted) (*access.View, []record.Remark, error) {
	transcript, err := pasted.read(t.core.Library)
	if err != nil {
		return nil, nil, err
	}
	owner, err := t.core.Player(ctx, who)
	if err != nil {
		return nil, nil, err
	}
	e, err := game.Import(who.Request, transcript.Match, owner, t.core.Clock.Now())
	if err != nil {
		return nil, nil, err
	}
	e.Settle()
	v, err := t.open(ctx, who, e)
	return v, transcript.Remarks, err
}

func (p Pasted) read(library game.Library) (transcript record.Transcript, err error) {
	chosen, err := record.Choose(p.Text, p.Number)
	if err != nil {
		return transcript, err
	}
	if transcript, err = record.ReadTranscript(chosen, p.Kind, library); err != nil {
		return transcript, err
	}
	if len(transcript.Log) > mostImportedMoves {
		return transcript, errManyMoves
	}
	for seat, player := range transcript.Players {
		if player.Name == strconv.Itoa(seat+1) {
			transcript.Players[seat].Name = p.Unnamed(player.Name)
		}
	}
	return transcript, nil
}
