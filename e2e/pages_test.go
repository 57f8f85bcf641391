package e2e

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"kickabout/app/bench"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
)

// newTouchStage has PUBLIC_URL set, and keeps its address across restarts.
func newTouchStage(t testing.TB, o sandbox.Options) *scene {
	s := newStage(t, o)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	fixture.Must(t, err)
	s.options.HTTPAddr, s.options.PublicURL = listener.Addr().String(), "http://"+listener.Addr().String()
	fixture.Must(t, listener.Close())
	if o.Activities {
		s.options.ClientSecret = s.discord.ClientSecret
		fixture.Must(t, s.discord.MapActivity(s.options.PublicURL))
	}
	return s
}

var pageLink = regexp.MustCompile(`http://\S+/\?match=(\w+)#pass=(\w+)`)

func seatIn(text string) bench.PageSeat {
	found := pageLink.FindStringSubmatch(text)
	return bench.PageSeat{Match: found[1], Pass: found[2]}
}

// withTouch returns the message that has the button for the touch board: an end card, or a running board's More.
func (s *scene) withTouch(u user, board message) message {
	if strings.Contains(read(board), "Touch") {
		return board
	}
	return s.aside(u, board, "More")
}

// linkFor presses a board's button for the touch board.
func (s *scene) linkFor(u user, board message) message {
	return s.private(s.press(u, s.withTouch(u, board), "Touch"), "Open the touch board")
}

// tab is a simulated page.
type tab struct {
	*bench.Page
	s     *scene
	first bench.PageMessage
}

func (s *scene) openTab(seat bench.PageSeat) tab {
	s.t.Helper()
	page, first, err := bench.OpenPage(s.t.Context(), s.app.API, "", seat)
	fixture.Must(s.t, err)
	s.t.Cleanup(func() {
		if _ = page.Close(); seat.Pass != "" && strings.Contains(s.log.String(), seat.Pass) {
			s.t.Error("a pass is in the log")
		}
	})
	return tab{page, s, first}
}

// ask makes a request, and checks the code of its refusal, which is "" for none.
func (p tab) ask(do, move, refusal string) bench.PageMessage {
	p.s.t.Helper()
	reply, err := p.Ask(do, move)
	if err != nil || reply.Problem.Code != refusal {
		p.s.t.Fatalf("%s %s: want %q, got %.300s: %v", do, move, refusal, reply.Raw, err)
	}
	return reply
}

func (p tab) next() bench.PageMessage {
	p.s.t.Helper()
	m, err := p.Next()
	fixture.Must(p.s.t, err)
	return m
}

func TestAPageAndAButtonPlayOneMatch(t *testing.T) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		s := newTouchStage(t, sandbox.Options{})
		s.options.Database = url
		board := s.start().begin("paper-soccer")
		home, watcher := s.openTab(seatIn(s.linkFor(s.home, board).Content)), s.openTab(seatIn(s.linkFor(s.visitor, board).Content))
		watcher.ask("play", "0", "not-playing")
		home.ask("play", "0", "")
		home.ask("play", "0", "not-your-turn")
		s.press(s.away, s.await(board, "Lines drawn: 1"), downRight)
		for _, page := range []tab{home, watcher} {
			if fixture.Must(t, page.Await(4)); page.State.Board.Steps != "03" {
				t.Errorf("%+v", page.State)
			}
		}
		if ways := home.State.Board.Ways; ways["6"] != "bounce" || ways["64"] != "stop" || ways["7"] != "" ||
			len(watcher.State.Board.Ways) > 0 {
			t.Errorf("the ways are %v", ways)
		}
		home.ask("resign", "", "")
		next := s.openTab(home.ask("rematch", "", "").Seat)
		s.press(s.away, s.posted(s.games, s.away, "challenges you"), "Accept")
		if next.next().State.Status != "running" {
			t.Error("the rematch has not begun")
		}
	})
}

