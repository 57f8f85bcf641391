package throttle_test

import (
	"testing"
	"time"

	"kickabout/kit/throttle"
)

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
