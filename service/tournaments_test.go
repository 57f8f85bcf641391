package service_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/cups"
)

// event is a tournament among the members "0", "1" and so on.
type event struct {
	process
	id game.ID
}

func (p process) openEvent(organiser access.Asker, format tournament.Format, entrants int) event {
	p.t.Helper()
	cup, err := p.Cups.Create(p.t.Context(), organiser, cups.Wish{Kind: "quoridor", Format: format})
	for i := 0; i < entrants && err == nil; i++ {
		_, err = p.Cups.SignUp(p.t.Context(), member(game.UserID(strconv.Itoa(i))), cup.ID)
	}
	fixture.Must(p.t, err)
	return event{p, cup.ID}
}

func (p process) startEvent(format tournament.Format, entrants int) event {
	p.t.Helper()
	e := p.openEvent(admin, format, entrants)
	e.as(p.Cups.Start(p.t.Context(), admin, e.id))
	return e
}

func (e event) as(cup *access.Cup, err error) *access.Cup {
	e.t.Helper()
	fixture.Must(e.t, err)
	return cup
}

func (e event) now() *access.Cup {
	e.t.Helper()
	return e.as(e.Cups.Get(e.t.Context(), admin, e.id))
}

// award has the admin give a tie to one of its sides.
func (e event) award(number, entrant int) {
	e.t.Helper()
	tie, _ := e.now().Tie(number)
	result := []tournament.TieResult{tournament.FirstWins, tournament.SecondWins}[slices.Index(tie.Sides[:], entrant)]
	e.as(e.Cups.SetResult(e.t.Context(), admin, e.id, number, result))
}

// toBetterSeeds decides all the ties that are left.
func (e event) toBetterSeeds() event {
	e.t.Helper()
	for cup := e.now(); cup.Status == game.Running; cup = e.now() {
		for n, tie := range cup.Ties {
			if tie.Playing() {
				e.award(n, slices.Min(tie.Sides[:]))
			}
		}
	}
	return e
}

func (e event) overturn(winner game.UserID, loser int) {
	e.t.Helper()
	cup := e.now()
	for n, tie := range cup.TiesOf(winner) {
		if side := slices.Index(tie.Sides[:], loser); side >= 0 {
			e.award(n, tie.Sides[1-side])
		}
	}
}

func (e event) isWonBy(want game.UserID) {
	e.t.Helper()
	if cup := e.now(); cup.Status != game.Finished || cup.Champion().User != want {
		e.t.Errorf("it is %s, and won by %q, not %q", cup.Status, cup.Champion().User, want)
	}
}

func (p process) reigning(want game.ID) {
	p.t.Helper()
	reign, err := p.db.Reign(p.t.Context(), admin.Place.Community)
	if err != nil || reign.Tournament != want {
		p.t.Errorf("%q reigns, not %q: %v", reign.Tournament, want, err)
	}
}

func TestABarAndAnErasureLeaveAFinishedEvent(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p, _ process) {
		league := p.startEvent(tournament.League, 4).toBetterSeeds()
		before := league.now().Scores()
		fixture.Must(t, p.Clubs.Bar(t.Context(), admin, "1"))
		fixture.Must(t, p.People.Forget(t.Context(), member("0")))
		if cup := league.now(); !slices.Equal(cup.Scores(), before) || cup.Champion().Role != game.Forgotten {
			t.Errorf("%+v wins, with %+v", cup.Champion(), cup.Scores())
		}
	})
}

func TestOnlyANewChampionEndsAReign(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p, _ process) {
		older := p.startEvent(tournament.Knockout, 4).toBetterSeeds()
		p.reigning(older.id)
		latest := p.startEvent(tournament.League, 3).toBetterSeeds()
		older.overturn("3", 0) // the final is played again
		older.toBetterSeeds().isWonBy("1")
		p.reigning(latest.id)

		unplayed := p.startEvent(tournament.Knockout, 3)
		unplayed.as(p.Cups.Drop(t.Context(), admin, unplayed.id, "1"))
		unplayed.as(p.Cups.Drop(t.Context(), admin, unplayed.id, "2"))
		unplayed.isWonBy("")
		p.reigning(latest.id)
	})
}

func TestAMoveCountsInAMatchThatADropCutsShort(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p, _ process) {
		cup := p.startEvent(tournament.Knockout, 3)
		cup.as(p.Cups.Drop(t.Context(), admin, cup.id, "2"))
		p.sure(p.move(p.unfinished(member("0"))[0], "e2"))
		cup.as(p.Cups.Drop(t.Context(), admin, cup.id, "1"))
		cup.isWonBy("0")
	})
}

func TestACorrectionNeitherCrownsNorSeatsABarredMember(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p, _ process) {
		league, knockout := p.startEvent(tournament.League, 4).toBetterSeeds(), p.startEvent(tournament.Knockout, 4).toBetterSeeds()
		fixture.Must(t, p.Clubs.Bar(t.Context(), admin, "1"))
		league.overturn("1", 0)
		league.isWonBy("0")
		knockout.overturn("3", 0)
		knockout.isWonBy("3")
	})
}

func TestABarredHostManagesNothing(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p, _ process) {
		ctx, cup := t.Context(), p.openEvent(host, tournament.Swiss, 3)
		fixture.Must(t, p.Clubs.Bar(ctx, admin, host.User))
		refusal := func(_ *access.Cup, err error) error { return err }
		for act, err := range map[string]error{
			"manage":   refusal(p.Cups.Managed(ctx, host, cup.id)),
			"start":    refusal(p.Cups.Start(ctx, host, cup.id)),
			"withdraw": refusal(p.Cups.Withdraw(ctx, host, cup.id)),
			"cancel":   refusal(p.Cups.Cancel(ctx, host, cup.id)),
			"pause":    refusal(p.Cups.Pause(ctx, host, cup.id, true)),
			"drop":     refusal(p.Cups.Drop(ctx, host, cup.id, "0")),
			"rule":     refusal(p.Cups.SetResult(ctx, host, cup.id, 0, tournament.Drawn)),
			"move":     refusal(p.Cups.BringHere(ctx, asker(host.User, host.Place.Community, "hall"), cup.id)),
			"sign up":  refusal(p.Cups.SignUp(ctx, host, cup.id)),
		} {
			if !errors.Is(err, game.ErrBarred) {
				t.Errorf("%s: %v", act, err)
			}
		}
		if cup.as(p.Cups.Get(ctx, host, cup.id)).Managed {
			t.Error("they are still offered the controls")
		}
		fixture.Must(t, p.Clubs.Unbar(ctx, admin, host.User))
		cup.as(p.Cups.Start(ctx, host, cup.id))
	})
}

func TestLeavingASignUpNeverLeavesAStartedKnockout(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p, _ process) {
		cup := p.startEvent(tournament.Knockout, 3)
		if _, err := p.Cups.LeaveSignUp(t.Context(), member("1"), cup.id); !errors.Is(err, game.ErrStarted) || !cup.now().Plays("1") {
			t.Error(err)
		}
	})
}
