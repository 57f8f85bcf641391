package bot

import (
	"strconv"
	"strings"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/text"
)

// waitingMessage is the board of a match that has not started. It shows the starting position, so that people see what they would join.
func (p *presenter) waitingMessage(v *access.View, scene *render.Scene, room game.Room) discord.Message {
	message := challengeMessage(v, scene.Language, room)
	if v.Seek != nil {
		message = seekMessage(v, scene.Language)
	}
	scene.Notes[v.Host] = scene.Language.Pace(v.TurnTime, v.Clock) // on a phone the text above the picture is out of sight
	message.Files = []discord.File{p.png(scene.Still(p.games[v.Kind].Painter))}
	return message
}

func challengeMessage(v *access.View, l text.Language, room game.Room) discord.Message {
	m := v.Match
	var message discord.Message
	var guests []string
	for seat := range m.Players.With(game.Invited).All {
		guest := m.Players[seat]
		if guest.User == "" || guest.User.IsProgram() { // they are not in the chat
			guests = append(guests, name(l, guest))
			continue
		}
		if guests = append(guests, mention(guest.User)); guest.Place.Room == room {
			message.Pings = append(message.Pings, string(guest.User))
		}
	}
	args := []string{"Name", name(l, m.Players[m.Host]), "Game", l.Game(m.Kind), "Guests", strings.Join(guests, ", ")}
	opening := l.T("challenge.open", args...)
	join := discord.Button(verbJoin.on(m, ""), "", l.T("button.join")).In(discord.Green)
	withdraw := discord.Button(verbLeave.on(m, "host"), "", l.T("button.withdraw"))
	row := discord.Row{join}
	switch {
	case v.NeedsCode:
		opening, row = l.T("challenge.private", args...), discord.Row{discord.Button(verbCode.on(m, ""), "🔑", l.T("button.code"))}
	case guests != nil:
		opening, row[0].Label = l.T("challenge.named", args...), l.T("button.accept")
	}
	var seated string
	if len(m.Players) > 2 {
		taken := names(l, m, m.Players.With(game.Person, game.Guest, game.Program, game.AI))
		seated = l.T("challenge.seated", "Names", taken, "Seats", strconv.Itoa(len(m.Players)))
		row = append(row, discord.Button(verbLeave.on(m, ""), "", l.T("button.leave")))
		row = append(row, discord.Button(verbStart.on(m, ""), "", l.T("button.start")).In(discord.Blue))
	} else if guests != nil {
		row = append(row, discord.Button(verbLeave.on(m, ""), "", l.T("button.decline")).In(discord.Red))
	}
	message.Rows = []discord.Row{append(row, withdraw), append(tempoButtons(l, m), meanwhileButton(l, m))}
	if m.Rules.Spec().MaxSeats > 2 && m.Players.With(game.Vacant) != 0 {
		var levels []discord.Option
		for _, level := range m.Rules.Spec().Levels {
			levels = append(levels, discord.Option{Label: l.Level(level), Value: string(level)})
		}
		message.Rows = append(message.Rows, discord.Select(verbAddAI.on(m, ""), l.T("challenge.add-ai"), levels))
	}
	message.Content = lines(opening, seated, l.T("challenge.expires", "When", countdown(v)), terms(l, v))
	return message
}

func meanwhileButton(l text.Language, m *game.Match) discord.Component {
	return discord.Button(verbTry.on(m, string(m.Kind)), "🤖", l.T("seek.meanwhile"))
}

var tempoEmoji = map[game.Tempo]string{game.Live: "🐇", game.Slow: "🐢"}

// tempoButtons offer the tempos that the challenge does not have.
func tempoButtons(l text.Language, m *game.Match) (row discord.Row) {
	for _, tempo := range game.Tempos {
		if m.TempoIsOpen() && tempo.TurnTime() != m.TurnTime {
			label := l.T("tempo."+string(tempo), "Time", l.Duration(tempo.TurnTime()))
			row = append(row, discord.Button(verbTempo.on(m, string(tempo)), tempoEmoji[tempo], label))
		}
	}
	return row
}
