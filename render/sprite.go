package render

import (
	"image"
	"math"

	"kickabout/render/theme"

	"github.com/fogleman/gg"
	lru "github.com/hashicorp/golang-lru/v2"
)

// shades is how many steps of coverage an edge has. More would cost bytes and not show.
const shades = 4

// span is a run of pixels that a shape covers equally, from 1 to shades.
type span struct {
	x, y, length int16
	shade        uint8
}

type spriteKey struct {
	shape Shape
	scale float64
}

var sprites = newCache[spriteKey, []span](4096)

func newCache[K comparable, V []span | *frame | *band | []byte | string | line](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // only a size below 1 fails
	return cache
}

// sprite returns the runs of a shape, drawing it with gg the first time.
func sprite(shape Shape, scale float64) []span {
	key := spriteKey{shape, scale}
	spans, ok := sprites.Get(key)
	if ok {
		return spans
	}
	box := shape.bounds().Inset(-2)
	left, top := int(math.Floor(float64(box.Min.X)*scale)), int(math.Floor(float64(box.Min.Y)*scale))
	mask := image.NewRGBA(image.Rect(0, 0, int(float64(box.Dx())*scale)+2, int(float64(box.Dy())*scale)+2))
	dc := gg.NewContextForRGBA(mask)
	dc.Translate(float64(-left), float64(-top))
	dc.Scale(scale, scale)
	dc.SetColor(theme.Chalk)
	shape.paint(dc, scale)
	for y := range mask.Rect.Dy() {
		var previous uint8
		for x := range mask.Rect.Dx() {
			shade := uint8((int(mask.Pix[mask.PixOffset(x, y)+3])*shades + 127) / 255)
			switch shade {
			case 0:
			case previous:
				spans[len(spans)-1].length++
			default:
				spans = append(spans, span{int16(x + left), int16(y + top), 1, shade})
			}
			previous = shade
		}
	}
	sprites.Add(key, spans)
	return spans
}
