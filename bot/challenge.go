package bot

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/lobby"
)

// challenge is /play.
func (b *Bot) challenge(ctx context.Context, c *call) error {
	return b.postChallenge(ctx, c, wishOf(ctx, c))
}

func (b *Bot) postChallenge(ctx context.Context, c *call, w lobby.Wish) error {
	if lacks(c.in, discordgo.PermissionAttachFiles) {
		return errPermissions.With("Names", missingPermissions(ctx, c, false))
	}
	var m *access.View
	err := c.postMatch(ctx, func() (_ *access.View, err error) {
		m, err = c.service.Lobby.Create(ctx, c.who, w)
		return m, err
	})
	if err == nil && m.NeedsCode {
		err = sayCode(ctx, c, m)
	} else if err == nil && m.Players.With(game.Vacant) != 0 {
		err = rally(ctx, c, "door.rally-open", discord.Button(verbEnter.on(m.Match, ""), "", c.language(ctx).T("button.join")))
	}
	if err != nil {
		return err
	}
	return b.warnOfLimits(ctx, c, m)
}

func wishOf(ctx context.Context, c *call) lobby.Wish {
	chosen, l := c.in.Options, c.language(ctx)
	switched := func(name string) *bool {
		if value, ok := chosen[name]; ok {
			return new(value == "true")
		}
		return nil
	}
	w := lobby.Wish{
		Kind: game.Kind(c.in.Subcommand), Options: game.Options{}, TurnTime: turnTime(chosen["time"]), Language: string(l),
		Visibility: game.Visibility(chosen["visibility"]), Level: game.Level(chosen["level"]),
		SecondPlayer: chosen["second-player"], Unnamed: l.Numbered("2"), FaceToFace: chosen["face-to-face"] == "true",
		AutoRoll: switched("auto-roll"), FastAI: switched("fast-ai"), Seats: count(chosen["seats"]),
		Clock: chosen["clock"], Casual: chosen["casual"] == "true", Program: chosen["program"],
	}
	if named, ok := c.in.Users[chosen["opponent"]]; ok {
		ours := named.ID == c.in.Application
		w.Opponent = lobby.Opponent{Person: personOf(named), OurBot: ours, OtherBot: named.Bot && !ours}
	}
	if g, known := c.show.games[w.Kind]; known {
		for _, o := range g.Rules.Spec().Options {
			if value, ok := chosen[o.Name]; ok {
				w.Options[o.Name] = value
			}
		}
	}
	return w
}

// onClicked answers with a use case that needs no more than the clicked match.
func onClicked(ctx context.Context, c *call, use func(context.Context, access.Asker, game.ID) (*access.View, error)) error {
	return c.answerClick(ctx, func() (*access.View, error) { return use(ctx, c.who, c.control.subject) })
}

func acceptChallenge(ctx context.Context, c *call) error {
	return onClicked(ctx, c, c.service.Lobby.Join)
}

// startEarly asks first if that would leave someone behind who was invited.
func startEarly(ctx context.Context, c *call) error {
	if c.control.arg == confirmed {
		if _, err := c.service.Lobby.Start(ctx, c.who, c.control.subject); err != nil {
			return err
		}
		return c.vanish(ctx, "orders.closed")
	}
	m, err := c.service.Lobby.Hosted(ctx, c.who, c.control.subject)
	if err != nil || m.Players.With(game.Invited) == 0 {
		return onClicked(ctx, c, c.service.Lobby.Start)
	}
	l := c.language(ctx)
	ask := l.T("challenge.start-without", "Names", names(l, m.Match, m.Players.With(game.Invited)))
	return c.reply.Private(ctx, question(l, ask, verbStart.on(m.Match, confirmed), l.T("button.start")))
}

func leave(ctx context.Context, c *call) error {
	if c.control.arg == "host" {
		return onClicked(ctx, c, c.service.Lobby.Withdraw)
	}
	return onClicked(ctx, c, c.service.Lobby.Leave)
}

func setTempo(ctx context.Context, c *call) error {
	return c.answerClick(ctx, func() (*access.View, error) {
		return c.service.Lobby.SetTempo(ctx, c.who, c.control.subject, game.Tempo(c.control.arg))
	})
}

func addAI(ctx context.Context, c *call) error {
	return c.answerClick(ctx, func() (*access.View, error) {
		return c.service.Lobby.AddAI(ctx, c.who, c.control.subject, game.Level(c.control.arg))
	})
}

func joinFromLobby(ctx context.Context, c *call) error {
	return c.postMatch(ctx, func() (*access.View, error) { return c.service.Lobby.Join(ctx, c.who, c.control.subject) })
}

// joinByCode is /join.
func joinByCode(ctx context.Context, c *call) error {
	return c.postMatch(ctx, func() (*access.View, error) { return c.service.Lobby.JoinByCode(ctx, c.who, c.in.Options["code"]) })
}

func rematch(ctx context.Context, c *call) error {
	return c.postMatch(ctx, func() (*access.View, error) { return c.service.Lobby.Rematch(ctx, c.who, c.control.subject) })
}

func showCode(ctx context.Context, c *call) error {
	m, err := c.service.Lobby.Hosted(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	return sayCode(ctx, c, m)
}

func sayCode(ctx context.Context, c *call, m *access.View) error {
	return c.say(ctx, c.language(ctx).T("challenge.code", "Code", m.Code.Spaced()))
}
