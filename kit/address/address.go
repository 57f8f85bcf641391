// Package address finds where an HTTP request comes from.
package address

import (
	"net"
	"net/http"
	"net/netip"
	"strings"
)

// Of returns an IPv4 address, or an IPv6 network, since one user has all of a /64.
// Header is where a trusted proxy puts the caller's address. Without one, only a proxy on this host is believed.
func Of(r *http.Request, header string) string {
	address := hostOf(r.RemoteAddr)
	if header == "" && isOwn(r, address) {
		header = "X-Forwarded-For"
	}
	hops := strings.Split(strings.Join(r.Header.Values(header), ","), ",")
	if last, err := netip.ParseAddr(strings.TrimSpace(hops[len(hops)-1])); err == nil {
		address = last.Unmap()
	}
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

func hostOf(hostAndPort string) netip.Addr {
	parsed, _ := netip.ParseAddrPort(hostAndPort) // the server wrote it
	return parsed.Addr().Unmap()
}

func isOwn(r *http.Request, address netip.Addr) bool {
	local, known := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	return address.IsLoopback() || known && hostOf(local.String()) == address
}
