package bot

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/internal/table"
	"kickabout/internal/text"
	"kickabout/render"
)

// fingerprint holds all that can change on a match's board, led by the version.
// A reminder counts as a change, so that it finds out whether the board is still there.
func fingerprint(m *table.View) string {
	shown := strconv.Itoa(m.Version) + " " + strconv.Itoa(m.Watchers) + " " + strconv.FormatBool(m.Assisted)
	for _, p := range m.Players {
		shown += " " + string(p.Role[:1]) + p.Taste.Shirt
	}
	if m.Timed() || m.Status == game.Open {
		shown += " " + countdown(m) + strconv.FormatBool(m.Reminded)
	}
	return shown
}

// versionIn returns the version in a fingerprint, or 0 if it is not known.
func versionIn(fingerprint string) int {
	lead, _, _ := strings.Cut(fingerprint, " ")
	version, _ := strconv.Atoi(lead)
	return version
}

// flippedIn reports that a room's board has seat 1 at the bottom, because only that seat plays from there.
func flippedIn(m *game.Match, room game.Room) bool {
	return room != "" && m.Players.In(room) == game.Seat(1).Only() && !m.Simultaneous()
}

// ownScene is a position of a match as its viewer has it on their board.
func ownScene(v *table.View, position *game.Match, l text.Language) *render.Scene {
	s := render.NewScene(position, l)
	if v.Seat != game.Nobody {
		s.Flipped = flippedIn(v.Match, v.Players[v.Seat].Place.Room)
	}
	return s
}

// name returns a player's name as markup.
func name(l text.Language, p game.Player) string {
	if p.Role == game.Program {
		return bold(discord.Escape(l.Player(p))) + " (" + l.T("player.program") + ")"
	}
	return bold(discord.Escape(l.Player(p)))
}

func names(l text.Language, m *game.Match, seats game.Seats) string {
	var all []string
	for seat := range seats.All {
		all = append(all, name(l, m.Players[seat]))
	}
	return strings.Join(all, ", ")
}

// terms is the small print: the game and whatever was chosen for it.
func terms(l text.Language, m *table.View) string {
	parts := []string{l.Game(m.Kind)}
	for _, o := range m.Rules.Spec().Options {
		if value := m.Options[o.Name]; value != o.Values[0] {
			parts = append(parts, choiceName(l, value))
		}
	}
	for _, term := range []struct {
		holds bool
		say   func() string
	}{
		{!m.Players.Solo(), func() string { return l.T("board.per-turn", "Time", l.Duration(m.TurnTime)) }},
		{m.Players.With(game.Program, game.Guest) != 0, func() string { return l.T("board.unrated") }},
		{m.Assisted, func() string { return l.T("board.assisted") }},
		{m.Watchers > 0, func() string { return l.N("board.watchers", m.Watchers) }},
	} {
		if term.holds {
			parts = append(parts, term.say())
		}
	}
	small := "-# " + dotted(parts...)
	switch {
	case m.Commitment() == "" || m.Status == game.Open:
		return small
	case m.Status.Over():
		small += "\n-# " + l.T("board.seed", "Seed", string(m.Seed))
	}
	return small + "\n-# " + l.T("board.commitment", "Hash", m.Commitment())
}

func countdown(m *table.View) string {
	return "<t:" + strconv.FormatInt(m.Until.Unix(), 10) + ":R>"
}

// boardMessage returns what a board should show now.
func (p *presenter) boardMessage(m *table.View, board table.Board) discord.Message {
	l, g := text.Language(m.Language), p.games[m.Kind]
	if board.Spectator {
		l = text.Language(board.Language)
	}
	scene := render.NewScene(m.Match, l)
	scene.Flipped, scene.Cursor = flippedIn(m.Match, board.Room), m.Cursor
	var message discord.Message
	switch {
	case m.Status == game.Open:
		return challengeMessage(m, l, board.Room)
	case m.Started == 0: // it never began
		return discord.Message{Content: lines(result(l, m.Match), "-# "+l.Game(m.Kind))}
	case m.Status.Over():
		message = p.endCard(scene, board)
	default:
		message = p.runningMessage(m, scene, board)
	}
	message.Content = lines(message.Content, terms(l, m))
	if board.TokenOnly && m.Status == game.Running {
		message.Content = lines(message.Content, "-# "+l.T("board.token-only"))
	}
	message.Files = []discord.File{p.png(scene.Still(g.Painter))}
	if film := render.Round(scene, g.Painter); film != nil {
		message.Files = append(message.Files, discord.File{Name: "round.gif", Alt: l.T("board.last-round"), Data: film})
	}
	return message
}

