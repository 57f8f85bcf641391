package web

import (
	"context"

	"kickabout/game/tutor"
	"kickabout/service/access"
	"kickabout/web/screen"
)

// analysisForm is a form's part for the analysis board; see tutor.Question.
type analysisForm struct {
	Turns []string
	Depth int
}

// analyse needs no identity, since it reads and stores nothing.
func (s *Site) analyse(ctx context.Context, f *form) (screen.Analysis, error) {
	who, allowance := access.Asker{Visitor: f.visitor()}, s.glances
	if f.Depth > 1 {
		allowance = s.analyses
	}
	if err := spend(allowance, who); err != nil {
		return screen.Analysis{}, err
	}
	m, best, err := s.Service.Coach.Analyse(ctx, who, tutor.Question{Game: f.Game, Options: f.Options, Turns: f.Turns, Depth: f.Depth})
	if err != nil {
		return screen.Analysis{}, err
	}
	return s.Sketchers.Analysis(m, best, f.Depth < tutor.Deepest, f.language())
}
