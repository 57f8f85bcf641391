package e2e

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/app/bench"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/service/access"
)

// guestSits takes a seat from a browser. All tests' browsers are on one address.
func (s *scene) guestSits(browser, route string, form map[string]string) (bench.PageSeat, error) {
	form["browser"] = browser
	seat, err := bench.PostPage(s.t.Context(), s.app.API, "", route, form)
	seat.Browser = browser
	return seat, err
}

func (s *scene) guestPlaysAI(browser string) bench.PageSeat {
	s.t.Helper()
	seat, err := s.guestSits(browser, "create", map[string]string{"game": "quoridor", "against": "ai"})
	fixture.Must(s.t, err)
	return seat
}

func TestTwoHundredPeopleShareAnAddress(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{}).start()
	for pair := range 100 {
		north, south := "north "+strconv.Itoa(pair), "south "+strconv.Itoa(pair)
		seat, err := s.guestSits(north, "create", map[string]string{"game": "quoridor", "against": "friend"})
		fixture.Must(t, err)
		host := s.openTab(seat)
		if _, err := s.guestSits(south, "join", map[string]string{"code": "MISTYPED"}); !strings.HasSuffix(fmt.Sprint(err), "bad-code") {
			t.Fatalf("pair %d: %v", pair, err)
		}
		seat, err = s.guestSits(south, "join", map[string]string{"code": host.State.Code})
		if fixture.Must(t, err); s.openTab(seat).State.Status != "running" {
			t.Fatalf("pair %d has no board", pair)
		}
	}
	var err error
	for range 6 {
		_, err = s.guestSits("guesser", "join", map[string]string{"code": "MISTYPED"})
	}
	if !strings.HasSuffix(fmt.Sprint(err), "too-many-guesses") {
		t.Errorf("a sixth wrong code: %v", err)
	}
}

func TestASeatsHolderGetsTheirPageOnAFullAddress(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{}).start()
	seat := s.guestPlaysAI("player")
	watcher := bench.PageSeat{Match: string(subjectOf(s.begin("quoridor visibility:public")))}
	for range 600 {
		s.openTab(watcher)
	}
	if refused := s.openTab(watcher).first; refused.Problem.Code != "slow-down" {
		t.Fatalf("the address is not full: %.200s", refused.Raw)
	}
	s.openTab(seat).ask("play", "e2", "")
}

// occupyCoach keeps the reviews' only worker until the test ends or free is called.
func (s *scene) occupyCoach() (free func()) {
	busy, freed := make(chan struct{}), make(chan struct{})
	go func() {
		_ = s.app.Service.Coach.InLine(s.t.Context(), access.Asker{}, func() error {
			close(busy)
			select {
			case <-freed:
			case <-s.t.Context().Done():
			}
			return nil
		})
	}()
	<-busy
	return func() { close(freed) }
}

func TestTheAIAndAPagesMovesGoBeforeTheCoach(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{}).start()
	ended := s.openTab(s.guestPlaysAI("reviewer"))
	ended.ask("play", "e2", "")
	ended.ask("resign", "", "")
	free := s.occupyCoach()
	fixture.Must(t, ended.WriteJSON(bench.PageRequest{Key: "review", Do: "review"}))
	ended.ask("rematch", "", "") // its socket is not held up

	playing := s.openTab(s.guestPlaysAI("player"))
	playing.ask("hint", "", "")
	playing.ask("play", "e2", "")
	fixture.Must(t, playing.Await(3))

	free()
	for reply := ended.next(); !strings.Contains(reply.Raw, `"chances"`); reply = ended.next() {
		if reply.Problem.Code != "" {
			t.Fatal(reply.Raw)
		}
	}
}

