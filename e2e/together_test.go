package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"kickabout/app/bench"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
)

// attendee is a simulated page in an instance of the Activity.
type attendee struct {
	s              *scene
	instance, pass string
}

type gathering struct {
	Friends []struct{ Name string }
	Tables  []struct {
		ID, Challenger string
		Names, Line    []string
	}
	Opens, Note string
}

func (s *scene) attend(u user, in channel) attendee {
	s.t.Helper()
	instance, code := s.discord.Authorize(u, in)
	a := attendee{s, instance, postForm[bench.PageSeat](s, "sign-in", map[string]string{"code": code, "instance": instance}, "").Pass}
	a.look()
	return a
}

func (a attendee) form(pairs ...string) map[string]string {
	form := map[string]string{"pass": a.pass, "instance": a.instance}
	for pair := range slices.Chunk(pairs, 2) {
		form[pair[0]] = pair[1]
	}
	return form
}

func (a attendee) look() gathering {
	a.s.t.Helper()
	return postForm[gathering](a.s, "together", a.form(), "")
}

func (a attendee) sees(friends ...string) {
	a.s.t.Helper()
	var names []string
	for _, friend := range a.look().Friends {
		names = append(names, friend.Name)
	}
	if slices.Sort(names); !slices.Equal(names, friends) {
		a.s.t.Fatalf("want %v here, got %v", friends, names)
	}
}

func (a attendee) challenge(friend user, refusal string) string {
	a.s.t.Helper()
	return postForm[bench.PageSeat](a.s, "challenge", a.form("friend", friend.ID, "game", "quoridor"), refusal).Match
}

func (a attendee) awaitWinner(match, refusal string) {
	a.s.t.Helper()
	postForm[struct{}](a.s, "await-winner", a.form("match", match), refusal)
}

func (a attendee) open(match string) tab {
	return a.s.openTab(bench.PageSeat{Match: match, Pass: a.pass})
}

func TestFriendsInAnInstancePlayAndTheWinnerStaysOn(t *testing.T) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		s := newTouchStage(t, sandbox.Options{Activities: true})
		s.options.Database = url
		other, keeper := s.start(), s.discord.User("Keeper")
		if strings.HasPrefix(url, "postgres") {
			other = s.second()
			other.options.HTTPAddr = "127.0.0.1:0"
			other.start()
			defer func() { fixture.Must(t, other.stop()) }()
		}
		home, away := s.attend(s.home, s.games), other.attend(s.away, s.games)
		home.sees("Away")
		match := home.challenge(s.away, "")
		if g := away.look(); home.challenge(s.away, "") != match || len(g.Tables) != 1 || g.Tables[0].Challenger != "Home" {
			t.Fatalf("a second tap makes another match, or Away sees %+v", g)
		}
		if away.challenge(s.home, "") != match { // that accepts it
			t.Fatal("two friends who challenge each other wait in different matches")
		}
		visitor, last := other.attend(s.visitor, s.games), s.attend(keeper, s.games)
		visitor.open(match).ask("play", "e2", "not-playing")
		home.awaitWinner(match, game.ErrSeated.Code)
		visitor.awaitWinner(match, "")
		s.pass(time.Second)
		last.awaitWinner(match, "")
		visitor.awaitWinner(match, "")

		s.restart(0)
		if line := home.look().Tables[0].Line; fmt.Sprint(line) != "[Visitor Keeper]" {
			t.Fatal("the line is", line)
		}
		for i, move := range []string{"e2", "e8", "e3", "e7"} {
			[]attendee{home, away}[i%2].open(match).ask("play", move, "")
		}
		away.open(match).ask("resign", "", "")
		s.see(s.run(s.home, s.games, "/leaderboard"), "1662")
		if last.look().Opens != "" {
			t.Error("the second in line goes first")
		}
		next := visitor.look().Opens
		if g := home.look(); visitor.look().Opens != "" || len(g.Tables) != 1 || g.Tables[0].ID != next ||
			g.Tables[0].Challenger != "Visitor" || fmt.Sprint(g.Tables[0].Line) != "[Keeper]" {
			t.Fatalf("after %q the winner sees %+v", next, g)
		}
		postForm[bench.PageSeat](s, "join", home.form("match", next), "")
		visitor.open(next).ask("play", "e2", "")
		s.wantPublic(0, s.games, "")
	})
}

