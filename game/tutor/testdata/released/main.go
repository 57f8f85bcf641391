// Command released is built inside a checkout of b27cfa0. For each line of a game's name and its moves,
// it prints the CPU that the review took, in nanoseconds, and the turns of its mistakes.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"syscall"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/quoridor"
	"kickabout/internal/tutor"
)

func main() {
	coaches := map[string]tutor.Coach{"paper-soccer": papersoccer.New(), "quoridor": quoridor.Rules{}}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Fields(lines.Text())
		coach, m := coaches[words[0]], &game.Match{Players: make(game.Players, 2)}
		m.Options = game.Options{"size": "standard", "rules": "standard", "mode": "classic"}
		s := coach.Start(m.Setup())
		for _, move := range words[1:] {
			m.Log = append(m.Log, game.Entry{Seat: s.Waiting().First(), Move: game.Move(move)})
			if err := s.Play(s.Waiting().First(), game.Move(move)); err != nil {
				panic(err)
			}
		}
		before := cpu()
		review := tutor.NewReview(coach, m)
		fmt.Print(cpu() - before)
		for _, mistake := range review.Mistakes {
			fmt.Print(" ", mistake.Turn)
		}
		fmt.Println()
	}
}

func cpu() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it cannot fail for this process
	return usage.Utime.Nano() + usage.Stime.Nano()
}
