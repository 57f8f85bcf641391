package engine

import (
	"errors"
	"io"
	"strings"
	"time"

	"kickabout/game/papersoccer/pitch"
	"kickabout/kit/lineprocess"
)

// Serve answers each line "<milliseconds> <history or ->" with one turn in
// digits, or with "error: <cause>". Blank lines are skipped.
func Serve(in io.Reader, out io.Writer, g *pitch.Pitch, play func(*pitch.Position, time.Duration) pitch.Steps) error {
	return lineprocess.Serve(in, out, func(words []string, limit time.Duration) (string, error) {
		history, err := pitch.ParseDigits(strings.Join(words, ""))
		if err != nil {
			return "", err
		}
		switch p, err := g.Replay(history); {
		case err != nil:
			return "", err
		case p.Ending != pitch.Running:
			return "", errors.New("the game is over")
		default:
			return play(&p, limit).String(), nil
		}
	})
}
