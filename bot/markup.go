package bot

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/text"
	"kickabout/text/isolate"
)

// lines joins the texts that are not empty.
func lines(texts ...string) string { return joined("\n", texts) }

// dotted puts the texts that are not empty on one line, each in its place whatever its direction.
func dotted(texts ...string) string {
	isolated := make([]string, len(texts))
	for i, t := range texts {
		isolated[i] = isolate.Text(t)
	}
	return joined(" · ", isolated)
}

func joined(separator string, texts []string) string {
	var out strings.Builder
	for _, t := range texts {
		if t != "" && out.Len() > 0 {
			out.WriteString(separator)
		}
		out.WriteString(t)
	}
	return out.String()
}

func bold(markup string) string { return "**" + markup + "**" }

func mention(user game.UserID) string { return "<@" + string(user) + ">" }

// timestamp is shown in each reader's own zone. Style R counts down, and f is the date and the time.
func timestamp(t time.Time, style string) string {
	return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":" + style + ">"
}

func link(place game.Place, message string) string {
	server := cmp.Or(string(place.Community), "@me")
	return strings.TrimSuffix("https://discord.com/channels/"+server+"/"+string(place.Room)+"/"+message, "/")
}

// title names a match in plain text.
func title(l text.Language, m *game.Match) string { return l.Game(m.Kind) + ": " + lineUp(l, m) }

func lineUp(l text.Language, m *game.Match) string {
	var players []string
	for _, p := range m.Players {
		players = append(players, discord.Cut(l.Player(p), 16))
	}
	return strings.Join(players, " – ")
}
