package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"go.yaml.in/yaml/v3"

	"kickabout/app/bench"
	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
)

// container is the bot of a Compose file, run without an engine: its volumes are folders, and its database is the tests' server.
type container struct {
	*scene
	settings, ports []string
	onHost          *strings.Replacer
}

const composeDatabase = "postgres://kickabout@db/kickabout"

func (s *scene) compose(file, volumes, postgres string) container {
	var project struct {
		Name     string
		Services map[string]struct {
			Environment    map[string]string
			Ports, Volumes []string
		}
	}
	fixture.Must(s.t, yaml.Unmarshal(s.contents("../deploy/"+file), &project))
	bot, data := project.Services["bot"], s.t.TempDir() // without a volume, a container has its own empty folder
	for _, mount := range bot.Volumes {
		if volume, found := strings.CutSuffix(mount, ":/data"); found {
			data = filepath.Join(volumes, project.Name+"_"+volume)
			fixture.Must(s.t, os.MkdirAll(data, 0o750))
		}
	}
	image := regexp.MustCompile(`(?m)^ENV (.*)`).FindSubmatch(s.contents("../Dockerfile"))
	c := container{s, strings.Fields(string(image[1])), bot.Ports, strings.NewReplacer("/data", data, composeDatabase, postgres)}
	if url, set := bot.Environment["DATABASE_URL"]; set {
		c.settings = append(c.settings, "DATABASE_URL="+url)
	}
	return c
}

func (c container) translate(words ...string) (translated []string) {
	for _, word := range words {
		translated = append(translated, c.onHost.Replace(word))
	}
	return translated
}

// up starts the bot. Its metrics can be reached only if the file publishes their port.
func (c container) up() *bench.Process {
	published := func(port string) bool {
		return slices.Contains(c.settings, "OPS_ADDR="+port[strings.LastIndex(port, ":"):])
	}
	if !slices.ContainsFunc(c.ports, published) {
		c.t.Fatalf("none of %v is the port of /metrics", c.ports)
	}
	bot, err := c.spawn(c.translate(slices.Concat(c.settings, []string{"OPS_ADDR=127.0.0.1:0"})...)...)
	fixture.Must(c.t, err)
	return bot
}

// exec runs a command, after any settings, and returns its output.
func (c container) exec(line string) (string, error) {
	words := c.translate(strings.Fields(line)...)
	first := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(word, "=") })
	out, err := c.prepare(append(c.translate(c.settings...), words[:first]...), words[first:]...).CombinedOutput()
	return string(out), err
}

func (c container) must(line, want string) {
	c.t.Helper()
	if out, err := c.exec(line); err != nil || !strings.Contains(out, want) {
		c.t.Fatalf("%s: want %q, got %v: %s", line, want, err, out)
	}
}

func TestTheManualsProceduresWithTheComposeFiles(t *testing.T) {
	t.Parallel()
	s, volumes, postgres := newStage(t, sandbox.Options{}), t.TempDir(), fixture.Postgres(t)
	first := s.compose("compose.sqlite.yaml", volumes, postgres)
	bot := first.up()
	s.resign(s.away, s.contested(""))
	board := s.contested("")
	s.until("the daily backup", func() bool {
		metrics, err := bot.Metrics(t.Context())
		age, known := metrics["kickabout_backup_age_seconds"]
		return err == nil && known && age < 3600
	})
	first.must("backup /data/copy.db", "")
	first.must("DATABASE_URL=/data/copy.db verify --all", "2 matches")
	first.must("export "+s.away.ID+" /data/away.zip", "")
	s.begin("paper-soccer")
	if out, err := first.exec("restore /data/copy.db"); err == nil {
		t.Fatal("it restored under a running bot:", out)
	}
	fixture.Must(t, bot.Stop(syscall.SIGTERM))
	first.must("restore /data/copy.db", "replaced")

	second := s.compose("compose.postgres.yaml", volumes, postgres)
	second.must("copy-db /data/kickabout.db "+composeDatabase, "matches")
	second.must("verify --all", "2 matches")
	bot = second.up()
	s.resign(s.home, s.press(s.home, board, up))
	second.must("erase "+s.away.ID, "")
	fixture.Must(t, bot.Stop(syscall.SIGTERM))
}
