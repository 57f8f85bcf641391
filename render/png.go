package render

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"hash/maphash"
	"runtime"
	"slices"

	"github.com/klauspost/compress/flate"
)

// Compression is most of a picture's cost, and a move changes little. So the
// picture is cut into bands that are compressed apart, and kept by their content.
const (
	bandRows   = 60
	bandBytes  = bandRows * (Width + 1)
	sizeBudget = 25_000
)

// levels are flate's, by rising effort. The last costs fifteen times the first, and saves an eighth.
var levels = [...]int{6, 8, 9}

type bandKey struct {
	content uint64
	effort  int
}

type band struct {
	deflated []byte
	checksum uint32
}

var (
	bands    = newCache[bandKey, *band](4096)
	bandSeed = maphash.MakeSeed()
)

type easel struct {
	*frame
	compressors [len(levels)]*flate.Writer
	scratch     bytes.Buffer
}

// easels is a pool of drawing buffers. It also bounds the drawings under way, since more than one a core would only cost memory.
var easels = func() chan *easel {
	all := make(chan *easel, runtime.GOMAXPROCS(0))
	for range cap(all) {
		all <- &easel{}
	}
	return all
}()

// PNG draws a picture and encodes it.
func PNG(paint func(Canvas)) []byte {
	e := <-easels
	defer func() { easels <- e }()
	if e.frame == nil {
		e.frame = newFrame(1)
	}
	paint(e.frame)

	parts, size := e.compress()
	be := binary.BigEndian
	out := append(make([]byte, 0, size), "\x89PNG\r\n\x1a\n"...)
	out = chunk(out, "IHDR", func(b []byte) []byte {
		return append(be.AppendUint32(be.AppendUint32(b, Width), Height), 8, 3, 0, 0, 0) // 8 bits, with a palette
	})
	out = chunk(out, "PLTE", func(b []byte) []byte {
		for _, ink := range e.palette {
			b = append(b, ink.R, ink.G, ink.B)
		}
		return b
	})
	out = chunk(out, "IDAT", func(b []byte) []byte {
		b = append(b, 0x78, 0x9c) // zlib's header
		checksum := uint32(1)
		for _, part := range parts {
			b, checksum = append(b, part.deflated...), joinAdler(checksum, part.checksum)
		}
		return be.AppendUint32(append(b, 3, 0), checksum) // an empty last block
	})
	return chunk(out, "IEND", func(b []byte) []byte { return b })
}

// compress returns the frame's bands, and about the size of its file. It tries
// harder only until that fits, and first on the outer bands, which seldom change.
func (e *easel) compress() (parts []*band, size int) {
	parts, size = make([]*band, Height/bandRows), 100+3*len(e.palette)
	for i := range parts {
		parts[i] = e.band(i, 0)
		size += len(parts[i].deflated)
	}
	for effort := 1; effort < len(levels); effort++ {
		for n := 0; n < len(parts) && size > sizeBudget; n++ {
			i := n / 2
			if n%2 == 1 {
				i = len(parts) - 1 - i
			}
			harder := e.band(i, effort)
			parts[i], size = harder, size+len(harder.deflated)-len(parts[i].deflated)
		}
	}
	if size > sizeBudget { // one piece is a little smaller still
		parts = []*band{e.deflate(e.pixels, len(levels)-1)}
	}
	return parts, size
}

func (e *easel) band(i, effort int) *band {
	pixels := e.pixels[i*bandBytes:][:bandBytes]
	key := bandKey{maphash.Bytes(bandSeed, pixels), effort}
	b, known := bands.Get(key)
	if !known {
		b = e.deflate(pixels, effort)
		bands.Add(key, b)
	}
	return b
}

func (e *easel) deflate(pixels []byte, effort int) *band {
	if e.compressors[effort] == nil {
		e.compressors[effort], _ = flate.NewWriter(nil, levels[effort]) // only a bad level fails
	}
	compressor := e.compressors[effort]
	e.scratch.Reset()
	compressor.Reset(&e.scratch)
	_, _ = compressor.Write(pixels) // a buffer takes everything
	_ = compressor.Flush()          // this ends on a whole byte, so that bands can be joined
	return &band{slices.Clone(e.scratch.Bytes()), adler32.Checksum(pixels)}
}

func chunk(out []byte, name string, appendBody func([]byte) []byte) []byte {
	start := len(out)
	out = appendBody(append(append(out, 0, 0, 0, 0), name...))
	binary.BigEndian.PutUint32(out[start:], uint32(len(out)-start-8))
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start+4:]))
}

// joinAdler extends an Adler-32 checksum by that of one more band.
func joinAdler(first, second uint32) uint32 {
	const modulus = 65521
	carried := uint64(first&0xffff) + modulus - 1
	low, high := carried+uint64(second&0xffff), uint64(first>>16+second>>16)+carried*bandBytes
	return uint32(high%modulus<<16 | low%modulus)
}
