package games_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"kickabout/app/games"
	"kickabout/bot/pad"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/render"
	"kickabout/text"
)

// concealed returns a running match as a stranger's view has it.
func concealed(whole *game.Match) *game.Match {
	m := *whole
	m.Seed = ""
	m.Log = slices.Clone(m.Log)
	for i, entry := range m.Log {
		if whole.Secret(entry) {
			m.Log[i].Move = ""
		}
	}
	if state, ok := m.State.(game.Secretive); ok {
		m.State = state.Concealed()
	}
	return &m
}

// readings returns by name what the front ends read from a match, pictures aside.
func readings(t *testing.T, g games.Entry, m *game.Match, move game.Move) map[string]string {
	seat := m.Waiting().First()
	all := map[string]string{}
	note := func(name string, values ...any) {
		encoded, err := json.Marshal(values)
		fixture.Must(t, err)
		all[name] += string(encoded)
	}
	note("position", position(t, m.State), m.State.Legal(seat), m.State.Waiting(), m.State.Turn(), m.State.Outcome())
	note("commitment", m.Commitment())
	note("typed move", fmt.Sprint(m.State.Parse(seat, string(move), false)))
	if dice, ok := m.State.(game.Rolled); ok {
		for _, entry := range m.Log {
			note("rolls", dice.DieOf(entry))
		}
	}
	sketch, err := g.Painter.Sketch(m, seat, text.English)
	fixture.Must(t, err)
	note("sketch", sketch)
	view := &pad.View{Scene: render.NewScene(m, text.English), Active: true, ID: func(action string) string { return action }}
	view.Viewer = seat
	rows := g.Pad.Rows(view)
	note("pad", rows, g.Pad.Status(view), g.Painter.Describe(&view.Scene.Scene))
	for _, control := range slices.Concat(rows...) {
		note("presses", fmt.Sprint(m.Press(seat, control.ID)))
	}
	return all
}

// pictures returns a match's still picture, and the film of its last round if it has one.
func pictures(g games.Entry, m *game.Match) [][]byte {
	scene := render.NewScene(m, text.English)
	all := [][]byte{render.PNG(scene.Still(g.Painter).Paint)}
	if animator, ok := g.Painter.(render.Animator); ok {
		for _, shot := range animator.Animate(scene, 3) {
			all = append(all, render.PNG(shot.Paint))
		}
	}
	return all
}

func TestAConcealedMatchReadsLikeTheWholeOne(t *testing.T) {
	for _, g := range games.All() {
		if !game.Offers[game.Secretive](g.Rules) {
			continue
		}
		for seed := range uint64(3) {
			played(t, g.Rules, seed, func(m *game.Match, move game.Move) {
				hidden := concealed(m)
				got := readings(t, g, hidden, move)
				for name, want := range readings(t, g, m, move) {
					if got[name] != want {
						t.Fatalf("%s after %d moves, %s:\n got %s\nwant %s", m.Kind, len(m.Log), name, got[name], want)
					}
				}
				if len(m.Log)%13 == 0 && !reflect.DeepEqual(pictures(g, hidden), pictures(g, m)) {
					t.Fatalf("%s after %d moves: the pictures differ", m.Kind, len(m.Log))
				}
			})
		}
	}
}

// holds reports whether a state has a part that matches at any depth, unexported fields included.
func holds(state game.State, matches func(reflect.Value) bool) bool {
	seen := map[uintptr]bool{}
	for queue := []reflect.Value{reflect.ValueOf(state)}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		if !v.IsValid() || v.Kind() == reflect.Pointer && seen[v.Pointer()] {
			continue
		}
		if v.Kind() == reflect.Pointer {
			seen[v.Pointer()] = true
		}
		if matches(v) {
			return true
		}
		queue = append(queue, partsOf(v)...)
	}
	return false
}

func partsOf(v reflect.Value) []reflect.Value {
	var parts []reflect.Value
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		parts = append(parts, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, v.Field(i))
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, v.Index(i))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			parts = append(parts, key, value)
		}
	}
	return parts
}

func TestAConcealedStateHoldsNoSeed(t *testing.T) {
	for _, rules := range games.All().Library() {
		played(t, rules, 1, func(m *game.Match, _ game.Move) {
			isSeed := func(v reflect.Value) bool {
				return v.Kind() == reflect.String && strings.Contains(v.String(), string(m.Seed))
			}
			if holds(concealed(m).State, isSeed) {
				t.Fatalf("%s: the seed is there after %d moves", m.Kind, len(m.Log))
			}
			if game.Offers[game.Seeded](rules) && (!holds(m.State, isSeed) || m.Commitment() != m.Seed.Commitment()) {
				t.Fatalf("%s: the original has lost its seed", m.Kind)
			}
		})
	}
}

func TestAConcealedStateHoldsNoOrdersBeforeTheLaunch(t *testing.T) {
	const angle = 335
	isAngle := func(v reflect.Value) bool { return v.CanInt() && v.Int() == angle }
	m := fixture.Play(t, fixture.Start(t, bounceout.Rules{}, 2, nil), game.Move(fmt.Sprint(angle, "/1")))
	if holds(concealed(m).State, isAngle) || !holds(m.State, isAngle) {
		t.Error("locked orders must be in the original only")
	}
	fixture.Play(t, m, "0/0")
	if !holds(concealed(m).State, isAngle) {
		t.Error("launched orders must be there, for the film")
	}
}
