package tutor_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/record"
)

var kurnik = flag.String("kurnik", "", "a folder of games from kurnik, a file each, for BenchmarkAccuracyOfPeople")

// showing is one side's accuracy in one match.
type showing struct{ rating, accuracy float64 }

// leastTurns leaves out the matches that were given up at once.
const leastTurns = 10

var ratingTags = [2]*regexp.Regexp{regexp.MustCompile(`WhiteElo "(\d+)"`), regexp.MustCompile(`BlackElo "(\d+)"`)}

// BenchmarkAccuracyOfPeople reviews a seeded sample of rated games, and as many a level as a tenth of that.
// It prints accuracy by rating, and where each level's accuracy would put it.
func BenchmarkAccuracyOfPeople(b *testing.B) {
	files, _ := filepath.Glob(filepath.Join(*kurnik, "*.txt")) // only a bad pattern fails
	if *kurnik == "" {
		b.Skip("it needs -kurnik")
	}
	fixture.Random(1).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	rules := papersoccer.New()
	var people []showing
	for b.Loop() {
		for before := len(people); len(people) == before; files = files[1:] {
			people = append(people, showingsIn(b, rules, files[0])...)
		}
	}
	for _, band := range [][2]float64{{0, 1100}, {1100, 1200}, {1200, 1300}, {1300, 1400}, {1400, 1500}, {1500, 1700}, {1700, 3000}} {
		within := slices.DeleteFunc(slices.Clone(people), func(s showing) bool { return s.rating < band[0] || s.rating >= band[1] })
		mean, margin := meanAccuracy(within)
		fmt.Printf("%4.0f to %4.0f: %4d sides, %.1f%% ± %.1f\n", band[0], band[1], len(within), 100*mean, 100*margin)
	}
	b.ReportMetric(rankCorrelation(people), "spearman")
	for _, level := range game.Levels {
		own := showingsOf(b, rules, level, len(people)/20)
		mean, margin := meanAccuracy(own)
		place, low, high := placeOnScale(people, own)
		fmt.Printf("%s: %.1f%% ± %.1f, like %.0f (%.0f to %.0f)\n", level, 100*mean, 100*margin, place, low, high)
	}
}

func showingsIn(b *testing.B, rules *papersoccer.Rules, file string) (sides []showing) {
	text, err := os.ReadFile(file)
	fixture.Must(b, err)
	transcript, err := record.ReadTranscript(string(text), "", game.Library{rules})
	if fixture.Must(b, err); transcript.State.Turn() < leastTurns || !ratingTags[0].Match(text) || !ratingTags[1].Match(text) {
		return nil
	}
	for seat, side := range reviewed(b, rules, transcript.Match).Sides {
		rating, err := strconv.ParseFloat(string(ratingTags[seat].FindSubmatch(text)[1]), 64)
		fixture.Must(b, err)
		if accuracy, known := side.Accuracy(); known {
			sides = append(sides, showing{rating, accuracy})
		}
	}
	return sides
}

// showingsOf has a level play itself, since people mostly meet their equals too.
func showingsOf(b testing.TB, rules *papersoccer.Rules, level game.Level, matches int) (sides []showing) {
	for seed := range uint64(matches) {
		m := fixture.Start(b, rules, 2, nil)
		for random := fixture.Random(seed); m.State.Turn() < 2; { // the upper levels would play one match over and over
			fixture.Play(b, m, fixture.AnyMove(m, random))
		}
		for _, side := range reviewed(b, rules, playOn(b, m, seed, [2]game.Level{level, level}, 300)).Sides {
			accuracy, _ := side.Accuracy()
			sides = append(sides, showing{accuracy: accuracy})
		}
	}
	return sides
}

// meanAccuracy comes with the half-width of its 95% interval.
func meanAccuracy(sides []showing) (mean, margin float64) {
	count, squares := float64(len(sides)), 0.0
	for _, s := range sides {
		mean, squares = mean+s.accuracy/count, squares+s.accuracy*s.accuracy/count
	}
	return mean, 1.96 * math.Sqrt((squares-mean*mean)/(count-1))
}

// fit returns the means, the slope of accuracy on rating, and their correlation.
func fit(sides []showing) (mean showing, slope, correlation float64) {
	for _, s := range sides {
		mean = showing{mean.rating + s.rating/float64(len(sides)), mean.accuracy + s.accuracy/float64(len(sides))}
	}
	var both, ratings, accuracies float64
	for _, s := range sides {
		x, y := s.rating-mean.rating, s.accuracy-mean.accuracy
		both, ratings, accuracies = both+x*y, ratings+x*x, accuracies+y*y
	}
	return mean, both / ratings, both / math.Sqrt(ratings*accuracies)
}

// rankCorrelation is Spearman's, with ties at their mean rank.
func rankCorrelation(sides []showing) float64 {
	ranks := make([]showing, len(sides))
	for i, s := range sides {
		for _, other := range sides {
			ranks[i].rating += float64(cmp.Compare(s.rating, other.rating))
			ranks[i].accuracy += float64(cmp.Compare(s.accuracy, other.accuracy))
		}
	}
	_, _, correlation := fit(ranks)
	return correlation
}

// placeOnScale returns the rating at which people's line has a level's accuracy, with a 95% interval from resampling both.
func placeOnScale(people, level []showing) (place, low, high float64) {
	const rounds = 1000
	random, places := fixture.Random(1), make([]float64, rounds)
	resample := func(sides []showing) (drawn []showing) {
		for range sides {
			drawn = append(drawn, sides[random.IntN(len(sides))])
		}
		return drawn
	}
	for i := range places {
		mean, slope, _ := fit(resample(people))
		accuracy, _ := meanAccuracy(resample(level))
		places[i] = mean.rating + (accuracy-mean.accuracy)/slope
	}
	slices.Sort(places)
	return places[rounds/2], places[rounds/40], places[rounds-rounds/40]
}
