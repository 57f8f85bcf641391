package connect

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/quoridor"
)

const (
	// tries is how often an engine may fail at one turn before the match is resigned.
	tries = 3
	// grace is how far past its time an engine may go before it is taken for hung.
	grace = 10 * time.Second
	// turnsAhead is over how many turns the time on a match's clock is spread.
	turnsAhead = 20
)

// histories write a position as the moves that led to it. A game without one gets the whole event, as JSON.
var histories = map[game.Kind]func(context.Context, Config, event) (string, error){
	papersoccer.Kind: func(_ context.Context, _ Config, e event) (string, error) { return e.Match.Position.History, nil },
	quoridor.Kind: func(ctx context.Context, c Config, e event) (string, error) {
		moves, err := c.moves(ctx, e.Match.ID)
		return strings.Join(moves, " "), err
	},
}

// canPlay refuses other games. Where the engine gets only a history it also refuses variants, since a history names none.
func (c Config) canPlay(e event) bool {
	standard, _ := c.Rules.Spec().Complete(nil) // the defaults are always good
	return e.Match.Game == c.Rules.Spec().Kind && (histories[e.Match.Game] == nil || maps.Equal(e.Match.Options, standard))
}

func (c *connection) playTurn(ctx context.Context, e event) (err error) {
	if !c.canPlay(e) { // another process may hold the same token for that game
		return nil
	}
	position, limit, path := e.whole, c.Time, "games/"+string(e.Match.ID)
	if history := histories[e.Match.Game]; history != nil {
		if position, err = history(ctx, c.Config, e); err != nil {
			return err
		}
	}
	if left := e.Match.Players[e.Seat].Left; left != nil {
		limit = min(limit, time.Duration(*left/turnsAhead+1)*time.Millisecond)
	}
	for range tries {
		answer, err := c.engine.Ask(ctx, fmt.Sprint(limit.Milliseconds(), " ", cmp.Or(position, "-")), limit+grace)
		if err == nil {
			err = c.post(ctx, path+"/moves", order{Version: &e.Match.Version, Move: &answer})
			if status := statusOf(err); status != http.StatusUnprocessableEntity && status != http.StatusRequestEntityTooLarge {
				return err
			}
		}
		if ctx.Err() != nil {
			return nil
		}
		c.Log.Warn("restarting the engine", "match", e.Match.ID, "answer", answer, "error", err)
		c.engine.Stop()
	}
	c.Log.Warn("resigning: the engine has no legal turn", "match", e.Match.ID)
	return c.post(ctx, path+"/resign", order{})
}
