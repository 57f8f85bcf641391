// Package throttle limits each of many callers, in bounded memory.
package throttle

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

const maxKeys = 20_000

// Rate allows a burst, and then one every so often.
type Rate struct {
	Burst int
	Every time.Duration
}

// Limit is a rate for each person, and a wider one for each address.
type Limit struct{ Person, Address Rate }

// PerPerson returns a limit whose addresses fit 200 people, who are seldom all at their own limit.
func PerPerson(burst int, every time.Duration) Limit {
	return Limit{Rate{burst, every}, Rate{max(25*burst, 400), every / 10}}
}

// Throttle keeps callers within a Limit.
type Throttle struct{ persons, addresses buckets }

type buckets struct {
	Rate
	byKey *lru.Cache[string, *rate.Limiter]
}

// New returns a throttle whose buckets are all full.
func New(l Limit) *Throttle { return &Throttle{newBuckets(l.Person), newBuckets(l.Address)} }

func newBuckets(r Rate) buckets {
	byKey, _ := lru.New[string, *rate.Limiter](maxKeys) // only a size below 1 fails
	return buckets{r, byKey}
}

func (b buckets) of(key string) *rate.Limiter {
	if key == "" {
		return rate.NewLimiter(rate.Inf, 0)
	}
	if bucket, known := b.byKey.Get(key); known {
		return bucket
	}
	bucket := rate.NewLimiter(rate.Every(b.Every), b.Burst)
	if earlier, raced, _ := b.byKey.PeekOrAdd(key, bucket); raced {
		return earlier
	}
	return bucket
}

// Reserve takes a token, which refund gives back. If there is none, it takes nothing and says how long to wait.
func (t *Throttle) Reserve(c Caller, now time.Time) (refund func(), wait time.Duration) {
	own := t.persons.of(c.Person).ReserveN(now, 1)
	shared := t.addresses.of(c.Address).ReserveN(now, 1)
	refund = func() {
		own.CancelAt(now)
		shared.CancelAt(now)
	}
	if wait = max(own.DelayFrom(now), shared.DelayFrom(now)); wait > 0 {
		refund()
	}
	return refund, wait
}

// Charge takes up to a burst of tokens for what cannot be refused. It may leave a debt, which Reserve then waits for.
func (t *Throttle) Charge(c Caller, now time.Time, tokens int) {
	t.persons.of(c.Person).ReserveN(now, min(tokens, t.persons.Burst))
	t.addresses.of(c.Address).ReserveN(now, min(tokens, t.addresses.Burst))
}
