package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/text/legal"
)

func TestTouchGivesALinkWhenTheActivityStaysClosed(t *testing.T) {
	t.Parallel()
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	s.discord.EditPortal(func(p *sandbox.Portal) { p.Unverified = true })
	board := s.alternate(s.begin("quoridor"), up)
	more := s.withTouch(s.away, board)
	answer, err := s.discord.Click(s.away, more, s.button(more, "Touch").ID)
	if err != nil || answer.Type != sandbox.Launch || answer.Opens {
		t.Fatalf("%+v: %v", answer, err)
	}
	link := s.private(s.posted(s.games, s.away, "Open the touch board"), "has not opened")
	s.openTab(seatIn(link.Content)).ask("play", "e8", "")

	s.visitor.NoActivities = true
	s.without(s.linkFor(s.visitor, board), "has not opened")
}

func TestAServerWithOnlyTheCommandsIsToldWhatNeedsTheBot(t *testing.T) {
	s := newScene(t)
	s.discord.SetCommandsOnly(s.games)
	for _, line := range []string{"/tournament", "/admin champion:@Champion"} {
		s.private(s.run(s.home, s.games, line), "not a member", "guild_id="+s.games.Server)
	}
	s.private(s.press(s.home, s.run(s.home, s.games, "/admin"), "Make a champion’s role"), "not a member")
	board := s.see(s.begin("quoridor"), "no reminders")

	s.discord.SetInstalled(s.games, true)
	s.until("the bot finds that it has been invited", func() bool { return s.run(s.home, s.games, "/tournament").Only == "" })
	s.without(s.press(s.home, board, up), "no reminders")
}

func TestAClickAfterARestartAsksDiscordNothing(t *testing.T) {
	s := newScene(t)
	board := s.begin("quoridor")
	s.discord.SetCommandsOnly(s.games) // a question would find this out
	s.restart(0)
	s.without(s.press(s.home, board, up), "no reminders")
}

// takeRole has the admin name Champion as the champion's role, with any other options, and confirm that.
func (s *scene) takeRole(others string) message {
	s.t.Helper()
	return s.press(s.home, s.run(s.home, s.games, "/admin champion:@Champion "+others), "Use this role")
}

func TestAnExistingRoleIsTakenOnlyAfterAQuestion(t *testing.T) {
	s := newScene(t)
	s.letManageRoles()
	staff := s.discord.Channel(1, "staff")
	s.discord.Deny(staff, sandbox.ViewChannel)
	s.discord.EditRole(sandbox.Champion, func(r *sandbox.Role) { r.Opens = staff })
	s.crown(s.away)
	question := s.private(s.run(s.home, s.games, "/admin champion:@Champion"), "hidden from me", "Make a champion’s role")
	s.without(s.run(s.home, s.games, "/admin"), sandbox.Champion)
	s.reigns(nil)
	s.private(s.press(s.away, question, "Use this role"), "Manage Server")

	s.discord.Deny(staff, 0) // it is checked again at the yes
	s.private(s.press(s.home, question, "Use this role"), "A channel gives")
	s.discord.Deny(staff, sandbox.ViewChannel)
	s.press(s.home, question, "Use this role")
	s.reigns(s.away)
}

func TestTheBotMakesOneChampionsRoleWithoutPermissions(t *testing.T) {
	s := newScene(t)
	s.crown(s.away)
	panel, before := s.run(s.home, s.games, "/admin"), len(s.discord.Roles())
	s.private(s.press(s.home, panel, "Make a champion’s role"), "Manage Roles", "guild_id="+s.games.Server)
	s.letManageRoles()
	s.private(s.press(s.away, panel, "Make a champion’s role"), "Manage Server")
	fixture.Together(2, func(int) { s.press(s.home, panel, "Make a champion’s role") })
	s.press(s.home, panel, "Make a champion’s role")

	made := s.discord.Roles()[before:]
	if len(made) != 1 || made[0].Permissions != 0 {
		t.Fatalf("it has made %+v", made)
	}
	s.without(s.see(s.run(s.home, s.games, "/admin"), made[0].ID), "⚠️")
	s.until("the champion has it", func() bool { return s.discord.Holds(s.away, made[0].ID, s.games) })
}

