package papersoccer

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/coach"
	"kickabout/render"
	drawing "kickabout/render/papersoccer"
)

// Puzzle implements pad.Puzzler. A step's action is led by the practice's version.
func (p Pad) Puzzle(v *pad.View, note, action string, now time.Time) (_ pad.Card, _ string, err error) {
	var practice coach.Practice
	if err := json.Unmarshal([]byte(cmp.Or(note, "{}")), &practice); err != nil {
		return pad.Card{}, "", err
	}
	switch version, step, _ := strings.Cut(action, "."); {
	case action == "":
		practice.StartDaily(now)
	case action == "another":
		practice.StartExtra()
	case version != strconv.Itoa(practice.Version) || note == "":
		err = game.ErrStale
	case step == "undo":
		err = practice.Undo()
	default:
		err = practice.Step(game.Move(step))
	}
	if err != nil {
		return pad.Card{}, "", err
	}
	stored, err := json.Marshal(practice)
	return p.puzzleCard(v, &practice), string(stored), err
}

func (p Pad) puzzleCard(v *pad.View, practice *coach.Practice) pad.Card {
	state, solver, turnsLeft := practice.Position()
	l := v.Language
	m := &game.Match{Kind: papersoccer.Kind, Status: game.Running, State: state, Players: game.Players{v.Match.Players[0], {Role: game.AI, Level: game.Hard}}}
	if solver == 1 {
		slices.Reverse(m.Players)
	}
	board := &pad.View{Scene: render.NewScene(m, l), Active: true, ID: func(step string) string {
		return v.ID(strconv.Itoa(practice.Version) + "." + step)
	}}
	board.Flipped = solver == 1
	another := discord.Button(v.ID("another"), "🧩", l.T("puzzle.another"))
	board.Extras = []discord.Component{discord.Button(board.ID("undo"), "↩️", l.T("button.undo")).If(practice.CanUndo()), another}
	title := l.T("puzzle.extra")
	if practice.Daily != 0 {
		title = l.T("puzzle.daily")
	}
	task, rows := l.N("puzzle."+string(practice.Verdict), turnsLeft), p.Rows(board)
	if practice.Verdict == coach.Solved {
		rows = []discord.Row{{another.In(discord.Green)}}
	}
	picture := board.Still(drawing.Painter{})
	return pad.Card{
		Text:    "**" + title + "** · " + l.T("puzzle.streak", "Streak", strconv.Itoa(practice.Streak), "Best", strconv.Itoa(practice.Best)) + "\n" + task,
		Picture: &picture, Rows: rows,
	}
}
