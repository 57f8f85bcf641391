package web

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/kit/address"
	"kickabout/kit/throttle"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/service/matches"
	"kickabout/text"
)

// sharedPath leads from the page's address to the key of a read-only link.
const sharedPath = "shared/"

// showing is a request for something that a read-only link shows.
type showing struct {
	*http.Request
	caller   throttle.Caller
	language text.Language
	view     *access.View
	sharer   game.Seat
	// turn is how many have been played in the position that is asked for, of last in all.
	turn, last int
}

func (s *Site) routeShared(handle func(string, http.Handler)) {
	const link = "GET /" + sharedPath + "{key}"
	handle(link, s.showShared("text/html; charset=utf-8", s.sharedPage))
	handle(link+"/board.png", s.showShared("image/png", s.sharedPicture))
	handle(link+"/board.txt", s.showShared("text/plain; charset=utf-8", s.sharedWords))
	handle(link+"/replay.gif", s.showShared("image/gif", func(sh showing) ([]byte, error) {
		return s.studio.film(sh.caller, sceneFor(sh.view.Match, sh.sharer.Only(), sh.language), s.Painters[sh.view.Kind])
	}))
	handle(link+"/notation.txt", s.showShared("text/plain; charset=utf-8", func(sh showing) ([]byte, error) {
		return notationOf(sh.view.Match), nil
	}))
}

// showShared has every cache ask again, so that a revocation, an erasure or a void holds at once.
func (s *Site) showShared(kind string, draw func(showing) ([]byte, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("X-Robots-Tag", "noindex")
		w.Header().Add("Vary", "Accept-Language")
		sh, err := s.openShared(r)
		var body []byte
		if err == nil {
			body, err = draw(sh)
		}
		if err != nil {
			s.refuseShared(w, sh, err)
			return
		}
		tag := fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(body))
		w.Header().Set("Content-Type", kind)
		if w.Header().Set("ETag", tag); r.Header.Get("If-None-Match") == tag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		_, _ = w.Write(body) // the browser has gone
	}
}

func (s *Site) openShared(r *http.Request) (sh showing, err error) {
	preferred, _, _ := strings.Cut(r.Header.Get("Accept-Language"), ",")
	preferred, _, _ = strings.Cut(preferred, ";")
	wanted := cmp.Or(r.FormValue("language"), preferred)
	sh = showing{Request: r, caller: throttle.Caller{Address: address.Of(r, s.ClientHeader)}, language: text.Match(wanted)}
	if err := spend(s.studio.pictures, access.Asker{Visitor: sh.caller}); err != nil {
		return sh, err
	}
	if sh.view, sh.sharer, err = s.Service.Matches.Shared(r.Context(), r.PathValue("key")); err != nil {
		return sh, err
	}
	sh.language = text.Match(cmp.Or(wanted, sh.view.Language)) // a chat that fetches a preview names none
	sh.last = len(sh.view.Log.Stops()) - 1
	sh.turn = sh.last
	if turn, err := strconv.Atoi(strings.Trim(r.FormValue("turn"), " .,;:!?)")); err == nil {
		sh.turn = min(max(turn, 0), sh.last)
	}
	return sh, nil
}

func (s *Site) refuseShared(w http.ResponseWriter, sh showing, err error) {
	status := http.StatusInternalServerError
	switch {
	case errors.Is(err, matches.ErrBadShare):
		status = http.StatusNotFound
	case errors.Is(err, errSlowDown), errors.Is(err, game.ErrBusy):
		status = http.StatusTooManyRequests
		w.Header().Set("Retry-After", "5")
	}
	words := s.explain(sh.Context(), sh.language, err).Text
	if status == http.StatusTooManyRequests { // the usual words are about moves
		words = sh.language.T("shared.later")
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	page := sharedPage{Language: sh.language, Root: rootOf(sh.Request), Title: "Kickabout", Summary: words}
	_ = sharedTemplate.Execute(w, page) // the browser has gone
}

// rootOf leads from a request's address back to the page's. It is relative, so it holds under any sub-path.
func rootOf(r *http.Request) string {
	return strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
}

func (s *Site) still(sh showing) (render.Picture, error) {
	m, err := s.studio.position(sh.view, sh.turn)
	if err != nil {
		return render.Picture{}, err
	}
	return sceneFor(m, sh.sharer.Only(), sh.language).Still(s.Painters[m.Kind]), nil
}

func (s *Site) sharedPicture(sh showing) ([]byte, error) {
	picture, err := s.still(sh)
	if err != nil {
		return nil, err
	}
	return render.PNG(picture.Paint), nil
}

func (s *Site) sharedWords(sh showing) ([]byte, error) {
	picture, err := s.still(sh)
	return []byte(picture.Alt), err
}
