//go:build unix

package tutor_test

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/quoridor"
)

func cpuSoFar(b *testing.B) time.Duration {
	var usage syscall.Rusage
	fixture.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// buildReleased returns testdata/released, built in a checkout of the released commit.
func buildReleased(b *testing.B) string {
	folder := b.TempDir()
	script := `git -C ../.. archive b27cfa0 | tar -xC "$1" && cp -r testdata/released "$1" && cd "$1" && go build -o review ./released`
	if out, err := exec.CommandContext(b.Context(), "sh", "-c", script, "sh", folder).CombinedOutput(); err != nil {
		b.Fatal(err, string(out))
	}
	return folder + "/review"
}

// releasedReview returns its CPU, and the turns of its mistakes.
func releasedReview(b *testing.B, program string, m *game.Match) (cpu time.Duration, turns []int) {
	line := string(m.Kind)
	for _, entry := range m.Log {
		line += " " + string(entry.Move)
	}
	command := exec.CommandContext(b.Context(), program)
	command.Stdin = strings.NewReader(line)
	out, err := command.Output()
	fixture.Must(b, err)
	for word := range strings.FieldsSeq(string(out)) {
		number, err := strconv.Atoi(word)
		fixture.Must(b, err)
		turns = append(turns, number)
	}
	return time.Duration(turns[0]), turns[1:]
}

// BenchmarkReviewAgainstReleased reviews matches between the three lowest levels, here and with b27cfa0 in turn.
func BenchmarkReviewAgainstReleased(b *testing.B) {
	program := buildReleased(b)
	for _, rules := range []game.Rules{papersoccer.New(), quoridor.Rules{}} {
		b.Run(fmt.Sprint(rules.Spec().Kind), func(b *testing.B) {
			var cpu, releasedCPU time.Duration
			var matches, own, released, same int
			for b.Loop() {
				m := playMatch(b, rules, nil, uint64(matches), [2]game.Level{game.Levels[matches%3], game.Levels[matches/3%3]}, 200)
				before := cpuSoFar(b)
				r := reviewed(b, rules.(game.Analyst), m)
				cpu += cpuSoFar(b) - before
				took, turns := releasedReview(b, program, m)
				matches, own, released, releasedCPU = matches+1, own+len(r.Mistakes), released+len(turns), releasedCPU+took
				for _, turn := range turns {
					if _, found := r.At(turn); found {
						same++
					}
				}
			}
			b.ReportMetric(cpu.Seconds()/float64(matches), "cpu-s")
			b.ReportMetric(releasedCPU.Seconds()/float64(matches), "released-cpu-s")
			b.ReportMetric(float64(own), "mistakes")
			b.ReportMetric(float64(released), "released-mistakes")
			b.ReportMetric(100*float64(same)/float64(released), "%-found")
		})
	}
}
