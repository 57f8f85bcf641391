package bot

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/internal/text"
	"kickabout/render"
	"kickabout/store"
)

// fingerprint holds all that can change on a match's board, led by the version.
// A reminder counts as a change, so that it finds out whether the board is still there.
func (b *Bot) fingerprint(m *game.Match) string {
	shown := strconv.Itoa(m.Version) + " " + strconv.Itoa(m.Watchers) + " " + strconv.FormatBool(m.Assisted)
	for _, p := range m.Players {
		shown += " " + string(p.Role[:1]) + p.Taste.Shirt
	}
	if m.Timed() || m.Status == game.Open {
		shown += " " + b.countdown(m) + strconv.FormatBool(m.Reminded)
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
	return room != "" && m.Players.In(room) == game.Seat(1).Only() && !m.Rules.Spec().Secret
}

// ownScene is a match as a user sees it on their board, in their language.
func ownScene(m *game.Match, a game.Actor, l text.Language) *render.Scene {
	s := render.NewScene(m, l)
	if seat := m.SeatOf(a); seat != game.Nobody {
		s.Flipped = flippedIn(m, m.Players[seat].Place.Room)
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
func terms(l text.Language, m *game.Match) string {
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
		{m.Players.With(game.Program) != 0, func() string { return l.T("board.unrated") }},
		{m.Assisted, func() string { return l.T("board.assisted") }},
		{m.Watchers > 0, func() string { return l.N("board.watchers", m.Watchers) }},
	} {
		if term.holds {
			parts = append(parts, term.say())
		}
	}
	small := "-# " + dotted(parts...)
	switch {
	case !m.Rules.Spec().Chance || m.Status == game.Open:
		return small
	case m.Status.Over():
		small += "\n-# " + l.T("board.seed", "Seed", string(m.Seed))
	}
	return small + "\n-# " + l.T("board.commitment", "Hash", m.Seed.Commitment())
}

func (b *Bot) countdown(m *game.Match) string {
	return "<t:" + strconv.FormatInt(b.Service.Wall(m.Deadline).Unix(), 10) + ":R>"
}

// boardMessage returns what a board should show now.
func (b *Bot) boardMessage(m *game.Match, board store.Board, cursor string) discord.Message {
	l, g := text.Language(m.Language), b.gameOf(m)
	if board.Spectator {
		l = text.Language(board.Language)
	}
	scene := render.NewScene(m, l)
	scene.Flipped, scene.Cursor = flippedIn(m, board.Room), cursor
	var message discord.Message
	switch {
	case m.Status == game.Open:
		return b.challengeMessage(m, l, board.Room)
	case m.Started == 0: // it never began
		return discord.Message{Content: lines(result(l, m), "-# "+l.Game(m.Kind))}
	case m.Status.Over():
		message = endCard(scene, g, board.Spectator)
	default:
		message = b.runningMessage(scene, g, board)
	}
	message.Content = lines(message.Content, terms(l, m))
	if board.TokenOnly && m.Status == game.Running {
		message.Content = lines(message.Content, "-# "+l.T("board.token-only"))
	}
	message.Files = []discord.File{b.png(scene.Still(g.Painter))}
	if film := render.Round(scene, g.Painter); film != nil {
		message.Files = append(message.Files, discord.File{Name: "round.gif", Alt: l.T("board.last-round"), Data: film})
	}
	return message
}

func (b *Bot) runningMessage(scene *render.Scene, g pad.Game, board store.Board) discord.Message {
	m, l, secret := scene.Match, scene.Language, g.Rules.Spec().Secret
	mover := m.Waiting().First()
	view := &pad.View{Scene: scene, Active: m.Players.In(board.Room).Has(mover), ID: func(action string) string { return verbPlay.on(m, action) }}
	var headline, clock string
	switch {
	case secret:
		headline = l.T("board.round", "Number", strconv.Itoa(m.State.Turn()+1), "Names", names(l, m, m.Waiting()))
	case m.Players[mover].Role == game.AI:
		headline = l.T("board.thinking", "Name", name(l, m.Players[mover]))
	default:
		headline = l.T("board.to-move", "Name", name(l, m.Players[mover]))
	}
	if m.Timed() {
		clock = "⏳ " + b.countdown(m)
	}
	message := discord.Message{Content: lines(dotted(headline, clock), g.Pad.Status(view))}
	always := discord.Row{discord.Button(verbResign.on(m, ""), "🏳️", l.T("button.resign"))}
	if board.TokenOnly {
		always = append(always, discord.Button(verbRefresh.on(m, ""), "🔄", ""))
	}
	switch {
	case board.Spectator:
		message.Rows = []discord.Row{{discord.Button(verbUnwatch.on(m, ""), "", l.T("button.unwatch"))}}
	case secret:
		aim := discord.Button(verbOrders.on(m, ""), "🎯", l.T("button.aim")).In(discord.Blue)
		message.Rows = []discord.Row{append(discord.Row{aim}, always...)}
	default:
		if keep, _ := m.UndoPoint(mover); g.Rules.Spec().Undo {
			view.Extras = append(view.Extras, discord.Button(verbUndo.on(m, ""), "↩️", l.T("button.undo")).If(view.Active && keep >= 0))
		}
		if _, coaches := g.Pad.(pad.Coach); coaches && m.Players.With(game.AI) != 0 {
			view.Extras = append(view.Extras, discord.Button(verbHint.on(m, ""), "💡", l.T("button.hint")).If(view.Active))
		}
		view.Extras = append(view.Extras, always...)
		message.Rows = g.Pad.Rows(view)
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

func endCard(scene *render.Scene, g pad.Game, spectator bool) discord.Message {
	m, l := scene.Match, scene.Language
	var ratings []string
	for seat, change := range m.Rated {
		ratings = append(ratings, fmt.Sprintf("%s %.0f (%+.0f)", name(l, m.Players[seat]), change.To, math.Round(change.To)-math.Round(change.From)))
	}
	content := lines(result(l, m), dotted(ratings...))
	if reporter, ok := g.Pad.(pad.Reporter); ok {
		content = lines(content, lines(reporter.Report(scene)...))
	}
	var row discord.Row
	if !spectator && m.Players.With(game.Program, game.Forgotten) == 0 {
		row = append(row, discord.Button(verbRematch.on(m, ""), "🔁", l.T("button.rematch")).In(discord.Green))
	}
	if _, coaches := g.Pad.(pad.Coach); coaches {
		row = append(row, discord.Button(verbReview.on(m, ""), "📈", l.T("button.review")))
	}
	return discord.Message{Content: content, Rows: []discord.Row{append(row, discord.Button(verbReplay.on(m, ""), "🎞️", l.T("button.replay")))}}
}
