package lineprocess

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Bounds of a protocol line.
const (
	maxMilliseconds = 600_000
	maxLine         = 4096
)

// Answerer gives an engine's turn after a history, in words.
type Answerer func(history []string, limit time.Duration) (string, error)

// Serve is the engine's side. It answers each line "<milliseconds> <history or ->", or says "error: <cause>". Blank lines are skipped.
func Serve(in io.Reader, out io.Writer, answer Answerer) error {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLine)
	lines.Split(anyLineEnd)
	for lines.Scan() {
		fields := strings.FieldsFunc(lines.Text(), func(r rune) bool { return strings.ContainsRune(" \t,;\u00a0", r) })
		if len(fields) == 0 {
			continue
		}
		turn, err := answer.request(fields)
		if err != nil {
			turn = "error: " + err.Error()
		}
		if _, err := fmt.Fprintln(out, turn); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line is longer than %d bytes", maxLine)
	}
	return lines.Err()
}

func (answer Answerer) request(fields []string) (string, error) {
	ms, err := strconv.Atoi(fields[0])
	if err != nil || ms < 1 || ms > maxMilliseconds {
		return "", fmt.Errorf("%q is not a time from 1 to %d milliseconds", fields[0], maxMilliseconds)
	}
	if len(fields) < 2 {
		return "", errors.New("the history is missing; write - for none")
	}
	return answer(fields[1:], time.Duration(ms)*time.Millisecond)
}

func anyLineEnd(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
