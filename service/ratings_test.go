package service_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/rating"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/service/people"
)

var quoridorOnly = []game.Kind{"quoridor"}

// beat plays a rated match of Quoridor.
func (p process) beat(winner, loser access.Asker) game.ID {
	p.t.Helper()
	return p.sure(p.Matches.Resign(p.t.Context(), loser, p.contest(p.begin("quoridor", winner, loser)).ID)).ID
}

// rematches plays wins and losses, which are given from a's side.
func (p process) rematches(a, b access.Asker, results string) (ids []game.ID) {
	p.t.Helper()
	for _, result := range results {
		if result == 'W' {
			ids = append(ids, p.beat(a, b))
		} else {
			ids = append(ids, p.beat(b, a))
		}
	}
	return ids
}

// ratingsShown is all that ratings show of someone, less the names.
type ratingsShown struct {
	Overall, Club rating.Standing
	Plot          []float64
	Rivals        []rating.Record
}

func (p process) ratingsOf(who access.Asker, kind game.Kind) (shown ratingsShown) {
	p.t.Helper()
	career, err := p.Ladder.Career(p.t.Context(), who, access.Person{User: who.User, Name: who.Name}, []game.Kind{kind})
	fixture.Must(p.t, err)
	for _, r := range career.Games {
		shown.Overall = rating.Standing{Form: r.Form, Record: r.Record}
		for _, rival := range r.Rivals {
			shown.Rivals = append(shown.Rivals, rival.Record)
		}
	}
	inClub, err := p.db.Standing(p.t.Context(), rating.Ladder{Kind: kind, Community: "club"}, who.User)
	fixture.Must(p.t, err)
	shown.Club, shown.Plot = rating.Standing{Form: inClub.Form, Record: inClub.Record}, career.Ratings
	return shown
}

func (p process) ranking(limit int) people.Ranking {
	p.t.Helper()
	board, err := p.Ladder.Leaders(p.t.Context(), host, quoridorOnly, limit)
	fixture.Must(p.t, err)
	return board.Rankings[0]
}

func sameRatings(t *testing.T, what string, got, want ratingsShown) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestVoidingInsideARunIsAsIfItWasNeverPlayed(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		twin, twinsGuest := member("twin"), member("twin's guest")
		played, clean := a.rematches(host, guest, "WWLW"), a.rematches(twin, twinsGuest, "WWW")
		fixture.Must(t, b.Clubs.Void(t.Context(), admin, played[2]))
		sameRatings(t, "the winner", a.ratingsOf(host, "quoridor"), a.ratingsOf(twin, "quoridor"))
		sameRatings(t, "the loser", a.ratingsOf(guest, "quoridor"), a.ratingsOf(twinsGuest, "quoridor"))
		if got, want := a.sure(a.Matches.Get(t.Context(), host, played[3])), a.stored(clean[2]); !reflect.DeepEqual(got.Rated, want.Rated) {
			t.Errorf("the later match shows %v, not %v", got.Rated, want.Rated)
		}
		a.beat(host, guest)
		a.beat(twin, twinsGuest)
		sameRatings(t, "after the next win", a.ratingsOf(host, "quoridor"), a.ratingsOf(twin, "quoridor"))
	})
}

func TestVoidingTheLatestMatchOfThreeRestoresAll(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		play := func(winner, second, last access.Asker) game.ID {
			m := a.sure(a.Matches.Resign(t.Context(), last, a.contest(a.begin("bounce-out", winner, second, last)).ID))
			return a.sure(a.Matches.Resign(t.Context(), second, m.ID)).ID
		}
		everyone := []access.Asker{host, guest, third}
		play(host, guest, third)
		var before []ratingsShown
		for _, who := range everyone {
			before = append(before, a.ratingsOf(who, "bounce-out"))
		}
		latest := play(third, guest, host)
		fixture.Must(t, b.Clubs.Void(t.Context(), admin, latest))
		for i, who := range everyone {
			sameRatings(t, who.Name, a.ratingsOf(who, "bounce-out"), before[i])
		}
	})
}

