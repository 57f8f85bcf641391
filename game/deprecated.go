package game

// Taste is the earlier name of Preferences.
//
// Deprecated: Use Preferences.
type Taste = Preferences

// Shelf is the earlier name of Listing.
//
// Deprecated: Use Listing.
type Shelf = Listing

// Tidy is the earlier name of NormalizeName.
//
// Deprecated: Use NormalizeName.
func Tidy(name string) string { return NormalizeName(name) }
