package text

import "strings"

// Phrasebook is a part of one language's catalog, as the page's module is given it.
// The module holds no texts, so it stays small and need not be made again when one changes.
type Phrasebook struct {
	Texts   map[string]string `json:"texts"`
	Plurals map[string]Plural `json:"plurals"`
}

// Plural is a text with a form for each count.
type Plural struct {
	Forms []string `json:"forms"`
	// ByCount has the index of a form, as a digit, for each count below countsListed.
	ByCount string `json:"byCount"`
}

// countsListed is enough, since from 100 on the forms repeat by the last two digits.
const countsListed = 200

// Say fills a text in. It takes a count for one with plural forms, and returns "" for one that the book lacks.
func (b Phrasebook) Say(key string, count *int, values map[string]string) string {
	template := b.Texts[key]
	if p, counted := b.Plurals[key]; counted && count != nil {
		n := max(*count, -*count)
		template = p.Forms[p.ByCount[min(n, 100+n%100)]-'0']
	}
	var pairs []string
	for name, value := range values {
		pairs = append(pairs, "{."+name+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(template)
}
