package e2e

import (
	"fmt"

	"kickabout/app/bench"
)

// Ask sends a request on the latest version, and returns its reply.
func (p tab) Ask(do, move string) (m bench.PageMessage, err error) {
	key := fmt.Sprint(do, p.State.Version)
	err = p.WriteJSON(bench.PageRequest{Key: key, Do: do, Move: move, Version: p.State.Version})
	for err == nil && m.Key != key && !m.Final {
		m, err = p.Next()
	}
	return m, err
}
