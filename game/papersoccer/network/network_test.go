package network

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer/pitch"
)

// siblings returns the positions after each turn along seeded rallies, in the order that a search meets them.
func siblings(v pitch.Variant, count int) (all []pitch.Position) {
	random, turns := rand.New(rand.NewPCG(1, 1)), pitch.NewTurns(1<<12)
	for p := v.Pitch().Start(pitch.Up); len(all) < count; {
		first := len(all)
		for turns.Start(&p, 24); turns.Next(); {
			after := p
			if after.Play(turns.Steps()); after.Ending == pitch.Running {
				all = append(all, after)
			}
		}
		slices.SortStableFunc(all[first:], func(a, b pitch.Position) int { return int(a.Ball) - int(b.Ball) })
		if p = v.Pitch().Start(pitch.Up); len(all) > first {
			p = all[first+random.IntN(len(all)-first)]
		}
	}
	return all
}

func evaluate(e *Evaluator, p *pitch.Position) int {
	var reach pitch.Reach
	p.Reach(&reach)
	return e.Evaluate(p, &reach)
}

func TestIncrementalSumsAgreeWithThoseFromScratch(t *testing.T) {
	for _, v := range pitch.Variants {
		n, values := Embedded(v), map[int]bool{}
		e := NewEvaluator(n)
		for _, p := range siblings(v, 1500) {
			sums := slices.Clone(n.First[n.Layout.Inputs*n.Width:])
			for _, f := range n.Layout.Features(&p, nil) {
				nnue.Accumulate(sums, n.First, []nnue.Feature{f}, nil)
			}
			got, want := evaluate(e, &p), nnue.Value(sums, n.Second, &n.Head)
			if values[got] = true; got != want {
				t.Fatalf("%v: %d, but %d from scratch", v, got, want)
			}
		}
		if len(values) < 30 {
			t.Errorf("%v tells only %d values apart", v, len(values))
		}
	}
}

func TestTheKernelsListWhatThePortableCodeDoes(t *testing.T) {
	for _, v := range pitch.Variants {
		layout := NewLayout(v.Pitch())
		for _, p := range siblings(v, 500) {
			var reach pitch.Reach
			var want featureList
			p.Reach(&reach)
			in := layout.blank(p.Mover)
			in.sheets[0] = reach.All
			p.ScoringZone(p.Mover, &in.sheets[1+attackPlane])
			p.ScoringZone(p.Mover.Other(), &in.sheets[1+defendPlane])
			in.sheets[1+ballPlane].Add(p.Ball)
			fillInReachPortable(p.Drawn(), &in.sheets)
			numberPointsPortable(&reach, p.FreeLines(), &layout.point[p.Mover], &in.numbers[0])
			count := listPortable(&in.sheets, &in.numbers, &want)
			if !slices.Equal(layout.Features(&p, nil), want[:count]) {
				t.Fatalf("%v: they differ", v)
			}
		}
	}
}

func TestTheKernelsFindTheFlipsThatThePortableCodeDoes(t *testing.T) {
	layout := NewLayout(pitch.Variants[0].Pitch())
	in := layout.blank(pitch.Up)
	for _, p := range siblings(pitch.Variants[0], 500) {
		var (
			reach     pitch.Reach
			got, want changes
		)
		before := in
		p.Reach(&reach)
		layout.update(&in, &p, &reach, &got)
		renumberedPortable(&before.numbers[0], &got.points, &want.stale)
		comparePortable(&before.sheets, &got.now, &want.stale, &want.flips)
		if got.flips != want.flips || in.sheets != before.sheets {
			t.Fatal("they differ")
		}
	}
}

func TestBothSidesSeeTheSameInputs(t *testing.T) {
	g, random := pitch.Variants[0].Pitch(), rand.New(rand.NewPCG(2, 2))
	layout := NewLayout(g)
	for range 20 {
		for up, down := g.Start(pitch.Up), g.Start(pitch.Down); up.Ending == pitch.Running; {
			if !slices.Equal(
				slices.Sorted(slices.Values(layout.Features(&up, nil))),
				slices.Sorted(slices.Values(layout.Features(&down, nil))),
			) {
				t.Fatal("a rotated position has other inputs")
			}
			if d := pitch.Direction(random.IntN(8)); up.Can(d) {
				up.Step(d)
				down.Step(d.Opposite())
			}
		}
	}
}

func TestWeightsReadBackAndFitTheirBudget(t *testing.T) {
	size := 0
	for _, v := range pitch.Variants {
		var file bytes.Buffer
		if err := Embedded(v).Write(&file); err != nil {
			t.Fatal(err)
		}
		if v.Size != pitch.Large {
			size += file.Len()
		}
		if read, err := nnue.Read(Embedded(v).Layout.Size, &file); err != nil || !reflect.DeepEqual(read, &Embedded(v).Weights) {
			t.Errorf("%v reads back differently: %v", v, err)
		}
	}
	if size > 2_000_000 {
		t.Errorf("%d bytes of weights", size)
	}
}

func TestStretchingToTheSameSizeChangesNothing(t *testing.T) {
	n, g := Embedded(pitch.Variants[0]), pitch.Variants[0].Pitch()
	if !reflect.DeepEqual(n.Stretch(g, g), n) {
		t.Error("it differs")
	}
}

// BenchmarkEvaluate includes the flood fills and the features.
func BenchmarkEvaluate(b *testing.B) {
	positions, e := siblings(pitch.Variants[0], 20_000), NewEvaluator(Embedded(pitch.Variants[0]))
	for i := 0; b.Loop(); i++ {
		evaluate(e, &positions[i%len(positions)])
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "evaluations/s")
}
