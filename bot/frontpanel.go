package bot

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/clubs"
	"kickabout/service/people"
	"kickabout/text"
)

const (
	// lookingShown is how many challenges a panel lists, and how many members who are up for a game.
	lookingShown = 3
	leadersShown = 3
)

// postButton returns a button that knows which edition of which post it is on.
func postButton(p clubs.Plan, action, emoji, label string) discord.Component {
	return discord.Button(control{verbDoor, game.ID(p.Kind), p.WantedEdition, action}.String(), emoji, label)
}

func (b *Bot) draftPanel(ctx context.Context, p clubs.Plan) (draft, error) {
	l, anyMember := text.Match(p.Language), access.Asker{Place: game.Place{Community: p.Community}}
	challenges, challengesErr := b.Service.Posts.Challenges(ctx, p.Community, lookingShown)
	up, upErr := b.Service.Regulars.UpForAGame(ctx, p.Community, lookingShown)
	_, solved, solvedErr := b.Service.Posts.Solvers(ctx, p.Community, p.Day, 0)
	event, eventErr := b.Service.Posts.NextEvent(ctx, p.Community)
	leaders, leadersErr := b.Service.Ladder.Leaders(ctx, anyMember, b.show.kinds, leadersShown)
	if err := cmp.Or(challengesErr, upErr, solvedErr, eventErr, leadersErr); err != nil {
		return draft{}, err
	}
	d := draft{until: p.NextPuzzle}
	for _, member := range up {
		d.until = earlier(d.until, member.UpUntil)
	}
	d.Content = lines(
		"## ⚽ Kickabout", l.T("door.welcome"), "🧩 "+dotted(bold(l.T("puzzle.daily")), solvedLine(l, solved)), eventLine(l, event),
		"### "+l.T("door.looking"), cmp.Or(lines(challengeLines(l, challenges), upLines(l, up)), l.T("door.nobody-looking")),
		"### "+l.T("button.standings"), cmp.Or(leaderLines(l, leaders), l.T("door.nobody-ranked")),
	)
	first := discord.Row{
		postButton(p, "play", "▶️", l.T("door.play")).In(discord.Green), postButton(p, "learn", "🎓", l.T("door.learn")).In(discord.Blue),
		postButton(p, "puzzle", "🧩", l.T("door.puzzle")),
	}
	last := discord.Row{postButton(p, "standings", "📊", l.T("button.standings"))}
	if event != nil {
		last = append(last, discord.Button(control{verb: verbStandings, subject: event.ID}.String(), "🏆", l.Event(event)))
	}
	ready := discord.Row{postButton(p, "up", "🙋", l.T("door.up")), postButton(p, "pings", "🔔", l.T("door.pings"))}
	d.Rows = slices.Concat([]discord.Row{first}, joinButtons(l, challenges), challengeButtons(l, up), []discord.Row{ready, last})
	return d, nil
}

func solvedLine(l text.Language, solved int) string {
	if solved == 0 {
		return l.T("door.unsolved")
	}
	return l.T("door.solved", "Number", strconv.Itoa(solved))
}

func eventLine(l text.Language, t *tournament.Tournament) string {
	if t == nil {
		return "🏆 " + l.T("door.no-event")
	}
	when := l.T("door.sign-up")
	if t.Status == game.Running {
		when = l.T("door.under-way")
	} else if !t.StartsAt.IsZero() {
		when = timestamp(t.StartsAt, "f")
	}
	return "🏆 " + dotted(bold(discord.Escape(l.Event(t))), when, channelMention(string(t.Place.Room)))
}

// shortName keeps a list's line and a button's label on one line of a phone.
func shortName(name string) string { return discord.Cut(game.PlainName(name), 16) }

func challengeLines(l text.Language, challenges []*access.View) string {
	var all []string
	for _, m := range challenges {
		host := discord.Escape(shortName(l.PlainPlayer(m.Players[m.Host])))
		all = append(all, "- "+dotted(bold(host), l.Game(m.Kind), l.Pace(m.TurnTime, m.Clock)))
	}
	return lines(all...)
}

func joinButtons(l text.Language, challenges []*access.View) []discord.Row {
	var buttons []discord.Component
	for _, m := range challenges {
		label := l.T("door.join", "Name", shortName(l.PlainPlayer(m.Players[m.Host])))
		buttons = append(buttons, discord.Button(verbEnter.on(m.Match, ""), "", label).In(discord.Green))
	}
	return discord.Wrap(buttons)
}

// leaderLines gives each game a line. Provisional ratings fill it up, or a young server would see nothing.
func leaderLines(l text.Language, board people.Leaderboard) string {
	var all []string
	for _, r := range board.Rankings {
		var leaders []string
		for _, s := range onPage(slices.Concat(r.Established.Top, r.Provisional.Top), 0, leadersShown) {
			who := mention(s.User)
			if board.ByName {
				who = discord.Escape(shortName(s.Name))
			}
			leaders = append(leaders, who+" "+text.LadderRating(s.Form))
		}
		if leaders != nil {
			all = append(all, bold(l.Game(r.Kind))+": "+dotted(leaders...))
		}
	}
	return lines(all...)
}
