package throttle_test

import (
	"net/http/httptest"
	"testing"
	"time"

	"kickabout/kit/throttle"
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
		if got := throttle.AddressOf(r, c.setting); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestMadeUpPersonsEndAtTheLimitOfTheirAddress(t *testing.T) {
	hourly := func(burst int) throttle.Rate { return throttle.Rate{Burst: burst, Every: time.Hour} }
	limit, now := throttle.New(throttle.Limit{Person: hourly(1), Address: hourly(2)}), time.Now()
	for i, c := range []struct {
		person, address string
		allowed         bool
	}{{"a", "school", true}, {"a", "school", false}, {"b", "school", true}, {"c", "school", false}, {"c", "home", true}} {
		if _, wait := limit.Reserve(throttle.Caller{Person: c.person, Address: c.address}, now); (wait == 0) != c.allowed {
			t.Errorf("request %d, %+v, waits %v", i, c, wait)
		}
	}
}
