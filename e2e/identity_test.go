package e2e

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"regexp"
	"strings"
	"testing"

	"kickabout/app/bench"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
)

// device is a simulated browser, which the server knows by its key.
type device struct {
	s   *scene
	key string
}

type fields map[string]string

type listedMatch struct {
	ID, Result string
	Names      []string
	Awaits     bool
}

// pageAnswer has the parts of the page's answers that tests look at.
type pageAnswer struct {
	Match, Pass, Code, Key, Host, Game, Zip string
	Seated                                  bool
	Own, Finished                           []listedMatch
	Seeks                                   []struct{ Game string }
}

// post checks the code of the refusal, which is "" for none.
func (d device) post(route string, form fields, refusal string) pageAnswer {
	d.s.t.Helper()
	all := fields{"browser": d.key}
	maps.Copy(all, form)
	body, err := json.Marshal(all)
	fixture.Must(d.s.t, err)
	var reply struct {
		Answer  pageAnswer
		Problem struct{ Code string }
	}
	got := d.s.fetch("POST", "http://"+d.s.app.API+"/play/"+route, string(body)).body
	if fixture.Must(d.s.t, json.Unmarshal(got, &reply)); reply.Problem.Code != refusal {
		d.s.t.Fatalf("%s: want %q, got %.300s", route, refusal, got)
	}
	return reply.Answer
}

func (d device) open(match string) tab {
	return d.s.openTab(bench.PageSeat{Match: match, Browser: d.key})
}

func (d device) invite(name string) (match, code string) {
	match = d.post("create", fields{"game": "quoridor", "against": "friend", "name": name}, "").Match
	return match, d.open(match).State.Code
}

func TestAVisitStoresNothing(t *testing.T) {
	s := newScene(t)
	d := device{s, "a newcomer"}
	for _, route := range []string{"setup", "lobby", "you", "history", "take-over", "export"} {
		d.post(route, fields{"name": "Nosy"}, "")
	}
	if n := s.countRows("sign_ins") + s.countRows("notes") + s.countRows("former_tokens") + s.countRows("passes"); n != 0 {
		t.Error(s.everythingStored())
	}
}

func TestARunningMatchStaysListedBehindNewerOnes(t *testing.T) {
	s := newScene(t)
	d := device{s, "one"}
	first := d.post("create", fields{"game": "quoridor", "against": "ai"}, "").Match
	for range 11 {
		d.open(d.post("create", fields{"game": "paper-soccer", "against": "ai"}, "").Match).ask("resign", "", "")
	}
	d.invite("")
	home := d.post("lobby", nil, "")
	if len(home.Own) != 2 || home.Own[0].ID != first || !home.Own[0].Awaits || home.Finished[0].Result != "lost" {
		t.Errorf("%+v", home)
	}
}

func TestAnInvitationLeadsItsPlayersToTheirSeats(t *testing.T) {
	s := newScene(t)
	host, friend, third := device{s, "host"}, device{s, "friend"}, device{s, "third"}
	match, code := host.invite("North")
	typed := fields{"code": " " + strings.ToLower(code)}
	if seen := friend.post("invitation", typed, ""); seen.Host != "North" || seen.Game != "quoridor" || seen.Seated {
		t.Errorf("%+v", seen)
	}
	if !host.post("invitation", typed, "").Seated || host.post("join", typed, "").Match != match ||
		host.open(match).State.Status != "open" {
		t.Error("the host has taken their friend's seat")
	}
	friend.post("join", typed, "")
	if !friend.post("invitation", typed, "").Seated || friend.post("join", typed, "").Match != match {
		t.Error("the friend has no way back")
	}
	third.post("invitation", typed, "started")
	third.post("join", typed, "started")
}

func TestTheAPILooksACodeUpUnderTheLimitOnGuesses(t *testing.T) {
	p := newScene(t).program()
	host := p.call(201, "POST /games", "", `{"game": "quoridor", "name": "North"}`)
	typed := `{"code": "` + host.Code + `"}`
	seen := string(p.call(200, "POST /games/look-up", "", typed).body)
	if !strings.Contains(seen, `"North"`) || !strings.Contains(seen, `"vacant":1`) || strings.Contains(seen, host.Match.ID) {
		t.Error(seen)
	}
	for range 5 {
		p.call(404, "POST /games/look-up", "guesser", `{"code": "WRONG"}`)
	}
	p.call(429, "POST /games/look-up", "guesser", typed)
	p.call(429, "POST /games/join", "guesser", typed)
	p.call(200, "POST /games/join", "", typed)
}

