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

// HintsOption is the option, on or off, whose default a person's settings supply.
//
// Deprecated: A game names its own options, and takes settings through Personal.
const HintsOption = "hints"

// Games that were written before the interfaces say what they can do in their Spec.

func flaggedReversible(rules Rules) bool { return rules.Spec().Undo }

func flaggedSeeded(rules Rules) bool { return rules.Spec().Chance }

func flaggedDefaults(rules Rules, p Profile) Options {
	for _, o := range rules.Spec().Options {
		if o.Name == HintsOption && p.NoHints && len(o.Values) > 1 {
			return Options{o.Name: o.Values[1]}
		}
	}
	return Options{}
}
