package papersoccer

import (
	"cmp"
	"time"

	"kickabout/game"
	"kickabout/game/papersoccer/engine"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// Rules is paper soccer with its engine, whose cache serves all matches.
type Rules struct{ engine *engine.Engine }

// New returns the game.
func New() *Rules { return &Rules{engine.New()} }

const (
	plainAlphaBeta   game.Level = "alpha-beta"
	networkAlphaBeta game.Level = "network-alpha-beta"
)

var spec = game.Spec{
	Kind: Kind,
	Options: []game.Option{
		{Name: "mode", Values: []string{"classic", "best-of-3"}},
		{Name: "rules", Values: []string{"standard", "schoolyard"}},
		{Name: "size", Values: []string{string(pitch.Standard), string(pitch.Small), string(pitch.Large)}},
	},
	Levels:   game.Levels,
	Sparring: []game.Level{plainAlphaBeta, networkAlphaBeta},
	MaxSeats: 2,
	TurnTime: 24 * time.Hour,
}

// skills are spaced by arena matches; docs/figures.md has the scores.
var skills = map[game.Level]engine.Skill{
	game.VeryEasy: {Lapse: 1, Drift: 0.6},
	game.Easy:     {Lapse: 0.18, Care: 0.87, Evaluations: 500},
	game.Normal:   {Lapse: 0.05, Care: 0.9, Evaluations: 5000},
	game.Advanced: {Evaluations: 40000},
	game.Hard:     {},
}

// Spec implements game.Rules.
func (*Rules) Spec() game.Spec { return spec }

// anchors follow from the levels' scores against each other, in docs/figures.md.
var anchors = map[game.Level]float64{game.VeryEasy: 475, game.Easy: 1150, game.Normal: 1500, game.Advanced: 1840, game.Hard: 2110}

// Anchor implements game.Anchored.
func (*Rules) Anchor(level game.Level) float64 { return anchors[level] }

// Sites implements game.Hosted.
func (*Rules) Sites() []game.Site {
	return []game.Site{{Name: "kurnik", Sides: [2]string{"black", "white"}, Starter: "white"}}
}

func variantOf(options game.Options) pitch.Variant {
	return pitch.Variant{Size: cmp.Or(pitch.Size(options["size"]), pitch.Standard), Schoolyard: options["rules"] == "schoolyard"}
}

// Weights implements game.Trained.
func (*Rules) Weights(options game.Options) string { return network.File(variantOf(options)) }

// Start implements game.Rules.
func (*Rules) Start(setup game.Setup) game.State {
	s := NewState(variantOf(setup.Options))
	if setup.Options["mode"] == "best-of-3" {
		s.Target = 2
	}
	return s
}

// NewState returns a classic match at kick-off.
func NewState(v pitch.Variant) *State {
	return &State{Rally: Rally{Position: v.Pitch().Start(pitch.Up)}, Target: 1}
}

// Think implements game.Rules.
func (r *Rules) Think(s game.State, _ game.Seat, level game.Level, budget game.Budget) []game.Move {
	return Moves(r.Choose(&s.(*State).Rally.Position, level, budget).Turn...)
}

// Choose returns a level's turn in a running position.
func (r *Rules) Choose(p *pitch.Position, level game.Level, budget game.Budget) engine.Choice {
	limits := engine.Limits{Deadline: time.Now().Add(budget.Time), Helpers: budget.Helpers, Spare: budget.Spare}
	switch level {
	case plainAlphaBeta:
		return engine.NewAlphaBeta(nil).Search(p, limits)
	case networkAlphaBeta:
		return engine.NewAlphaBeta(network.Embedded(p.Pitch.Variant)).Search(p, limits)
	default:
		return r.engine.Play(p, skills[level], limits, budget.Random)
	}
}
