// Package papersoccer holds paper soccer's book of puzzles.
package papersoccer

import (
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/coach"
	"kickabout/game/tutor"
)

// Book returns it.
func Book(rules *papersoccer.Rules) *tutor.Book {
	book := &tutor.Book{Rules: rules, Judge: judge, Guess: func(t tutor.Task) float64 { return 400 + 350*float64(t.Turns) }}
	for _, puzzle := range coach.Puzzles() {
		book.Tasks = append(book.Tasks, tutor.Task(puzzle))
	}
	return book
}

func judge(s game.State, seat game.Seat, turns int) (bool, []game.Move, error) {
	wins, defence, err := coach.Judge(s.(*papersoccer.State), seat, turns)
	return wins, papersoccer.Moves(defence...), err
}
