package bot

import (
	"context"
	"strconv"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/internal/table"
)

// openCup is /tournament.
func openCup(ctx context.Context, c *call) error {
	chosen := c.in.Options
	w := table.CupWish{
		Kind: c.chosenKinds()[0], Format: game.Format(chosen["format"]), Name: chosen["name"], Language: string(c.language(ctx)),
		TurnTime: turnTime(chosen["time"]), Clock: chosen["clock"], Start: chosen["start"],
		BestOf: count(chosen["best-of"]), Rounds: count(chosen["rounds"]),
	}
	return postCup(ctx, c, func() (*game.Tournament, error) { return c.table.Cups.Create(ctx, c.who, w) })
}

func postCup(ctx context.Context, c *call, act func() (*game.Tournament, error)) error {
	return c.boards.postSubject(ctx, c, func() (game.ID, error) {
		t, err := act()
		if err != nil {
			return "", err
		}
		return t.ID, nil
	})
}

// cupButton is for what any member can do with a tournament, and for its start.
func cupButton(ctx context.Context, c *call) error {
	switch c.control.arg {
	case "out":
		return leaveCup(ctx, c)
	case "quit":
		if _, err := c.table.Cups.SignOff(ctx, c.who, c.control.subject); err != nil {
			return err
		}
		return c.panel(ctx, discord.Message{Content: c.language(ctx).T("event.left")})
	case "here":
		return postCup(ctx, c, func() (*game.Tournament, error) { return c.table.Cups.BringHere(ctx, c.who, c.control.subject) })
	case "start":
		return onClickedCup(ctx, c, c.table.Cups.Start)
	case "cancel":
		return onClickedCup(ctx, c, c.table.Cups.Withdraw)
	}
	return onClickedCup(ctx, c, c.table.Cups.SignUp)
}

func onClickedCup(ctx context.Context, c *call, use func(context.Context, table.Asker, game.ID) (*game.Tournament, error)) error {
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

// leaveCup asks first once matches are at stake.
func leaveCup(ctx context.Context, c *call) error {
	t, err := c.table.Cups.Get(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	if t.Status != game.Running || !t.Plays(c.who.User) {
		return onClickedCup(ctx, c, c.table.Cups.SignOff)
	}
	l := c.language(ctx)
	return c.reply.Private(ctx, question(l, l.Leaving(t, discord.Escape), verbTournament.in(t, "quit"), l.T("button.leave")))
}

// standings shows a tournament in private, a page at a time. Without a page it is a new message.
func standings(ctx context.Context, c *call) error {
	t, err := c.table.Cups.Get(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	board, _ := c.boards.stored(ctx, boardKey{t.ID, t.Place.Room}) // without it, the link leads to the channel
	who := c.table.Cups.Vouched(ctx, c.who)
	message := c.show.standingsMessage(c.language(ctx), t, who, link(t.Place, board.Message), count(c.control.arg))
	if c.control.arg == "" {
		return c.reply.Private(ctx, message)
	}
	return c.panel(ctx, message)
}
