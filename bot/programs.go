package bot

import (
	"cmp"
	"context"
	"strings"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/people"
	"kickabout/text"
)

// programs is /program and its controls.
func programs(ctx context.Context, c *call) error {
	l, registry := c.language(ctx), c.service.Programs
	handOver := func(name, token string, err error) error {
		if err != nil {
			return err
		}
		return c.panel(ctx, discord.Message{Content: l.T("program.token", "Name", bold(discord.Escape(name)), "Token", token)})
	}
	if name, registering := c.in.Options["register"]; registering {
		return handOver(registry.Register(ctx, c.who, name))
	}
	action, id, _ := strings.Cut(c.control.arg, ".")
	switch action {
	case "revoke":
		return handOver(registry.Revoke(ctx, c.who, game.UserID(id)))
	case "ask-revoke":
		return askAboutProgram(ctx, c, id, "program.revoke-it", "revoke", "button.revoke")
	case "ask-remove":
		return askAboutProgram(ctx, c, id, "program.remove", "remove", "button.remove")
	case "remove":
		if err := registry.Remove(ctx, c.who, game.UserID(id)); err != nil {
			return err
		}
	}
	own, err := registry.Own(ctx, c.who)
	if err != nil {
		return err
	}
	return c.panel(ctx, programsMessage(l, own))
}

// askAboutProgram asks before an action on a program. Ask and label are keys of the catalog.
func askAboutProgram(ctx context.Context, c *call, id, ask, action, label string) error {
	p, err := c.service.Programs.Get(ctx, c.who, game.UserID(id))
	if err != nil {
		return err
	}
	l := c.language(ctx)
	return c.panel(ctx, question(l, l.T(ask, "Name", bold(discord.Escape(p.Name))), verbProgram.with(action+"."+id), l.T(label)))
}

func programLabel(l text.Language, p people.Program) string {
	if p.Online {
		return dotted(p.Name, l.T("program.online"))
	}
	return dotted(p.Name, l.T("program.offline"))
}

func programsMessage(l text.Language, own []people.Program) (message discord.Message) {
	var all []string
	for _, p := range own {
		all = append(all, "- "+discord.Escape(programLabel(l, p)))
		message.Rows = append(message.Rows, discord.Row{
			discord.Button(verbProgram.with("ask-revoke."+string(p.ID)), "🔑", l.T("program.revoke", "Name", p.Name)),
			discord.Button(verbProgram.with("ask-remove."+string(p.ID)), "", l.T("button.remove")).In(discord.Red),
		})
	}
	message.Content = lines("## "+l.T("program.yours"), cmp.Or(lines(all...), l.T("program.about")))
	return message
}
