package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"testing"

	"modernc.org/sqlite"

	"kickabout/app"
	"kickabout/app/bench"
	"kickabout/app/cli"
)

// TestMain lets the test binary stand in for the product's, so that processes run under the race detector too.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || strings.HasPrefix(os.Args[1], "-test.") {
		m.Run()
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	err := runAsProduct(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Only the test binary knows these.
const (
	// quickFlag makes serve run at the tests' pace.
	quickFlag = "--quick"
	// fullDisk is an environment variable that keeps SQLite files from growing.
	fullDisk = "KICKABOUT_TEST_FULL_DISK"
)

func runAsProduct(ctx context.Context, args []string) error {
	if os.Getenv(fullDisk) != "" {
		sqlite.RegisterConnectionHook(func(conn sqlite.ExecQuerierContext, _ string) error {
			_, err := conn.ExecContext(context.Background(), `PRAGMA max_page_count = 1`, nil)
			return err
		})
	}
	if slices.Equal(args, []string{"serve", quickFlag}) {
		return cli.Serve(ctx, app.Options{Pace: pace, NoPauses: true}, os.Stderr)
	}
	return cli.Run(ctx, args, os.Stdin, os.Stdout, os.Stderr)
}

// prepare returns a command that runs in an empty folder, with the scene's settings and any more.
func (s *scene) prepare(settings []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), os.Args[0], args...)
	cmd.Dir = s.t.TempDir()
	cmd.Env = append(
		[]string{"DISCORD_TOKEN=" + s.options.Token, "DISCORD_API_URL=" + s.discord.URL, "DATABASE_URL=" + s.options.Database},
		settings...)
	return cmd
}

// command runs a command that must succeed, and returns its output.
func (s *scene) command(args ...string) string {
	s.t.Helper()
	out, err := s.prepare(nil, args...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("%v: %v\n%s", args, err, out)
	}
	return string(out)
}

// spawn starts the bot as a process.
func (s *scene) spawn(settings ...string) (*bench.Process, error) {
	settings = append([]string{"DATABASE_URL=" + s.options.Database}, settings...)
	return bench.Spawn(s.t.Context(), os.Args[0], s.t.TempDir(), s.discord, &s.log, settings, quickFlag)
}
