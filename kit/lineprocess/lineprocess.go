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

// Process is a running program. It takes one question at a time.
type Process struct {
	command *exec.Cmd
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

// Start runs a command, with some more environment variables, until ctx ends or Stop is called. It shares this process's stderr.
func Start(ctx context.Context, command []string, variables ...string) (*Process, error) {
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	cmd.Env = append(os.Environ(), variables...)
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		kill()
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = out.Close() }) // a script's child may hold the pipe open
	return &Process{command: cmd, kill: kill, in: in, answers: bufio.NewScanner(out)}, nil
}

// flushTime is how long a silent program has to flush its output once its input is closed.
const flushTime = 500 * time.Millisecond

// Ask sends a line, and returns the answer.
func (p *Process) Ask(line string, within time.Duration) (string, error) {
	defer time.AfterFunc(within+flushTime, p.kill).Stop()
	closing := time.AfterFunc(within, func() { _ = p.in.Close() })
	_, err := fmt.Fprintln(p.in, line)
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

// Stop ends the program, and waits for that.
func (p *Process) Stop() {
	p.kill()
	_ = p.command.Wait() // it was killed, so its status says nothing
}

// Standby is a Process that starts on demand, also after Stop.
type Standby struct {
	Command, Variables []string
	process            *Process
}

// Start starts the program unless it is running.
func (s *Standby) Start(ctx context.Context) (err error) {
	if s.process == nil {
		s.process, err = Start(ctx, s.Command, s.Variables...)
	}
	return err
}

// Ask starts the program if need be, sends a line and returns the answer.
func (s *Standby) Ask(ctx context.Context, line string, within time.Duration) (string, error) {
	if err := s.Start(ctx); err != nil {
		return "", err
	}
	return s.process.Ask(line, within)
}

// Stop ends the program if it is running.
func (s *Standby) Stop() {
	if s.process != nil {
		s.process.Stop()
		s.process = nil
	}
}
