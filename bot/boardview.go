package bot

import (
	"slices"
	"strconv"
	"strings"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/service/boards"
	"kickabout/text"
)

// flippedIn reports that a room's board has seat 1 at the bottom, because only that seat plays from there.
func flippedIn(m *game.Match, room game.Room) bool {
	return room != "" && m.Players.In(room) == game.Seat(1).Only() && !m.Simultaneous()
}

// ownScene is a position of a match as its viewer has it on their board.
func ownScene(v *access.View, position *game.Match, l text.Language) *render.Scene {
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

func countdown(m *access.View) string { return timestamp(m.Until, "R") }

// boardMessage returns what a board should show now.
func (p *presenter) boardMessage(m *access.View, board boards.Board) discord.Message {
	l, g := text.Match(m.LanguageIn(board.Room)), p.games[m.Kind]
	if board.Spectator {
		l = text.Language(board.Language)
	}
	scene := render.NewScene(m.Match, l)
	scene.Flipped, scene.Cursor, scene.Hint = flippedIn(m.Match, board.Room), m.Cursor, m.HintLeft()
	var message discord.Message
	switch {
	case m.Status == game.Open:
		return p.waitingMessage(m, scene, board.Room)
	case m.Started == 0: // it never began
		return discord.Message{Content: lines(result(l, m.Match), "-# "+l.Game(m.Kind))}
	case m.Status.Over():
		message = p.endCard(m, scene, board)
	default:
		message = p.runningMessage(m, scene, board)
	}
	guideNewcomers(&message, scene, m.Players.In(board.Room))
	message.Content = lines(message.Content, terms(l, m))
	if m.Status.Over() {
		message.Content = lines(message.Content, diceProof(l, m.Match))
	}
	if board.TokenOnly && m.Status == game.Running {
		message.Content = lines(message.Content, "-# "+l.T("board.token-only"))
	}
	message.Files = []discord.File{p.boardPicture(scene, g.Painter)}
	return message
}

// boardPicture plays a round that has just been launched, and then stands as the board.
func (p *presenter) boardPicture(scene *render.Scene, painter render.Painter) discord.File {
	m, still := scene.Match, scene.Still(painter)
	lockedIn := func(e game.Entry) bool { return e.Turn == m.State.Turn() && !m.Players.With(game.AI).Has(e.Seat) }
	if m.Simultaneous() && !slices.ContainsFunc(m.Log, lockedIn) {
		if film := render.RoundThenStill(scene, painter); film != nil {
			return discord.File{Name: "round.gif", Alt: still.Alt, Data: film}
		}
	}
	return p.png(still)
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

// timeLeft is the turn's countdown, if it has one.
func timeLeft(m *access.View) string {
	if !m.Timed() {
		return ""
	}
	return "⏳ " + countdown(m)
}

// banks is each player's time for the match, as the turn began.
func banks(l text.Language, m *game.Match) string {
	if m.Clock.Bank == 0 {
		return ""
	}
	var all []string
	for seat := range m.Players.With(game.Person, game.Guest, game.Program).All {
		all = append(all, discord.Escape(l.Player(m.Players[seat]))+" "+shortTime(m.Left[seat]))
	}
	return "⏱️ " + dotted(all...)
}

func (p *presenter) runningMessage(v *access.View, scene *render.Scene, board boards.Board) discord.Message {
	m, l, controls := v.Match, scene.Language, p.games[v.Kind].Pad
	mover := m.Waiting().First()
	view := &pad.View{Scene: scene, Active: m.Players.In(board.Room).Has(mover)}
	view.ID = func(action string) string { return verbPlay.on(m, action) }
	p.annotate(view, m.Players.In(board.Room))
	message := discord.Message{Content: lines(dotted(headline(l, m), timeLeft(v)), banks(l, m), controls.Status(view))}
	if here := m.Players.In(board.Room); movesElsewhere(m, here, mover) {
		message.Content = lines(message.Content, l.T("board.other-board", "Name", name(l, m.Players[mover])))
	}
	if scene.Hint != nil {
		message.Content = lines(message.Content, "💡 "+p.adviser(m.Kind).Coaching().Spell(scene, scene.Hint))
	}
	if m.DrawOffers != 0 {
		message.Content = lines(message.Content, l.T("board.draw-offered", "Names", names(l, m, m.DrawOffers)))
	}
	message.Rows = p.boardRows(view, board)
	return message
}
