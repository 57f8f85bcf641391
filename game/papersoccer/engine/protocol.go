package engine

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"kickabout/game/papersoccer/pitch"
)

// Bounds of a protocol line.
const (
	maxMilliseconds = 600_000
	maxLine         = 4096
)

// Serve answers each line "<milliseconds> <history or ->" with one turn in
// digits, or with "error: <cause>". Blank lines are skipped.
func Serve(in io.Reader, out io.Writer, g *pitch.Pitch, play func(*pitch.Position, time.Duration) pitch.Steps) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	lines.Split(anyLineEnd)
	for lines.Scan() {
		fields := strings.FieldsFunc(lines.Text(), func(r rune) bool { return strings.ContainsRune(" \t,;\u00a0\ufeff", r) })
		if len(fields) == 0 {
			continue
		}
		p, limit, err := parseRequest(g, fields)
		if err != nil {
			_, err = fmt.Fprintln(out, "error:", err)
		} else {
			_, err = fmt.Fprintln(out, play(&p, limit))
		}
		if err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line is longer than %d bytes", maxLine)
	}
	return lines.Err()
}

func anyLineEnd(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func parseRequest(g *pitch.Pitch, fields []string) (p pitch.Position, limit time.Duration, err error) {
	ms, err := strconv.Atoi(fields[0])
	if err != nil || ms < 1 || ms > maxMilliseconds {
		return p, 0, fmt.Errorf("%q is not a time from 1 to %d milliseconds", fields[0], maxMilliseconds)
	}
	if len(fields) < 2 {
		return p, 0, errors.New("the history is missing; write - for none")
	}
	history, err := pitch.ParseDigits(strings.Join(fields[1:], ""))
	if err != nil {
		return p, 0, err
	}
	if p, err = g.Replay(history); err == nil && p.Ending != pitch.Running {
		err = errors.New("the game is over")
	}
	return p, time.Duration(ms) * time.Millisecond, err
}
