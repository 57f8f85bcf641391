package store

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"kickabout/game"
)

// encodeLog writes a line a move: seat, growth of the version, milliseconds
// since the move before, move. The log lives in the match's row, so a move is one write.
func encodeLog(log game.Log) string {
	text := make([]byte, 0, 16*len(log))
	var last game.Entry
	for _, e := range log {
		for _, n := range [...]int64{int64(e.Seat), int64(e.Version - last.Version), (e.At - last.At).Milliseconds()} {
			text = append(strconv.AppendInt(text, n, 10), ' ')
		}
		text, last = append(append(text, e.Move...), '\n'), e
	}
	return string(text)
}

func decodeLog(text string) (log game.Log, err error) {
	var last game.Entry
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		if len(fields) != 4 {
			return nil, fmt.Errorf("move %d of the stored log is damaged", len(log)+1)
		}
		seat, seatErr := strconv.ParseInt(fields[0], 10, 8)
		versions, versionErr := strconv.Atoi(fields[1])
		ms, timeErr := strconv.ParseInt(fields[2], 10, 64)
		if err := errors.Join(seatErr, versionErr, timeErr); err != nil {
			return nil, fmt.Errorf("move %d of the stored log: %w", len(log)+1, err)
		}
		at := last.At + time.Duration(ms)*time.Millisecond
		last = game.Entry{Seat: game.Seat(seat), Move: game.Move(fields[3]), Version: last.Version + versions, At: at}
		log = append(log, last)
	}
	return log, nil
}
