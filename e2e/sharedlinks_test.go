package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"html"
	"image/gif"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"kickabout/app/bench"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

// postForm calls one of the page's routes, and checks the code of its refusal, which is "" for none.
func postForm[T any](s *scene, route string, form map[string]string, refusal string) T {
	s.t.Helper()
	body, err := json.Marshal(form)
	fixture.Must(s.t, err)
	var reply struct {
		Answer  T
		Problem struct{ Code string }
	}
	raw := s.fetch("POST", "http://"+s.app.API+"/play/"+route, string(body)).body
	if fixture.Must(s.t, json.Unmarshal(raw, &reply)); reply.Problem.Code != refusal {
		s.t.Fatalf("%s: want %q, got %.300s", route, refusal, raw)
	}
	return reply.Answer
}

// sharing calls a route about a seat's read-only link, and returns that link's address.
func (s *scene) sharing(route string, seat bench.PageSeat, refusal string) string {
	s.t.Helper()
	path := postForm[struct{ Path string }](s, route, map[string]string{"match": seat.Match, "pass": seat.Pass}, refusal).Path
	if path == "" {
		return ""
	}
	return s.options.PublicURL + "/" + path
}

func (s *scene) shows(address string, status int, texts ...string) string {
	s.t.Helper()
	got := s.fetch("GET", address, "")
	if got.status != status {
		s.t.Fatalf("%s: want %d, got %d: %.500s", address, status, got.status, got.body)
	}
	for _, text := range texts {
		if !strings.Contains(string(got.body), text) {
			s.t.Fatalf("%s lacks %q: %.3000s", address, text, got.body)
		}
	}
	return string(got.body)
}

func (s *scene) showsNothing(link string) {
	s.t.Helper()
	for _, part := range []string{"", "/board.png", "/board.txt", "/replay.gif", "/notation.txt"} {
		s.shows(link+part, http.StatusNotFound, "no longer shows a match")
	}
}

// seatsOfAFinishedMatch returns Home's and Away's seats in a rated match that Home has won.
func (s *scene) seatsOfAFinishedMatch() (home, away bench.PageSeat) {
	board := s.contested("")
	home, away = seatIn(s.linkFor(s.home, board).Content), seatIn(s.linkFor(s.away, board).Content)
	s.resign(s.away, board)
	return home, away
}

func TestASharedLinkShowsOneMatchUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, database string) {
		s := newTouchStage(t, sandbox.Options{})
		s.options.Database = database
		s.start().run(s.home, s.games, `/settings name:"><b>x`)
		board := s.contested("")
		home, watcher := seatIn(s.linkFor(s.home, board).Content), seatIn(s.linkFor(s.visitor, board).Content)
		s.sharing("share", home, "not-over")
		s.resign(s.away, board)
		if s.sharing("share", watcher, "not-playing"); s.sharing("shared", home, "") != "" {
			t.Fatal("there is a link that nobody has made")
		}
		link := s.sharing("share", home, "")
		if s.sharing("share", home, "") != link || s.sharing("shared", home, "") != link {
			t.Error("a second tap makes another link")
		}
		page := s.shows(link, 200, "&gt;&lt;b&gt;x wins", "Turn 5 of 5")
		if strings.Contains(page, "<b>") || strings.Contains(page, home.Match) || strings.Contains(page, s.home.ID) {
			t.Errorf("the page has markup from a name, or an ID:\n%s", page)
		}
		s.shows(link+"?turn=2).", 200, `og:description" content="Turn 2 of 5"`)
		s.shows(link+"?turn=-4&language=de", 200, "Zug 0 von 5")
		if s.shows(link+"/board.png?turn=1", 200) == s.shows(link+"/board.png?turn=2", 200) {
			t.Error("two turns have one picture")
		}
		s.shows(link+"./notation.txt", 200, "game: quoridor", "1: e2")
		_, err := gif.DecodeAll(strings.NewReader(s.shows(link+"/replay.gif", 200)))
		fixture.Must(t, err)

		asPass := bench.PageSeat{Match: home.Match, Pass: link[strings.LastIndex(link, "/")+1:]}
		if s.sharing("unshare", asPass, "bad-pass"); !s.openTab(asPass).first.Final {
			t.Error("its key opens the match's socket")
		}
		s.press(s.home, s.run(s.home, s.games, "/admin void:"+home.Match), "Void")
		s.shows(link, 200, "voided")
		s.sharing("unshare", home, "")
		if s.sharing("share", home, "") == link {
			t.Error("a revoked link is made again")
		}
		s.showsNothing(link)
	})
}

func TestASharedLinkFollowsErasureAndRetention(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{}).start()
	home, away := s.seatsOfAFinishedMatch()
	homes, aways := s.sharing("share", home, ""), s.sharing("share", away, "")
	if personal, err := s.app.Store.Personal(t.Context(), asking(s.away).User); err != nil || len(personal["shared_links"]) != 1 {
		t.Errorf("their data has %v: %v", personal["shared_links"], err)
	}
	s.press(s.away, s.run(s.away, s.games, "/forget-me"), "Erase my data")
	s.showsNothing(aways)
	for _, part := range []string{"", "/notation.txt"} {
		if strings.Contains(s.shows(homes+part, 200, "Former player"), "Away") {
			t.Error("the erased name is still shown")
		}
	}
	_, err := s.app.Store.RemoveEnded(t.Context(), time.Now().Add(time.Hour))
	fixture.Must(t, err)
	s.showsNothing(homes)
	if _, err := s.app.Store.Share(t.Context(), homes[strings.LastIndex(homes, "/")+1:]); err == nil {
		t.Error("the link has outlived its match")
	}
}

