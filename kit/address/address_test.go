package address_test

import (
	"net/http/httptest"
	"testing"

	"kickabout/kit/address"
)

func TestOnlyAProxyOnThisHostIsBelievedUnasked(t *testing.T) {
	for _, c := range []struct{ remote, setting, want string }{
		{"127.0.0.1:9", "", "192.0.2.2"}, {"[::1]:9", "", "192.0.2.2"}, {"198.51.100.7:9", "", "198.51.100.7"},
		{"10.0.0.7:9", "", "10.0.0.7"}, {"10.0.0.7:9", "X-Forwarded-For", "192.0.2.2"}, {"127.0.0.1:9", "X-Real-IP", "127.0.0.1"},
		{"[2001:db8::1]:9", "", "2001:db8::/64"},
	} {
		r := httptest.NewRequestWithContext(t.Context(), "GET", "/", nil)
		r.RemoteAddr = c.remote
		r.Header.Set("X-Forwarded-For", "192.0.2.1, 192.0.2.2")
		if got := address.Of(r, c.setting); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}
