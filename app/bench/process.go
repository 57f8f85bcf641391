package bench

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"kickabout/bot/sandbox"
)

// Process is a bot in a process of its own, so that it can be measured and killed.
type Process struct {
	// Addresses holds where it listens, by the name of the setting.
	Addresses map[string]string
	command   *exec.Cmd
	logged    sync.WaitGroup
}

var listening = regexp.MustCompile(`msg=listening (\w+)=(\S+)`)

// Spawn runs "serve" against a sandbox, in dir and with no settings but those given, and waits until it is ready.
func Spawn(
	ctx context.Context, binary, dir string, discord *sandbox.Sandbox, log io.Writer, settings []string, flags ...string,
) (*Process, error) {
	p := &Process{Addresses: map[string]string{}, command: exec.CommandContext(ctx, binary, append([]string{"serve"}, flags...)...)}
	p.command.Dir = dir
	p.command.Env = append([]string{
		"DISCORD_TOKEN=" + discord.Token, "DISCORD_API_URL=" + discord.URL,
		"DISCORD_RATE_LIMIT=" + strconv.Itoa(discord.RateLimit), "OPS_ADDR=127.0.0.1:0", "KICKABOUT_BENCH_UNGUARDED=true",
	}, settings...)
	pipe, err := p.command.StderrPipe()
	if err := errors.Join(err, p.command.Start()); err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(io.TeeReader(pipe, log))
	for p.Addresses["OPS_ADDR"] == "" { // it is logged last
		if !lines.Scan() {
			return nil, fmt.Errorf("the bot did not start: %w", p.command.Wait())
		}
		if found := listening.FindStringSubmatch(lines.Text()); found != nil {
			p.Addresses[found[1]] = found[2]
		}
	}
	p.logged.Go(func() { _, _ = io.Copy(log, pipe) })
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		if _, err = p.Get(ctx, "/readyz"); err == nil {
			return p, nil
		}
		if time.Now().After(deadline) || ctx.Err() != nil {
			return nil, errors.Join(err, p.Stop(os.Kill))
		}
	}
}

// Stop sends a signal and waits for the end.
func (p *Process) Stop(signal os.Signal) error {
	err := p.command.Process.Signal(signal)
	p.logged.Wait()
	return errors.Join(err, p.command.Wait())
}

// Get reads one of the operations routes.
func (p *Process) Get(ctx context.Context, path string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+p.Addresses["OPS_ADDR"]+path, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, body)
	}
	return string(body), errors.Join(err, response.Body.Close())
}

// Metrics returns the process's metrics by name.
func (p *Process) Metrics(ctx context.Context) (map[string]float64, error) {
	page, err := p.Get(ctx, "/metrics")
	metrics := map[string]float64{}
	for line := range strings.Lines(page) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		metrics[name], _ = strconv.ParseFloat(value, 64) // comments read as 0
	}
	return metrics, err
}
