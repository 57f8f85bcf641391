package record

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"kickabout/game"
)

var (
	errOwnNotation = game.Refuse("own-notation")
	errOpenTurn    = game.Refuse("open-turn")
	errAfterTheEnd = game.Refuse("after-the-end")
	errWrongResult = game.Refuse("wrong-result")
	errTwoResults  = game.Refuse("two-results")
	// errWrongWay is a wrong result that would be right if the first player attacked downward.
	errWrongWay = game.Refuse("wrong-way")
)

// read replays the record. The direction of play comes from its tags or its turns, and never from its result.
func (f foreign) read(kind game.Kind, library game.Library) (Transcript, error) {
	start, err := f.setUp(kind, library)
	if err != nil {
		return Transcript{}, err
	}
	site := f.site(start.Rules)
	firstNamed := f.seatPlayers(start, site)
	attack := game.NormalizeName(f.tag("attack"))
	if site != nil {
		attack = cmp.Or(attack, "up")
	}
	t, err := f.replayToward(start, attack)
	if err != nil {
		return Transcript{}, err
	}
	if err := f.conclude(&t, firstNamed); err != nil {
		return Transcript{}, err
	}
	if players := f.players(); site == nil && len(players) == 2 && players[0].name == "black" && players[1].name == "white" {
		t.Remarks = append(t.Remarks, AssumedBlackStarts)
	}
	return t, nil
}

func (f foreign) setUp(kind game.Kind, library game.Library) (*game.Match, error) {
	if kind = cmp.Or(kind, f.namedGame(library)); kind == "" {
		return nil, ErrWhichGame
	}
	rules, err := library.Find(kind)
	endedAtOnce := f.result() != "" && len(f.players()) > 0
	switch {
	case err != nil:
		return nil, err
	case !game.Offers[game.Transcribed](rules):
		return nil, errOwnNotation
	case len(f.turns) == 0 && !endedAtOnce:
		return nil, errEmptyRecord
	}
	m := &game.Match{Kind: rules.Spec().Kind, Rules: rules, Status: game.Running}
	m.Options, m.TurnTime = game.Options{}, time.Hour
	for _, option := range rules.Spec().Options {
		m.Options[option.Name] = cmp.Or(f.tag(option.Name), option.Values[0])
	}
	m.Options, err = rules.Spec().Complete(m.Options)
	return m, err
}

// seatPlayers names the seats, and returns the one that the result names first. A number stands in for a missing name.
func (f foreign) seatPlayers(m *game.Match, site *game.Site) (firstNamed game.Seat) {
	players := f.players()
	if site != nil && len(players) < 2 {
		players = []tag{{name: site.Sides[0], value: f.tag(site.Sides[0])}, {name: site.Sides[1], value: f.tag(site.Sides[1])}}
	}
	if site != nil && players[1].name == site.Starter {
		slices.Reverse(players)
		firstNamed = 1
	}
	m.Players = game.Players{{Role: game.Program, Name: "1"}, {Role: game.Program, Name: "2"}}
	for seat, player := range players {
		m.Players[seat].Name = cmp.Or(shortName(player.value), m.Players[seat].Name)
	}
	return firstNamed
}

// replayToward has the first player attack "up" or "down", or for "" in the direction in which the turns are legal.
func (f foreign) replayToward(start *game.Match, attack string) (Transcript, error) {
	switch attack {
	case "up", "down":
		m, err := f.replay(start, attack == "down")
		return Transcript{Match: m}, err
	case "":
	default:
		return Transcript{}, game.ErrBadChoice.With("Text", attack, "Choices", "up, down")
	}
	up, upErr := f.replay(start, false)
	down, downErr := f.replay(start, true)
	switch {
	case upErr == nil && downErr == nil && len(f.turns) > 0:
		return Transcript{up, []Remark{AssumedUpward}}, nil
	case upErr != nil && (downErr == nil || len(down.Log) > len(up.Log)):
		return Transcript{Match: down}, downErr
	}
	return Transcript{Match: up}, upErr
}

// replay takes slashes to be between turns, unless the record is legal only with them inside turns, as in "0,3,6/1".
func (f foreign) replay(start *game.Match, downward bool) (*game.Match, error) {
	turns := strings.Fields(strings.ReplaceAll(strings.Join(f.turns, " "), "/", " "))
	m, err := playTurns(start, turns, downward)
	if err != nil && !slices.Equal(turns, f.turns) {
		if joined, err := playTurns(start, f.turns, downward); err == nil {
			return joined, nil
		}
	}
	return m, err
}

// PlayTurns returns a match of a Transcribed game after some turns from its start, a word each. The last may be unfinished.
func PlayTurns(start *game.Match, turns []string) (*game.Match, error) {
	return playTurns(start, turns, false)
}

// playTurns returns how far it came, also with an error.
func playTurns(start *game.Match, turns []string, downward bool) (*game.Match, error) {
	m := new(*start)
	m.State = m.Rules.Start(m.Setup())
	for i, word := range turns {
		if err := transcribe(m, word, downward, i == len(turns)-1); err != nil {
			if refusal, refused := errors.AsType[*game.Refusal](err); refused {
				err = refusal.With("Turn", strconv.Itoa(i+1), "Word", game.Excerpt(word))
			}
			return m, err
		}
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

// conclude ends a match whose turns stop early as the result says, and holds any other to that result.
func (f foreign) conclude(t *Transcript, firstNamed game.Seat) (err error) {
	result := f.result()
	if tagged := scoreIn(f.tag("result")); tagged != "" && tagged != result {
		return errTwoResults.With("First", tagged, "Second", result)
	}
	winner, stated := map[string]game.Seat{"1-0": firstNamed, "0-1": firstNamed.Other(), drawn: game.Nobody}[result]
	_, drawable := t.State.(game.Drawable)
	switch {
	case !stated:
	case t.Outcome == nil && winner != game.Nobody:
		err = t.endBy(winner.Other(), game.Resign)
	case t.Outcome == nil && drawable:
		err = t.endBy(game.Nobody, game.AgreedDraw)
	case t.Outcome == nil:
		t.Remarks = append(t.Remarks, NoDraws)
	case t.Outcome.Winner() == winner:
	case winner != game.Nobody && t.winnerDependsOnDirection(f):
		return errWrongWay.With("Text", result)
	default:
		return errWrongResult.With("Text", result)
	}
	if t.Outcome != nil {
		t.Status = game.Finished
	}
	return err
}

func (t *Transcript) endBy(seat game.Seat, move game.Move) (err error) {
	t.Log = append(t.Log, game.Entry{Seat: seat, Move: move, Turn: t.State.Turn()})
	t.Outcome, err = game.Apply(t.State, len(t.Players), seat, move)
	return err
}

// winnerDependsOnDirection reports that upward was only assumed, and that downward the other side would win.
func (t *Transcript) winnerDependsOnDirection(f foreign) bool {
	if !slices.Contains(t.Remarks, AssumedUpward) {
		return false
	}
	start := *t.Match
	start.Log, start.Outcome = nil, nil
	down, err := f.replay(&start, true)
	return err == nil && down.Outcome != nil && down.Outcome.Winner() != t.Outcome.Winner()
}