func TestHelpHasTheWholePolicyWithNoWebAddress(t *testing.T) {
	s := newScene(t)
	help := s.run(s.visitor, s.games, "/help")
	for _, d := range []legal.Document{legal.Privacy, legal.Terms} {
		page := s.private(s.press(s.visitor, help, d.Title("en")))
		shown := page.Content
		for len(page.Rows) > 0 && !page.Controls()[2].Disabled {
			page = s.press(s.visitor, page, "▶️")
			shown += "\n" + page.Content
		}
		if want := d.Markdown("en", "@the.host (Discord)"); !slices.Equal(strings.Fields(shown), strings.Fields(want)) {
			t.Errorf("%s reads:\n%s", d, shown)
		}
	}
	s.options.Contact, s.visitor.Locale = "first_last@club.example", "de"
	s.restart(0)
	s.private(s.press(s.visitor, help, "Report a problem"), "Problem melden", "`first_last@club.example`")
}

func TestAHostPublishesThePolicyAndTheTerms(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	s.options.Contact = "https://club.example/help?a=1&b=2"
	s.start()
	for name, words := range map[string]string{"privacy": "What is stored", "terms": "Fair play"} {
		page := string(s.fetch("GET", "http://"+s.app.API+"/page/"+name+".html", "").body)
		if !strings.Contains(page, "<h2>"+words+"</h2>") || !strings.Contains(page, `href="https://club.example/help?a=1&amp;b=2"`) {
			t.Error(page)
		}
		out, err := s.prepare([]string{"CONTACT= me@club.example "}, "policy", name).Output()
		if err != nil || !strings.Contains(string(out), words) || !strings.Contains(string(out), "`me@club.example`") {
			t.Errorf("%v: %s", err, out)
		}
	}
	s.fails("CONTACT is not set", "policy")
	if out, _ := s.prepare([]string{"CONTACT=<b>me</b>"}, "doctor").Output(); !strings.Contains(string(out), "MEND settings: CONTACT") {
		t.Errorf("%s", out)
	}
}

func TestTheActivityShowsThePolicyOrSaysWhyItFailed(t *testing.T) {
	s := newTouchStage(t, sandbox.Options{Activities: true}).start()
	p := openBrowser(t)
	p.do(chromedp.Navigate(s.discord.URL))
	p.await("#channels", "games")
	p.press("🚀")
	p.awaitInFrame("Learn")
	p.holds(`frames[0].menu.click()`)
	p.awaitInFrame("Report a problem")
	for name, words := range map[string]string{"privacy": "What is stored", "terms": "Fair play", "problems": "@the.host"} {
		p.holds(`frames[0].document.querySelector('a[href="page/` + name + `.html"]').click()`)
		p.awaitInFrame(words)
		p.shoot("activity-" + name)
		p.holds(`frames[0].document.querySelector('.document button').click()`)
		p.until(`!frames[0].document.querySelector('.document')`)
	}
	p.shoot("activity-links")
	p.press("Leave the Activity")
	p.send("/help", "Report a problem")
	p.shoot("help-documents")
	p.press("Privacy")
	p.await(lastMessage, "What is stored")
	p.shoot("chat-privacy")
	p.send("/my-data", "kickabout.zip")
	p.until(`document.querySelector('a[download="kickabout.zip"]')`)

	s.discord.EditPortal(func(p *sandbox.Portal) { p.RedirectURIs = nil })
	p.press("🚀")
	p.awaitInFrame("Use the link")
}

func TestMyDataIsAZIPThatCanBeDownloaded(t *testing.T) {
	s := newScene(t)
	m := s.run(s.home, s.games, "/my-data")
	got := s.fetch("GET", s.discord.URL+"/files/"+m.ID+"/0", "")
	if m.Files[0].Kind != "application/zip" || !strings.Contains(got.header.Get("Content-Disposition"), "kickabout.zip") {
		t.Errorf("it is sent as %q, and served with %v", m.Files[0].Kind, got.header)
	}
	unzipped(t, got.body, s.home.ID+".json")
}
