package matching

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

// byTrial returns the least cost of pairing all vertices, from that of every subset.
func byTrial(cost [][]int64) int64 {
	least := make([]int64, 1<<len(cost))
	for set := 1; set < len(least); set++ {
		least[set] = Forbidden
		u := bits.TrailingZeros(uint(set))
		for v := u + 1; v < len(cost); v++ {
			if rest := set &^ (1<<u | 1<<v); set>>v&1 == 1 && cost[u][v] != Forbidden && least[rest] != Forbidden {
				least[set] = min(least[set], cost[u][v]+least[rest])
			}
		}
	}
	return least[len(least)-1]
}

func TestItAgreesWithTryingEveryPairing(t *testing.T) {
	impossible := 0
	for seed := range uint64(6000) {
		random := rand.New(rand.NewPCG(seed, 1))
		cost, spread, gaps := make([][]int64, 2+2*random.IntN(6)), int64(2)<<random.IntN(10), random.Float64()*0.8
		for u := range cost {
			cost[u] = make([]int64, len(cost))
			for v := range u {
				if cost[u][v] = random.Int64N(spread); random.Float64() < gaps {
					cost[u][v] = Forbidden
				}
				cost[v][u] = cost[u][v]
			}
		}
		mates, total := Cheapest(cost), int64(0)
		for u, v := range mates {
			if u == v || mates[v] != u || cost[u][v] == Forbidden {
				t.Fatalf("seed %d: %v is no pairing", seed, mates)
			} else if u < v {
				total += cost[u][v]
			}
		}
		if mates == nil {
			total, impossible = Forbidden, impossible+1
		}
		if want := byTrial(cost); total != want {
			t.Fatalf("seed %d: it costs %d, but %d can be had", seed, total, want)
		}
	}
	if impossible == 0 || impossible > 3000 {
		t.Errorf("%d graphs had no pairing", impossible)
	}
}
