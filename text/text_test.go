package text

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"

	"kickabout/e2e/fixture"
	"kickabout/game"
)

func messages(t *testing.T, l Language) map[string]*i18n.Message {
	files, err := fs.Glob(catalog, "catalog/*."+string(l)+".toml")
	fixture.Must(t, err)
	all := map[string]*i18n.Message{}
	for _, file := range files {
		data, err := catalog.ReadFile(file)
		fixture.Must(t, err)
		parsed, err := i18n.ParseMessageFileBytes(data, file, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		fixture.Must(t, err)
		for _, m := range parsed.Messages {
			if all[m.ID] != nil {
				t.Errorf("%s repeats %s", file, m.ID)
			}
			all[m.ID] = m
		}
	}
	return all
}

var placeholder = regexp.MustCompile(`\{[^}]*\}`)

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
}

func TestEveryLanguageHasEveryKeyPlaceholderAndPlural(t *testing.T) {
	english := messages(t, English)
	for _, l := range Languages {
		own := messages(t, l)
		for key := range maps.Keys(own) {
			if english[key] == nil {
				t.Errorf("%s has %s, which English lacks", l, key)
			}
		}
		for key, original := range english {
			m := own[key]
			if m == nil {
				t.Errorf("%s lacks %s", l, key)
				continue
			}
			forms := []string{m.Other}
			if original.One != "" {
				further := map[Language][]string{"sl": {m.Two, m.Few}, "hr": {m.Few}, "pl": {m.Few, m.Many}}
				forms = append(append(forms, m.One), further[l]...)
			}
			for _, form := range forms {
				if form == "" || !slices.Equal(placeholders(form), placeholders(original.Other)) {
					t.Errorf("%s, %s: %q lacks a form, or differs in its placeholders from %q", l, key, form, original.Other)
				}
			}
		}
	}
}

func TestEveryLanguageKeepsToItsAlphabet(t *testing.T) {
	beyondASCII := map[Language]string{
		"de": "äöüß", "es": "áéíñóúü", "fr": "àâçèéêëîïôœùû", "hr": "čćđšž",
		"hu": "áéíóöőúüű", "it": "àèéìòù", "pl": "ąćęłńóśźż", "sl": "čšž",
	}
	for _, l := range Languages {
		foreign := func(r rune) bool {
			return r > unicode.MaxASCII && unicode.IsLower(r) && !strings.ContainsRune(beyondASCII[l], r)
		}
		for key, m := range messages(t, l) {
			if strings.ContainsFunc(m.One+m.Other, foreign) {
				t.Errorf("%s, %s: %q is in another language", l, key, m.Other)
			}
		}
	}
}

func TestEveryKeyInTheCodeIsInTheCatalog(t *testing.T) {
	english, used := messages(t, English), 0
	uses := regexp.MustCompile(`\.[TN]\("([a-z-]+\.[a-z-]*[a-z])"[,)]|(?:Refuse\(|Code: )"([a-z-]+)"`)
	fixture.Must(t, filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, use := range uses.FindAllStringSubmatch(string(source), -1) {
			if used++; english[use[1]] == nil && english["refusal."+use[2]] == nil {
				t.Errorf("%s: %s has no text", path, use[0])
			}
		}
		return err
	}))
	if used < 200 {
		t.Errorf("only %d uses were found", used)
	}
}

func TestPluralsAndLocales(t *testing.T) {
	for want, got := range map[string]string{
		"1 minuta": Language("sl").Duration(time.Minute), "2 minuti": Language("sl").Duration(2 * time.Minute),
		"4 ure": Language("sl").Duration(4 * time.Hour), "12 ur": Language("sl").Duration(12 * time.Hour),
		"21 sat": Language("hr").Duration(21 * time.Hour), "3 días": Match("es-419").Duration(72 * time.Hour),
		"22 minuty": Match("pl").Duration(22 * time.Minute), "12 godzin": Match("pl").Duration(12 * time.Hour),
		"1 day": Match("ja").Duration(24 * time.Hour), "⟦no.such⟧": English.T("no.such"),
		"This game has no option “<{.Name}>”.": English.Refusal(game.ErrUnknownOption.With("Text", "{.Name}"),
			func(s string) string { return "<" + s + ">" }),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALocaleGetsItsOwnLanguageOrEnglish(t *testing.T) {
	for want, locales := range map[Language]string{
		"en": "en-US en-GB id da lt nl no pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko " + // Discord's
			"bs sr-Latn ca gl eu gsw lb br co und und-DE * - -de x-de d de_DE deu german de,en \xff",
		"de": "de de-AT de-CH-1996 DE De-de de- de-!? de-u-co-phonebk",
		"es": "es-ES es-419 es-MX ES-mx", "fr": "fr fr-CA", "hr": "hr hr-BA", "hu": "hu HU", "it": "it it-CH", "sl": "sl sl-SI sl-rozaj",
		"pl": "pl pl-PL PL",
	} {
		for _, locale := range strings.Split(locales, " ") {
			if got := Match(locale); got != want {
				t.Errorf("%q is %s, want %s", locale, got, want)
			}
		}
	}
	for i := range 26 * 26 {
		code, want := string([]byte{'A' + byte(i/26), 'a' + byte(i%26)}), English
		if own := Language(strings.ToLower(code)); slices.Contains(Languages, own) {
			want = own
		}
		if got := Match(code); got != want {
			t.Errorf("%q is %s, want %s", code, got, want)
		}
	}
	if got := Match(""); got != English {
		t.Errorf("no locale is %s", got)
	}
}

func BenchmarkMatch(b *testing.B) {
	for _, locale := range []string{"de", "en-US", "pt-BR"} {
		b.Run(locale, func(b *testing.B) {
			for b.Loop() {
				Match(locale)
			}
		})
	}
}
