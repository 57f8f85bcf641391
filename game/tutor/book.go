package tutor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"kickabout/game"
	"kickabout/game/rating"
)

// Book is a game's puzzles.
type Book struct {
	Rules game.Rules
	Tasks []Task
	// Separator stands between the moves of a history.
	Separator string
	// Judge reports whether a seat that has finished a turn still wins in so many more, and gives the longest defence.
	Judge func(s game.State, seat game.Seat, turns int) (wins bool, defence []game.Move, err error)
	// Guess is the rating of a puzzle that nobody has tried.
	Guess func(Task) float64
	// Composer returns a source of new puzzles. Each call plays at most one game, and gives the zero Task if it has none yet.
	Composer func(*rand.Rand) func() Task
}

// ErrUnjudged is for a Judge whose search ran out of its budget.
var ErrUnjudged = errors.New("a puzzle's turn could not be judged")

// Task is a position whose mover wins in so many turns of their own, and no fewer. The tags are a storage format.
type Task struct {
	Turns   int    `json:"turns"`
	History string `json:"history"`
}

// ReadTasks reads a puzzle a line: one digit for its turns, and its history.
func ReadTasks(file string) (tasks []Task) {
	for line := range strings.Lines(file) {
		tasks = append(tasks, Task{Turns: int(line[0] - '0'), History: strings.TrimSpace(line[1:])})
	}
	return tasks
}

// Compose writes count new puzzles, as ReadTasks reads them.
func (b *Book) Compose(ctx context.Context, out io.Writer, count int, seed uint64) error {
	next := b.Composer(rand.New(rand.NewPCG(seed, 0)))
	for count > 0 && ctx.Err() == nil {
		if task := next(); task.Turns > 0 {
			if _, err := fmt.Fprintln(out, task.Turns, task.History); err != nil {
				return err
			}
			count--
		}
	}
	return ctx.Err()
}

// key identifies a puzzle even if the book is reordered.
func (t Task) key() uint32 { return crc32.ChecksumIEEE([]byte(t.History)) }

func (b *Book) moves(text string) (moves []game.Move) {
	for word := range strings.SplitSeq(text, b.Separator) {
		if word != "" {
			moves = append(moves, game.Move(word))
		}
	}
	return moves
}

func (b *Book) text(moves []game.Move) string {
	words := make([]string, len(moves))
	for i, move := range moves {
		words[i] = string(move)
	}
	return strings.Join(words, b.Separator)
}

// ratings holds those of the puzzles that have been tried. It is a storage format.
type ratings map[uint32]rating.Rating

func readRatings(note string) ratings {
	r := ratings{}
	if json.Unmarshal([]byte(note), &r) != nil || r == nil { // a damaged note is as good as none
		return ratings{}
	}
	return r
}

func (b *Book) ratingOf(t Task, known ratings) rating.Rating {
	if rating, tried := known[t.key()]; tried {
		return rating
	}
	return rating.Rating{Value: b.Guess(t), Deviation: 200, Volatility: rating.Unrated.Volatility}
}

// nearest returns the puzzle closest to a rating, skipping except. On a tie it takes the last, since the daily ones go first to last.
func (b *Book) nearest(rating float64, known ratings, except []uint32) (nearest Task) {
	least := math.Inf(1)
	for _, t := range b.Tasks {
		if gap := math.Abs(b.ratingOf(t, known).Value - rating); gap <= least && !slices.Contains(except, t.key()) {
			nearest, least = t, gap
		}
	}
	return nearest
}
