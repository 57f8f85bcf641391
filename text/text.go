// Package text holds every text that a player sees, in nine languages. Each
// file in catalog is one part of the product in one language.
package text

import (
	"embed"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"

	"kickabout/game"
	"kickabout/text/isolate"
)

// Language is a two-letter code. One without a catalog reads as English.
type Language string

// English is the language of last resort.
const English Language = "en"

// Languages lists the catalogs.
var Languages = []Language{English, "sl", "de", "es", "fr", "hr", "it", "hu", "pl"}

// Arrows holds the arrow of each direction, clockwise from up.
var Arrows = [8]string{"⬆️", "↗️", "➡️", "↘️", "⬇️", "↙️", "⬅️", "↖️"}

// Missing opens a text that the catalog could not supply.
const Missing = "⟦"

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

// Templates returns the texts whose keys have one of the leads, with their placeholders. Plurals are left out.
func (l Language) Templates(leads []string) map[string]string {
	all := map[string]string{}
	for key, template := range singulars()[Match(string(l))] {
		if slices.ContainsFunc(leads, func(lead string) bool { return strings.HasPrefix(key, lead) }) {
			all[key] = template
		}
	}
	return all
}

var singulars = sync.OnceValue(func() map[Language]map[string]string {
	all := map[Language]map[string]string{}
	load(func(l Language, m *i18n.Message) {
		if all[l] == nil {
			all[l] = map[string]string{}
		}
		if m.One == "" {
			all[l][m.ID] = m.Other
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

// T returns a text. The arguments are names and values in turn, for its {.Name} placeholders.
// A value with right-to-left letters is isolated.
func (l Language) T(key string, args ...string) string {
	return l.localize(&i18n.LocalizeConfig{MessageID: key}, args, isolate.Text)
}

// N returns a text in the plural form for n, which it knows as {.N}.
func (l Language) N(key string, n int, args ...string) string {
	return l.localize(&i18n.LocalizeConfig{MessageID: key, PluralCount: n}, append(args, "N", strconv.Itoa(n)), isolate.Text)
}

func (l Language) localize(config *i18n.LocalizeConfig, args []string, prepare func(string) string) string {
	data := make(map[string]string, len(args)/2)
	for i := 0; i+1 < len(args); i += 2 {
		data[args[i]] = prepare(args[i+1])
	}
	config.TemplateData, config.TemplateParser = data, parser
	if text, _ := localizers()[Match(string(l))].Localize(config); text != "" { // with an error it may still be English
		return text
	}
	return Missing + config.MessageID + "⟧"
}

// Game returns a game's name.
func (l Language) Game(kind game.Kind) string { return l.T(string(kind) + ".name") }

// Level returns the name of an AI level.
func (l Language) Level(level game.Level) string { return l.T("level." + string(level)) }

// Player returns what to call a player in a line of text, isolated if it has right-to-left letters.
// It is their own text, so escape it where need be.
func (l Language) Player(p game.Player) string { return isolate.Text(l.PlainPlayer(p)) }

// PlainPlayer returns what to call a player in data, such as JSON.
func (l Language) PlainPlayer(p game.Player) string {
	switch {
	case p.Role == game.AI:
		return strings.TrimSpace(l.T("player.ai", "Level", l.Level(p.Level)) + " " + p.Name)
	case p.Name == "":
		return l.T("player." + string(p.Role))
	}
	return game.PlainName(p.Name)
}

// Numbered names a player by their seat's number.
func (l Language) Numbered(number string) string { return l.T("player.numbered", "Number", number) }

// Refusal explains a refusal, passing what the user typed through quote, which must isolate it where need be.
func (l Language) Refusal(r *game.Refusal, quote func(string) string) string {
	args := slices.Clone(r.Args)
	for i := 1; i < len(args); i += 2 {
		if args[i-1] == "Text" || args[i-1] == "Word" {
			args[i] = quote(args[i])
		}
	}
	say := func(key string) string {
		return l.localize(&i18n.LocalizeConfig{MessageID: key}, args, func(value string) string { return value })
	}
	if len(args) >= 4 && args[len(args)-4] == "Turn" { // it is about one turn of a record
		return say("record.at-turn") + " " + say("refusal."+r.Code)
	}
	return say("refusal." + r.Code)
}

// Duration writes a length of time in its largest whole unit.
func (l Language) Duration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d >= day && d%day == 0:
		return l.N("time.days", int(d/day))
	case d >= time.Hour && d%time.Hour == 0:
		return l.N("time.hours", int(d/time.Hour))
	}
	return l.N("time.minutes", int(d/time.Minute))
}
