package bot

import (
	"slices"
	"strings"

	"kickabout/bot/board"
	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/text"
)

// boardTexts gives the keeper of the boards its messages.
type boardTexts struct{ show *presenter }

func languageIn(s board.Subject, room game.Room) text.Language {
	if s.Cup != nil {
		return text.Match(s.Cup.Language)
	}
	return text.Match(s.Match.LanguageIn(room))
}

// languageOf returns one person's own language, and for several the board's.
func languageOf(s board.Subject, room game.Room, seats game.Seats) text.Language {
	if own := s.Match.Players[seats.First()].Language; own != "" && seats == seats.First().Only() {
		return text.Match(own)
	}
	return languageIn(s, room)
}

// linkIn leads to a board's message.
func linkIn(s board.Subject, row board.Row) string {
	if s.Cup != nil {
		return link(s.Cup.Place, row.Message)
	}
	place := game.Place{Community: s.Match.Community, Room: row.Room}
	if seat := s.Match.Players.In(row.Room).First(); seat != game.Nobody {
		place = s.Match.Players[seat].Place
	}
	return link(place, row.Message)
}

func (t boardTexts) Board(s board.Subject, row board.Row) discord.Message {
	if s.Cup != nil {
		return t.show.tournamentMessage(s.Cup)
	}
	return t.show.boardMessage(s.Match, row)
}

func (boardTexts) ThreadName(s board.Subject, row board.Row) string {
	l := languageIn(s, row.Room)
	if s.Cup != nil {
		return l.Event(s.Cup)
	}
	return title(l, s.Match.Match)
}

func (t boardTexts) Elsewhere(s board.Subject, row board.Row) discord.Message {
	return discord.Message{Content: languageIn(s, row.Room).T("board.elsewhere", "Match", discord.Escape(t.ThreadName(s, row)))}
}

func (boardTexts) Replaced(s board.Subject, row board.Row) discord.Message {
	return discord.Message{Content: languageIn(s, row.Room).T("board.moved", "Link", linkIn(s, row))}
}

func (boardTexts) Ping(s board.Subject, row board.Row, seats game.Seats) discord.Message {
	if s.Cup != nil {
		return championMessage(s.Cup, linkIn(s, row))
	}
	key := "call." + string(s.Match.Call.Reason)
	l := languageOf(s, row.Room, seats)
	ping := summon(s.Match, seats, l, key, "When", countdown(s.Match), "Link", linkIn(s, row))
	if s.Match.Call.Reason == game.YourMove { // people get these without having asked
		ping.Rows = []discord.Row{{discord.Button(verbDoor.with("no-notices"), "🔕", l.T("door.no-notices"))}}
	}
	return ping
}

func (boardTexts) Rehoused(s board.Subject, row board.Row, seats game.Seats) discord.Message {
	return summon(s.Match, seats, languageOf(s, row.Room, seats), "call.rehoused")
}

// summon pings some seats' people with a text about their match.
func summon(m *access.View, seats game.Seats, l text.Language, key string, args ...string) discord.Message {
	var mentions, users []string
	for seat := range seats.All {
		if user := m.Players[seat].User; !slices.Contains(users, string(user)) {
			mentions, users = append(mentions, mention(user)), append(users, string(user))
		}
	}
	return discord.Message{Pings: users, Content: l.T(key, append(args, "Players", strings.Join(mentions, " "), "Game", l.Game(m.Kind))...)}
}
