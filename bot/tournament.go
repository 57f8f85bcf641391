package bot

import (
	"context"
	"strconv"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/text"
	"kickabout/render"
)

// openCup is /tournament.
func openCup(ctx context.Context, c *call) error {
	return c.boards.postSubject(ctx, c, func() (game.ID, error) {
		t, err := c.table.Cups.Create(ctx, c.who, c.chosenKinds()[0], turnTime(c.in.Options["time"]), string(c.language(ctx)))
		if err != nil {
			return "", err
		}
		return t.ID, nil
	})
}

func cupButton(ctx context.Context, c *call) error {
	use := c.table.Cups.SignUp
	switch c.control.arg {
	case "out":
		use = c.table.Cups.SignOff
	case "start":
		use = c.table.Cups.Start
	case "cancel":
		use = c.table.Cups.Withdraw
	}
	key := boardKey{c.control.subject, c.room()}
	unlock, err := c.boards.lock(ctx, key)
	if err != nil {
		return err
	}
	defer unlock()
	t, err := use(ctx, c.who, key.subject)
	if err != nil {
		return err
	}
	return c.boards.answerWith(ctx, c, key, strconv.Itoa(t.Revision), c.show.tournamentMessage(t))
}

func (p *presenter) tournamentMessage(t *game.Tournament) discord.Message {
	l := text.Language(t.Language)
	heading := "## 🏆 " + l.T("tournament.title", "Game", l.Game(t.Kind))
	switch t.Status {
	case game.CalledOff:
		return discord.Message{Content: lines(heading, l.T("board.called-off", "Reason", l.T("reason.cancelled")))}
	case game.Running, game.Finished:
		news := l.T("tournament.running")
		if t.Status == game.Finished {
			news = l.T("tournament.champion", "Name", name(l, t.Champion()))
		}
		return discord.Message{Content: lines(heading, news), Files: []discord.File{p.png(render.Bracket(t, l))}}
	}
	entrants := make([]string, len(t.Entrants))
	for i, entrant := range t.Entrants {
		entrants[i] = discord.Escape(discord.Cut(entrant.Name, 20))
	}
	button := func(arg, key string) discord.Component {
		return discord.Button(control{verbTournament, t.ID, t.Revision, arg}.String(), "", l.T(key))
	}
	field := l.N("tournament.entrants", len(entrants), "Names", strings.Join(entrants, ", "))
	return discord.Message{
		Content: lines(heading, l.T("tournament.open", "Time", l.Duration(t.TurnTime)), field),
		Rows: []discord.Row{{
			button("in", "button.sign-up").In(discord.Green).If(len(entrants) < game.MaxEntrants), button("out", "button.leave"),
			button("start", "button.start").In(discord.Blue).If(len(entrants) >= game.MinEntrants), button("cancel", "button.withdraw"),
		}},
	}
}
