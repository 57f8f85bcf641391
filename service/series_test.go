package service_test

import (
	"errors"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/calendar"
	"kickabout/game/tournament"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/cups"
)

// season is two processes on a clock that the test sets. Its server is in Berlin, where summer time begins on 31 March 2030.
type season struct {
	process
	other process
	clock *atomic.Int64
}

func inEachSeason(t *testing.T, test func(t *testing.T, s season)) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		s := season{clock: &atomic.Int64{}}
		s.set("03-27 12:00")
		onClock := func(c *service.Config) { c.Now = func() time.Time { return time.Unix(s.clock.Load(), 0) } }
		s.process, s.other = newProcess(t, url, onClock), newProcess(t, url, onClock)
		s.moveTo("Europe/Berlin")
		test(t, s)
	})
}

func (s season) moveTo(zone calendar.Zone) {
	_, err := s.Clubs.Change(s.t.Context(), admin, func(club *game.Club) { club.Zone = zone })
	fixture.Must(s.t, err)
}

func (s season) set(utc string) {
	moment, _ := time.Parse("2006-01-02 15:04", "2030-"+utc)
	s.clock.Store(moment.Unix())
}

// at has both processes see at once to what is due at each of some times, in UTC.
func (s season) at(times ...string) {
	for _, utc := range times {
		s.set(utc)
		fixture.Together(2, func(i int) {
			if err := []process{s.process, s.other}[i].Clock.RunDue(s.t.Context()); err != nil {
				s.t.Error(err)
			}
		})
	}
}

func (s season) open(who access.Asker, w cups.Wish) event {
	s.t.Helper()
	w.Kind = "quoridor"
	cup, err := s.Cups.Create(s.t.Context(), who, w)
	fixture.Must(s.t, err)
	return event{s.process, cup.ID}
}

// next checks the start of the only unfinished tournament, or with "" that there is none.
func (s season) next(utc string) event {
	s.t.Helper()
	all, err := s.Cups.Nearby(s.t.Context(), admin)
	fixture.Must(s.t, err)
	if utc == "" && len(all) == 0 {
		return event{}
	}
	if len(all) != 1 || all[0].StartsAt.UTC().Format("01-02 15:04") != utc {
		s.t.Fatalf("want only one at %q, got %d: %+v", utc, len(all), all[:min(len(all), 1)])
	}
	return event{s.process, all[0].ID}
}

func (e event) signUp(members ...int) {
	e.t.Helper()
	for _, n := range members {
		e.as(e.Cups.SignUp(e.t.Context(), member(game.UserID(strconv.Itoa(n))), e.id))
	}
}

func TestASeriesComesOnceAWeekAcrossSummerTimeAndDowntime(t *testing.T) {
	inEachSeason(t, func(t *testing.T, s season) {
		s.open(admin, cups.Wish{Format: tournament.Swiss, Start: "every friday 20:00"})
		first := s.next("03-29 19:00")
		first.signUp(0, 1, 2, 3, 4)
		s.at("03-29 18:45")
		first.signUp(0, 1, 2, 2, 5)
		s.at("03-29 19:00")
		if cup := first.now(); len(cup.Entrants) != 4 || cup.Plays("3") || !cup.Plays("5") || len(cup.Matches()) != 2 {
			t.Fatalf("it starts with %+v", cup.Entrants)
		}
		first.toBetterSeeds().isWonBy("0")
		s.reigning(first.id)
		first.overturn("1", 0) // a correction ends it a second time
		second := s.next("04-05 18:00")
		if cup := second.now(); len(cup.Entrants) != 0 || cup.LastRound != 0 || !cup.CheckIn {
			t.Errorf("the next has %+v", cup.Tournament)
		}

		s.at("04-20 09:00")
		if !second.now().Missed {
			t.Error("it was not called off after the downtime")
		}
		s.next("04-26 18:00")
	})
}

func TestACheckInThatTheBotMissedIsHeldLater(t *testing.T) {
	inEachSeason(t, func(t *testing.T, s season) {
		cup := s.open(admin, cups.Wish{Start: "every friday 20:00"})
		cup.signUp(0, 1, 2)
		s.at("03-29 19:20")
		s.next("03-29 19:35").signUp(0, 1, 2)
		s.at("03-29 19:35")
		cup.toBetterSeeds().isWonBy("0")
		s.next("04-05 18:00")
	})
}

