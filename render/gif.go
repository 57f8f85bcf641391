package render

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"time"

	"kickabout/render/theme"
)

// Shot is one frame of an animation.
type Shot struct {
	Paint func(Canvas)
	Stays time.Duration
}

const gifScale = 0.6

// GIF draws an animation that loops. Each frame holds only what changed.
func GIF(shots []Shot) []byte {
	film := newReel()
	film.add(shots...)
	return film.encode()
}

// reel is an animation being drawn.
type reel struct {
	gif.GIF
	now, before *frame
}

func newReel() *reel {
	r := &reel{now: newFrame(gifScale), before: newFrame(gifScale)}
	r.Config = image.Config{Width: r.now.width, Height: r.now.height}
	return r
}

func (r *reel) add(shots ...Shot) {
	for _, shot := range shots {
		shot.Paint(r.now)
		delay := int(shot.Stays / (10 * time.Millisecond))
		if changes := r.now.changesFrom(r.before); changes.Rect.Empty() {
			r.Delay[len(r.Delay)-1] += delay
		} else {
			r.Image, r.Delay = append(r.Image, changes), append(r.Delay, delay)
			r.Disposal = append(r.Disposal, gif.DisposalNone)
		}
		r.now, r.before = r.before, r.now
	}
}

func (r *reel) encode() []byte {
	var out bytes.Buffer
	_ = gif.EncodeAll(&out, &r.GIF) // the frames are well formed, and a buffer takes everything
	return out.Bytes()
}

// changesFrom returns the box of pixels whose colour differs, with the others in it transparent.
func (f *frame) changesFrom(before *frame) *image.Paletted {
	var was, is [256]theme.Ink
	copy(was[:], before.palette)
	copy(is[:], f.palette)
	var box image.Rectangle
	for y := range f.height {
		old, row := before.row(y), f.row(y)
		left, right := 0, len(row)
		for left < right && was[old[left]] == is[row[left]] {
			left++
		}
		for left < right && was[old[right-1]] == is[row[right-1]] {
			right--
		}
		box = box.Union(image.Rect(left, y, right, y+1))
	}
	palette := make(color.Palette, 0, len(f.palette)+1)
	for _, ink := range f.palette {
		palette = append(palette, ink)
	}
	changes, unchanged := image.NewPaletted(box, append(palette, color.Transparent)), byte(len(palette))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		old, out := before.row(y)[box.Min.X:], changes.Pix[changes.PixOffset(box.Min.X, y):]
		for x, entry := range f.row(y)[box.Min.X:box.Max.X] {
			if out[x] = entry; was[old[x]] == is[entry] {
				out[x] = unchanged
			}
		}
	}
	return changes
}
