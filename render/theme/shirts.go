package theme

import (
	"math"
	"slices"
	"sync"

	"kickabout/game"
)

// Shirt is a side's colours.
type Shirt struct {
	Name    string
	Body    Ink
	stripes Ink   // upright, if it has any
	hoops   []Ink // across the chest
}

// Shirts lists the shirts. Those who have not chosen get the first that fits.
var Shirts = []Shirt{
	{Name: "yellow", Body: Gold},
	{Name: "blue", Body: rgb(0x4fa8ff)},
	{Name: "white", Body: rgb(0xf5f7fa)},
	{Name: "red", Body: rgb(0xf0443a)},
	{Name: "black", Body: rgb(0x07090c)},
	{Name: "orange", Body: rgb(0xff9126)},
	{Name: "purple", Body: rgb(0xa561f2)},
	{Name: "green", Body: rgb(0x2fb457)},
	{Name: "argentina", Body: rgb(0x8fd0ff), stripes: Chalk},
	{Name: "barcelona", Body: rgb(0xb5184e), stripes: rgb(0x1c55c4)},
	{Name: "slovenia", Body: Chalk, hoops: []Ink{rgb(0x1560d4), rgb(0xe8262d)}},
}

// Pattern returns the shirt's stripes, which are transparent if it has none, and its hoops.
func (s Shirt) Pattern() (stripes Ink, hoops []Ink) { return s.stripes, s.hoops }

// minContrast is a ratio as WCAG reckons it. Asking for more turns red and purple into pastels that clash.
const minContrast = 2.2

// Line returns the shirt's colour on the pitch: lightened, if it would vanish there.
func (s Shirt) Line() Ink { return lines()[s.Name] }

var lines = sync.OnceValue(func() map[string]Ink {
	all := map[string]Ink{}
	for _, s := range Shirts {
		all[s.Name] = s.Body
		for percent := 5; contrast(all[s.Name], MownTurf) < minContrast; percent += 5 {
			all[s.Name] = Mix(s.Body, Chalk, percent)
		}
	}
	return all
})

// Bright returns the shirt's colour on the dark ground, where black would vanish.
func (s Shirt) Bright() Ink {
	if luminance(s.Line()) < 0.05 {
		return Mist
	}
	return s.Line()
}

// Rim returns the colour of the shirt's outline.
func (s Shirt) Rim() Ink {
	if luminance(s.Body) < 0.05 {
		return Mist
	}
	return Night
}

// Print returns the ink for writing on a colour.
func Print(on Ink) Ink {
	if luminance(on) < 0.2 {
		return Chalk
	}
	return Night
}

// Dress gives each seat its shirt. Earlier seats have first choice; one that
// clashes, also to an eye that confuses red and green, gets another.
func Dress(players game.Players) []Shirt {
	worn := make([]int, len(players))
	for seat, p := range players {
		worn[seat] = slices.IndexFunc(Shirts, func(s Shirt) bool { return s.Name == p.Preferences.Shirt })
		if worn[seat] >= 0 && leastGap(worn[seat], worn[:seat]) < minGap {
			worn[seat] = -1
		}
	}
	shirts := make([]Shirt, len(players))
	for seat := range worn {
		if worn[seat] < 0 {
			worn[seat] = spareShirt(worn)
		}
		shirts[seat] = Shirts[worn[seat]]
	}
	return shirts
}

func spareShirt(worn []int) (best int) {
	for shirt := range Shirts {
		if min(leastGap(shirt, worn), minGap) > leastGap(best, worn) {
			best = shirt
		}
	}
	return best
}

const minGap = 0.25

func leastGap(shirt int, worn []int) float64 {
	least := math.Inf(1)
	for _, other := range worn {
		if other >= 0 {
			least = min(least, gaps()[shirt][other])
		}
	}
	return least
}

// gaps holds how far apart two shirts look without the red-green channel:
// in lightness and from blue to yellow.
var gaps = sync.OnceValue(func() [][]float64 {
	gap := func(a, b Ink) float64 {
		lightA, lightB := math.Sqrt(luminance(a)), math.Sqrt(luminance(b))
		return math.Hypot(lightA-lightB, (float64(a.B)/255-lightA-float64(b.B)/255+lightB)*0.7)
	}
	all := make([][]float64, len(Shirts))
	for i, a := range Shirts {
		for _, b := range Shirts {
			all[i] = append(all[i], min(gap(a.Line(), b.Line()), gap(a.Body, b.Body)))
		}
	}
	return all
})

func luminance(ink Ink) float64 {
	linear := func(v uint8) float64 { return math.Pow(float64(v)/255, 2.2) }
	return 0.2126*linear(ink.R) + 0.7152*linear(ink.G) + 0.0722*linear(ink.B)
}

func contrast(a, b Ink) float64 {
	ratio := (luminance(a) + 0.05) / (luminance(b) + 0.05)
	return max(ratio, 1/ratio)
}
