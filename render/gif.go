package render

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"time"
)

// Shot is one frame of an animation.
type Shot struct {
	Paint func(Canvas)
	Stays time.Duration
}

const gifScale = 0.6

// GIF draws an animation that loops. Each frame holds only what changed.
func GIF(shots []Shot) []byte {
	now, before := newFrame(gifScale), newFrame(gifScale)
	film := gif.GIF{Config: image.Config{Width: now.width, Height: now.height}}
	for _, shot := range shots {
		shot.Paint(now)
		delay := int(shot.Stays / (10 * time.Millisecond))
		if changes := now.changesFrom(before); changes.Rect.Empty() {
			film.Delay[len(film.Delay)-1] += delay
		} else {
			film.Image, film.Delay = append(film.Image, changes), append(film.Delay, delay)
			film.Disposal = append(film.Disposal, gif.DisposalNone)
		}
		now, before = before, now
	}
	var out bytes.Buffer
	_ = gif.EncodeAll(&out, &film) // the frames are well formed, and a buffer takes everything
	return out.Bytes()
}

// changesFrom returns the box of pixels whose colour differs, with the others in it transparent.
func (f *frame) changesFrom(before *frame) *image.Paletted {
	var was, is [256]Ink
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
