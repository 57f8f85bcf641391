package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"reflect"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/game/record"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/text"
	"kickabout/text/isolate"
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

// problem is a failure, in the reader's language.
type problem struct {
	Code string `json:"code"`
	Text string `json:"text"`
}

var (
	errSlowDown   = &game.Refusal{Code: "slow-down", Class: game.Limited}
	errUnreadable = game.Refuse("unreadable-request")
)

func quote(typed string) string { return isolate.Text(strings.TrimSpace(typed)) }

func (s *Site) explain(ctx context.Context, l text.Language, err error) *problem {
	if refusal, ok := errors.AsType[*game.Refusal](err); ok {
		return &problem{refusal.Code, l.Refusal(refusal, quote)}
	}
	if ctx.Err() == nil {
		s.Log.Error("a page's request failed", "error", err)
	}
	return &problem{"failed", l.T("common.failed")}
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
		route(s, "export", s.export),
		route(s, "erase", s.erase),
		route(s, "sign-in", s.signIn),
	}
}

// formLimit leaves room for a record, whose quotes and line ends take two bytes each in JSON.
func formLimit(r *http.Request) int64 {
	if r.URL.Path == "/play/create" {
		return maxForm + 2*record.MaxNotation
	}
	return maxForm
}

// route decodes a form, and encodes the answer or the problem.
func route[Answer any](s *Site, name string, handle func(context.Context, *form) (Answer, error)) formRoute {
	handler := func(w http.ResponseWriter, r *http.Request) {
		f := &form{address: throttle.AddressOf(r, s.ClientHeader)}
		var out struct {
			Answer  *Answer  `json:"answer,omitempty"`
			Problem *problem `json:"problem,omitempty"`
		}
		var err error = errUnreadable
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

// seat is where the page goes next.
type seat struct {
	Match  game.ID `json:"match"`
	Pass   string  `json:"pass"`
	Remark string  `json:"remark,omitempty"`
	// Games comes in the place of a seat, and lists those of a record that holds several.
	Games []string `json:"games,omitempty"`
}

func (s *Site) sit(ctx context.Context, f *form, take func(access.Asker) (*access.View, error)) (seat, error) {
	who, err := s.enrolled(ctx, f, s.seats)
	if err != nil {
		return seat{}, err
	}
	v, err := take(who)
	if err != nil {
		return seat{}, err
	}
	pass, err := s.Service.Passes.Issue(ctx, who, v)
	return seat{Match: v.ID, Pass: pass}, err
}

func (s *Site) create(ctx context.Context, f *form) (seat, error) {
	w := lobby.Wish{
		Kind: f.Game, Options: f.Options, Seats: f.Seats, Language: string(f.language()), Visibility: game.Private,
		Clock: f.Clock, Casual: f.Casual, TurnTime: time.Duration(f.TurnSeconds) * time.Second,
	}
	begin := s.Service.Lobby.Create
	switch f.Against {
	case "record":
		return s.importRecord(ctx, f)
	case "seek":
		begin = s.seek
	case "program":
		w.Program = f.Program
	case "ai":
		w.Level, w.AI = f.Level, true
	case "device":
		w.SecondPlayer, w.FaceToFace = cmp.Or(strings.TrimSpace(f.Second), f.language().Numbered("2")), f.FaceToFace
	case "anyone":
		w.Visibility, w.WithCode = game.Public, true
	}
	return s.sit(ctx, f, func(who access.Asker) (*access.View, error) { return begin(ctx, who, w) })
}

// importRecord falls back on the picked game only if the record names none.
func (s *Site) importRecord(ctx context.Context, f *form) (seat, error) {
	var remarks []record.Remark
	l := f.language()
	pasted := lobby.Pasted{Text: f.Record, Number: f.Number, Unnamed: l.Numbered}
	next, err := s.sit(ctx, f, func(who access.Asker) (v *access.View, err error) {
		if v, remarks, err = s.Service.Lobby.Import(ctx, who, pasted); errors.Is(err, record.ErrWhichGame) {
			pasted.Kind = f.Game
			v, remarks, err = s.Service.Lobby.Import(ctx, who, pasted)
		}
		return v, err
	})
	if several, ok := errors.AsType[*record.SeveralGames](err); ok {
		return seat{Remark: l.Refusal(several.Refusal, quote), Games: text.Contents(several, len(several.Headings))}, nil
	}
	next.Remark = l.Remarks(remarks)
	return next, err
}

// join leads whoever has a seat in the match already to that seat.
func (s *Site) join(ctx context.Context, f *form) (seat, error) {
	return s.sit(ctx, f, func(who access.Asker) (v *access.View, err error) {
		if f.Code != "" {
			v, err = s.Service.Lobby.JoinByCode(ctx, who, f.Code)
		} else {
			v, err = s.Service.Lobby.Join(ctx, who, f.Match)
		}
		if !errors.Is(err, game.ErrSeated) && !errors.Is(err, game.ErrStarted) && !errors.Is(err, game.ErrOver) {
			return v, err
		}
		if f.Code != "" {
			return s.Service.Lobby.LookUp(ctx, who, f.Code)
		} else if v != nil && v.Own != 0 {
			return v, nil
		}
		return nil, err
	})
}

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
