package e2e

import (
	"net"
	"strings"
	"syscall"
	"testing"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

func TestTheDoctorChecksThePortal(t *testing.T) {
	const invite = "https://discord.com/oauth2/authorize?client_id=1&scope="
	for want, edit := range map[string]func(*sandbox.Portal){
		"MEND install: a server that":        func(p *sandbox.Portal) { p.Scopes = p.Scopes[:1] },
		"MEND install: a server":             func(p *sandbox.Portal) { p.CustomInstall = invite + "applications.commands" },
		"MEND install: the Add App button":   func(p *sandbox.Portal) { p.Permissions &^= sandbox.AttachFiles },
		"MEND install: no invite link works": func(p *sandbox.Portal) { p.CodeGrant = true },
		"ok   install":                       func(p *sandbox.Portal) { p.Scopes, p.CustomInstall = nil, invite+"bot&permissions=8" },
		"note install: the app has no":       func(p *sandbox.Portal) { p.Scopes = nil },
		"note install: only the app's owner": func(p *sandbox.Portal) { p.Private = true },
		"MEND privacy policy":                func(p *sandbox.Portal) { p.PrivacyPolicy = "" },
		"note terms: none are linked":        func(p *sandbox.Portal) { p.Terms = "" },

		"note contact: players are told to write to @the.host": func(p *sandbox.Portal) { p.Team = true },
	} {
		s := newStage(t, sandbox.Options{})
		s.discord.EditPortal(edit)
		out, err := s.prepare(nil, "doctor").CombinedOutput()
		if !strings.Contains(string(out), want) || (err != nil) != strings.HasPrefix(want, "MEND") {
			t.Errorf("want %q, got %v:\n%s", want, err, out)
		}
	}
}

// startTrial runs doctor --channel until it asks for the press. The function waits for its end, and returns all that it has said.
func (s *scene) startTrial(settings ...string) (interrupt func(), finish func() (string, error)) {
	var out journal
	cmd := s.prepare(settings, "doctor", "--channel", " <#"+s.games.ID+">")
	cmd.Stdout, cmd.Stderr = &out, &out
	fixture.Must(s.t, cmd.Start())
	if !eventually(func() bool { return strings.Contains(out.String(), "press any button") }) {
		s.t.Fatal(out.String())
	}
	return func() { fixture.Must(s.t, cmd.Process.Signal(syscall.SIGTERM)) }, func() (string, error) {
		err := cmd.Wait()
		if left := s.discord.Messages(s.games, s.home); len(left) > 0 {
			s.t.Errorf("it has left %q", left[0].Content)
		}
		return out.String(), err
	}
}

func TestTheDoctorTriesABoardInAChannel(t *testing.T) {
	for name, prepare := range map[string]func(*scene) []string{
		"on the gateway": func(*scene) []string { return []string{"SHARD_COUNT=3"} },
		"beside the bot": func(s *scene) []string { s.start(); return nil },
		"over HTTP": func(s *scene) []string {
			listener, err := new(net.ListenConfig).Listen(s.t.Context(), "tcp", "127.0.0.1:0")
			fixture.Must(s.t, err)
			fixture.Must(s.t, listener.Close())
			s.discord.UseEndpoints("http://" + listener.Addr().String())
			return []string{"INTERACTIONS_ADDR=" + listener.Addr().String()}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, sandbox.Options{})
			_, finish := s.startTrial(prepare(s)...)
			board := s.see(s.posted(s.games, s.home, "testing the bot"), "Lines drawn: 1", "kickabout.png", "[More]")
			s.see(s.press(s.away, board, left), "has arrived")
			out, err := finish()
			for _, step := range []string{"channel", "post", "edit", "press", "remove"} {
				if err != nil || !strings.Contains(out, "ok   "+step) {
					t.Fatalf("%s: %v\n%s", step, err, out)
				}
			}
			if logins := s.discord.Traffic().Logins; logins > 1 {
				t.Errorf("it has logged in beside the bot: %d logins", logins)
			}
		})
	}
}

func TestTheDoctorSaysWhichStepOfATrialFailed(t *testing.T) {
	s := newStage(t, sandbox.Options{})
	s.fails("not a Discord ID", "doctor", "--channel", "games")
	s.fails("Copy Channel ID", "doctor", "--channel", "12345")
	for denied, step := range map[sandbox.Permission]string{sandbox.ViewChannel: "MEND channel", sandbox.AttachFiles: "MEND post"} {
		s.discord.Deny(s.games, denied)
		s.fails(step, "doctor", "--channel", "https://discord.com/channels/"+s.games.Server+"/"+s.games.ID)
	}
	s.discord.Deny(s.games, 0)
	interrupt, finish := s.startTrial()
	interrupt()
	if out, err := finish(); err == nil || !strings.Contains(out, "MEND press") || !strings.Contains(out, "ok   remove") {
		t.Errorf("%v: %s", err, out)
	}
	s.start().fails("MEND press: none came within 1ms", "doctor", "--channel", s.games.ID, "--wait", "1ms")
}
