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
)

// Process is such a program. It takes one question at a time.
type Process struct {
	command *exec.Cmd
	kill    context.CancelFunc
	in      io.Writer
	answers *bufio.Scanner
}

// ErrNoAnswer says that the program has ended, or was too slow and has been ended.
var ErrNoAnswer = errors.New("no answer")

// Start runs a command until ctx ends or Stop is called. Its errors go where this process's do.
func Start(ctx context.Context, command []string) (*Process, error) {
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		kill()
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = out.Close() }) // a script's child may hold the pipe open
	return &Process{command: cmd, kill: kill, in: in, answers: bufio.NewScanner(out)}, nil
}

// Ask sends a line, and returns the answer.
func (p *Process) Ask(line string, within time.Duration) (string, error) {
	defer time.AfterFunc(within, p.kill).Stop()
	if _, err := fmt.Fprintln(p.in, line); err != nil || !p.answers.Scan() {
		return "", ErrNoAnswer
	}
	return p.answers.Text(), nil
}

// Stop ends the program, and waits for that.
func (p *Process) Stop() {
	p.kill()
	_ = p.command.Wait() // it was killed, so its status says nothing
}
