package e2e

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/tournament"
)

// crown plays a knockout of three that one of them wins, and returns its message.
func (s *scene) crown(champion user) message {
	s.t.Helper()
	cup, people := s.event("game:quoridor", 3)
	s.startCup(cup)
	for !s.storedCup(cup).Status.Over() {
		for _, u := range people {
			if u != champion && len(s.storedCup(cup).MatchesOf(game.UserID(u.ID))) > 0 {
				s.concede(cup, u)
				break
			}
		}
	}
	return cup
}

// overturnFinal has an admin give a knockout's final to its loser, and returns them.
func (s *scene) overturnFinal(cup message) user {
	s.t.Helper()
	final, _ := s.storedCup(cup).Tie(1)
	other := tournament.FirstWins
	if final.Result == other {
		other = tournament.SecondWins
	}
	admin := asking(s.home)
	admin.Place.Community, admin.Admin = game.Community(s.games.Server), true
	t, err := s.app.Service.Cups.SetResult(s.t.Context(), admin, subjectOf(cup), 1, other)
	fixture.Must(s.t, err)
	return map[string]user{s.home.ID: s.home, s.away.ID: s.away, s.visitor.ID: s.visitor}[string(t.Champion().User)]
}

// awaitErrands waits until the bot owes no result and no role.
func (s *scene) awaitErrands() {
	s.t.Helper()
	s.until("the errands are run", func() bool { return s.countRows("errands") == 0 })
}

// reigns checks who alone has the champion's role, if anyone.
func (s *scene) reigns(champion user) {
	s.t.Helper()
	s.awaitErrands()
	for _, u := range []user{s.home, s.away, s.visitor} {
		if holds := s.discord.Holds(u, sandbox.Champion, s.games); holds != (u == champion) {
			s.t.Fatalf("%s has the role: %v", u.Name, holds)
		}
	}
}

func (s *scene) letManageRoles() {
	s.discord.EditRole(sandbox.BotRole, func(r *sandbox.Role) { r.Permissions |= sandbox.ManageRoles })
}

func TestResultsAndChampionsArePostedOnceAndPingNobody(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		results := s.discord.Channel(1, "results")
		s.resign(s.away, s.contested(""))
		s.private(s.run(s.home, s.games, "/admin results:#results"), "<#"+results.ID+">")
		s.run(s.away, s.games, "/settings name:**@everyone**")
		s.resign(s.away, s.contested("visibility:private"))
		s.resign(s.home, s.run(s.home, s.games, "/play quoridor level:easy"))
		s.resign(s.away, s.contested(""))
		post := s.see(s.posted(results, s.visitor, "Quoridor"), "Home", "(+")
		s.without(post, "**@everyone**")
		s.private(s.press(s.visitor, post, "Replay"), "Turn")

		s.crown(s.visitor)
		s.see(s.posted(results, s.visitor, "wins the cup"), "Visitor")
		s.restart(time.Minute)
		s.awaitErrands()
		s.press(s.home, s.setup(s.games), "Stop results")
		s.resign(s.away, s.contested(""))
		s.awaitErrands()
		posts := s.discord.Messages(results, s.home)
		if len(posts) != 5 {
			s.t.Errorf("%d posts, not the greeting, a match, the cup's two matches and its champion", len(posts))
		}
		for _, m := range posts {
			if len(m.Pinged) > 0 {
				s.t.Errorf("it pinged: %s", m.Content)
			}
		}
	})
}

func TestAPostedResultIsRetractedWhenItIsVoided(t *testing.T) {
	s := newScene(t)
	results := s.discord.Channel(1, "results")
	s.run(s.home, s.games, "/admin results:#results")
	board := s.resign(s.away, s.contested(""))
	s.awaitErrands()
	s.press(s.home, s.run(s.home, s.games, "/admin void:"+string(subjectOf(board))), "Void")
	s.see(s.posted(results, s.visitor, "no longer counts"), "Quoridor", "Home")
}

func TestAResultOutlastsARateLimitAndARestart(t *testing.T) {
	s := newScene(t)
	results := s.discord.Channel(1, "results")
	board := s.contested("")
	s.run(s.home, s.games, "/admin results:#results")
	s.discord.LimitNext(sandbox.EdgeLimit, time.Second)
	s.resign(s.away, board)
	s.restart(time.Minute)
	s.posted(results, s.home, "Quoridor")
}

