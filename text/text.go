// Package text holds every text that a player sees, in nine languages. Each
// file in catalog is one part of the product in one language.
package text

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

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

// T returns a text. The arguments are names and values in turn, for its {.Name} placeholders.
// A value with right-to-left letters is isolated.
func (l Language) T(key string, args ...string) string {
	return l.localize(key, nil, args, isolate.Text)
}

// N returns a text in the plural form for n, which it knows as {.N}.
func (l Language) N(key string, n int, args ...string) string {
	return l.localize(key, &n, append(args, "N", strconv.Itoa(n)), isolate.Text)
}

// localize takes a count for a text with plural forms.
func (l Language) localize(key string, count *int, args []string, prepare func(string) string) string {
	values := make(map[string]string, len(args)/2)
	for i := 0; i+1 < len(args); i += 2 {
		values[args[i]] = prepare(args[i+1])
	}
	return cmp.Or(l.say(key, count, values), Missing+key+"⟧")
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
		return l.localize(key, nil, args, func(value string) string { return value })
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
