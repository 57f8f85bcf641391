package engine

// Memo caches what searches have made of new positions, for those that follow in one match. It changes no result.
// A nil Memo remembers nothing.
type Memo [1 << 16]leaf

// leaf is a position as it enters the graph.
type leaf struct {
	node
	edges [firstWidth]edge
}

func (m *Memo) get(hash uint64) (*leaf, bool) {
	if m == nil {
		return nil, false
	}
	known := &m[hash%uint64(len(m))]
	return known, known.hash == hash && known.visits > 0
}

func (m *Memo) put(n node, edges []edge) {
	if m != nil {
		known := &m[n.hash%uint64(len(m))]
		known.node = n
		copy(known.edges[:], edges)
	}
}
