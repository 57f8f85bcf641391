package e2e

import (
	"strings"
	"testing"

	"kickabout/bot/sandbox"
)

func TestAModeratorModeratesAndItIsLogged(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		s.visitor.Role = sandbox.Moderators
		s.private(s.run(s.visitor, s.games, "/moderate"), "Manage Server")
		settings := s.private(s.run(s.home, s.games, "/admin moderators:@Moderators"), "<@&"+sandbox.Moderators+">")
		s.private(s.run(s.away, s.games, "/moderate bar:@Home"))
		s.private(s.answered(s.discord.Click(s.visitor, settings, settings.Controls()[0].ID)), "Manage Server")
		s.private(s.run(s.visitor, s.discord.Channel(2, "stands"), "/moderate"), "Manage Server")

		s.run(s.away, s.games, "/settings name:Rude")
		board := s.see(s.contested(""), "Rude")
		s.private(s.run(s.away, s.games, "/moderate reset-name:@Away"), "Manage Server")
		question := s.private(s.run(s.visitor, s.games, "/moderate reset-name:@Away"), "in every server")
		s.see(s.run(s.away, s.games, "/settings"), "Rude")
		s.press(s.visitor, question, "Reset the name")
		s.private(s.press(s.visitor, question, "Reset the name"), "no custom name")
		id := string(subjectOf(s.resign(s.away, s.await(board, "Away is on"))))
		s.see(s.press(s.visitor, s.run(s.visitor, s.games, "/moderate void:"+id), "Void"), "no longer counts")
		s.press(s.visitor, s.run(s.visitor, s.games, "/moderate bar:@Away"), "Bar")
		s.without(s.private(s.run(s.visitor, s.games, "/moderate"), "Barred"), "season")

		log := func() message { return s.press(s.home, s.run(s.home, s.games, "/admin"), "Log") }
		by, away := "<@"+s.visitor.ID+">: ", "<@"+s.away.ID+">"
		got := s.see(log(), by+"barred "+away, by+"reset the name of "+away, "changed the moderator role → <@&"+sandbox.Moderators+">",
			by+"voided **Quoridor\\: Home – Away** · 🏆 **Home** wins: by resignation")
		if strings.Count(got.Content, "<t:") != 4 || len(got.Pinged) > 0 {
			s.t.Errorf("a refusal was logged, or somebody pinged:\n%s", got.Content)
		}
		s.command("erase", s.away.ID)
		s.without(s.see(log(), "barred Former player", "Home – Former player"), s.away.ID, "Away")

		for range 10 {
			s.press(s.home, s.run(s.home, s.games, "/admin"), "A thread for each match")
		}
		s.press(s.home, s.press(s.home, s.run(s.home, s.games, "/admin"), "Start a new season"), "Start a new season")
		s.see(log(), "started season 2", "turned on “A thread for each match”", "turned off “A thread for each match”")
		s.see(s.press(s.home, s.without(log(), "voided"), "▶️"), "voided")
		s.without(s.run(s.home, s.games, "/admin moderators:@everyone"), "<@&")
		s.private(s.run(s.visitor, s.games, "/moderate"), "Manage Server")
	})
}

func TestAModeratorRunsAnotherMembersTournament(t *testing.T) {
	s := newScene(t)
	s.visitor.Role = sandbox.Moderators
	s.run(s.home, s.games, "/admin moderators:@Moderators")
	s.run(s.away, s.games, "/tournament game:quoridor name:Spring")
	elsewhere := s.discord.Channel(1, "elsewhere")
	standings := s.press(s.visitor, s.run(s.visitor, elsewhere, "/lobby"), "Spring · Knockout")
	cup := s.press(s.visitor, standings, "Post it here")
	s.press(s.visitor, s.press(s.visitor, cup, "Call it off"), "Call it off")
	s.see(s.press(s.home, s.run(s.home, s.games, "/admin"), "Log"), "<@"+s.visitor.ID+">: called off **Spring**")
}

func TestButtonsKeepToTheChannelsThatAllowTheCommands(t *testing.T) {
	s := newScene(t)
	allowed := s.discord.Channel(1, "arcade")
	first, second := s.resign(s.away, s.contested("")), s.resign(s.away, s.contested(""))
	running := s.contested("")
	s.discord.KeepCommandsTo(allowed)
	if _, err := s.discord.Command(s.home, s.games, "/lobby"); err == nil {
		t.Fatal("Discord has let a command through")
	}
	s.see(s.press(s.home, first, "Rematch"), "Accept")

	s.press(s.home, s.run(s.home, allowed, "/admin"), "Buttons keep to the channel limits")
	s.private(s.press(s.home, second, "Rematch"), "other channels")
	s.see(s.resign(s.away, running), "Rematch")
	thread := s.discord.OpenThread(allowed, "corner")
	over := s.resign(s.home, s.run(s.home, thread, "/play quoridor level:easy"))
	s.see(s.press(s.home, over, "Rematch"), "[More]")
}
