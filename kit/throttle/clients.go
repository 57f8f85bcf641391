package throttle

import (
	"context"
	"net/http"
	"net/netip"
	"strings"
	"sync"
)

// ClientOf returns an IPv4 address, or an IPv6 network, since one user has all of a /64.
// Header is where a trusted proxy puts the caller's address, or "".
func ClientOf(r *http.Request, header string) string {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // the server wrote it
	address := remote.Addr()
	if hops := strings.Join(r.Header.Values(header), ","); hops != "" {
		if last, err := netip.ParseAddr(strings.TrimSpace(hops[strings.LastIndex(hops, ",")+1:])); err == nil {
			address = last
		}
	}
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// Slots bounds how many of something each client, and all of them, hold at once.
type Slots struct {
	each, all int

	mu    sync.Mutex
	held  map[string]int
	total int
}

// NewSlots returns slots with those bounds.
func NewSlots(each, all int) *Slots { return &Slots{each: each, all: all, held: map[string]int{}} }

// Hold takes a slot until ctx ends, or reports that there is none.
func (s *Slots) Hold(ctx context.Context, client string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held[client] >= s.each || s.total >= s.all {
		return false
	}
	s.held[client]++
	s.total++
	context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.total--
		if s.held[client]--; s.held[client] == 0 {
			delete(s.held, client)
		}
	})
	return true
}
