package web

import (
	"context"

	"kickabout/game"
	"kickabout/service/access"
)

// device is one of a person's sign-ins.
type device struct {
	ID      string `json:"id"`
	Label   string `json:"label"`
	Current bool   `json:"current"`
	// Seen is when it was last used, in Unix milliseconds.
	Seen int64 `json:"seen"`
}

func (s *Site) devices(ctx context.Context, f *form) ([]device, error) {
	who, err := s.reader(ctx, f)
	if err != nil {
		return nil, err
	}
	found, err := s.Service.SignIns.Devices(ctx, who)
	all := make([]device, len(found))
	for i, d := range found {
		all[i] = device{d.ID, f.language().Device(d.Label, d.Activity), d.Current, d.Seen.UnixMilli()}
	}
	return all, err
}

func (s *Site) signOut(ctx context.Context, f *form) (done, error) {
	who, err := s.reader(ctx, f)
	if err != nil {
		return done{}, err
	}
	return done{}, s.Service.SignIns.End(ctx, who, f.SignIn)
}

type signInCode struct {
	Code string `json:"code"`
}

func (s *Site) signInCode(ctx context.Context, f *form) (out signInCode, _ error) {
	who, err := s.enrolled(ctx, f, s.seats)
	if err == nil {
		out.Code, err = s.Service.SignIns.Code(ctx, who)
	}
	return out, err
}

// codesOwner is whom a code would sign a browser in as.
type codesOwner struct {
	Name    string `json:"name"`
	Account bool   `json:"account"`
	// Already says that the browser is signed in as that account.
	Already bool `json:"already"`
}

func (s *Site) codesOwner(ctx context.Context, f *form) (codesOwner, error) {
	if err := spend(s.signIns, access.Asker{Visitor: f.visitor()}); err != nil {
		return codesOwner{}, err
	}
	p, err := s.Service.SignIns.Whose(ctx, f.Code)
	owner := codesOwner{Name: f.language().Player(p), Account: p.Role == game.Person}
	if owner.Account { // anyone can choose any name, but not any username
		owner.Name += " (@" + p.Username + ")"
		who, unknown := s.asker(ctx, f)
		owner.Already = unknown == nil && who.SignedIn() && who.Username == p.Username
	}
	return owner, err
}

type browserKey struct {
	Key string `json:"key"`
}

func (s *Site) redeem(ctx context.Context, f *form) (out browserKey, _ error) {
	who, err := s.asker(ctx, f)
	if err == nil {
		err = spend(s.signIns, who)
	}
	if err == nil {
		out.Key, err = s.Service.SignIns.Redeem(ctx, who, f.Code, f.Device)
	}
	return out, err
}