func TestWithoutAPublicURLBoardsAreAsBefore(t *testing.T) {
	s := newScene(t)
	board := s.without(s.begin("paper-soccer"), "Touch")
	s.without(s.aside(s.home, board, "More"), "Touch")
}

func TestAPassOpensOneSeatUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{}).start()
	board, other := s.begin("quoridor"), s.begin("quoridor")
	link := s.linkFor(s.home, board)
	seat := seatIn(link.Content)
	for name, try := range map[string]bench.PageSeat{
		"no pass": {Match: seat.Match}, "a wrong one": {Match: seat.Match, Pass: "NOSUCHPASS"},
		"another match of theirs": {Match: string(subjectOf(other)), Pass: seat.Pass},
	} {
		if first := s.openTab(try).first; !first.Final || first.State != nil {
			t.Errorf("%s: %s", name, first.Raw)
		}
	}
	if _, err := bench.PostPage(t.Context(), s.app.API, "", "lobby", map[string]string{"pass": seat.Pass}); err == nil {
		t.Error("it lists their other matches")
	}
	open := s.openTab(seat)
	fresh := seatIn(s.press(s.home, link, "Revoke my other links").Content)
	if end := open.next(); end.Problem.Code != "bad-pass" || !s.openTab(seat).first.Final {
		t.Errorf("the old link lives on: %s", end.Raw)
	}
	s.openTab(fresh).ask("play", "e2", "")
	s.press(s.home, s.run(s.home, s.games, "/forget-me"), "Erase my data")
	if !s.openTab(fresh).first.Final {
		t.Error("a pass has outlived its holder")
	}
}

func TestTheAPIsLinksOpenItsSeatsAndOrdersStaySecret(t *testing.T) {
	p := newScene(t).program()
	host := p.call(201, "POST /games", "", `{"game": "bounce-out"}`)
	guest := p.call(200, "POST /games/join", "", `{"code": "`+host.Code+`"}`)
	mine, theirs := p.openTab(seatIn(string(host.body))), p.openTab(seatIn(string(guest.body)))
	mine.ask("aim", "135/7", "")
	if again := p.openTab(seatIn(string(host.body))).first; !strings.Contains(again.Raw, "[135,7]") {
		t.Errorf("a second tab lacks the aim: %s", again.Raw)
	}
	mine.ask("play", "135/7", "")
	for theirs.State.Version < mine.State.Version {
		if seen := theirs.next().Raw; strings.Contains(seen, "135/7") || strings.Contains(seen, "[135,7]") {
			t.Fatalf("the opponent has %s", seen)
		}
	}
	if launched := theirs.ask("play", "0/0", ""); !strings.Contains(launched.Raw, "135/7") {
		t.Errorf("the orders are not revealed: %.400s", launched.Raw)
	}
	replaced := p.call(200, "POST /games/"+host.Match.ID+"/page", host.Token, "")
	if !p.openTab(seatIn(string(host.body))).first.Final || p.openTab(seatIn(string(replaced.body))).first.Final {
		t.Error("the link was not replaced")
	}
}

func TestRepeatedAndOvertakenStepsAreNotPlayed(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{}).start()
	board := s.alternate(s.begin("paper-soccer"), up, downRight)
	page := s.openTab(seatIn(s.linkFor(s.home, board).Content))
	s.press(s.home, board, left) // a bounce, from the other device
	for _, r := range []bench.PageRequest{
		{Key: "a", Run: "1", Version: 4, Move: "5"}, {Key: "b", Run: "1", Version: 5, Move: "4"}, // b was meant to follow a
		{Key: "c", Run: "2", Version: 5, Move: "6"}, {Key: "c", Run: "2", Version: 5, Move: "6"},
	} {
		r.Do = "play"
		fixture.Must(t, page.WriteJSON(r))
	}
	page.ask("dance", "", "unreadable-request")
	if page.State.Board.Steps != "0366" || len(s.stored(board).Log) != 4 {
		t.Errorf("%+v", page.State)
	}
}

