// Package record writes matches as text, and reads its own notation and that of other programs.
package record

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"kickabout/game"
)

// MaxNotation is the longest text that is read, in bytes.
const MaxNotation = 256 << 10

// The most characters of what is stored as it was written.
const (
	maxSeed = 64
	maxMove = 40
)

var (
	errLongField = game.Refuse("long-field")
	errBadSeed   = game.Refuse("bad-seed")

	// A seed is shown among markup, so it holds no sign that could be some.
	plainSeed = regexp.MustCompile(`^[\pL\pN ._+=-]*$`)
)

// Notation writes a match as text: "name: value" lines for the setup, then one
// line for each seat's part of a turn, led by the seat's number from 1.
// It holds the seed, so it is for matches that are over.
func Notation(m *game.Match, name func(game.Player) string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "game: %s\nseed: %s\n", m.Kind, m.Seed)
	if m.Edition > 0 {
		fmt.Fprintf(&text, "edition: %d\n", m.Edition)
	}
	for _, option := range slices.Sorted(maps.Keys(m.Options)) {
		fmt.Fprintf(&text, "%s: %s\n", option, m.Options[option])
	}
	for _, p := range m.Players {
		fmt.Fprintf(&text, "player: %s\n", game.PlainName(name(p)))
	}
	for i, e := range m.Log {
		if i == 0 || e.Seat != m.Log[i-1].Seat || e.Turn != m.Log[i-1].Turn {
			fmt.Fprintf(&text, "\n%d:", e.Seat+1)
		}
		fmt.Fprintf(&text, " %s", e.Move)
	}
	return text.String() + "\n"
}

// Transcription writes a match of a Transcribed game as other programs do, with its turns numbered or else between commas.
func Transcription(m *game.Match, name func(game.Player) string, numbered bool) string {
	var text strings.Builder
	tag := func(key, value string) {
		text.WriteString("[" + key + ` "` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "”", `\"`).Replace(value) + "\"]\n")
	}
	result := "*"
	if m.Status == game.Finished {
		result = map[game.Seat]string{0: "1-0", 1: "0-1", game.Nobody: "1/2-1/2"}[m.Outcome.Winner()]
	}
	tag("Game", string(m.Kind))
	for _, option := range m.Rules.Spec().Options {
		tag(strings.ToUpper(option.Name[:1])+option.Name[1:], m.Options[option.Name])
	}
	tag("Player1", game.PlainName(name(m.Players[0])))
	tag("Player2", game.PlainName(name(m.Players[1])))
	tag("Attack", "up")
	tag("Result", result)
	text.WriteString("\n")
	for i, e := range m.Log {
		switch opens := i == 0 || e.Turn != m.Log[i-1].Turn; {
		case e.Move.Shared():
			continue
		case opens && numbered && e.Turn%2 == 0:
			text.WriteString(strings.Repeat("\n", min(i, 1)) + strconv.Itoa(e.Turn/2+1) + ". ")
		case opens && i > 0:
			text.WriteString(map[bool]string{true: " ", false: ","}[numbered])
		}
		text.WriteString(string(e.Move))
	}
	return text.String() + map[bool]string{true: " " + result, false: ","}[numbered] + "\n"
}

// ParseNotation reads and replays what Notation writes. It forgives case,
// spacing, blank lines and lines that start with #.
func ParseNotation(text string, library game.Library) (*game.Match, error) {
	return parseNotation(text, "", library)
}

func parseNotation(text string, kind game.Kind, library game.Library) (*game.Match, error) {
	if len(text) > MaxNotation {
		return nil, fmt.Errorf("the notation is longer than %d KB", MaxNotation>>10)
	}
	m := &game.Match{Kind: kind, Status: game.Running, Details: game.Details{Options: game.Options{}}}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for n, line := range lines {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if err := readLine(m, line); err != nil {
			return nil, fmt.Errorf("line %d: %w", n+1, err)
		}
	}
	rules, err := library.Find(m.Kind)
	if err != nil {
		return nil, fmt.Errorf("the game line: %w", err)
	}
	m.Kind, m.Rules, m.TurnTime = rules.Spec().Kind, rules, time.Hour
	if m.Options, err = rules.Spec().Complete(m.Options); err != nil {
		return nil, err
	}
	if len(m.Players) < 2 || len(m.Players) > rules.Spec().MaxSeats {
		return nil, fmt.Errorf("the player lines: %w", game.ErrSeats.With("Most", strconv.Itoa(rules.Spec().MaxSeats)))
	}
	if m.State, m.Outcome, err = m.Log.Replay(rules, m.Setup()); m.Outcome != nil {
		m.Status = game.Finished
	}
	return m, err
}

func readLine(m *game.Match, line string) error {
	key, value, ok := strings.Cut(line, ":")
	key, value = game.NormalizeName(key), strings.TrimSpace(value)
	seat, notSeat := strconv.Atoi(key)
	switch {
	case !ok:
		return fmt.Errorf("%.40q is not of the form name: value", line)
	case key == "game":
		m.Kind = game.Kind(value)
	case key == "edition":
		if m.Edition, _ = strconv.Atoi(value); m.Edition < 1 || m.Edition > game.Edition {
			return fmt.Errorf("this release does not know edition %.20q of the rules", value)
		}
	case key == "seed":
		m.Seed = game.Seed(strings.ToUpper(value))
		return checkSeed(value)
	case key == "player":
		name, err := game.CleanName(value)
		if errors.Is(err, game.ErrTooLong) { // a blank name is no fault: the first release took such names
			return tooLong("player: "+value, game.MaxName)
		}
		m.Players = append(m.Players, game.Player{Role: game.Program, Name: cmp.Or(name, strconv.Itoa(len(m.Players)+1))})
	case notSeat != nil:
		m.Options[key] = value
	case seat < 0 || seat > game.MaxSeats:
		return fmt.Errorf("there is no seat %d", seat)
	default:
		separates := func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }
		for _, move := range strings.FieldsFunc(strings.ToLower(value), separates) {
			if utf8.RuneCountInString(move) > maxMove {
				return tooLong(move, maxMove)
			}
			m.Log = append(m.Log, game.Entry{Seat: game.Seat(seat - 1), Move: game.Move(move)})
		}
	}
	return nil
}

func checkSeed(seed string) error {
	if parts := game.SpelledSeed.FindStringSubmatch(strings.ToUpper(seed)); parts != nil && len(parts[2]+parts[3]) <= game.MaxSpelled {
		seed = parts[1]
	}
	switch {
	case utf8.RuneCountInString(seed) > maxSeed:
		return tooLong("seed: "+seed, maxSeed)
	case !plainSeed.MatchString(seed):
		return errBadSeed.With("Text", seed)
	}
	return nil
}

func tooLong(field string, most int) error {
	return errLongField.With("Text", fmt.Sprintf("%.20s…", field), "Most", strconv.Itoa(most))
}