func TestARestoreBringsNoSharedLinkBack(t *testing.T) {
	t.Parallel()
	s, backup := newTouchStage(t, sandbox.Options{}).start(), t.TempDir()+"/full.db"
	home, away := s.seatsOfAFinishedMatch()
	revoked, kept := s.sharing("share", home, ""), s.sharing("share", away, "")
	s.command("backup", backup)
	s.sharing("unshare", home, "")
	fixture.Must(t, s.stop())
	s.command("restore", backup)
	s.start().showsNothing(revoked)
	s.shows(kept, 200, "Home wins")
}

func TestAPlayerSavesFilesWithoutALinkAndGIFsAreLimited(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{}).start()
	home, _ := s.seatsOfAFinishedMatch()
	form := map[string]string{"match": home.Match, "pass": home.Pass}
	saved := func(route string) []byte {
		data, err := base64.StdEncoding.DecodeString(postForm[struct{ Base64 string }](s, route, form, "").Base64)
		fixture.Must(t, err)
		return data
	}
	if !bytes.Contains(saved("notation"), []byte("player: Away")) || !bytes.HasPrefix(saved("gif"), []byte("GIF89a")) {
		t.Error("a file is wrong")
	}
	body, err := json.Marshal(form)
	fixture.Must(t, err)
	s.until("GIFs are refused", func() bool {
		return bytes.Contains(s.fetch("POST", s.options.PublicURL+"/play/gif", string(body)).body, []byte("slow-down"))
	})
	if s.sharing("shared", home, "") != "" {
		t.Error("saving has made a link")
	}
}

func TestAGuestSharesByTheirBrowserUntilTheyAreErased(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{}).start()
	const browser = "a-key-that-this-browser-has-made-up"
	seat := postForm[bench.PageSeat](s, "create", map[string]string{"browser": browser, "game": "quoridor", "against": "device"}, "")
	page := s.openTab(seat)
	page.ask("play", "e2", "")
	page.ask("resign", "", "")
	postForm[struct{}](s, "share", map[string]string{"browser": "another", "match": seat.Match}, "not-found")
	made := postForm[struct{ Path string }](s, "share", map[string]string{"browser": browser, "match": seat.Match}, "")
	link := s.options.PublicURL + "/" + made.Path
	s.shows(link, 200, "wins")
	postForm[struct{}](s, "erase", map[string]string{"browser": browser}, "")
	s.showsNothing(link)
}

func TestABareAddressSaysHowToGetIn(t *testing.T) {
	s := newScene(t)
	real, made := s.openTab(bench.PageSeat{Match: string(subjectOf(s.begin("quoridor")))}), s.openTab(bench.PageSeat{Match: "nosuch"})
	if !strings.Contains(real.first.Raw, "press Share") || real.first.Raw != made.first.Raw {
		t.Errorf("a real match gets %s, and none %s", real.first.Raw, made.first.Raw)
	}
}

func TestAMatchIsSharedOnThePageUnderASubPath(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{})
	direct, err := url.Parse(s.options.PublicURL)
	fixture.Must(t, err)
	proxy := httptest.NewServer(http.StripPrefix("/club/games", httputil.NewSingleHostReverseProxy(direct)))
	t.Cleanup(proxy.Close)
	s.options.PublicURL = proxy.URL + "/club/games"
	p := openBrowser(t)
	_, away := s.start().seatsOfAFinishedMatch()
	p.do(chromedp.Navigate(s.options.PublicURL + "/?match=" + away.Match + "#pass=" + away.Pass))
	p.touch(p.place(`[aria-label="One turn back"]`, ""))
	p.tap("Share")
	p.place("button", "Make a link")
	p.shoot("share-offer")
	p.tap("Make a link")
	p.place(".sharing [readonly]", "")
	p.shoot("share-link")
	link := evaluate[string](p, "document.querySelector('.sharing [readonly]').value")
	head := s.shows(link, 200, `og:url" content="`+link+`"`, "Turn 4 of 5")
	preview := regexp.MustCompile(`og:image" content="(.*?)"`).FindStringSubmatch(head)
	_, err = png.Decode(strings.NewReader(s.shows(html.UnescapeString(preview[1]), 200)))
	fixture.Must(t, err)

	friend := openBrowser(t)
	friend.do(chromedp.Navigate(link))
	friend.shoot("shared")
	described := evaluate[string](friend, "JSON.stringify(board.alt)")
	friend.touch(friend.place("#back", ""))
	friend.until("board.src.includes('turn=3') && board.alt && board.alt !== " + described + " && location.search === '?turn=3'")
	friend.await("#words", "Turn 3 of 5")
	p.tap("Revoke the link")
	p.await("dialog", "no longer works")
	friend.touch(friend.place("#back", ""))
	friend.do(chromedp.WaitVisible(chromedp.Search(`//p[contains(., "no longer shows a match")]`)))
	friend.shoot("shared-revoked")
	if home := evaluate[string](friend, "document.querySelector('a.primary').href"); home != s.options.PublicURL+"/" {
		t.Error("it leads on to", home)
	}
}
