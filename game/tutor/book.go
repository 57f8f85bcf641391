package tutor

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/game/rating"
)

// Rules is a game that can have puzzles.
type Rules interface {
	game.Rules
	game.Provable
	game.Anchored
}

// Book is a game's puzzles.
type Book struct {
	Rules Rules
	// Tasks go from the easiest to the hardest.
	Tasks []Task
	// Themes lists what the tasks are about, the easiest first.
	Themes []Theme
	// Separator stands between the moves of a history.
	Separator string
	Recipe
}

// Theme is the idea of a puzzle's solution. It keys texts of the catalog.
type Theme string

// Defence is the theme of the puzzles that are not wins.
const Defence Theme = "defence"

// Task is a position whose mover wins in so many turns of their own, and no fewer. In a Defence all of their turns but one
// let the opponent win in so many. The tags are a storage format.
type Task struct {
	Turns   int    `json:"turns"`
	History string `json:"history"`
	Theme   Theme  `json:"theme,omitempty"`
	// Rating is the one that it has until somebody has tried it.
	Rating float64 `json:"-"`
}

// String writes a line as ReadTasks reads it.
func (t Task) String() string {
	return fmt.Sprintf("%d %s %.0f %s", t.Turns, t.Theme, t.Rating, t.History)
}

// ReadTasks reads a puzzle a line: its turns, its theme, its first rating and its history. It returns the easiest first.
func ReadTasks(file string) (tasks []Task) {
	for line := range strings.Lines(file) {
		fields := strings.SplitN(strings.TrimSpace(line), " ", 4)
		turns, _ := strconv.Atoi(fields[0]) // the file is embedded, and tested
		first, _ := strconv.Atoi(fields[2])
		tasks = append(tasks, Task{Turns: turns, Theme: Theme(fields[1]), Rating: float64(first), History: fields[3]})
	}
	slices.SortStableFunc(tasks, func(a, b Task) int { return cmp.Compare(a.Rating, b.Rating) })
	return tasks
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

// setup is that of all the book's puzzles.
func (b *Book) setup() game.Setup {
	options, _ := b.Rules.Spec().Complete(nil) // the defaults are always good
	return game.Setup{Options: options, Seats: 2}
}

// Position returns the one that a task begins with.
func (b *Book) Position(t Task) game.State {
	return After(b.Rules.Start(b.setup()), b.moves(t.History))
}

// daily takes Monday's puzzle from the easiest seventh of the book, and Sunday's from the hardest. Day 0 was a Thursday.
func (b *Book) daily(day int) Task {
	const week, sinceMonday = 7, 3
	weeks, weekday := (day+sinceMonday)/week, (day+sinceMonday)%week
	first := weekday * len(b.Tasks) / week
	band := b.Tasks[first:max((weekday+1)*len(b.Tasks)/week, first+1)]
	const stride = 997 // a prime, so that each of a band comes once before any comes again
	return band[weeks*stride%len(band)]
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

func (known ratings) of(t Task) rating.Rating {
	if rating, tried := known[t.key()]; tried {
		return rating
	}
	return rating.Rating{Value: t.Rating, Deviation: 200, Volatility: rating.Unrated.Volatility}
}

// nearest returns the puzzle of a theme, or of any for "", that is closest to a rating.
// It takes one of those seen, which are listed oldest first, only if there is no other.
func (b *Book) nearest(theme Theme, rating float64, known ratings, seen []uint32) (nearest Task) {
	const staleness = 10_000
	handicaps := map[uint32]float64{}
	for i, key := range seen {
		handicaps[key] = staleness * float64(i+1)
	}
	least := math.Inf(1)
	for _, t := range b.Tasks {
		clutter := float64(len(t.History)) / 100 // of two that fit alike, the clearer board
		if gap := math.Abs(known.of(t).Value-rating) + handicaps[t.key()] + clutter; gap < least && (theme == "" || t.Theme == theme) {
			nearest, least = t, gap
		}
	}
	return nearest
}