func TestVoidingAfterErasuresAndANewSeason(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		ctx := t.Context()
		a.rematches(host, guest, "WWL")
		a.beat(host, third)
		before := a.ratingsOf(host, "quoridor")
		latest := a.beat(host, third)
		own, err := a.db.Personal(ctx, third.User)
		if fixture.Must(t, err); len(own["rated_matches"]) != 4 || strings.Contains(fmt.Sprint(own["rated_matches"]), "host") {
			t.Errorf("the export has %v", own["rated_matches"])
		}
		for _, who := range []access.Asker{guest, third} {
			fixture.Must(t, b.People.Forget(ctx, who))
			gone, err := a.db.Account(ctx, rating.Ladder{Kind: "quoridor"}, who.User)
			fixture.Must(t, err)
			left, err := a.db.Account(ctx, rating.Ladder{Kind: "quoridor", Community: "club"}, host.User)
			if fixture.Must(t, err); len(gone.Entries) > 0 || strings.Contains(fmt.Sprint(left), string(who.User)) {
				t.Errorf("%s remains in %v or %v", who.User, gone, left)
			}
		}
		fixture.Execute(t, a.url, `INSERT INTO clubs (community, settings) VALUES ('club', '{"season": 1}')`)
		fixture.Must(t, b.Clubs.Void(ctx, admin, latest))
		sameRatings(t, "the opponent who stays", a.ratingsOf(host, "quoridor"), before)
		a.beat(host, third)
		if best := a.ranking(9).Provisional.Top[0]; math.Round(best.Rating.Value) != 1662 {
			t.Errorf("the new season begins with %+v", best)
		}
	})
}

func TestRunsAndVoidsOutlastRemovedMatches(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		a.rematches(host, guest, "WWW")
		_, err := a.db.RemoveEnded(t.Context(), time.Now().Add(time.Hour))
		fixture.Must(t, err)
		later := a.rematches(host, guest, "LW")
		if got := a.ratingsOf(host, "quoridor").Overall.Rating.Value; math.Round(got) != 1716 {
			t.Errorf("4–1 gives %v", got)
		}
		fixture.Execute(t, a.url, `UPDATE matches SET details = 'damaged' WHERE id = '`+string(later[1])+`'`)
		fixture.Must(t, b.Clubs.Void(t.Context(), admin, later[0]))
		if got := a.ratingsOf(host, "quoridor"); got.Overall.Streak != 4 || got.Plot[len(got.Plot)-1] != got.Overall.Rating.Value {
			t.Errorf("%+v", got)
		}
	})
}

func TestVoidingAMatchThatHasNoEntry(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, b process) {
		old := a.rematches(host, guest, "WWLW")
		fixture.Execute(t, a.url, `DELETE FROM entries`)
		a.beat(host, third)
		fixture.Must(t, b.Clubs.Void(t.Context(), admin, old[2]))
		got := a.ratingsOf(host, "quoridor")
		if got.Overall.Streak != 4 || got.Overall.Record != (rating.Record{Wins: 4}) || got.Club != got.Overall || len(got.Plot) != 5 {
			t.Errorf("%+v", got)
		}
		for i := 1; i < len(got.Plot); i++ {
			if got.Plot[i] <= got.Plot[i-1] {
				t.Errorf("four wins are plotted as %.0f", got.Plot)
			}
		}
		if loser := a.ratingsOf(guest, "quoridor"); loser.Overall.Streak != -3 || loser.Rivals[0] != (rating.Record{Losses: 3}) {
			t.Errorf("%+v", loser)
		}
	})
}

func TestDamagedEntriesKeepNoMatchFromEnding(t *testing.T) {
	p := newProcess(t, fixture.SQLite(t))
	p.beat(host, guest)
	fixture.Execute(t, p.url, `UPDATE entries SET inputs = '{}'`)
	p.beat(host, guest)
	account, err := p.db.Account(t.Context(), rating.Ladder{Kind: "quoridor"}, host.User)
	if fixture.Must(t, err); account.Wins != 2 || len(account.Entries) != 1 {
		t.Errorf("%+v", account)
	}
}

func TestAPrivateMatchStaysOffTheServersLeaderboard(t *testing.T) {
	p := newProcess(t, fixture.SQLite(t))
	p.beat(host, guest)
	before := p.ratingsOf(host, "quoridor")
	m := p.sure(p.Lobby.Create(t.Context(), host, lobby.Wish{Kind: "quoridor", Visibility: game.Private}))
	p.sure(p.Matches.Resign(t.Context(), guest, p.contest(p.sure(p.Lobby.JoinByCode(t.Context(), guest, string(m.Code)))).ID))
	if after := p.ratingsOf(host, "quoridor"); after.Club != before.Club || after.Overall.Wins != 2 {
		t.Errorf("%+v", after)
	}
	fixture.Must(t, p.Clubs.Void(t.Context(), admin, m.ID))
	sameRatings(t, "once it is voided", p.ratingsOf(host, "quoridor"), before)
}

func TestARankingCountsWhomItLeavesOut(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, a, _ process) {
		for _, loser := range []access.Asker{guest, third, member("fourth"), member("fifth")} {
			a.beat(host, loser)
		}
		fixture.Execute(t, a.url, `UPDATE standings SET deviation = 50`)
		fixture.Must(t, a.Clubs.Bar(t.Context(), admin, "fifth"))
		r := a.ranking(2)
		if len(r.Established.Top) != 1 || r.Established.More != 0 || len(r.Provisional.Top) != 2 || r.Provisional.More != 1 {
			t.Errorf("%+v", r)
		}
	})
}
