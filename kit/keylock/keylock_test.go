package keylock

import (
	"context"
	"testing"
)

func TestAKeyHasOneHolderAndHoldsUpNoOther(t *testing.T) {
	var locks Locks[string]
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	unlock, _ := locks.Lock(ended, "a")
	if _, err := locks.Lock(ended, "a"); err == nil {
		t.Error("a held key was taken")
	}
	if _, err := locks.Lock(ended, "b"); err != nil {
		t.Error("another key was held up")
	}
	go unlock()
	if _, err := locks.Lock(t.Context(), "a"); err != nil {
		t.Error(err)
	}
}
