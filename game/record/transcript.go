package record

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"kickabout/game"
)

// Transcript is a match that has been read from text.
type Transcript struct {
	*game.Match
	// Assumed says that the text leaves open which way the first player attacks, and upward was taken.
	Assumed bool
}

// ErrWhichGame refuses a record that does not name its game.
var ErrWhichGame = game.Refuse("which-game")

var (
	errEmptyRecord = game.Refuse("empty-record")
	errBadRecord   = game.Refuse("bad-record")
	errOwnNotation = game.Refuse("own-notation")
	errOpenTurn    = game.Refuse("open-turn")
	errAfterTheEnd = game.Refuse("after-the-end")
	errWrongResult = game.Refuse("wrong-result")

	lineEnd     = regexp.MustCompile(`\r\n?`)
	lineComment = regexp.MustCompile(`(?m)(^|\s)(#|;|//|%).*$`)
	ownLine     = regexp.MustCompile(`^\s*[\w -]+:`)
	ownKey      = regexp.MustCompile(`\s([\w-]+:\s)`)
	// A tag, or else a comment: whichever opens first hides the other.
	tagOrComment = regexp.MustCompile(`\[\s*(\w+)\s*["“]((?:[^"”\\]|\\.)*)["”]\s*\]|\{[^}]*\}|(?m:(?:^|\s)(?:#|;|//|%).*$)`)
	variation    = regexp.MustCompile(`\([^()]*\)`)
	result       = regexp.MustCompile(`(?:^|[\s,])(1[-–:]0|0[-–:]1|1/2[-–]1/2|½[-–]½|\*)\s*$`)
	decoration   = regexp.MustCompile(`\b\d+\s?(\.+|…|\))|\$\d+|[!?#+]+|[,;|]`)
	playerTags   = strings.Fields("white black red blue first second player1 player2 player")
)

// ReadTranscript reads Notation, or the turns of a Transcribed game as other programs write them:
// numbered or between commas, with tags, comments and a result. Kind may be "" if the text names the game.
func ReadTranscript(text string, kind game.Kind, library game.Library) (Transcript, error) {
	if len(text) > MaxNotation {
		return Transcript{}, game.ErrTooLong.With("Most", strconv.Itoa(MaxNotation))
	}
	text = lineEnd.ReplaceAllString(strings.ReplaceAll(text, "\u00a0", " "), "\n")
	switch bare := lineComment.ReplaceAllString(text, ""); {
	case strings.TrimSpace(bare) == "":
		return Transcript{}, errEmptyRecord
	case ownLine.MatchString(bare):
		return readOwn(text, kind, library)
	}
	f := splitForeign(text)
	start, err := f.setUp(kind, library)
	if err != nil {
		return Transcript{}, err
	}
	return f.replayEitherWay(start)
}

func readOwn(text string, kind game.Kind, library game.Library) (Transcript, error) {
	if !strings.Contains(strings.TrimSpace(text), "\n") { // a chat's text field makes one line of it
		text = ownKey.ReplaceAllString(text, "\n$1")
	}
	m, err := parseNotation(text, kind, library)
	refusal, refused := errors.AsType[*game.Refusal](err)
	switch {
	case refused && m != nil: // it got as far as the moves
		err = refusal.With("Turn", strconv.Itoa(m.State.Turn()+1), "Word", game.Excerpt(string(faultyMove(m))))
	case err != nil && !refused:
		err = errBadRecord.With("Text", err.Error())
	}
	return Transcript{Match: m}, err
}

// faultyMove returns the first of the log that cannot be played.
func faultyMove(m *game.Match) game.Move {
	s := m.Rules.Start(m.Setup())
	for _, e := range m.Log {
		if _, err := game.Apply(s, len(m.Players), e.Seat, e.Move); err != nil {
			return e.Move
		}
	}
	return ""
}

// foreign is a record in its parts.
type foreign struct {
	tags   [][2]string
	turns  []string
	result string
}

func splitForeign(text string) (f foreign) {
	for _, found := range tagOrComment.FindAllStringSubmatch(text, -1) {
		if found[1] != "" {
			f.tags = append(f.tags, [2]string{strings.ToLower(found[1]), strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(found[2])})
		}
	}
	const deepestVariation = 8
	text = tagOrComment.ReplaceAllString(text, " ")
	for range deepestVariation {
		text = variation.ReplaceAllString(text, " ")
	}
	for _, source := range []string{f.tag("result"), text} {
		if found := result.FindStringSubmatch(source); found != nil && found[1] != "*" {
			f.result = strings.NewReplacer("–", "-", ":", "-").Replace(found[1])
		}
	}
	f.turns = strings.Fields(strings.ToLower(decoration.ReplaceAllString(result.ReplaceAllString(text, ""), " ")))
	return f
}

