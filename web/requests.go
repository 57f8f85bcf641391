package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/web/screen"
)

// answer replies to a request. A refusal is part of the reply; any other failure ends
// the socket, so that the page connects again and repeats what has not been played.
func (k *socket) answer(ctx context.Context, r screen.Request) error {
	if find, isSearch := searches[r.Do]; isSearch && !k.Puzzle {
		return k.startSearch(ctx, r, find)
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	reply, handle := screen.Message{Key: r.Key}, k.do
	if k.Puzzle {
		handle = k.practise
	}
	var err error = game.ErrStale
	if r.Run == "" || r.Run != k.refusedRun {
		err = handle(ctx, r, &reply)
	}
	if _, refused := errors.AsType[*game.Refusal](err); refused {
		k.refusedRun, reply.Problem = r.Run, k.explain(ctx, k.language, err)
	} else if err != nil {
		return err
	}
	return k.send(reply)
}

// maxKey bounds what a match stores of a request.
const maxKey = 40

func (k *socket) do(ctx context.Context, r screen.Request, reply *screen.Message) (err error) {
	var v *access.View
	matches, lobby := k.Service.Matches, k.Service.Lobby
	switch r.Do {
	case "play":
		v, err = matches.Play(ctx, k.who, k.Match, game.Attempt{Text: r.Move, Version: r.Version, Key: r.Key[:min(len(r.Key), maxKey)]})
	case "aim":
		v, err = matches.Aim(ctx, k.who, k.Match, r.Version, r.Move)
	case "undo":
		v, err = matches.Undo(ctx, k.who, k.Match, r.Version)
	case "resign":
		v, err = matches.Resign(ctx, k.who, k.Match)
	case "unlock":
		v, err = matches.Unlock(ctx, k.who, k.Match, r.Version)
	case "draw":
		v, err = matches.OfferDraw(ctx, k.who, k.Match)
	case "accept-draw":
		v, err = matches.AcceptDraw(ctx, k.who, k.Match)
	case "decline-draw", "withdraw-draw":
		v, err = matches.DeclineDraw(ctx, k.who, k.Match)
	case "leave":
		v, err = lobby.Leave(ctx, k.who, k.Match)
	case "add-ai":
		v, err = lobby.AddAI(ctx, k.who, k.Match, game.Normal)
	case "start":
		v, err = lobby.Start(ctx, k.who, k.Match)
	case "join":
		v, err = lobby.Join(ctx, k.who, k.Match)
	case "rematch", "level", "play-on":
		return k.moveOn(ctx, r, reply)
	case "seen":
		return k.Service.Pushes.Seen(ctx, k.who, k.Match, r.Version)
	case "revoke":
		return k.revoke(ctx, reply)
	default:
		if complaint, reporting := strings.CutPrefix(r.Do, "report-"); reporting {
			return k.report(ctx, game.Complaint(complaint), reply)
		}
		return screen.ErrUnreadable
	}
	return cmp.Or(k.show(v, reply), err)
}

// moveOn sends the page to the match that follows this one.
func (k *socket) moveOn(ctx context.Context, r screen.Request, reply *screen.Message) (err error) {
	if err := spend(k.seats, k.who); err != nil {
		return err
	}
	who, lobby, language := k.who, k.Service.Lobby, string(k.language)
	who.Button = fmt.Sprint(k.Match, " ", r.Do, " ", r.Stop)
	var v *access.View
	switch r.Do {
	case "rematch":
		v, err = lobby.Rematch(ctx, who, k.Match)
	case "level":
		v, err = lobby.AtNextLevel(ctx, who, k.Match, language)
	default:
		v, err = lobby.PlayOn(ctx, who, k.Match, r.Stop, language)
	}
	if err != nil {
		return err
	}
	pass, err := k.Service.Passes.Issue(ctx, who, v)
	if err == nil {
		reply.Seat = &screen.Seat{Match: v.ID, Pass: pass}
	}
	return err
}

// revoke leaves this page as the only one that can play the seat.
func (k *socket) revoke(ctx context.Context, reply *screen.Message) error {
	v, err := k.Service.Matches.Get(ctx, k.who, k.Match)
	if err != nil {
		return err
	}
	pass, err := k.Service.Passes.Replace(ctx, k.who, v)
	if err != nil {
		return err
	}
	k.Pass, reply.Seat = pass, &screen.Seat{Match: v.ID, Pass: pass}
	return k.checkPass(ctx)
}

// report answers with a state that says so, although the match has not changed.
func (k *socket) report(ctx context.Context, complaint game.Complaint, reply *screen.Message) error {
	v, err := k.Service.Clubs.Report(ctx, k.who, k.Match, complaint)
	if err != nil {
		return err
	}
	if reply.State, err = k.Sketchers.Match(v, k.version, k.language); err != nil {
		return err
	}
	reply.State.Aside = k.language.T("report.sent")
	reply.State.Can = slices.DeleteFunc(reply.State.Can, func(ability string) bool { return ability == "report" })
	return nil
}