func TestOnlyThoseWhomDiscordListsAreInAnInstance(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	group := s.discord.Group("friends", s.home, s.away, s.visitor)
	home, away := s.attend(s.home, group), s.attend(s.away, group)
	match := home.challenge(s.away, "")
	away.challenge(s.home, "")

	outsider := s.attend(s.visitor, s.games)
	outsider.instance = home.instance
	postForm[gathering](s, "together", outsider.form(), "not-in-activity")
	outsider.challenge(s.home, "not-in-activity")
	if home.challenge(s.visitor, "friend-left"); !outsider.open(match).first.Final {
		t.Error("an outsider may watch")
	}

	s.pass(time.Second)
	elsewhere, visitor := string(subjectOf(s.begin("paper-soccer"))), s.attend(s.visitor, group)
	if g := visitor.look(); len(g.Tables) != 1 || visitor.open(match).first.Final || !visitor.open(elsewhere).first.Final {
		t.Errorf("a late arrival in a group sees %+v, or may watch the wrong match", g)
	}
	s.discord.LeaveActivity(s.visitor, group)
	s.pass(31 * time.Second)
	if home.sees("Away"); !visitor.open(match).first.Final {
		t.Error("someone who has left may watch")
	}
	s.press(s.away, s.run(s.away, s.games, "/forget-me"), "Erase my data")
	home.sees()
	s.pass(6 * time.Minute)
	fixture.Must(t, s.app.Service.Together.RemoveAbsent(t.Context()))
	if left, err := s.app.Store.Attendees(t.Context(), home.instance); len(left) > 0 || err != nil {
		t.Errorf("%v are kept: %v", left, err)
	}
}

func TestABarHoldsInTheActivity(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	home, away, visitor := s.attend(s.home, s.games), s.attend(s.away, s.games), s.attend(s.visitor, s.games)
	match := home.challenge(s.visitor, "")
	away.awaitWinner(match, "")
	away.challenge(s.visitor, "")
	s.press(s.home, s.run(s.home, s.games, "/admin bar:@Away"), "Bar")
	away.challenge(s.home, "barred")
	away.awaitWinner(match, "barred")
	home.challenge(s.away, "friend-left")
	home.sees("Visitor")
	if g := away.look(); len(g.Friends)+len(g.Tables) > 0 || !strings.Contains(g.Note, "barred") {
		t.Errorf("they see %+v", g)
	}
	if g := visitor.look(); len(g.Tables) != 1 || len(g.Tables[0].Line) > 0 {
		t.Errorf("their challenge or their place in line is left: %+v", g)
	}
}

func TestAnOpenActivityFollowsTouchInItsChannel(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	board, home := s.begin("quoridor"), s.attend(s.home, s.games)
	touch := func(on message) {
		more := s.withTouch(s.home, on)
		_, err := s.discord.Click(s.home, more, s.button(more, "Touch").ID)
		fixture.Must(t, err)
	}
	touch(board)
	s.until("it follows", func() bool { return home.look().Opens == string(subjectOf(board)) })
	if g := s.attend(s.visitor, s.games).look(); home.look().Opens != "" || len(g.Tables) != 1 {
		t.Errorf("it follows twice, or a friend who joins sees %+v", g)
	}
	chat := s.discord.Channel(1, "chat")
	elsewhere := s.run(s.home, chat, "/play quoridor level:easy")
	touch(elsewhere)
	s.posted(chat, s.home, "Open the touch board")
	if home.look().Opens != "" {
		t.Error("it has taken a press that opens another instance")
	}
}
