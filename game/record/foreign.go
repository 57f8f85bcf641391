package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"kickabout/game"
)

// scores matches a result.
const scores = `1[-–:]0|0[-–:]1|1/2[-–]1/2|½[-–]½|\*`

const drawn = "1/2-1/2"

var (
	// A tag, or else a comment: whichever opens first hides the other.
	tagOrComment = regexp.MustCompile(`\[\s*(\w+)\s*["“]((?:[^"”\\]|\\.)*)["”]\s*\]|\{[^}]*\}|(?m:(?:^|[ \t])(?:#|;|//|%).*$)`)
	variation    = regexp.MustCompile(`\([^()]*\)`)
	finalScore   = regexp.MustCompile(`(?:^|[\s,;|/])(` + scores + `)[\s,;|/.]*$`)
	turnNumber   = regexp.MustCompile(`\b\d+\s?(\.+|…|\))`)
	decoration   = regexp.MustCompile(`\$\d+|[!?#+]+|[,;|]`)
	unescaping   = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	plainScore   = strings.NewReplacer("–", "-", ":", "-", "½", "1/2", "*", "")
	playerTags   = strings.Fields("white black red blue first second player1 player2 player")
)

// foreign is another program's record of one game, in its parts.
type foreign struct {
	tags []tag
	// turns holds a word for each turn, but for those between slashes.
	turns []string
	// lastWord is the result that follows the turns, if any.
	lastWord string
}

type tag struct {
	name, value string
	at          int // in the text
}

// tagsAndMoves returns a text's tags, and the text with spaces in the place of its tags, comments and variations.
func tagsAndMoves(text string) (tags []tag, moves string) {
	blanked := []byte(text)
	for _, at := range tagOrComment.FindAllStringSubmatchIndex(text, -1) {
		if at[2] >= 0 {
			tags = append(tags, tag{strings.ToLower(text[at[2]:at[3]]), unescaping.Replace(text[at[4]:at[5]]), at[0]})
		}
		copy(blanked[at[0]:], spaces(text[at[0]:at[1]]))
	}
	const deepestVariation = 8
	moves = string(blanked)
	for range deepestVariation {
		moves = variation.ReplaceAllStringFunc(moves, spaces)
	}
	return tags, moves
}

func spaces(text string) string { return strings.Repeat(" ", len(text)) }

func parseForeign(text string) foreign {
	tags, moves := tagsAndMoves(text)
	f := foreign{tags: tags, lastWord: scoreIn(moves)}
	moves = strings.TrimSpace(finalScore.ReplaceAllString(moves, ""))
	if sentence := strings.TrimSuffix(moves, "."); !turnNumber.MatchString(sentence) { // in "0,3,61." the 61 is a turn
		moves = sentence
	}
	f.turns = strings.Fields(strings.ToLower(decoration.ReplaceAllString(turnNumber.ReplaceAllString(moves, " "), " ")))
	return f
}

// scoreIn returns the result that ends a text, or "" if there is none or it is open.
func scoreIn(text string) string {
	if found := finalScore.FindStringSubmatch(text); found != nil {
		return plainScore.Replace(found[1])
	}
	return ""
}

func (f foreign) result() string { return cmp.Or(f.lastWord, scoreIn(f.tag("result"))) }

func (f foreign) tag(name string) string {
	if i := slices.IndexFunc(f.tags, func(t tag) bool { return t.name == name }); i >= 0 {
		return f.tags[i].value
	}
	return ""
}

// players returns the first two tags that name a player.
func (f foreign) players() []tag {
	named := slices.DeleteFunc(slices.Clone(f.tags), func(t tag) bool { return !slices.Contains(playerTags, t.name) })
	return named[:min(len(named), 2)]
}

// shortName makes any text fit for a name. It is "" for one that shows nothing.
func shortName(text string) string {
	name, _ := game.CleanName(fmt.Sprintf("%.*s", game.MaxName, strings.TrimSpace(text)))
	return name
}

// site returns the game's site that the record comes from, or nil.
func (f foreign) site(rules game.Rules) *game.Site {
	if hosted, ok := rules.(game.Hosted); ok {
		for _, site := range hosted.Sites() {
			if strings.Contains(strings.ToLower(f.tag("site")), site.Name) {
				return &site
			}
		}
	}
	return nil
}

// namedGame returns the game of the Game tag, or else one that another tag mentions, or else that of the record's site.
func (f foreign) namedGame(library game.Library) game.Kind {
	letters := strings.NewReplacer("-", "").Replace
	var mentioned, hosted game.Kind
	for _, rules := range library {
		kind := rules.Spec().Kind
		for _, t := range f.tags {
			if slices.Contains(playerTags, t.name) || !strings.Contains(letters(game.NormalizeName(t.value)), letters(string(kind))) {
				continue
			}
			if t.name == "game" {
				return kind
			}
			mentioned = cmp.Or(mentioned, kind)
		}
		if f.site(rules) != nil {
			hosted = kind
		}
	}
	return cmp.Or(mentioned, game.Kind(f.tag("game")), hosted)
}
