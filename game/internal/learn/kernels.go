package learn

// term is a row of a matrix, with a factor. The assembly relies on this layout.
type term struct {
	row   uint32
	scale float32
}

// gatherPortable adds the terms to vector; a row is as long as vector.
// The conversions forbid a fused multiply-add, which would round differently from the assembly.
func gatherPortable(vector, rows []float32, terms []term) {
	for _, t := range terms {
		for i, w := range rows[int(t.row)*len(vector):][:len(vector)] {
			vector[i] += float32(t.scale * w)
		}
	}
}

// scatterPortable adds vector, times each term's factor, to that term's row.
func scatterPortable(vector, rows []float32, terms []term) {
	for _, t := range terms {
		row := rows[int(t.row)*len(vector):][:len(vector)]
		for i, v := range vector {
			row[i] += float32(t.scale * v)
		}
	}
}

func add(to, from []float32) { gather(to, from, []term{{0, 1}}) }
