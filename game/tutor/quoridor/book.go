// Package quoridor holds Quoridor's book of puzzles.
package quoridor

import (
	"strings"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/game/quoridor/coach"
	"kickabout/game/tutor"
)

// Book returns it.
func Book() *tutor.Book {
	book := &tutor.Book{
		Rules: quoridor.Rules{}, Separator: " ", Guess: func(t tutor.Task) float64 { return 600 + 150*float64(t.Turns) },
		Judge: func(s game.State, _ game.Seat, turns int) (bool, []game.Move, error) {
			return coach.Judge(s.(*quoridor.State), turns)
		},
	}
	for line := range strings.Lines(coach.Puzzles) {
		book.Tasks = append(book.Tasks, tutor.Task{Turns: int(line[0] - '0'), History: strings.TrimSpace(line[1:])})
	}
	return book
}
