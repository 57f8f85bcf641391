package offline_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/record"
	"kickabout/service/access"
	"kickabout/text"
	"kickabout/web/offline"
	"kickabout/web/screen"
)

var list = games.All()

func newDevice() *offline.Device {
	return &offline.Device{Library: list.Library(), Books: list.Books(), Sketchers: list.Sketchers()}
}

func public(t *testing.T, m *game.Match) string {
	position, err := m.State.Public()
	fixture.Must(t, err)
	return string(position)
}

// onServer returns a match against the AI at some turn, and the copy that its player's page is sent.
func onServer(t *testing.T, rules game.Rules, turn int) (*game.Match, *screen.Portable) {
	m := fixture.Advance(t, fixture.Start(t, rules, 2, nil), game.Normal, 1, turn)
	m.Players = game.Players{{Role: game.Guest, TokenHash: "guest"}, {Role: game.AI, Level: game.Normal}}
	return m, copySentTo(t, m, m.Players[0].Actor())
}

func copySentTo(t *testing.T, m *game.Match, viewer game.Actor) *screen.Portable {
	state, err := screen.Sketchers(list.Sketchers()).Match(access.Asker{Actor: viewer}.View(m, game.Moment{}), 0, text.English)
	fixture.Must(t, err)
	return state.Copy
}

func carryOn(t *testing.T, portable *screen.Portable, luck string) *game.Match {
	result := newDevice().Answer(offline.Call{Request: screen.Request{Do: "copy"}, Copy: *portable, Luck: luck})
	if result.Message.Problem != nil {
		t.Fatalf("%+v", result.Message.Problem)
	}
	m, err := offline.Restore(result.Saved, list.Library())
	fixture.Must(t, err)
	return m
}

func TestACopyHasThePositionAndNoSecret(t *testing.T) {
	for _, rules := range list.Library() {
		m, portable := onServer(t, rules, 2)
		if m.Simultaneous() { // the AI has locked its orders in
			orders := m.State.Legal(1)[1]
			m.Log = append(m.Log, game.Entry{Seat: 1, Move: orders, Turn: m.State.Turn()})
			if portable = copySentTo(t, m, m.Players[0].Actor()); strings.HasSuffix(portable.Record, string(orders)+"\n") {
				t.Errorf("the copy has the AI's orders: %s", portable.Record)
			}
		}
		if strings.Contains(portable.Record, string(m.Seed)) {
			t.Errorf("the copy of %s has its seed", m.Kind)
		}
		if copied := carryOn(t, portable, "luck"); public(t, copied) != public(t, m) || copied.IsRated() {
			t.Errorf("%s is %s, and its copy %s", m.Kind, public(t, m), public(t, copied))
		}
	}
}

func TestACopyHasTheDiceSoFarAndItsOwnFromThere(t *testing.T) {
	rules, err := list.Library().Find("dice-soccer")
	fixture.Must(t, err)
	var m *game.Match
	var portable *screen.Portable
	for turn := 1; m == nil || strings.Contains(public(t, m), `"score":[0,0]`); turn++ { // a goal brings a second line-up
		m, portable = onServer(t, rules, turn)
	}
	rolls := map[string]bool{}
	for luck := range 12 {
		copied := carryOn(t, portable, fmt.Sprint(luck))
		if public(t, copied) != public(t, m) {
			t.Fatalf("it is %s, and its copy %s", public(t, m), public(t, copied))
		}
		rolls[public(t, fixture.Play(t, copied, "roll"))] = true
		read, err := record.ParseNotation(record.Notation(copied, text.English.PlainPlayer), list.Library())
		if err != nil || public(t, read) != public(t, copied) {
			t.Fatal("its record does not replay:", err)
		}
	}
	if len(rolls) < 3 {
		t.Errorf("twelve copies have %d different rolls", len(rolls))
	}
}

func TestOnlyItsPlayerGetsACopyAndOnlyAgainstTheAI(t *testing.T) {
	m, _ := onServer(t, list.Library()[0], 2)
	if copySentTo(t, m, game.Actor{User: "spectator"}) != nil {
		t.Error("a spectator gets one")
	}
	m.Players[1] = game.Player{Role: game.Person, User: "friend"}
	if copySentTo(t, m, m.Players[0].Actor()) != nil {
		t.Error("a match against a person has one")
	}
}

func TestARepeatedStepIsPlayedOnceAndARefusedOneEndsItsRun(t *testing.T) {
	d := newDevice()
	wish := offline.Wish{Game: "paper-soccer", Against: "device"}
	saved := d.Answer(offline.Call{Request: screen.Request{Do: "create"}, Wish: wish}).Saved
	var codes []string
	for _, r := range []screen.Request{
		{Key: "a", Move: "0", Version: 1}, {Key: "a", Move: "0", Version: 1},
		{Key: "b", Run: "run", Move: "4", Version: 2}, {Key: "c", Run: "run", Move: "2", Version: 2},
	} {
		r.Do = "play"
		result := d.Answer(offline.Call{Request: r, Saved: saved})
		if problem := result.Message.Problem; problem != nil {
			codes = append(codes, problem.Code)
			continue
		}
		saved = result.Saved
	}
	m, err := offline.Restore(saved, list.Library())
	if fixture.Must(t, err); len(m.Log) != 1 || len(codes) != 2 || codes[1] != "stale" {
		t.Errorf("%v were played, and %v refused", m.Log, codes)
	}
}

// A browser may hold a match for years.
func TestMatchesThatTheFirstModuleSavedPlayOn(t *testing.T) {
	file, err := os.ReadFile("testdata/saved.json")
	fixture.Must(t, err)
	var matches []struct{ Saved, Position string }
	fixture.Must(t, json.Unmarshal(file, &matches))
	var kinds []game.Kind
	for _, old := range matches {
		m, err := offline.Restore(old.Saved, list.Library())
		fixture.Must(t, err)
		move := fixture.AnyMove(m, fixture.Random(1))
		request := screen.Request{Do: "play", Move: string(move), Version: m.Version}
		result := newDevice().Answer(offline.Call{Request: request, Saved: old.Saved})
		if kinds = append(kinds, m.Kind); public(t, m) != old.Position || result.Message.Problem != nil {
			t.Errorf("%s is %s, and a move gives %+v", m.Kind, public(t, m), result.Message.Problem)
		}
	}
	if len(slices.Compact(kinds)) != 4 {
		t.Error("the file holds", kinds)
	}
}
