package bot

import (
	"context"

	"kickabout/bot/board"
	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/cups"
)

// openCup is /tournament.
func openCup(ctx context.Context, c *call) error {
	if err := c.needMember(); err != nil {
		return err
	}
	chosen := c.in.Options
	w := cups.Wish{
		Kind: c.chosenKinds()[0], Format: tournament.Format(chosen["format"]), Name: chosen["name"], Language: string(c.language(ctx)),
		TurnTime: turnTime(chosen["time"]), Clock: chosen["clock"], Start: chosen["start"],
		BestOf: count(chosen["best-of"]), Rounds: count(chosen["rounds"]),
	}
	return postCup(ctx, c, func() (*access.Cup, error) { return c.service.Cups.Create(ctx, c.who, w) })
}

func postCup(ctx context.Context, c *call, act func() (*access.Cup, error)) error {
	return c.postSubject(ctx, func() (game.ID, error) {
		t, err := act()
		if err != nil {
			return "", err
		}
		return t.ID, nil
	})
}

// cupButton is for what any member can do with a tournament, and for the organisers' buttons on its sign-up.
func cupButton(ctx context.Context, c *call) error {
	switch c.control.arg {
	case "out":
		return leaveCup(ctx, c)
	case "quit":
		if _, err := c.service.Cups.SignOff(ctx, c.who, c.control.subject); err != nil {
			return err
		}
		return c.panel(ctx, discord.Message{Content: c.language(ctx).T("event.left")})
	case "here":
		return postCup(ctx, c, func() (*access.Cup, error) { return c.service.Cups.BringHere(ctx, c.who, c.control.subject) })
	case "start":
		return askToStart(ctx, c)
	case "start." + confirmed:
		if _, err := c.service.Cups.Start(ctx, c.who, c.control.subject); err != nil {
			return err
		}
		return c.vanish(ctx, "event.started")
	case "cancel":
		return askToCallOff(ctx, c)
	case "cancel." + confirmed:
		t, err := c.service.Cups.Withdraw(ctx, c.who, c.control.subject)
		if err != nil {
			return err
		}
		return c.panel(ctx, discord.Message{Content: cupHeading(c.language(ctx), t.Tournament)})
	}
	return onClickedCup(ctx, c, c.service.Cups.SignUp)
}

func onClickedCup(ctx context.Context, c *call, use func(context.Context, access.Asker, game.ID) (*access.Cup, error)) error {
	hold, err := c.hold(ctx, c.control.subject, lockPatience)
	if err != nil {
		return err
	}
	defer hold.Release()
	t, err := use(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	return c.answerWith(ctx, hold, board.Subject{Cup: t.Tournament}, t.Revision)
}

func askToStart(ctx context.Context, c *call) error {
	cup, err := c.service.Cups.Managed(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	if err := cup.CheckStart(); err != nil {
		return err
	}
	l, t := c.language(ctx), cup.Tournament
	return c.reply.Private(ctx, question(l, l.Starting(t, discord.Escape), verbTournament.in(t, "start."+confirmed), l.T("button.start")))
}

// askToCallOff is for a sign-up. A running tournament is called off under Manage.
func askToCallOff(ctx context.Context, c *call) error {
	cup, err := c.service.Cups.Managed(ctx, c.who, c.control.subject)
	switch {
	case err != nil:
		return err
	case cup.Status.Over():
		return game.ErrOver
	case cup.Status == game.Running:
		return game.ErrStarted
	}
	l, t := c.language(ctx), cup.Tournament
	yes := verbTournament.in(t, "cancel."+confirmed)
	return c.reply.Private(ctx, question(l, l.CallingOff(t, discord.Escape), yes, l.T("button.call-off")))
}

// leaveCup asks first once matches are at stake.
func leaveCup(ctx context.Context, c *call) error {
	t, err := c.service.Cups.Get(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	if t.Status != game.Running || !t.Plays(c.who.User) {
		return onClickedCup(ctx, c, c.service.Cups.LeaveSignUp)
	}
	l := c.language(ctx)
	yes := verbTournament.in(t.Tournament, "quit")
	return c.reply.Private(ctx, question(l, l.Leaving(t.Tournament, discord.Escape), yes, l.T("button.leave")))
}

// standings shows a tournament in private, a page at a time. Without a page it is a new message.
func standings(ctx context.Context, c *call) error {
	t, err := c.service.Cups.Get(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	message := c.show.standingsMessage(c.language(ctx), t, c.who, c.bot.linkTo(ctx, t.ID, t.Place), count(c.control.arg))
	if c.control.arg == "" {
		return c.reply.Private(ctx, message)
	}
	return c.panel(ctx, message)
}