func headline(l text.Language, m *game.Match) string {
	switch mover := m.Players[m.Waiting().First()]; {
	case m.Simultaneous():
		return l.T("board.round", "Number", strconv.Itoa(m.State.Turn()+1), "Names", names(l, m, m.Waiting()))
	case mover.Role == game.AI:
		return l.T("board.thinking", "Name", name(l, mover))
	default:
		return l.T("board.to-move", "Name", name(l, mover))
	}
}

// clock is the turn's countdown, if it has one.
func clock(m *table.View) string {
	if !m.Timed() {
		return ""
	}
	return "⏳ " + countdown(m)
}

func (p *presenter) runningMessage(v *table.View, scene *render.Scene, board table.Board) discord.Message {
	m, l, controls := v.Match, scene.Language, p.games[v.Kind].Pad
	mover := m.Waiting().First()
	view := &pad.View{Scene: scene, Active: m.Players.In(board.Room).Has(mover)}
	view.ID = func(action string) string { return verbPlay.on(m, action) }
	message := discord.Message{Content: lines(dotted(headline(l, m), clock(v)), controls.Status(view))}
	always := discord.Row{discord.Button(verbResign.on(m, ""), "🏳️", l.T("button.resign"))}
	if board.TokenOnly {
		always = append(always, discord.Button(verbRefresh.on(m, ""), "🔄", ""))
	}
	always = append(always, p.touchButton(l, m)...)
	switch {
	case board.Spectator:
		unwatch := discord.Button(verbUnwatch.on(m, ""), "", l.T("button.unwatch"))
		message.Rows = []discord.Row{append(discord.Row{unwatch}, p.touchButton(l, m)...)}
	case m.Simultaneous():
		aim := discord.Button(verbOrders.on(m, ""), "🎯", l.T("button.aim")).In(discord.Blue)
		message.Rows = []discord.Row{append(discord.Row{aim}, always...)}
	default:
		if keep, _ := m.UndoPoint(mover); m.Reversible() {
			view.Extras = append(view.Extras, discord.Button(verbUndo.on(m, ""), "↩️", l.T("button.undo")).If(view.Active && keep >= 0))
		}
		if p.adviser(m.Kind) != nil && m.Players.With(game.AI) != 0 {
			view.Extras = append(view.Extras, discord.Button(verbHint.on(m, ""), "💡", l.T("button.hint")).If(view.Active))
		}
		view.Extras = append(view.Extras, always...)
		message.Rows = controls.Rows(view)
	}
	return message
}

func result(l text.Language, m *game.Match) string {
	reason := l.T("reason." + string(m.Outcome.Reason))
	switch winner := m.Outcome.Winner(); {
	case m.Status == game.CalledOff:
		return l.T("board.called-off", "Reason", reason)
	case winner == game.Nobody:
		return l.T("board.draw")
	default:
		return l.T("board.wins", "Name", name(l, m.Players[winner]), "Reason", reason)
	}
}

func (p *presenter) endCard(scene *render.Scene, board table.Board) discord.Message {
	m, l := scene.Match, scene.Language
	var ratings []string
	for seat, change := range m.Rated {
		gain := math.Round(change.To) - math.Round(change.From)
		ratings = append(ratings, fmt.Sprintf("%s %.0f (%+.0f)", name(l, m.Players[seat]), change.To, gain))
	}
	content := lines(result(l, m), dotted(ratings...))
	if reporter, ok := p.games[m.Kind].Pad.(pad.Reporter); ok {
		content = lines(content, lines(reporter.Report(scene)...))
	}
	var row discord.Row
	if !board.Spectator && m.Players.With(game.Program, game.Forgotten) == 0 {
		row = append(row, discord.Button(verbRematch.on(m, ""), "🔁", l.T("button.rematch")).In(discord.Green))
	}
	if p.adviser(m.Kind) != nil {
		row = append(row, discord.Button(verbReview.on(m, ""), "📈", l.T("button.review")))
	}
	row = append(row, discord.Button(verbReplay.on(m, ""), "🎞️", l.T("button.replay")))
	return discord.Message{Content: content, Rows: []discord.Row{append(row, p.touchButton(l, m)...)}}
}