func TestGuestsWithoutNamesAreToldApartInTheBoardsDescription(t *testing.T) {
	s := newScene(t)
	host, friend := device{s, "host"}, device{s, "friend"}
	match, code := host.invite("")
	friend.post("join", fields{"code": code}, "")
	var shown struct{ State struct{ Alt string } }
	fixture.Must(t, json.Unmarshal([]byte(host.open(match).first.Raw), &shown))
	if alt := shown.State.Alt; !strings.Contains(alt, "Player 1") || !strings.Contains(alt, "Player 2") {
		t.Error(alt)
	}
}

func TestFriendsMeetInOneRematchWhereverTheyAskFrom(t *testing.T) {
	s := newScene(t)
	host, friend := device{s, "host"}, device{s, "friend"}
	played, code := host.invite("North")
	friend.post("join", fields{"code": code}, "")
	friend.open(played).ask("resign", "", "")
	for _, hostFirst := range []bool{true, false} {
		withdrawn := host.open(host.open(played).ask("rematch", "", "").Seat.Match)
		withdrawn.ask("leave", "", "")
		first, second := withdrawn, friend.open(played)
		if !hostFirst {
			first, second = second, first
		}
		offered, accepted := first.ask("rematch", "", "").Seat.Match, second.ask("rematch", "", "").Seat.Match
		if offered != accepted {
			t.Fatalf("they wait in %s and %s", offered, accepted)
		}
		host.open(offered).ask("resign", "", "")
	}
}

func TestASeekMeetsNobodyWhileItsPageIsClosed(t *testing.T) {
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		s := newStage(t, sandbox.Options{})
		s.options.Database = url
		s.start()
		gone, next, wish := device{s, "gone"}, device{s, "next"}, fields{"game": "quoridor", "against": "seek"}
		sought := gone.post("create", wish, "").Match
		page := gone.open(sought)
		if seeks := next.post("lobby", nil, "").Seeks; len(seeks) != 1 || len(gone.post("lobby", nil, "").Seeks) != 0 {
			t.Fatalf("others see %+v, or the seeker sees themselves", seeks)
		}
		fixture.Must(t, page.Close())
		s.until("the seek is off the list", func() bool { return len(next.post("lobby", nil, "").Seeks) == 0 })
		waiting := next.post("create", wish, "").Match
		if waiting == sought {
			t.Fatal("it has met someone who is gone")
		}
		next.open(waiting).ask("leave", "", "")
		if gone.open(sought); next.post("create", wish, "").Match != sought {
			t.Error("the seek does not go on when its page is back")
		}
	})
}

var signInLink = regexp.MustCompile(`http://\S+/#sign-in=([\w-]+)`)

func (s *scene) signInByLink(u user) device {
	code := signInLink.FindStringSubmatch(s.private(s.run(u, s.games, "/sign-in")).Content)[1]
	return device{s, device{s, "a browser of " + u.ID}.post("redeem", fields{"code": code, "device": "Firefox"}, "").Key}
}

func TestAUserSignsInByALinkAndPlaysRated(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{}).start()
	home := s.signInByLink(s.home)
	sought := home.post("create", fields{"game": "quoridor", "against": "seek"}, "")
	s.run(s.away, s.games, "/seek game:quoridor")
	if m, err := s.load(game.ID(sought.Match)); err != nil || m.Status != game.Running || !m.IsRated() {
		t.Fatalf("%+v: %v", m, err)
	}
	open := home.open(sought.Match)
	s.press(s.home, s.private(s.run(s.home, s.games, "/sign-in"), "Firefox"), "Sign out everywhere")
	end := open.next()
	if end.Problem.Code != "signed-out" || !s.openTab(bench.PageSeat{Match: sought.Match, Pass: sought.Pass}).first.Final {
		t.Errorf("its page or its link lives on: %s", end.Raw)
	}
	if end := s.openTab(bench.PageSeat{Match: sought.Match, Pass: sought.Pass, Browser: home.key}).first; end.Problem.Code != "signed-out" {
		t.Errorf("its page blames the link that it holds: %s", end.Raw)
	}
	home.post("lobby", nil, "signed-out")

	again := s.signInByLink(s.home)
	s.press(s.home, s.run(s.home, s.games, "/forget-me"), "Erase my data")
	if len(again.post("lobby", nil, "").Finished) > 0 || s.countRows("sign_ins") > 0 {
		t.Error("a sign-in has outlived its user")
	}
}

func TestAGuestExportsTheirData(t *testing.T) {
	s := newScene(t)
	d := device{s, "one"}
	match := d.post("create", fields{"game": "quoridor", "against": "device", "name": "North", "second": " South "}, "").Match
	d.open(match).ask("resign", "", "")
	file, err := base64.StdEncoding.DecodeString(d.post("export", nil, "").Zip)
	fixture.Must(t, err)
	if !strings.Contains(unzipped(t, file, "guest.json"), "North") ||
		!strings.Contains(unzipped(t, file, "matches/"+match+".txt"), "South") {
		t.Error("the file lacks their name or their match")
	}
}
