package bot

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/text"
	"kickabout/render"
)

// tournamentTurn is short, because a whole bracket waits for a no-show.
const tournamentTurn = 5 * time.Minute

// tournament is /tournament.
func (c *call) tournament(ctx context.Context) error {
	club, err := c.Store.Club(ctx, c.community())
	if err != nil {
		return err
	}
	if club.AdminTournaments && !c.isAdmin() {
		return errAdminsOnly
	}
	return c.post(ctx, func() (game.ID, error) {
		t, err := c.Service.CreateTournament(ctx, game.Tournament{
			Kind: c.chosenKinds()[0], Place: c.place(), Host: c.user(), Language: string(c.reader(ctx)),
			TurnTime: cmp.Or(turnTime(c.in.Options["time"]), tournamentTurn),
		})
		if err != nil {
			return "", err
		}
		return t.ID, nil
	})
}

func (c *call) tournamentButton(ctx context.Context) error {
	key := boardKey{c.control.subject, c.room()}
	unlock, err := c.boards.lock(ctx, key)
	if err != nil {
		return err
	}
	defer unlock()
	t, err := c.changeTournament(ctx, key.subject)
	if err != nil {
		return err
	}
	return c.show(ctx, key, strconv.Itoa(t.Revision), c.tournamentMessage(t))
}

func (c *call) changeTournament(ctx context.Context, id game.ID) (*game.Tournament, error) {
	switch c.control.arg {
	case "out":
		return c.Service.SignOff(ctx, id, c.user())
	case "start":
		return c.Service.StartTournament(ctx, id, c.user(), c.isAdmin())
	case "cancel":
		return c.Service.CancelTournament(ctx, id, c.community(), c.user(), false)
	}
	p, err := c.player(ctx, c.in.User)
	if err != nil {
		return nil, err
	}
	return c.Service.SignUp(ctx, id, p)
}

func (b *Bot) tournamentMessage(t *game.Tournament) discord.Message {
	l := text.Language(t.Language)
	heading := "## 🏆 " + l.T("tournament.title", "Game", l.Game(t.Kind))
	switch t.Status {
	case game.CalledOff:
		return discord.Message{Content: lines(heading, l.T("board.called-off", "Reason", l.T("reason.cancelled")))}
	case game.Running:
		return discord.Message{Content: lines(heading, l.T("tournament.running")), Files: []discord.File{b.png(render.Bracket(t, l))}}
	case game.Finished:
		return discord.Message{
			Content: lines(heading, l.T("tournament.champion", "Name", name(l, t.Champion()))), Files: []discord.File{b.png(render.Bracket(t, l))},
		}
	}
	entrants := make([]string, len(t.Entrants))
	for i, p := range t.Entrants {
		entrants[i] = discord.Escape(discord.Cut(p.Name, 20))
	}
	button := func(arg, key string) discord.Component {
		return discord.Button(control{verbTournament, t.ID, t.Revision, arg}.String(), "", l.T(key))
	}
	return discord.Message{
		Content: lines(heading, l.T("tournament.open", "Time", l.Duration(t.TurnTime)), l.N("tournament.entrants", len(entrants), "Names", strings.Join(entrants, ", "))),
		Rows: []discord.Row{{
			button("in", "button.sign-up").In(discord.Green).If(len(entrants) < game.MaxEntrants), button("out", "button.leave"),
			button("start", "button.start").In(discord.Blue).If(len(entrants) >= game.MinEntrants), button("cancel", "button.withdraw"),
		}},
	}
}