func TestNothingThatAGuestSendsIsStoredPadded(t *testing.T) {
	s, padding := newScene(t), strings.Repeat(" ", 700)
	sit := func(route string, form map[string]string) tab {
		form["name"], form["language"], form["clock"] = "A"+padding+"B", "de"+padding, "3+"+padding+"2"
		seat, err := s.guestSits(route+padding, route, form)
		fixture.Must(t, err)
		return s.openTab(seat)
	}
	host := sit("create", map[string]string{"game": "bounce-out" + padding, "against": "friend"})
	friend := sit("join", map[string]string{"code": host.State.Code + padding})
	friend.ask("aim", "90/5"+padding+"-", "")
	fixture.Must(t, host.Await(friend.State.Version))
	fixture.Must(t, host.WriteJSON(bench.PageRequest{Key: padding, Do: "play", Move: "90/5", Version: host.State.Version}))
	host.ask("draw", "", "")
	sit("create", map[string]string{"game": "quoridor", "against": "device"}).ask("play", "e2"+padding, "")
	sit("create", map[string]string{"game": "quoridor", "against": "record", "record": `[Event "` + padding + `x"] e2` + padding + "e8"})
	s.program().call(201, "POST /games", "", `{"game": "quoridor", "name": "A`+padding+`B"}`)
	if stored := s.everythingStored(); strings.Contains(stored, padding[:50]) {
		t.Errorf("padding is stored: %s", strings.ReplaceAll(stored, padding, "PADDING"))
	}
}

// everythingStored returns all rows of the SQLite file as text.
func (s *scene) everythingStored() (all string) {
	db, err := sql.Open("sqlite", s.options.Database)
	fixture.Must(s.t, err)
	defer func() { fixture.Must(s.t, db.Close()) }()
	value := func(query string, args ...any) string {
		var text sql.NullString
		fixture.Must(s.t, db.QueryRowContext(s.t.Context(), query, args...).Scan(&text))
		return text.String
	}
	for table := range strings.SplitSeq(value(`SELECT group_concat(name) FROM sqlite_schema WHERE type = 'table'`), ",") {
		columns := value(`SELECT group_concat('"' || name || '"') FROM pragma_table_info($1)`, table)
		all += value(`SELECT group_concat(concat_ws('|', `+columns+`), char(10)) FROM `+table) + "\n"
	}
	return all
}

func TestAGuestErasesThemselvesOnThePage(t *testing.T) {
	s := newStage(t, sandbox.Options{}).start()
	p := openBrowser(t)
	p.do(chromedp.Navigate("http://" + s.app.API))
	p.holds(`localStorage.name = 'Nameless Wonder'`)
	p.tap("Link for a friend")
	p.await(".match", "Nameless Wonder")
	p.holds("home.click()")
	p.tap("Today’s puzzle")
	p.await(".status", "streak 0")
	p.holds("home.click()")
	if stored := s.everythingStored(); !strings.Contains(stored, "Nameless") || !strings.Contains(stored, "|puzzle paper-soccer") {
		t.Fatal(stored)
	}
	p.await(".home", "Your matches")
	p.openMenu()
	p.tap("Erase my data")
	p.await("dialog:has(.danger)", "cannot be undone")
	p.shoot("touch-erase")
	p.holds(`document.querySelector('dialog .danger').click()`)
	p.await("#toast", "erased")
	if stored := s.everythingStored(); strings.Contains(stored, "Nameless") || strings.Contains(stored, "|puzzle paper-soccer") {
		t.Error(stored)
	}
	if p.holds(`JSON.stringify(localStorage).includes('pass:')`) {
		t.Error("the browser has kept a pass")
	}
}

func TestABrowsersErasureSparesTheAccountBehindALink(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{}).start()
	board := s.begin("quoridor")
	link := seatIn(s.linkFor(s.home, board).Content)
	if answer := s.fetch("POST", "http://"+s.app.API+"/play/erase", `{"passes": ["`+link.Pass+`", "NOSUCH"]}`); answer.status != 200 {
		t.Fatalf("%s", answer.body)
	}
	if m := s.stored(board); m.Status != game.Running || m.Players[0].Role != game.Person {
		t.Errorf("%+v", m.Players)
	}
}

func TestTheOpenAPIDocumentLeadsToItsOwnSubPath(t *testing.T) {
	s := newScene(t)
	var document struct{ Servers []struct{ URL string } }
	fixture.Must(t, json.Unmarshal(s.fetch("GET", "http://"+s.app.API+"/api/v1/openapi.json", "").body, &document))
	behindProxy := url.URL{Scheme: "https", Host: "club.example", Path: "/games/api/v1/openapi.json"}
	if base, err := behindProxy.Parse(document.Servers[0].URL); err != nil || base.String() != "https://club.example/games/" {
		t.Errorf("%v: %v", base, err)
	}
}