func TestSkippingEndingAndCallingOffASeries(t *testing.T) {
	inEachSeason(t, func(t *testing.T, s season) {
		ctx, cup := t.Context(), s.open(host, cups.Wish{Start: "every friday 20:00"})
		if _, err := s.Cups.EndSeries(ctx, guest, cup.id); !errors.Is(err, game.ErrNotHost) {
			t.Error(err)
		}
		s.moveTo("America/New_York")
		overlap(s.process, s.other, 2, func(p process, _ int) { _, _ = p.Cups.Skip(ctx, host, cup.id) }) // one of the taps is refused
		cup = s.next("04-06 00:00")
		cup.as(s.Cups.EndSeries(ctx, host, cup.id))
		s.at("04-05 23:45", "04-06 00:00")
		s.next("")

		fixture.Must(t, s.Clubs.Cancel(ctx, admin, s.open(host, cups.Wish{Start: "daily 20:00"}).id))
		s.next("")
	})
}

func TestASeriesThatNobodyPlaysEnds(t *testing.T) {
	inEachSeason(t, func(t *testing.T, s season) {
		s.set("04-01 00:00")
		s.open(admin, cups.Wish{Start: "every day 20:00 UTC"})
		for day := 1; day <= tournament.MostUnplayed; day++ {
			date := "04-0" + strconv.Itoa(day)
			s.next(date + " 20:00")
			s.at(date+" 19:45", date+" 20:00")
		}
		s.next("")
	})
}

func TestAMembersSeriesEndsWithTheirRightToHost(t *testing.T) {
	inEachSeason(t, func(t *testing.T, s season) {
		ctx, weekly := t.Context(), cups.Wish{Start: "every friday 20:00"}
		s.open(host, weekly)
		s.open(host, weekly)
		if _, err := s.Cups.Create(ctx, host, cups.Wish{Kind: "quoridor", Start: weekly.Start}); err == nil {
			t.Error("series pass the limit of a host")
		}
		s.open(guest, weekly)
		s.open(third, weekly)
		erased := access.Asker{Actor: game.Actor{User: "0"}, Place: admin.Place, Admin: true}
		kept := s.open(erased, weekly)
		s.at("03-29 18:45")
		kept.signUp(0)
		fixture.Must(t, s.Clubs.Bar(ctx, admin, host.User))
		fixture.Must(t, s.People.Forget(ctx, guest))
		fixture.Must(t, s.People.Forget(ctx, erased))
		all, err := s.Cups.Nearby(ctx, admin)
		if all = slices.DeleteFunc(all, func(cup *tournament.Tournament) bool { return cup.Series == nil }); len(all) != 2 {
			t.Errorf("%d series are left: %v", len(all), err)
		}
		if known, err := s.People.Knows(ctx, erased); known || err != nil {
			t.Errorf("the check-in still names them: %v", err)
		}
		_, err = s.Clubs.Change(ctx, admin, func(club *game.Club) { club.AdminTournaments = true })
		fixture.Must(t, err)
		s.at("03-29 19:00")
		if cup := s.next("04-05 18:00").now(); cup.Host != "" {
			t.Errorf("%q hosts it", cup.Host)
		}
	})
}

func TestTheWeeklyEventIsMadeOnceAndItsBellLeavesMatchesRunning(t *testing.T) {
	inEachSeason(t, func(t *testing.T, s season) {
		ctx := t.Context()
		if _, err := s.Cups.CreateWeekly(ctx, host, "quoridor", "en"); !errors.Is(err, access.ErrAdminsOnly) {
			t.Error(err)
		}
		overlap(s.process, s.other, 2, func(p process, _ int) {
			if _, err := p.Cups.CreateWeekly(ctx, admin, "quoridor", "en"); err != nil {
				t.Error(err)
			}
		})
		arena := s.next("03-29 19:00")
		s.at("03-29 18:45")
		arena.signUp(0)
		s.at("03-29 19:00")
		arena.signUp(1, 2, 3)
		fixture.Must(t, s.Clubs.Bar(ctx, admin, "1"))
		fixture.Must(t, s.People.Forget(ctx, member("3")))
		cup := arena.now()
		running := cup.MatchesOf("0")
		if len(running) != 1 || !slices.Equal(running, cup.MatchesOf("2")) {
			t.Fatalf("the two who are left do not meet: %+v", cup.Pairings)
		}
		s.at("03-29 20:00")
		arena.isWonBy("0")
		if m := s.stored(running[0]); m.Status != game.Running {
			t.Errorf("the bell has left their match %s", m.Status)
		}
		s.next("04-05 18:00")
	})
}
