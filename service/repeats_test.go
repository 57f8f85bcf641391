package service_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/cups"
	"kickabout/service/lobby"
)

func TestARequestThatComesTwiceMakesOneThing(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx := t.Context()
		idOf := func(v *access.View, err error) (game.ID, error) {
			if err != nil {
				return "", err
			}
			return v.ID, nil
		}
		for name, request := range map[string]func(process, access.Asker) (game.ID, error){
			"challenge": func(p process, who access.Asker) (game.ID, error) {
				return idOf(p.Lobby.Create(ctx, who, lobby.Wish{Kind: "quoridor"}))
			},
			"seek": func(p process, who access.Asker) (game.ID, error) {
				return idOf(p.Lobby.Seek(ctx, who, lobby.Wish{Kind: "quoridor"}))
			},
			"record": func(p process, who access.Asker) (game.ID, error) {
				v, _, err := p.Lobby.Import(ctx, who, lobby.Pasted{Text: "1. e2 e8", Kind: "quoridor", Unnamed: strings.ToUpper})
				return idOf(v, err)
			},
			"tournament": func(p process, who access.Asker) (game.ID, error) {
				cup, err := p.Cups.Create(ctx, who, cups.Wish{Kind: "quoridor"})
				if err != nil {
					return "", err
				}
				return cup.ID, nil
			},
		} {
			who := host
			who.Request = name
			var made [2]game.ID
			var errs [2]error
			overlap(a, b, 2, func(p process, i int) { made[i], errs[i] = request(p, who) })
			afterRestart, err := request(newProcess(t, a.url), who)
			if err := errors.Join(err, errs[0], errs[1]); err != nil || made[0] != made[1] || made[0] != afterRestart {
				t.Errorf("one %s made %v and %s: %v", name, made, afterRestart, err)
			}
		}
	})
}

func TestADoubleTapStartsOneMatchAndALaterTapAnother(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		tap := func(p process, n int) (*access.View, error) {
			who := host
			who.Request, who.Button = strconv.Itoa(n), "play the AI"
			return p.Lobby.Create(t.Context(), who, lobby.Wish{Kind: "quoridor", AI: true})
		}
		overlap(a, b, 2, func(p process, i int) {
			if _, err := tap(p, i); err != nil {
				t.Error(err)
			}
		})
		own := a.unfinished(host)
		if len(own) != 1 {
			t.Fatalf("two taps made %d matches", len(own))
		}
		a.sure(a.move(own[0], "e2"))
		if a.sure(tap(b, 2)).ID == own[0].ID {
			t.Error("a tap after the first move led to the same match")
		}
	})
}
