package web

import (
	"context"
	"encoding/base64"
	"errors"
	"sync"
	"time"

	"kickabout/game"
	"kickabout/game/record"
	"kickabout/kit/throttle"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/text"
	"kickabout/web/screen"
)

// studio bounds the work on pictures for the page and for shared links.
type studio struct {
	pictures, films *throttle.Throttle
	// busy is held for a GIF or a position of a very long match, so that all of those take one core.
	busy sync.Mutex
}

// The limits, which docs/touch-board.md states. A link's viewers are known only by their address.
var (
	pictureLimit = throttle.PerPerson(50, 100*time.Millisecond)
	filmLimit    = throttle.Limit{
		Person: throttle.Rate{Burst: 3, Every: 10 * time.Second}, Address: throttle.Rate{Burst: 20, Every: 3 * time.Second},
	}
)

func newStudio() *studio {
	return &studio{
		pictures: throttle.New(pictureLimit),
		films:    throttle.New(filmLimit),
	}
}

// position returns a match after so many turns.
func (st *studio) position(v *access.View, turn int) (*game.Match, error) {
	stops := v.Log.Stops()
	if turn == len(stops)-1 {
		return v.Match, nil
	}
	if len(v.Log) > longLog {
		if !st.busy.TryLock() {
			return nil, game.ErrBusy
		}
		defer st.busy.Unlock()
	}
	return v.At(stops[turn])
}

func (st *studio) film(caller throttle.Caller, scene *render.Scene, painter render.Painter) ([]byte, error) {
	refund, wait := st.films.Reserve(caller, time.Now())
	if wait > 0 {
		return nil, errSlowDown
	}
	if !st.busy.TryLock() {
		refund()
		return nil, game.ErrBusy
	}
	defer st.busy.Unlock()
	return render.Replay(scene, painter)
}

// sceneFor has a seat's side at the bottom, as its player saw it.
func sceneFor(m *game.Match, own game.Seats, l text.Language) *render.Scene {
	scene := render.NewScene(m, l)
	scene.Flipped = own == game.Seat(1).Only() && !m.Simultaneous() && !m.FaceToFace
	return scene
}

func notationOf(m *game.Match) []byte { return []byte(record.Notation(m, text.English.Player)) }

// share is a player's read-only link to their match.
type share struct {
	// Path leads from the page's address to it, or is "" if they have none.
	Path string `json:"path"`
}

func shareOf(link string, err error) (share, error) {
	if link == "" {
		return share{}, err
	}
	return share{sharedPath + link}, err
}

// savedFile is a file for the page to save.
type savedFile struct {
	Name   string `json:"name"`
	Base64 string `json:"base64"`
}

// holder returns whom a form stands for in its match, by a pass or the browser's sign-in, and charges them to an allowance.
func (s *Site) holder(ctx context.Context, f *form, allowance *throttle.Throttle) (access.Asker, error) {
	who, err := s.Service.SignIns.Enter(ctx, f.Pass, f.Browser, f.Match, access.Asker{Visitor: f.visitor()})
	if err == nil {
		err = spend(allowance, who)
	}
	return who, err
}

func (s *Site) sharedLink(ctx context.Context, f *form) (share, error) {
	who, err := s.holder(ctx, f, s.lookups)
	if err != nil {
		return share{}, err
	}
	return shareOf(s.Service.Matches.SharedLink(ctx, who, f.Match))
}

func (s *Site) share(ctx context.Context, f *form) (share, error) {
	who, err := s.holder(ctx, f, s.seats)
	if err != nil {
		return share{}, err
	}
	return shareOf(s.Service.Matches.Share(ctx, who, f.Match))
}

func (s *Site) unshare(ctx context.Context, f *form) (share, error) {
	who, err := s.holder(ctx, f, s.lookups)
	if err != nil {
		return share{}, err
	}
	return share{}, s.Service.Matches.Unshare(ctx, who, f.Match)
}

func (s *Site) gif(ctx context.Context, f *form) (savedFile, error) {
	return s.download(ctx, f, ".gif", func(who access.Asker, v *access.View) ([]byte, error) {
		return s.studio.film(who.Caller(), sceneFor(v.Match, v.Own, f.language()), s.Painters[v.Kind])
	})
}

func (s *Site) notation(ctx context.Context, f *form) (savedFile, error) {
	return s.download(ctx, f, ".txt", func(_ access.Asker, v *access.View) ([]byte, error) { return notationOf(v.Match), nil })
}

type fileWriter func(access.Asker, *access.View) ([]byte, error)

func (s *Site) download(ctx context.Context, f *form, ending string, write fileWriter) (savedFile, error) {
	who, err := s.holder(ctx, f, s.studio.pictures)
	if err != nil {
		return savedFile{}, err
	}
	v, err := s.Service.Matches.Ended(ctx, who, f.Match)
	if err != nil {
		return savedFile{}, err
	}
	data, err := write(who, v)
	return savedFile{string(v.Kind) + "-" + string(v.ID) + ending, base64.StdEncoding.EncodeToString(data)}, err
}

// explainParting tells someone with a match's bare address how to get in. It does not say whether the match exists.
func (k *socket) explainParting(ctx context.Context, err error) *screen.Problem {
	p := k.explain(ctx, k.language, err)
	if errors.Is(err, game.ErrNotFound) && !k.Puzzle {
		p.Text = k.language.T("shared.not-yours")
	}
	return p
}
