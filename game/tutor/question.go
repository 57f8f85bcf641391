package tutor

import (
	"strconv"

	"kickabout/game"
	"kickabout/game/record"
)

// Question asks for the analysis of a position.
type Question struct {
	Game    game.Kind
	Options game.Options
	// Turns lead there from the kick-off, a word each. The last may be unfinished.
	Turns []string
	Depth int
}

var (
	errNoAnalysis = game.Refuse("no-analysis")
	errBadDepth   = game.Refuse("bad-depth").With("Most", strconv.Itoa(Deepest))
	errLongLine   = game.Refuse("long-line").With("Most", strconv.Itoa(MostAnalysed))
)

// Position returns the one that is asked about, as a match between two guests that is stored nowhere. Its rules are game.Provable.
func (q Question) Position(library game.Library) (*game.Match, error) {
	rules, err := library.Find(q.Game)
	if _, provable := rules.(game.Provable); err != nil || !provable {
		return nil, errNoAnalysis
	}
	if len(q.Turns) > MostAnalysed {
		return nil, errLongLine
	}
	if q.Depth < 1 || q.Depth > Deepest {
		return nil, errBadDepth
	}
	m := &game.Match{Kind: rules.Spec().Kind, Rules: rules, Status: game.Running}
	m.Players = game.Players{{Role: game.Guest}, {Role: game.Guest}}
	if m.Options, err = rules.Spec().Complete(q.Options); err != nil {
		return nil, err
	}
	if m, err = record.PlayTurns(m, q.Turns); err != nil {
		return nil, err
	}
	if m.Outcome != nil {
		m.Status = game.Finished
	}
	return m, nil
}
