//go:build offline

package text

var given Phrasebook

// Give sets the texts of the page's module, which speaks one language at a time.
func Give(book Phrasebook) { given = book }

func (Language) say(key string, count *int, values map[string]string) string {
	return given.Say(key, count, values)
}
