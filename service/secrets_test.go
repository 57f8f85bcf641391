package service_test

import (
	"errors"
	"maps"
	"reflect"
	"strings"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/service/lobby"
)

func TestWhoSeesAMatch(t *testing.T) {
	p := newProcess(t, fixture.SQLite(t))
	viewers := map[string]access.Asker{
		"host": asker("host", "", "dm"), "onlooker": asker("a", "club", "games"), "member": asker("b", "club", "other"),
		"outsider": asker("c", "pub", "bar"), "stranger": {},
	}
	for visibility, allowed := range map[game.Visibility]string{
		game.Private: "host onlooker", game.Local: "host onlooker member", game.Public: "host onlooker member outsider stranger",
	} {
		m, err := p.Lobby.Create(t.Context(), host, lobby.Wish{Kind: "quoridor", Visibility: visibility})
		fixture.Must(t, err)
		for name, who := range viewers {
			_, seen := p.Matches.Get(t.Context(), who, m.ID)
			v, resigned := p.Matches.Resign(t.Context(), who, m.ID)
			hidden := errors.Is(seen, game.ErrNotFound)
			if hidden == strings.Contains(allowed, name) || hidden != errors.Is(resigned, game.ErrNotFound) || hidden != (v == nil) {
				t.Errorf("%s, in a %s match: %v, %v", name, visibility, seen, resigned)
			}
		}
	}
}

// texts returns every string that can be reached from a value, through unexported fields too.
func texts(value reflect.Value) string {
	var all strings.Builder
	seen := map[uintptr]bool{}
	var visit func(reflect.Value)
	visit = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.String:
			all.WriteString(v.String() + "\n")
		case reflect.Pointer:
			if !seen[v.Pointer()] {
				seen[v.Pointer()] = true
				visit(v.Elem())
			}
		case reflect.Interface:
			if v.Type() != reflect.TypeFor[game.Rules]() { // all matches share those, and they hold megabytes of weights
				visit(v.Elem())
			}
		case reflect.Struct:
			for _, field := range v.Fields() {
				visit(field)
			}
		case reflect.Slice, reflect.Array, reflect.Map:
			for key, item := range v.Seq2() {
				visit(key)
				visit(item)
			}
		default:
		}
	}
	visit(value)
	return all.String()
}

func TestAViewHoldsNoSeedOrTokenAtAnyDepth(t *testing.T) {
	p := newProcess(t, fixture.SQLite(t))
	for _, rules := range p.Library {
		visitor := access.NewGuest("North", throttle.Caller{Address: "address"})
		m := p.sure(p.Lobby.Create(t.Context(), visitor, lobby.Wish{Kind: rules.Spec().Kind, Visibility: game.Public, WithCode: true}))
		code := string(m.Code)
		open := p.sure(p.Matches.Get(t.Context(), guest, m.ID))
		if strings.Contains(texts(reflect.ValueOf(open)), code) || !open.NeedsCode {
			t.Errorf("%s: a stranger has the code", m.Kind)
		}
		p.sure(p.Lobby.Join(t.Context(), guest, m.ID))
		whole := p.stored(m.ID)
		for _, secret := range []string{string(whole.Seed), visitor.TokenHash} {
			if !strings.Contains(texts(reflect.ValueOf(whole)), secret) {
				t.Fatalf("%s: the search misses %s", m.Kind, secret)
			}
			for _, who := range []access.Asker{visitor, guest, {}} {
				v, positions, err := p.Matches.Replay(t.Context(), who, m.ID)
				fixture.Must(t, err)
				seen := texts(reflect.ValueOf(v)) + texts(reflect.ValueOf(maps.Collect(positions([]int{0}))))
				if strings.Contains(seen, secret) {
					t.Errorf("%s: %q has %s", m.Kind, who.Name, secret)
				}
			}
		}
	}
}

func TestAViewHoldsOnlyItsViewersOrders(t *testing.T) {
	p := newProcess(t, fixture.SQLite(t))
	m := p.begin("bounce-out", host, guest, third)
	unplayed := p.sure(p.Matches.Get(t.Context(), third, m.ID)).State
	p.sure(p.Matches.Play(t.Context(), host, m.ID, game.Attempt{Text: "35/7", Version: m.Version}))
	p.sure(p.Matches.Press(t.Context(), guest, m.ID, m.Version, "0.power.9"))
	for ownAim, who := range map[bool]access.Asker{true: guest, false: third} {
		all := texts(reflect.ValueOf(p.sure(p.Matches.Get(t.Context(), who, m.ID))))
		if strings.Contains(all, "35/7") || strings.Contains(all, "/9") != ownAim {
			t.Errorf("%s has %s", who.User, all)
		}
	}
	// Other orders must leave the very same state in a view.
	first := p.sure(p.Matches.Get(t.Context(), third, m.ID))
	p.sure(p.Matches.Unlock(t.Context(), host, m.ID, first.Version))
	p.sure(p.Matches.Play(t.Context(), host, m.ID, game.Attempt{Text: "200/2", Version: game.AnyVersion}))
	second := p.sure(p.Matches.Get(t.Context(), third, m.ID))
	if !reflect.DeepEqual(first.State, second.State) || reflect.DeepEqual(first.State, unplayed) {
		t.Errorf("the state was\n%+v\nand is\n%+v", first.State, second.State)
	}
}
