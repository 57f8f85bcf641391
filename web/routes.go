package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"reflect"
	"time"

	"kickabout/game"
	"kickabout/game/record"
	"kickabout/kit/address"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/text"
	"kickabout/web/screen"
)

// form is the body of any of the page's requests.
type form struct {
	Language string
	// Pass is that of a user who has signed in through the Activity.
	Pass string
	// Browser is the secret key by which a browser stands for a guest or a user. Device is its label in their list of sign-ins.
	Browser, Device string
	// Name is for a guest who has none yet.
	Name   string
	Change change
	// SignIn is the ID of one to end.
	SignIn string
	// Offset skips so many of a list.
	Offset int

	Game    game.Kind
	Options game.Options
	Against string // ai, device, friend, anyone, seek, program or record
	Level   game.Level
	Seats   int
	Clock   string
	Casual  bool
	// TurnSeconds is the time a turn, or 0 for the usual one.
	TurnSeconds int
	// Second names the other of two on one device.
	Second     string
	FaceToFace bool
	Program    string
	Record     string
	// Number chooses among the games of a record, from 1.
	Number int

	eventForm
	togetherForm
	pushForm
	offlineForm
	analysisForm

	Match game.ID
	// Code is an invite code, or for signing in an OAuth2 code or one of ours.
	Code, Instance string
	// Passes are those that a guest wants taken over, or erased.
	Passes []string

	address string
}

func (f *form) visitor() throttle.Caller { return visitorAt(f.address, f.Browser) }

func visitorAt(address, browser string) throttle.Caller {
	if browser == "" {
		return throttle.Caller{Address: address}
	}
	return throttle.Caller{Person: access.HashSecret(browser), Address: address}
}

func (f *form) language() text.Language { return text.Match(f.Language) }

var errSlowDown = &game.Refusal{Code: "slow-down", Class: game.Limited}

func (s *Site) explain(ctx context.Context, l text.Language, err error) *screen.Problem {
	if _, refused := errors.AsType[*game.Refusal](err); !refused && ctx.Err() == nil {
		s.Log.Error("a page's request failed", "error", err)
	}
	return screen.Explain(l, err)
}

// formRoute is one of the page's plain routes. Its answer's type goes into page/server.d.ts.
type formRoute struct {
	name    string
	answer  reflect.Type
	handler http.HandlerFunc
}

func (s *Site) formRoutes() []formRoute {
	return []formRoute{
		route(s, "shared", s.sharedLink),
		route(s, "share", s.share),
		route(s, "unshare", s.unshare),
		route(s, "gif", s.gif),
		route(s, "notation", s.notation),
		route(s, "together", s.look),
		route(s, "await-winner", s.awaitWinner),
		route(s, "challenge", s.challenge),
		route(s, "setup", s.setup),
		route(s, "lobby", s.hall),
		route(s, "history", s.history),
		route(s, "create", s.create),
		route(s, "analyse", s.analyse),
		route(s, "bring", s.bring),
		route(s, "pass-lessons", s.passLessons),
		route(s, "invitation", s.invitation),
		route(s, "join", s.join),
		route(s, "event", s.event),
		route(s, "ladders", s.ladders),
		route(s, "you", s.you),
		route(s, "settings", s.changeSettings),
		route(s, "take-over", s.takeOver),
		route(s, "devices", s.devices),
		route(s, "sign-in-code", s.signInCode),
		route(s, "codes-owner", s.codesOwner),
		route(s, "redeem", s.redeem),
		route(s, "sign-out", s.signOut),
		route(s, "push", s.pushStatus),
		route(s, "subscribe", s.subscribe),
		route(s, "renew-subscription", s.renewSubscription),
		route(s, "unsubscribe", s.unsubscribe),
		route(s, "export", s.export),
		route(s, "erase", s.erase),
		route(s, "sign-in", s.signIn),
	}
}

// formLimit leaves room for a record, whose quotes and line ends take two bytes each in JSON.
func formLimit(r *http.Request) int64 {
	if r.URL.Path == "/play/create" || r.URL.Path == "/play/bring" {
		return maxForm + 2*record.MaxNotation
	}
	return maxForm
}

// route decodes a form, and encodes the answer or the problem.
func route[Answer any](s *Site, name string, handle func(context.Context, *form) (Answer, error)) formRoute {
	handler := func(w http.ResponseWriter, r *http.Request) {
		f := &form{address: address.Of(r, s.ClientHeader)}
		var out struct {
			Answer  *Answer         `json:"answer,omitempty"`
			Problem *screen.Problem `json:"problem,omitempty"`
		}
		var err error = screen.ErrUnreadable
		if json.NewDecoder(http.MaxBytesReader(w, r.Body, formLimit(r))).Decode(f) == nil {
			out.Answer = new(Answer)
			*out.Answer, err = handle(r.Context(), f)
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		if err != nil {
			out.Answer, out.Problem = nil, s.explain(r.Context(), f.language(), err)
			w.WriteHeader(http.StatusBadRequest)
		}
		_ = json.NewEncoder(w).Encode(out) // the page has gone
	}
	return formRoute{name, reflect.TypeFor[Answer](), handler}
}

func spend(allowance *throttle.Throttle, who access.Asker) error {
	if _, wait := allowance.Reserve(who.Caller(), time.Now()); wait > 0 {
		return errSlowDown
	}
	return nil
}