func TestAnAdminLearnsThatTheResultsChannelRefuses(t *testing.T) {
	s := newScene(t)
	results := s.discord.Channel(1, "results")
	s.discord.Deny(results, sandbox.SendMessages)
	s.private(s.run(s.home, s.games, "/admin results:#results"), "Send Messages")
	s.without(s.run(s.home, s.games, "/admin"), results.ID)

	s.discord.Deny(results, 0)
	panel := s.press(s.home, s.without(s.run(s.home, s.games, "/admin results:#results"), "Send Messages"), "🚪")
	s.private(s.answered(s.discord.Click(s.away, panel, s.button(panel, "Stop results").ID)), "Manage Server")
	s.discord.SetState(results, sandbox.Deleted)
	s.resign(s.away, s.contested(""))
	s.awaitErrands()
	s.see(s.run(s.home, s.games, "/admin"), results.ID, "cannot post")
}

func TestTheRoleGoesFromChampionToChampion(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		s.letManageRoles()
		first := s.crown(s.away)
		s.reigns(nil)
		s.without(s.see(s.takeRole(""), "🏆 <@"+s.away.ID+">"), "⚠️")
		s.reigns(s.away)
		second := s.crown(s.visitor)
		s.reigns(s.visitor)

		s.overturnFinal(first)
		s.reigns(s.visitor)
		runnerUp := s.overturnFinal(second)
		s.reigns(runnerUp)
		s.press(s.home, s.run(s.home, s.games, "/admin"), "No champion’s role")
		s.reigns(nil)

		s.takeRole("")
		s.reigns(runnerUp)
		about := unzipped(s.t, s.run(runnerUp, s.games, "/my-data").Files[0].Data, runnerUp.ID+".json")
		if !strings.Contains(about, sandbox.Champion) {
			s.t.Error("their data lacks the role")
		}
		s.command("erase", runnerUp.ID)
		s.reigns(nil)
		if s.countRows("crowns WHERE holder <> ''") != 0 {
			s.t.Error("an erased champion's ID is still stored")
		}
	})
}

func TestAnAdminIsToldWhatTheRoleLacks(t *testing.T) {
	s := newScene(t)
	s.crown(s.away)
	asksForIt := "permissions=" + strconv.FormatInt(s.invitedWith()|int64(sandbox.ManageRoles), 10)
	s.see(s.takeRole(""), "Manage Roles", asksForIt, "guild_id="+s.games.Server)
	s.letManageRoles()
	s.discord.EditRole(sandbox.Champion, func(r *sandbox.Role) { r.Position = 9 })
	s.see(s.run(s.home, s.games, "/admin"), "must be above")
	s.reigns(nil)
	if refused := s.discord.Traffic().Invalid; refused > 0 {
		t.Errorf("it asked for %d things that it could have known were forbidden", refused)
	}
	s.discord.EditRole(sandbox.Champion, func(r *sandbox.Role) { r.Position = 1 })
	s.without(s.run(s.home, s.games, "/admin"), "⚠️")
	s.reigns(s.away)
}

func TestARoleWithPowersIsNeverHandedOut(t *testing.T) {
	s := newScene(t)
	s.letManageRoles()
	s.run(s.home, s.games, "/admin moderators:@Moderators")
	s.private(s.run(s.home, s.games, "/admin champion:@Moderators"), "cannot be the moderators")
	s.private(s.run(s.home, s.games, "/admin champion:@Kickabout"), "integration")
	s.takeRole("")
	s.private(s.run(s.home, s.games, "/admin moderators:@Champion"), "cannot be the moderators")
	s.crown(s.away)
	s.reigns(s.away)

	for told, empower := range map[string]func(*sandbox.Role){
		"carries permissions": func(r *sandbox.Role) { r.Permissions, r.Opens = sandbox.ManageRoles, nil },
		"A channel gives":     func(r *sandbox.Role) { r.Permissions, r.Opens = 0, s.games },
	} {
		s.discord.EditRole(sandbox.Champion, empower)
		s.without(s.private(s.run(s.home, s.games, "/admin champion:@Champion"), told), "Server settings")
		s.crown(s.visitor)
		s.see(s.run(s.home, s.games, "/admin"), told)
		s.reigns(nil)
	}
}

func (s *scene) invitedWith() int64 {
	_, after, _ := strings.Cut(s.log.String(), "&permissions=")
	permissions, _ := strconv.ParseInt(after[:strings.IndexAny(after, "\" \n")], 10, 64)
	if permissions == 0 || permissions&int64(sandbox.ManageRoles) != 0 {
		s.t.Fatalf("the invitation asks for %d", permissions)
	}
	return permissions
}