func TestGuestsPlayEachOtherUnratedAndAgain(t *testing.T) {
	s := newScene(t)
	sit := func(route string, form map[string]string) tab {
		seat, err := bench.PostPage(t.Context(), s.app.API, "", route, form)
		fixture.Must(t, err)
		return s.openTab(seat)
	}
	host := sit("create", map[string]string{"game": " Quoridor", "against": "friend", "name": "North"})
	friend := sit("join", map[string]string{"code": strings.ToLower(host.State.Code)})
	friend.ask("resign", "", "")
	offered, accepted := friend.ask("rematch", "", "").Seat, host.ask("rematch", "", "").Seat
	if again := friend.ask("rematch", "", "").Seat; again.Match != offered.Match || accepted.Match != offered.Match {
		t.Errorf("%v, %v and %v are not one match", offered, accepted, again)
	}
	s.openTab(offered).ask("play", "e2", "")
	if m, err := s.load(game.ID(offered.Match)); err != nil || m.IsRated() || m.Players[1].Name != "North" {
		t.Errorf("%+v: %v", m.Players, err)
	}
}

func TestPagesAndMessagesAreLimited(t *testing.T) {
	s := newScene(t)
	seat := bench.PageSeat{Match: string(subjectOf(s.begin("quoridor visibility:public"))), Browser: "one"}
	var open []tab
	for range 20 {
		open = append(open, s.openTab(seat))
	}
	if refused := s.openTab(seat).first; refused.Problem.Code != "slow-down" || refused.Final || open[19].first.State == nil {
		t.Errorf("the 21st gets %s", refused.Raw)
	}
	if _, err := open[0].Ask("play", strings.Repeat("e", 2000)); err == nil || !strings.Contains(err.Error(), "1009") {
		t.Errorf("a long message: %v", err)
	}
	s.until("its place is free", func() bool { return s.openTab(seat).first.State != nil })
}

var (
	// loadedLater matches what the page asks for only once it is in use, and the page of a shared match.
	loadedLater = regexp.MustCompile(`^page/(offline/|coach/|service/|push\.js|shared\.js)`)
	fileName    = regexp.MustCompile(`\.(js|json|html|css|png)$`)
)

func TestThePageIsSmallAndKeepsToItself(t *testing.T) {
	s := newScene(t)
	base := "http://" + s.app.API + "/"
	home := s.fetch("GET", base, "")
	if policy := home.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'self';") ||
		!strings.HasSuffix(policy, "frame-ancestors 'none'") || home.header.Get("Referrer-Policy") != "no-referrer" {
		t.Errorf("%v", home.header)
	}
	setup := s.fetch("POST", base+"play/setup", `{"language": "hu"}`, "Accept-Encoding", "gzip").body
	size, files := len(setup), os.DirFS("../web")
	texts, err := gzip.NewReader(bytes.NewReader(setup))
	fixture.Must(t, err)
	known, err := io.ReadAll(texts)
	fixture.Must(t, err)
	fixture.Must(t, fs.WalkDir(files, "page", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, ".ts") {
			return err
		}
		if !loadedLater.MatchString(path) {
			size += len(s.fetch("GET", base+path, "", "Accept-Encoding", "gzip").body)
		}
		source, err := fs.ReadFile(files, path)
		for _, key := range regexp.MustCompile(`'([a-z-]+\.[a-z-]*[a-z])'`).FindAllSubmatch(source, -1) {
			if !fileName.Match(key[1]) && !bytes.Contains(known, []byte(`"`+string(key[1])+`":`)) {
				t.Errorf("%s uses the text %s, which it is not sent", path, key[1])
			}
		}
		return err
	}))
	if t.Logf("all four games take %.1f KB", float64(size)/1000); size > 100_000 {
		t.Error("that is too much")
	}
}

