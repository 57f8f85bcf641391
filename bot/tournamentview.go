package bot

import (
	"strings"
	"unicode/utf8"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/text"
)

// A sign-up names so many entrants, in so many characters of its message.
const namesShown, roomForNames = 32, 1000

func cupHeading(l text.Language, t *tournament.Tournament) string {
	news := l.EventNews(t, func(p game.Player) string { return name(l, p) })
	return lines("## 🏆 "+discord.Escape(l.Event(t)), news, lines(l.EventNotes(t)...))
}

// cupOverview has no controls.
func (p *presenter) cupOverview(l text.Language, t *tournament.Tournament, page int) discord.Message {
	message := discord.Message{Content: cupHeading(l, t)}
	switch t.Status {
	case game.Open:
		message.Content = lines(message.Content, cupStart(l, t), field(l, t))
	case game.Running, game.Finished:
		message.Files = []discord.File{p.png(render.Standings(t, l, page))}
	}
	if t.Status == game.Running && t.Format == tournament.Arena && t.Paused.IsZero() {
		message.Content = lines(message.Content, l.T("event.ends", "When", timestamp(t.EndsAt, "t")+", "+timestamp(t.EndsAt, "R")))
	}
	message.Content = lines(message.Content, "-# "+l.EventTerms(t))
	return message
}

func cupStart(l text.Language, t *tournament.Tournament) string {
	if t.StartsAt.IsZero() {
		return l.T("event.host-starts", "When", timestamp(t.Due, "R"))
	}
	return l.T("event.starts", "When", timestamp(t.StartsAt, "f")+", "+timestamp(t.StartsAt, "R"))
}

func field(l text.Language, t *tournament.Tournament) string {
	var names []string
	room := roomForNames
	for i, entrant := range t.Entrants {
		name := discord.Escape(discord.Cut(entrant.Name, 20))
		if t.CheckInOpen() && !t.Awaited(entrant.User) {
			name = "✅ " + name
		}
		if room -= utf8.RuneCountInString(name + ", "); room < 0 || i == namesShown {
			names = append(names, "…")
			break
		}
		names = append(names, name)
	}
	return l.N("tournament.entrants", len(t.Entrants), "Names", strings.Join(names, ", "))
}

func (p *presenter) tournamentMessage(t *tournament.Tournament) discord.Message {
	l := text.Match(t.Language)
	button := func(v verb, arg, key string) discord.Component { return discord.Button(v.in(t, arg), "", l.T(key)) }
	signUp, leave := signUpButton(l, t, "in"), button(verbTournament, "out", "button.leave")
	details, manage := button(verbStandings, "", "button.standings"), button(verbOrganise, "", "button.manage")
	message := p.cupOverview(l, t, 0)
	switch {
	case t.Status == game.Open:
		start := button(verbTournament, "start", "button.start").In(discord.Blue).If(t.CheckStart() == nil)
		cancel := button(verbTournament, "cancel", "button.call-off")
		message.Rows = []discord.Row{{signUp.If(t.TakesEntries() || t.CheckInOpen()), leave, start, manage, cancel}}
	case t.Status == game.Running && (t.TakesEntries() || len(t.Withdrawn) > 0 && !t.IsKnockout()):
		message.Rows = []discord.Row{{signUp, leave, details, manage}}
	case t.Status == game.Running:
		message.Rows = []discord.Row{{leave, details, manage}}
	case t.Status == game.Finished:
		message.Rows = []discord.Row{{details, manage}}
	}
	return message
}

func signUpButton(l text.Language, t *tournament.Tournament, arg string) discord.Component {
	return discord.Button(verbTournament.in(t, arg), "", l.T("button."+text.Entering(t))).In(discord.Green)
}

// ownTiesShown keeps a league's many ties within a message.
const ownTiesShown = 8

func (p *presenter) standingsMessage(l text.Language, cup *access.Cup, who access.Asker, link string, page int) discord.Message {
	t := cup.Tournament
	message := p.cupOverview(l, t, page)
	var own []string
	for _, tie := range t.TiesOf(who.User) {
		own = append(own, "- "+dotted(l.Round(tie.Round, t), discord.Escape(l.Tie(t, tie))))
	}
	message.Content = lines(message.Content, lines(own[max(len(own)-ownTiesShown, 0):]...), link)
	message.Rows = pager(page, render.StandingsPages(t), func(page string) string { return verbStandings.in(t, page) })
	if !t.Status.Over() {
		here := discord.Button(verbTournament.in(t, "here"), "📌", l.T("button.show-here"))
		row := append(ownEntry(l, t, who.User), here.If(t.Place.Room == who.Place.Room || cup.Managed))
		message.Rows = append(message.Rows, row)
	}
	return message
}

// ownEntry lets someone check in, or join and leave an arena, when the tournament's own message has scrolled away.
func ownEntry(l text.Language, t *tournament.Tournament, user game.UserID) discord.Row {
	switch {
	case t.Awaited(user), t.Format == tournament.Arena && !t.Plays(user):
		return discord.Row{signUpButton(l, t, "enter")}
	case t.Format == tournament.Arena:
		return discord.Row{discord.Button(verbTournament.in(t, "quit"), "", l.T("button.leave"))}
	}
	return nil
}

func championMessage(t *tournament.Tournament, link string) discord.Message {
	message := discord.Message{Content: lines(cupHeading(text.Match(t.Language), t), link)}
	if champion := t.Champion().User; champion != "" {
		message.Content, message.Pings = dotted(message.Content, mention(champion)), []string{string(champion)}
	}
	return message
}
