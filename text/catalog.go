//go:build !offline

package text

import (
	"embed"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"
)

var matcher = func() language.Matcher {
	tags := make([]language.Tag, len(Languages))
	for i, l := range Languages {
		tags[i] = language.MustParse(string(l))
	}
	return language.NewMatcher(tags)
}()

// Match returns the language for a locale such as "es-419", or English if there is no catalog for it.
func Match(locale string) Language {
	// The catalogs have no regions, and a malformed region must not hide the language.
	code, _, _ := strings.Cut(locale, "-")
	if slices.Contains(Languages, Language(code)) { // every text is looked up through here, so spare it the matcher
		return Language(code)
	}
	// A weaker match would give German to speakers of Luxembourgish, who have not asked for it.
	_, index, confidence := matcher.Match(language.Make(code))
	if confidence != language.Exact || len(code) != 2 {
		return English
	}
	return Languages[index]
}

//go:embed catalog
var catalog embed.FS

// Catalog returns the catalog's files.
func Catalog() fs.FS { return catalog }

// Templates returns the texts whose keys have one of the leads, with their placeholders. Plurals are left out.
func (l Language) Templates(leads []string) map[string]string {
	all := map[string]string{}
	for key, template := range contentsOf()[Match(string(l))].singulars {
		if hasLead(key, leads) {
			all[key] = template
		}
	}
	return all
}

func hasLead(key string, leads []string) bool {
	return slices.ContainsFunc(leads, func(lead string) bool { return strings.HasPrefix(key, lead) })
}

// contents holds one language's texts without plural forms, and the keys of those with.
type contents struct {
	singulars map[string]string
	plurals   []string
}

var contentsOf = sync.OnceValue(func() map[Language]*contents {
	all := map[Language]*contents{}
	for _, l := range Languages {
		all[l] = &contents{singulars: map[string]string{}}
	}
	load(func(l Language, m *i18n.Message) {
		if m.One == "" {
			all[l].singulars[m.ID] = m.Other
		} else {
			all[l].plurals = append(all[l].plurals, m.ID)
		}
	})
	return all
})

// load reads the catalog, and shows each text to visit.
func load(visit func(Language, *i18n.Message)) *i18n.Bundle {
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	files, _ := fs.Glob(catalog, "catalog/*.toml") // only a bad pattern fails
	for _, name := range files {
		file, err := bundle.LoadMessageFileFS(catalog, name)
		if err != nil {
			panic(name + ": " + err.Error())
		}
		for _, m := range file.Messages {
			visit(Language(file.Tag.String()), m)
		}
	}
	return bundle
}

var localizers = sync.OnceValue(func() map[Language]*i18n.Localizer {
	bundle := load(func(Language, *i18n.Message) {})
	all := map[Language]*i18n.Localizer{}
	for _, l := range Languages {
		all[l] = i18n.NewLocalizer(bundle, string(l))
	}
	return all
})

var parser = &template.TextParser{LeftDelim: "{", RightDelim: "}", Option: "missingkey=error"}

func (l Language) say(key string, count *int, values map[string]string) string {
	config := &i18n.LocalizeConfig{MessageID: key, TemplateData: values, TemplateParser: parser}
	if count != nil {
		config.PluralCount = *count
	}
	text, _ := localizers()[Match(string(l))].Localize(config) // with an error it may still be English
	return text
}

// Phrasebook returns the texts whose keys have one of the leads.
func (l Language) Phrasebook(leads []string) Phrasebook {
	book := Phrasebook{Texts: l.Templates(leads), Plurals: map[string]Plural{}}
	for _, key := range contentsOf()[Match(string(l))].plurals {
		if hasLead(key, leads) {
			book.Plurals[key] = l.plural(key)
		}
	}
	return book
}

func (l Language) plural(key string) (p Plural) {
	for count := range countsListed {
		config := &i18n.LocalizeConfig{MessageID: key, PluralCount: count, TemplateParser: template.IdentityParser{}}
		form, _ := localizers()[Match(string(l))].Localize(config) // the catalog's test finds a missing form
		if !slices.Contains(p.Forms, form) {
			p.Forms = append(p.Forms, form)
		}
		p.ByCount += strconv.Itoa(slices.Index(p.Forms, form))
	}
	return p
}