func (f foreign) tag(name string) string {
	if i := slices.IndexFunc(f.tags, func(tag [2]string) bool { return tag[0] == name }); i >= 0 {
		return f.tags[i][1]
	}
	return ""
}

// namedGame returns the game that any tag mentions, but for the players'.
func (f foreign) namedGame(library game.Library) (kind game.Kind) {
	letters := strings.NewReplacer("-", "").Replace
	for _, tag := range f.tags {
		for _, rules := range library {
			named := strings.Contains(letters(game.NormalizeName(tag[1])), letters(string(rules.Spec().Kind)))
			if named && !slices.Contains(playerTags, tag[0]) && (kind == "" || tag[0] == "game") {
				kind = rules.Spec().Kind
			}
		}
	}
	return kind
}

func (f foreign) setUp(kind game.Kind, library game.Library) (*game.Match, error) {
	if kind = cmp.Or(kind, f.namedGame(library), game.Kind(f.tag("game"))); kind == "" {
		return nil, ErrWhichGame
	}
	rules, err := library.Find(kind)
	switch {
	case err != nil:
		return nil, err
	case !game.Offers[game.Transcribed](rules):
		return nil, errOwnNotation
	case len(f.turns) == 0:
		return nil, errEmptyRecord
	}
	m := &game.Match{Kind: rules.Spec().Kind, Rules: rules, Status: game.Running, Details: game.Details{Options: game.Options{}, TurnTime: time.Hour}}
	for _, option := range rules.Spec().Options {
		m.Options[option.Name] = cmp.Or(f.tag(option.Name), option.Values[0])
	}
	m.Players = game.Players{{Role: game.Program, Name: "1"}, {Role: game.Program, Name: "2"}}
	names := slices.DeleteFunc(slices.Clone(f.tags), func(tag [2]string) bool { return !slices.Contains(playerTags, tag[0]) })
	for seat, tag := range names[:min(len(names), 2)] {
		name, _ := game.CleanName(string([]rune(tag[1])[:min(len([]rune(tag[1])), game.MaxName)])) // the number stands in for a bad one
		m.Players[seat].Name = cmp.Or(name, m.Players[seat].Name)
	}
	m.Options, err = rules.Spec().Complete(m.Options)
	return m, err
}

// replayEitherWay lets the Attack tag say which way the first player goes, or else the turns and the result.
func (f foreign) replayEitherWay(start *game.Match) (Transcript, error) {
	up, upErr := f.replay(start, false)
	down, downErr := f.replay(start, true)
	switch stated := game.NormalizeName(f.tag("attack")); {
	case stated != "" && stated != "up" && stated != "down":
		return Transcript{}, game.ErrBadChoice.With("Text", stated, "Choices", "up, down")
	case stated == "down", stated == "" && upErr != nil && (downErr == nil || len(down.Log) > len(up.Log)):
		return Transcript{Match: down}, downErr
	default:
		return Transcript{up, stated == "" && downErr == nil}, upErr
	}
}

// replay returns how far it came, also with an error.
func (f foreign) replay(start *game.Match, downward bool) (*game.Match, error) {
	m := new(*start)
	m.State = m.Rules.Start(m.Setup())
	for i, word := range f.turns {
		if err := transcribe(m, word, downward, i == len(f.turns)-1); err != nil {
			if refusal, refused := errors.AsType[*game.Refusal](err); refused {
				err = refusal.With("Turn", strconv.Itoa(i+1), "Word", game.Excerpt(word))
			}
			return m, err
		}
	}
	winner, decided := map[string]game.Seat{"1-0": 0, "0-1": 1}[f.result]
	if decided && m.Outcome == nil {
		m.Log, m.Outcome = append(m.Log, game.Entry{Seat: winner.Other(), Move: game.Resign, Turn: m.State.Turn()}), game.Victory(winner, game.Resigned)
	}
	if m.Outcome != nil {
		m.Status = game.Finished
	}
	if f.result != "" && m.Outcome != nil && (!decided || m.Outcome.Winner() != winner) {
		return m, errWrongResult.With("Text", f.result)
	}
	return m, nil
}

func transcribe(m *game.Match, word string, downward, last bool) error {
	if m.Outcome != nil {
		return errAfterTheEnd
	}
	seat, turn := m.State.Waiting().First(), m.State.Turn()
	moves, err := m.State.(game.Transcribed).ReadTurn(word, downward)
	for i := 0; i < len(moves) && err == nil; i++ {
		if m.Outcome, err = game.Apply(m.State, 2, seat, moves[i]); err == nil {
			m.Log = append(m.Log, game.Entry{Seat: seat, Move: moves[i], Turn: turn})
		}
	}
	if err == nil && m.State.Turn() == turn && !last {
		return errOpenTurn
	}
	return err
}
