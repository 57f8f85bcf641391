package quoridor

import (
	"strconv"
	"strings"
	"unicode"

	"kickabout/game"
	"kickabout/game/quoridor/internal/board"
)

var (
	errUnreadable = game.Refuse("quoridor-unreadable")
	errOffBoard   = game.Refuse("fence-outside")
	errPawn       = game.Refuse("pawn-cannot")
)

// Action is a turn: a fence, or else a pawn's move.
type Action struct {
	IsFence bool
	Fence   Fence
	To      Square
}

// Move writes the action as in e2 or e3h.
func (a Action) Move() game.Move {
	if a.IsFence {
		return game.Move(a.Fence.String())
	}
	return game.Move(a.To.String())
}

func (a Action) packed() board.Move {
	if a.IsFence {
		return board.Move(a.Fence)
	}
	return board.PawnTo(a.To)
}

// number writes a square's number, or a fence's two end posts with two digits each.
func (a Action) number() string {
	if !a.IsFence {
		return strconv.Itoa(int(a.To))
	}
	middle, half := 10*a.Fence.Square().Row()+a.Fence.Square().File()+11, 1
	if a.Fence.Upright() {
		half = 10
	}
	return strconv.Itoa(10000 + 100*(middle-half) + middle + half)[1:]
}

// ParseAction reads either notation, whatever its case and separators.
func ParseAction(typed string) (Action, error) {
	text := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(",;:-_./", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, typed)
	unreadable := errUnreadable.With("Text", typed)
	if n, err := strconv.ParseUint(text, 10, 16); err == nil && len(text) <= 4 {
		return parseNumber(int(n), len(text) > 2, unreadable)
	}
	if len(text) == 3 && strings.Contains("hv", text[:1]) && unicode.IsLetter(rune(text[1])) { // hd5 is d5h
		text = text[1:] + text[:1]
	}
	if len(text) < 2 || text[0] < 'a' || text[0] > 'i' || text[1] < '1' || text[1] > '9' {
		return Action{}, unreadable
	}
	file, row := int(text[0]-'a'), int(text[1]-'1')
	switch text[2:] {
	case "":
		return Action{To: Square(Size*row + file)}, nil
	case "h", "horizontal", "v", "vertical":
		return fenceAction(file, row, text[2] == 'v', typed)
	}
	return Action{}, unreadable
}

func parseNumber(n int, posts bool, unreadable error) (Action, error) {
	low, high := min(n/100, n%100), max(n/100, n%100)
	switch {
	case !posts && n < Size*Size:
		return Action{To: Square(n)}, nil
	case posts && (high-low == 20 || high-low == 2 && high/10 == low/10):
		middle := (low + high) / 2
		return fenceAction(middle%10-1, middle/10-1, high-low == 20, strconv.Itoa(n))
	}
	return Action{}, unreadable
}

func fenceAction(file, row int, upright bool, typed string) (Action, error) {
	if min(file, row) < 0 || max(file, row) >= Size-1 {
		return Action{}, errOffBoard.With("Text", typed)
	}
	return Action{IsFence: true, Fence: FenceAt(file, row, upright)}, nil
}

// ReadTurn implements game.Transcribed. A downward record counts the rows from the other side.
func (*State) ReadTurn(word string, downward bool) ([]game.Move, error) {
	a, err := ParseAction(word)
	if corner := a.Fence.Square(); downward {
		a.Fence, a.To = FenceAt(corner.File(), Size-2-corner.Row(), a.Fence.Upright()), Square(Size*(Size-1-a.To.Row())+a.To.File())
	}
	return []game.Move{a.Move()}, err
}
