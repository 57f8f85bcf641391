package record

import (
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kickabout/game"
)

var (
	// ErrTooLarge refuses a text of more than MaxNotation.
	ErrTooLarge = game.Refuse("large-record").With("Most", strconv.Itoa(MaxNotation>>10))

	errNotText      = game.Refuse("not-text")
	errSeveralGames = game.Refuse("several-games")
	errNoSuchNumber = game.Refuse("no-such-number")

	// Files that were joined into one keep their byte order marks.
	spacing     = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\ufeff", " ")
	lineComment = regexp.MustCompile(`(?m)(^|\s)(#|;|//|%).*$`)
	ownLine     = regexp.MustCompile(`^\s*[\w-]+\s*:`)
	ownKey      = regexp.MustCompile(`\s([\w-]+:\s)`)
	gameLine    = regexp.MustCompile(`(?im)^[ \t]*game[ \t]*:`)
	playerLine  = regexp.MustCompile(`(?im)^[ \t]*player[ \t]*:(.*)$`)
	// Without tags, a game begins after a result that ends a line, or where the turns are numbered from 1 again.
	afterResult = regexp.MustCompile(`(?:^|[\s,;|/])(?:` + scores + `)[ \t]*\n`)
	firstNumber = regexp.MustCompile(`(?:^|\s)1\.[ \t]*[^.\s]`)
)

// Decode reads a file's text, in UTF-8 or as its byte order mark says. It stops just past MaxNotation.
func Decode(file io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), MaxNotation+1))
	return string(text), err
}

// Choose returns one of a text's games, counted from 1. Number 0 returns the whole text.
func Choose(text string, number int) (string, error) {
	if number == 0 {
		return text, nil
	}
	games, err := split(text)
	switch {
	case err != nil:
		return "", err
	case number < 1 || number > len(games):
		return "", errNoSuchNumber.With("Most", strconv.Itoa(len(games)))
	}
	return games[number-1], nil
}

// SeveralGames is the refusal of a text from which a game must be chosen first.
type SeveralGames struct {
	Refusal *game.Refusal
	// Headings describes the first games, up to mostHeadings.
	Headings []Heading
}

const mostHeadings = 2000

// Heading is a game's players and result, in the record's own order. Either may be missing.
type Heading struct {
	Players []string
	Result  string
}

func (s *SeveralGames) Error() string { return s.Refusal.Error() }
func (s *SeveralGames) Unwrap() error { return s.Refusal }

func severalGames(games []string) *SeveralGames {
	several := &SeveralGames{Refusal: errSeveralGames.With("Most", strconv.Itoa(len(games)))}
	for _, text := range games[:min(len(games), mostHeadings)] {
		several.Headings = append(several.Headings, headingOf(text))
	}
	return several
}

func headingOf(text string) (h Heading) {
	if isOwn(text) {
		for _, line := range playerLine.FindAllStringSubmatch(text, game.MaxSeats) {
			h.Players = append(h.Players, shortName(line[1]))
		}
		return h
	}
	f := parseForeign(text)
	for _, player := range f.players() {
		h.Players = append(h.Players, shortName(player.value))
	}
	h.Result = f.result()
	return h
}

func isOwn(text string) bool { return ownLine.MatchString(lineComment.ReplaceAllString(text, "")) }

// split returns a text's games, of which there is at least one.
func split(text string) ([]string, error) {
	switch {
	case len(text) > MaxNotation:
		return nil, ErrTooLarge
	case strings.Contains(text, "\x00"):
		return nil, errNotText
	}
	text = spacing.Replace(text)
	switch {
	case isBlank(lineComment.ReplaceAllString(text, "")):
		return nil, errEmptyRecord
	case !isOwn(text):
		return cutAt(text, foreignStarts(text)), nil
	case !strings.Contains(strings.TrimSpace(text), "\n"): // a chat's text field makes one line of it
		text = ownKey.ReplaceAllString(text, "\n$1")
	}
	var starts []int
	for i, line := range gameLine.FindAllStringIndex(text, -1) {
		if i > 0 {
			starts = append(starts, line[0])
		}
	}
	return cutAt(text, starts), nil
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func cutAt(text string, starts []int) (parts []string) {
	from := 0
	for _, start := range starts {
		parts, from = append(parts, text[from:start]), start
	}
	return append(parts, text[from:])
}

// foreignStarts returns where each game but the first begins.
func foreignStarts(text string) (starts []int) {
	tags, moves := tagsAndMoves(text)
	lastMove := len(strings.TrimRight(finalScore.ReplaceAllString(moves, ""), " \t\n"))
	from, moved, named := 0, false, map[string]bool{}
	for _, t := range append(tags, tag{at: len(text)}) {
		between := moves[from:t.at]
		for _, start := range untaggedStarts(between) {
			starts = append(starts, from+start)
		}
		moved = moved || !isBlank(between)
		// Tags that follow the last moves, such as an added Attack, still belong to them.
		if moved && (t.at < lastMove || named[t.name]) || named[t.name] && (t.name == "event" || t.name == "result") {
			starts, moved, named = append(starts, t.at), false, map[string]bool{}
		}
		from, named[t.name] = t.at, true
	}
	return starts
}

// untaggedStarts returns where each game but the first begins, in moves that no tag divides.
func untaggedStarts(moves string) (starts []int) {
	var ends []int
	for _, result := range afterResult.FindAllStringIndex(moves, -1) {
		ends = append(ends, result[1])
	}
	from := 0
	for _, part := range cutAt(moves, ends) {
		if from > 0 && !isBlank(part) {
			starts = append(starts, from)
		}
		for i, number := range firstNumber.FindAllStringIndex(part, -1) {
			if i > 0 {
				starts = append(starts, from+number[0])
			}
		}
		from += len(part)
	}
	return starts
}
