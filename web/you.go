package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"

	"kickabout/game"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/service/people"
	"kickabout/web/screen"
)

// you is whom the page stands for.
type you struct {
	// Account tells a Discord user from a guest. Known says that the server has an identity for them.
	Account bool `json:"account"`
	Known   bool `json:"known"`
	// Display is their name in Discord.
	Display  string          `json:"display"`
	Settings screen.Settings `json:"settings"`
}

// change holds the settings to set. The others stay, since another device may have changed them.
type change struct {
	Name, Shirt             *string
	Hints, AutoRoll, FastAI *bool
}

func describeYou(who access.Asker, p game.Profile) you {
	out := you{Account: !who.Guest, Known: who.SignedIn()}
	out.Settings = screen.Settings{Name: p.Name, Shirt: p.Shirt, Hints: !p.NoHints, AutoRoll: p.AutoRoll, FastAI: p.FastAI}
	if out.Account {
		out.Display = who.Display()
	}
	return out
}

func (s *Site) you(ctx context.Context, f *form) (you, error) {
	who, err := s.reader(ctx, f)
	if err != nil {
		return you{}, err
	}
	profile, err := s.Service.People.Settings(ctx, who)
	return describeYou(who, profile), err
}

func (f *form) browser() people.Browser { return people.Browser{Key: f.Browser, Device: f.Device} }

// asker returns the user of an Activity, or else whom the browser stands for.
func (s *Site) asker(ctx context.Context, f *form) (access.Asker, error) {
	if f.Pass == "" {
		return s.Service.SignIns.Open(ctx, f.Browser, access.Asker{Name: f.Name, Visitor: f.visitor()})
	}
	who, err := s.Service.Passes.Open(ctx, f.Pass)
	if who.Pass.Match != "" { // a seat's pass opens nothing else
		return access.Asker{}, access.ErrBadPass
	}
	return who, err
}

// reader is asker for a request that stores nothing.
func (s *Site) reader(ctx context.Context, f *form) (access.Asker, error) {
	who, err := s.asker(ctx, f)
	if err != nil {
		return who, err
	}
	return who, spend(s.lookups, who)
}

// enrolled is asker for a request that stores something in their name.
func (s *Site) enrolled(ctx context.Context, f *form, allowance *throttle.Throttle) (access.Asker, error) {
	who, err := s.asker(ctx, f)
	if err == nil {
		err = spend(allowance, who)
	}
	if err != nil {
		return who, err
	}
	return s.Service.SignIns.Enrol(ctx, who, f.browser())
}

func (s *Site) changeSettings(ctx context.Context, f *form) (you, error) {
	name, err := game.CleanName(*cmp.Or(f.Change.Name, new("")))
	if err != nil {
		return you{}, err
	}
	wanted := *cmp.Or(f.Change.Shirt, new(""))
	if _, known := screen.Shirts[wanted]; !known && wanted != "" {
		return you{}, screen.ErrUnreadable
	}
	who, err := s.enrolled(ctx, f, s.signIns)
	if err != nil {
		return you{}, err
	} else if !who.SignedIn() {
		return you{}, access.ErrBadPass
	}
	c := f.Change
	profile, err := s.Service.People.Change(ctx, who, func(p *game.Profile) {
		if c.Name != nil {
			p.Name = name
		}
		if c.Hints != nil {
			p.NoHints = !*c.Hints
		}
		p.Shirt, p.AutoRoll, p.FastAI = *cmp.Or(c.Shirt, &p.Shirt), *cmp.Or(c.AutoRoll, &p.AutoRoll), *cmp.Or(c.FastAI, &p.FastAI)
	})
	return describeYou(who, profile), err
}

type done struct{}

// takeOver gives a guest the matches that their browser has passes for.
func (s *Site) takeOver(ctx context.Context, f *form) (done, error) {
	who, err := s.asker(ctx, f)
	if err == nil {
		err = spend(s.seats, who)
	}
	if err != nil {
		return done{}, err
	}
	return done{}, s.Service.SignIns.TakeOver(ctx, who, f.browser(), f.Passes)
}

// erase is /forget-me for a guest.
func (s *Site) erase(ctx context.Context, f *form) (done, error) {
	if err := spend(s.seats, access.Asker{Visitor: f.visitor()}); err != nil {
		return done{}, err
	}
	return done{}, s.Service.People.ForgetBrowser(ctx, f.Browser, f.Passes)
}

type exported struct {
	// Zip is the file in Base64.
	Zip string `json:"zip"`
}

// maxExport is the same as for /my-data.
const maxExport = 10 << 20

var errTooMuchData = game.Refuse("too-much-data")

// download is a file that refuses to outgrow maxExport.
type download struct{ data bytes.Buffer }

func (d *download) Write(p []byte) (int, error) {
	if d.data.Len()+len(p) > maxExport {
		return 0, errTooMuchData
	}
	return d.data.Write(p)
}

// export is /my-data on the page.
func (s *Site) export(ctx context.Context, f *form) (exported, error) {
	who, err := s.asker(ctx, f)
	if err == nil {
		err = spend(s.searches, who)
	}
	if err != nil {
		return exported{}, err
	}
	var file download
	err = s.Service.Coach.InLine(ctx, who, func() error { return s.Service.People.Export(ctx, who, f.language().Player, &file) })
	return exported{base64.StdEncoding.EncodeToString(file.data.Bytes())}, err
}
