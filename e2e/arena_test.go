package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

func TestTheArenaPlaysOurEngineInEachVariantAndKeepsTheGames(t *testing.T) {
	t.Parallel()
	s, engine := newStage(t, sandbox.Options{}), "exec:"+os.Args[0]+" engine --level advanced"
	for _, more := range []string{"--game=quoridor", "--option=size=small --option=mode=best-of-3", "--option=rules=schoolyard"} {
		dir := t.TempDir()
		args := []string{"arena", engine, "very-easy", "--games=2", "--time=20s", "--out", dir}
		out := s.command(append(args, strings.Fields(more)...)...)
		record, err := os.ReadFile(dir + "/0002.txt")
		if fixture.Must(t, err); !strings.Contains(out, "+2 =0 -0") || !strings.HasPrefix(string(record), "# "+engine+" wins: ") {
			t.Errorf("%s:\n%s\n%s", more, out, record)
		}
		s.command("render", dir+"/0002.txt", dir+"/end.png")
	}
}

func TestTheArenaForfeitsAndNamesTheCause(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	for script, want := range map[string]string{
		"read -r line; exit 3":                              "ended without an answer",
		"while read -r line; do echo e5; done":              "Your pawn cannot reach e5",
		"while read -r line; do echo depth 3 ok; done":      "send it to standard error",
		"while read -r line; do :; done; echo e2":           "does not flush",
		"exec /bin/sleep 60":                                "no answer in time",
		"while read -r l; do /bin/sleep .3; echo a1h; done": "overran 10ms in ",
	} {
		dir := t.TempDir()
		fixture.Must(t, os.WriteFile(filepath.Join(dir, "engine"), []byte(script), 0o600))
		out := s.command("arena", "exec:/bin/sh "+dir+"/engine", "runner", "--game=quoridor", "--games=2", "--opening=0",
			"--time=10ms", "--grace=2s", "--out", dir)
		if !strings.Contains(out, want) || !strings.Contains(out, "forfeited 2 of 2 games") {
			t.Errorf("%s:\n%s", script, out)
		}
		s.command("render", dir+"/0001.txt", dir+"/end.gif")
	}
}

func TestASequentialTestStopsEarly(t *testing.T) {
	t.Parallel()
	s := newStage(t, sandbox.Options{})
	for players, want := range map[[2]string]string{{"normal", "runner"}: "SPRT passed", {"runner", "normal"}: "SPRT failed"} {
		out := s.command("arena", players[0], players[1], "--game=quoridor", "--games=100000", "--time=20s", "--sprt=0,50")
		if !strings.Contains(out, want) {
			t.Error(out)
		}
	}
}

func TestRenderSaysWhatItAssumes(t *testing.T) {
	t.Parallel()
	s, dir := newStage(t, sandbox.Options{}), t.TempDir()
	for record, want := range map[string]string{"0,3,61,": "so I took upward", "": "is empty", "0,4": "Turn 2"} {
		fixture.Must(t, os.WriteFile(dir+"/in.txt", []byte(record), 0o600))
		out, err := s.prepare(nil, "render", "--game=paper-soccer", dir+"/in.txt", dir+"/out.png").CombinedOutput()
		if !strings.Contains(string(out), want) || (err == nil) != (record == "0,3,61,") {
			t.Errorf("%q: %v\n%s", record, err, out)
		}
	}
}
