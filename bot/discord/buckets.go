package discord

import (
	"cmp"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// buckets follows Discord's limits for each route, as its headers state them.
type buckets struct {
	mu sync.Mutex
	// hashes holds the bucket that Discord has named for a kind of request. Several kinds may share one.
	hashes map[string]string
	all    *simplelru.LRU[bucketKey, *bucket]
}

type bucketKey struct{ hash, resource string }

type bucket struct {
	unlimited bool // an answer came without the headers
	limit     int
	remaining int
	resets    time.Time
	underWay  int
}

const (
	mostBuckets = 8192
	// recheckAfter is how soon to retry while a bucket's state is unknown and a response that will tell it is under way.
	recheckAfter = 25 * time.Millisecond
)

func newBuckets() *buckets {
	all, _ := simplelru.NewLRU[bucketKey, *bucket](mostBuckets, nil) // only a size below 1 fails
	return &buckets{hashes: map[string]string{}, all: all}
}

func (bs *buckets) find(r route) *bucket {
	key := bucketKey{cmp.Or(bs.hashes[r.name], r.name), r.resource}
	b, ok := bs.all.Get(key)
	if !ok {
		b = &bucket{}
		bs.all.Add(key, b)
	}
	return b
}

// take returns the bucket that a request may use now, or how long it must wait.
// It leaves a bucket's last request unused, in case another process sends one.
func (bs *buckets) take(r route, now time.Time) (*bucket, time.Duration) {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	b := bs.find(r)
	known, spare := now.Before(b.resets), min(b.limit-1, 1)
	switch {
	case known && b.remaining-b.underWay <= spare:
		return nil, b.resets.Sub(now)
	case !known && !b.unlimited && b.underWay >= max(b.limit/2, 1):
		return nil, recheckAfter
	}
	b.underWay++
	return b, 0
}

// settle updates the bucket after a request. Response is nil if none came.
func (bs *buckets) settle(r route, taken *bucket, response *http.Response, now time.Time) {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	taken.underWay--
	if response == nil || response.Header.Get("X-RateLimit-Remaining") == "" {
		taken.remaining-- // it may have been counted
		taken.unlimited = taken.unlimited || response != nil && response.StatusCode < 300
		return
	}
	if hash := response.Header.Get("X-RateLimit-Bucket"); hash != "" {
		bs.hashes[r.name] = hash
	}
	bs.find(r).learn(response.Header, now)
}

func (b *bucket) learn(header http.Header, now time.Time) {
	limit, _ := strconv.Atoi(header.Get("X-RateLimit-Limit")) // what cannot be read counts as empty
	remaining, _ := strconv.Atoi(header.Get("X-RateLimit-Remaining"))
	if now.Before(b.resets) { // responses can arrive out of order
		remaining = min(remaining, b.remaining)
	}
	b.unlimited, b.limit, b.remaining = false, max(limit, 1), remaining
	b.resets = later(b.resets, now.Add(secondsIn(header, "X-RateLimit-Reset-After")))
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
