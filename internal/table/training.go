package table

import (
	"context"
	"slices"
	"strconv"

	"kickabout/game"
)

// Matches against the AI that follow from another, and records from elsewhere.

// recentMatches is how far back the level that someone last played is looked for.
const recentMatches = 20

// usualLevel is the one that the asker last played in a game, or else the lowest.
func (t Lobby) usualLevel(ctx context.Context, who Asker, spec game.Spec) (game.Level, error) {
	if who.person() == "" {
		return spec.Levels[0], nil
	}
	recent, err := Matches(t).History(ctx, who, recentMatches)
	for _, m := range recent {
		if m.Kind == spec.Kind && m.level() != "" {
			return m.level(), err
		}
	}
	return spec.Levels[0], err
}

// level is the AI's in a match that one person played against it, or else "".
func (v *View) level() game.Level {
	if ai := v.Players.With(game.AI).First(); ai != game.Nobody && v.Players.Solo() {
		return v.Players[ai].Level
	}
	return ""
}

// NextLevel is the one to offer after a match against the AI: the next after a win, and the one below after a loss.
func (v *View) NextLevel() game.Level {
	levels := v.Rules.Spec().Levels
	next := slices.Index(levels, v.level())
	if next < 0 || v.Status != game.Finished || v.Outcome.Winner() == game.Nobody || v.Given > 0 {
		return ""
	}
	if next++; v.Players[v.Outcome.Winner()].Role == game.AI {
		next -= 2
	}
	if next < 0 || next == len(levels) {
		return ""
	}
	return levels[next]
}

// AtNextLevel starts a match like one that is over, at its NextLevel.
func (t Lobby) AtNextLevel(ctx context.Context, who Asker, id game.ID, language string) (*View, error) {
	old, err := Matches(t).Ended(ctx, who, id)
	if err != nil {
		return nil, err
	}
	w := Wish{Kind: old.Kind, Options: old.Options, Seats: len(old.Players), Level: old.NextLevel(), AI: true}
	return t.follow(ctx, who, old, w, language)
}

// PlayOn gives the asker the seat to move after so many turns of a match that is over, against the AI.
func (t Lobby) PlayOn(ctx context.Context, who Asker, id game.ID, turns int, language string) (*View, error) {
	old, err := Matches(t).Ended(ctx, who, id)
	if err != nil {
		return nil, err
	}
	stops := old.Log.Stops()
	from, err := old.At(stops[min(max(turns, 0), len(stops)-1)])
	if err != nil {
		return nil, err
	}
	w := Wish{from: from, Seat: min(max(from.State.Waiting().First(), 0), 1), Level: old.level(), AI: true}
	if from.Simultaneous() {
		w.Seat = min(max(old.Seat, 0), 1)
	}
	return t.follow(ctx, who, old, w, language)
}

// follow keeps what comes of a private match private. A spectator's pass starts nothing.
func (t Lobby) follow(ctx context.Context, who Asker, old *View, w Wish, language string) (*View, error) {
	if who.Only != "" && old.Own == 0 || who.Actor == (game.Actor{}) {
		return nil, game.ErrNotPlaying
	}
	if w.Language, w.Visibility = language, game.Local; who.OnPage || old.Visibility == game.Private {
		w.Visibility = game.Private
	}
	return t.Create(ctx, who, w)
}

// Pasted is a record from elsewhere.
type Pasted struct {
	Text string
	// Kind is needed only if the text does not name its game.
	Kind game.Kind
	// Unnamed names a player who has only a number.
	Unnamed func(number string) string
}

// Import keeps a record as a private match of the asker's that is over. It reports whether the direction of play was assumed.
func (t Lobby) Import(ctx context.Context, who Asker, record Pasted) (_ *View, assumed bool, err error) {
	transcript, err := game.ReadTranscript(record.Text, record.Kind, t.service.Library)
	if err != nil {
		return nil, false, err
	}
	for seat, p := range transcript.Players {
		if p.Name == strconv.Itoa(seat+1) {
			transcript.Players[seat].Name = record.Unnamed(p.Name)
		}
	}
	owner, err := t.player(ctx, who)
	if err != nil {
		return nil, false, err
	}
	v, err := t.answer(who)(t.service.Import(ctx, transcript, owner))
	return v, transcript.Assumed, err
}

// withRecord reads the wish's record, and takes the game, its options and its seats from where the match is to begin.
func (w Wish) withRecord(library game.Library) (Wish, error) {
	if w.Record != "" {
		transcript, err := game.ReadTranscript(w.Record, w.Kind, library)
		if err != nil {
			return w, err
		}
		w.from = transcript.Match
	}
	if w.from != nil {
		w.Kind, w.Options, w.Seats = w.from.Kind, w.from.Options, len(w.from.Players)
	}
	return w, nil
}
