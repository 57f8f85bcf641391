package web

import (
	"context"

	"kickabout/game"
	"kickabout/service/access"
)

type signedIn struct {
	Pass        string `json:"pass"`
	AccessToken string `json:"accessToken"`
	// Match is the one whose board's button has opened the Activity, if any.
	Match game.ID `json:"match"`
}

func (s *Site) signIn(ctx context.Context, f *form) (in signedIn, err error) {
	if s.Discord == nil {
		return in, access.ErrBadPass
	}
	if err := spend(s.signIns, access.Asker{Visitor: f.visitor()}); err != nil {
		return in, err
	}
	who, token, err := s.Discord.Identify(ctx, f.Code, f.Instance)
	if err != nil {
		return in, err
	}
	if in.Match, err = s.Service.Passes.NoteLaunch(ctx, who, ""); err != nil {
		return in, err
	}
	in.AccessToken = token
	in.Pass, err = s.Service.Passes.SignIn(ctx, who)
	return in, err
}
