package throttle

import (
	"cmp"
)

// Caller is whom a limit counts. Either part may be "".
type Caller struct {
	// Person tells apart those who share an address. Without an account they can make it up.
	Person string
	// Address is set for callers without an account, so that made-up persons gain little.
	Address string
}

// Key names the caller as closely as is known.
func (c Caller) Key() string { return cmp.Or(c.Person, c.Address) }
