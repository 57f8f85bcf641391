package wasm

import (
	"encoding/binary"
	"slices"
)

// Codes of WebAssembly's binary format.
const (
	headerSize       = 8
	dataSection      = 11
	dataCountSection = 12
	activeSegment    = 0
	i32Const         = 0x41
	end              = 0x0b
)

// joinData makes one data segment of a valid module's many. Go's linker starts another after every few zeros,
// and the addresses of some 60,000 segments compress far worse than the zeros do.
func joinData(module []byte) []byte {
	joined := slices.Clone(module[:headerSize])
	for sections := reader(module[headerSize:]); len(sections) > 0; {
		kind, content := sections.take(1)[0], sections.take(sections.number())
		switch kind {
		case dataCountSection:
			content = []byte{1}
		case dataSection:
			content = appendSized([]byte{1, activeSegment, i32Const, 0, end}, memoryImage(content))
		}
		joined = appendSized(append(joined, kind), content)
	}
	return joined
}

// memoryImage returns the memory that a data section fills, from address 0.
func memoryImage(section reader) (image []byte) {
	for range section.number() {
		section.take(2) // activeSegment, i32Const
		address := section.number()
		section.take(1) // end
		data := section.take(section.number())
		image = append(image, make([]byte, max(address+len(data)-len(image), 0))...)
		copy(image[address:], data)
	}
	return image
}

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}

// reader holds the bytes that are still to be read.
type reader []byte

func (r *reader) take(n int) []byte {
	taken := (*r)[:n]
	*r = (*r)[n:]
	return taken
}

// number reads a LEB128 number that is not negative.
func (r *reader) number() int {
	n, size := binary.Uvarint(*r)
	r.take(size)
	return int(n)
}
