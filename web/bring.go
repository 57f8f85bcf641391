package web

import (
	"context"

	"kickabout/game/lesson"
	"kickabout/service/lobby"
	"kickabout/web/screen"
)

// offlineForm holds what has been done with no server.
type offlineForm struct {
	// Key is the secret behind the ID of the match that was Finished.
	Key      string
	Finished screen.Portable
	// Passed names lessons of the form's game.
	Passed []string
}

// bring takes a match that was played offline into the history.
func (s *Site) bring(ctx context.Context, f *form) (done, error) {
	who, err := s.enrolled(ctx, f, s.seats)
	if err != nil {
		return done{}, err
	}
	played := lobby.Played{Key: f.Key, Record: f.Finished.Record, Levels: f.Finished.Levels}
	return done{}, s.Service.Lobby.Bring(ctx, who, played, f.language().Numbered)
}

// passLessons counts lessons that were passed offline.
func (s *Site) passLessons(ctx context.Context, f *form) (course, error) {
	who, err := s.enrolled(ctx, f, s.seats)
	if err != nil {
		return course{}, err
	}
	sheet, err := s.Service.Lessons.Do(ctx, who, f.Game, func(p *lesson.Progress) error {
		p.Pass(f.Passed)
		return nil
	})
	if err != nil {
		return course{}, err
	}
	return courseOf(sheet), nil
}
