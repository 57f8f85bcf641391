// Package lineprocess runs a program that answers each line with a line.
package lineprocess

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"golang.org/x/text/encoding/unicode"
)

// Process is a program that takes one question at a time. It starts on demand, also after Stop.
type Process struct {
	// Variables are added to the environment that Command runs in.
	Command, Variables []string

	running *exec.Cmd // nil while it is stopped
	kill    context.CancelFunc
	in      io.WriteCloser
	answers *bufio.Scanner
}

// Why a program has not answered. After any of them it has to be started again.
var (
	ErrEnded     = errors.New("it ended without an answer")
	ErrSilent    = errors.New("it gave no answer in time")
	ErrUnflushed = errors.New("it answered only once its input was closed, so it probably does not flush its output after each line")
)

// Start runs the program, unless it is running, until ctx ends or Stop is called. It shares this process's stderr.
func (p *Process) Start(ctx context.Context) error {
	if p.running != nil {
		return nil
	}
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, p.Command[0], p.Command[1:]...)
	cmd.Stderr = os.Stderr
	cmd.Env = append(os.Environ(), p.Variables...)
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		kill()
		return err
	}
	context.AfterFunc(ctx, func() { _ = out.Close() }) // a script's child may hold the pipe open
	p.running, p.kill, p.in, p.answers = cmd, kill, in, bufio.NewScanner(out)
	return nil
}

// flushTime is how long a silent program has to flush its output once its input is closed.
const flushTime = 500 * time.Millisecond

// Ask starts the program if need be, sends a line and returns the answer.
func (p *Process) Ask(ctx context.Context, line string, within time.Duration) (string, error) {
	if err := p.Start(ctx); err != nil {
		return "", err
	}
	in := p.in // the timer may outlast this run of the program
	defer time.AfterFunc(within+flushTime, p.kill).Stop()
	closing := time.AfterFunc(within, func() { _ = in.Close() })
	_, err := fmt.Fprintln(in, line)
	answered := err == nil && p.answers.Scan()
	inTime := closing.Stop()
	switch {
	case answered && inTime:
		// A decoder around the pipe would wait for three bytes, and an answer may have only two.
		return unicode.UTF8BOM.NewDecoder().String(p.answers.Text())
	case answered:
		return "", ErrUnflushed
	case inTime:
		return "", ErrEnded
	}
	return "", ErrSilent
}

// Stop ends the program if it is running, and waits for that.
func (p *Process) Stop() {
	if p.running != nil {
		p.kill()
		_ = p.running.Wait() // it was killed, so its status says nothing
		p.running = nil
	}
}
