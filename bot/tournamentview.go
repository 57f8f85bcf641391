package bot

import (
	"strings"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/text"
)

// namesShown is how many entrants fit into a message, however their names are spelled.
const namesShown = 32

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
	for _, entrant := range t.Entrants[:min(len(t.Entrants), namesShown)] {
		names = append(names, discord.Escape(discord.Cut(entrant.Name, 20)))
	}
	if len(t.Entrants) > namesShown {
		names = append(names, "…")
	}
	return l.N("tournament.entrants", len(t.Entrants), "Names", strings.Join(names, ", "))
}

func (p *presenter) tournamentMessage(t *tournament.Tournament) discord.Message {
	l := text.Match(t.Language)
	button := func(v verb, arg, key string) discord.Component { return discord.Button(v.in(t, arg), "", l.T(key)) }
	signUp, leave := button(verbTournament, "in", "button.sign-up").In(discord.Green), button(verbTournament, "out", "button.leave")
	details, manage := button(verbStandings, "", "button.standings"), button(verbOrganise, "", "button.manage")
	message := p.cupOverview(l, t, 0)
	switch {
	case t.Status == game.Open:
		start := button(verbTournament, "start", "button.start").In(discord.Blue).If(len(t.Entrants) >= tournament.MinEntrants)
		cancel := button(verbTournament, "cancel", "button.call-off")
		message.Rows = []discord.Row{{signUp.If(t.TakesEntries()), leave, start, manage, cancel}}
	case t.Status == game.Running && (t.TakesEntries() || len(t.Withdrawn) > 0 && !t.IsKnockout()):
		message.Rows = []discord.Row{{signUp, leave, details, manage}}
	case t.Status == game.Running:
		message.Rows = []discord.Row{{leave, details, manage}}
	case t.Status == game.Finished:
		message.Rows = []discord.Row{{details, manage}}
	}
	return message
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
		message.Rows = append(message.Rows, discord.Row{here.If(t.Place.Room == who.Place.Room || cup.Managed)})
	}
	return message
}

func championMessage(t *tournament.Tournament, link string) discord.Message {
	message := discord.Message{Content: lines(cupHeading(text.Match(t.Language), t), link)}
	if champion := t.Champion().User; champion != "" {
		message.Content, message.Pings = dotted(message.Content, mention(champion)), []string{string(champion)}
	}
	return message
}