func TestAnActivityTakesItsUserFromDiscordAlone(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	board, abroad := s.begin("quoridor"), s.discord.Channel(2, "abroad")
	signIn := func(instance, code string) (bench.PageSeat, error) {
		return bench.PostPage(
			t.Context(),
			s.app.API,
			"",
			"sign-in",
			map[string]string{"code": code, "instance": instance, "user": s.away.ID},
		)
	}
	more := s.withTouch(s.home, board)
	if answer, err := s.discord.Click(s.home, more, s.button(more, "Touch").ID); err != nil || answer.Type != sandbox.Launch {
		t.Fatalf("%+v: %v", answer, err)
	}
	instance, code := s.discord.Authorize(s.home, s.games)
	seat, err := signIn(instance, code)
	fixture.Must(t, err)
	s.openTab(seat).ask("play", "e2", "")
	if _, err := signIn(instance, code); err == nil {
		t.Error("a code has worked twice")
	}
	if log := s.log.String(); !strings.Contains(log, "invalid_grant") || strings.Contains(log, code) {
		t.Error("the log lacks the refusal, or has the code")
	}

	_, code = s.discord.Authorize(s.visitor, abroad)
	outsider, err := signIn(instance, code) // it claims an instance that they are not in
	fixture.Must(t, err)
	member, err := signIn(s.discord.Authorize(s.visitor, s.games))
	fixture.Must(t, err)
	if outsider.Match, member.Match = seat.Match, seat.Match; !s.openTab(outsider).first.Final || s.openTab(member).first.Final {
		t.Error("the wrong one may watch")
	}
	if s.pass(25 * time.Hour); !s.openTab(seat).first.Final {
		t.Error("a sign-in lasts more than a day")
	}
	s.discord.SetActivities(false)
	s.linkFor(s.home, board)
}

func TestTheDoctorChecksTheActivity(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{Activities: true})
	doctor := func(want string, changes ...string) {
		good := []string{"HTTP_ADDR=:8080", "PUBLIC_URL=https://Games.example/", "DISCORD_CLIENT_SECRET=" + s.discord.ClientSecret}
		if out, _ := s.prepare(append(good, changes...), "doctor").CombinedOutput(); !strings.Contains(string(out), want) {
			t.Errorf("want %q in:\n%s", want, out)
		}
	}
	doctor("ok   Activity: the secret is good; see that the portal's URL mappings send / to games.example\n")
	doctor("MEND Activity: DISCORD_CLIENT_SECRET was rejected", "DISCORD_CLIENT_SECRET=wrong")
	doctor("needs https", "PUBLIC_URL=http://games.example")
	doctor("PUBLIC_URL needs HTTP_ADDR", "HTTP_ADDR=")
	doctor("nobody can sign in; set DISCORD_CLIENT_SECRET", "DISCORD_CLIENT_SECRET=")
	s.discord.EditPortal(func(p *sandbox.Portal) { p.RedirectURIs, p.Unverified = nil, true })
	doctor("MEND Activity: nobody can sign in without a redirect URI")
	doctor("note Activity: until the app is verified")
	s.discord.SetActivities(false)
	doctor("tick Enable Activities")
}

func TestAWrongClientSecretIsTriedOnceAndLinksTakeOver(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{Activities: true})
	s.options.ClientSecret, s.troubled = "wrong", true
	board := s.start().begin("quoridor")
	for range 3 {
		if _, err := bench.PostPage(t.Context(), s.app.API, "", "sign-in", map[string]string{"code": "x"}); err == nil {
			t.Error("it signed in")
		}
	}
	if s.linkFor(s.home, board); s.discord.Traffic().Invalid != 1 || !strings.Contains(s.log.String(), "CLIENT_SECRET was rejected") {
		t.Errorf("%+v, or the log does not say why", s.discord.Traffic())
	}
}
