package e2e

import (
	"slices"
	"strings"
	"testing"

	"kickabout/bot/sandbox"
	"kickabout/game"
)

func (s *scene) bar(u user) {
	s.t.Helper()
	s.see(s.press(s.home, s.run(s.home, s.games, "/admin bar:@"+u.Name), "Bar"), "Barred")
}

func TestABarredMembersMatchStaysOutOfTheServer(t *testing.T) {
	s := newScene(t)
	dm := s.discord.DM(s.away)
	challenge := s.run(s.away, s.games, "/play quoridor")
	solo := s.run(s.away, dm, "/play quoridor second-player:Friend")
	bringSolo := "/board match:" + string(subjectOf(solo))
	left := s.run(s.away, s.games, bringSolo)
	s.run(s.away, dm, bringSolo)
	seek := s.run(s.away, dm, "/seek game:paper-soccer")
	s.bar(s.away)

	s.await(challenge, "withdrawn")
	s.private(s.run(s.away, s.games, "/board match:"+string(subjectOf(seek))), "barred you")
	s.private(s.run(s.away, s.games, "/seek game:paper-soccer"), "barred you")
	s.private(s.run(s.away, s.games, bringSolo), "barred you")
	s.private(s.press(s.away, left, up), "barred you")
	if m := s.stored(solo); len(m.Log) > 0 || m.PlayedIn(game.Community(s.games.Server)) {
		t.Errorf("a click on the old board has played %v from %v", m.Log, m.Communities())
	}
	s.private(s.run(s.visitor, s.games, "/play quoridor opponent:@Away"), "Another player is barred")
}

func TestAModeratorHasNoPowerOverAnAdminOrOnceBarred(t *testing.T) {
	s := newScene(t)
	s.visitor.Role = sandbox.Moderators
	s.run(s.home, s.games, "/admin moderators:@Moderators")
	s.run(s.home, s.games, "/settings name:Boss")
	s.private(s.run(s.visitor, s.games, "/moderate bar:@Home"), "only an admin")
	s.private(s.run(s.visitor, s.games, "/moderate reset-name:@Home"), "only an admin")
	s.private(s.press(s.visitor, s.run(s.home, s.games, "/admin bar:@Home"), "Bar"), "only an admin")

	pending := s.run(s.visitor, s.games, "/moderate bar:@Away")
	s.bar(s.visitor)
	s.private(s.press(s.visitor, pending, "Bar"), "barred you")
	for _, line := range []string{"/moderate", "/moderate unbar:@Visitor", "/moderate bar:@Away"} {
		s.private(s.run(s.visitor, s.games, line), "barred you")
	}
	s.bar(s.home)
	s.private(s.run(s.home, s.games, "/admin unbar:@Home"), "may play here")
}

func TestAdminAppliesEveryOptionOrNone(t *testing.T) {
	s := newScene(t)
	results, shut := s.discord.Channel(1, "results"), s.discord.Channel(1, "shut")
	s.discord.Deny(shut, sandbox.SendMessages)
	for line, refusal := range map[string]string{
		"results:#results champion:@Kickabout":                     "integration",
		"results:#results champion:@Champion moderators:@Champion": "cannot be the moderators",
		"results:#results unbar:@Away":                             "`unbar` without any other option",
		"bar:@Away reset-name:@Visitor":                            "`bar` without any other option",
	} {
		s.private(s.run(s.home, s.games, "/admin "+line), refusal)
	}
	s.private(s.takeRole("results:#results reports:#shut"), "cannot post")
	s.without(s.run(s.home, s.games, "/admin"), results.ID, "<@&")
	if posts := s.discord.Messages(results, s.home); len(posts) > 0 {
		t.Errorf("a refused command has left %q", posts[0].Content)
	}
	all := []string{"<#" + results.ID + ">", "<@&" + sandbox.Champion + ">", "<@&" + sandbox.Moderators + ">"}
	panel := s.private(s.takeRole("results:#results moderators:@Moderators"), all...)
	s.see(s.press(s.home, panel, "Log"), all...)
}

func TestRefusedResultsArePostedInOrderOnceThePermissionIsBack(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		results := s.discord.Channel(1, "results")
		s.run(s.home, s.games, "/admin results:#results")
		s.discord.Deny(results, sandbox.SendMessages)
		var played []game.ID
		for range 4 {
			played = append(played, subjectOf(s.resign(s.away, s.contested(""))))
		}
		s.until("the channel has refused", func() bool { return s.countRows("errands WHERE refusals > 0") > 0 })
		panel := s.see(s.run(s.home, s.games, "/admin"), "results are kept")
		s.private(s.press(s.home, panel, "Stop results"), "will never be posted")
		s.press(s.home, s.run(s.home, s.games, "/admin void:"+string(played[1])), "Void")

		s.discord.Deny(results, 0)
		s.awaitErrands()
		var posted []game.ID
		for _, post := range s.discord.Messages(results, s.home)[1:] {
			posted = append(posted, subjectOf(post))
		}
		if want := slices.Delete(played, 1, 2); !slices.Equal(posted, want) {
			s.t.Errorf("posted %v, want %v", posted, want)
		}
		s.without(s.run(s.home, s.games, "/admin"), "⚠️")
	})
}

func TestTheLobbyTellsOtherServersChallengesApart(t *testing.T) {
	s := newScene(t)
	abroad := s.discord.Channel(2, "abroad")
	s.run(s.visitor, abroad, "/settings name:Rude")
	s.run(s.visitor, abroad, "/play paper-soccer visibility:public")
	s.without(s.see(s.run(s.home, s.games, "/lobby"), "from elsewhere\n**1** Paper soccer\\: Rude"), "In this server")
	s.begin("quoridor")
	s.press(s.home, s.run(s.home, s.games, "/admin"), "Custom names")
	lobby := s.see(s.run(s.home, s.games, "/lobby"), "In this server\n**1** Quoridor", "from elsewhere\n**2** Paper soccer", "Watch 1]")
	s.see(s.press(s.home, s.without(lobby, "Rude"), "Join 2"), "Paper soccer", "to move")
	s.private(s.run(s.visitor, s.games, "/settings"), "turned custom names off")
}

func TestTheLogNamesNoPlayerOfAPrivateMatch(t *testing.T) {
	s := newScene(t)
	id := string(subjectOf(s.begin("quoridor visibility:private")))
	s.press(s.home, s.run(s.home, s.games, "/admin cancel:"+id), "Call it off")
	s.without(s.see(s.press(s.home, s.run(s.home, s.games, "/admin"), "Log"), "called off **Quoridor** `"+id), "Away")
}

func TestRevokingAProgramsTokenAsksFirst(t *testing.T) {
	s := newScene(t)
	token := programToken.FindString(s.run(s.away, s.games, "/program register:Kicker").Content)
	works := func() bool {
		_, err := s.app.Service.Programs.Open(t.Context(), strings.Trim(token, "`"))
		return err == nil
	}
	question := s.private(s.press(s.away, s.run(s.away, s.games, "/program"), "Revoke and renew: Kicker"), "disconnected at once")
	if !works() {
		t.Fatal("the token was revoked before the answer")
	}
	if s.press(s.away, question, "Revoke the token"); works() {
		t.Error("the token still works")
	}
}
