package bot

import (
	"cmp"
	"context"
	"strings"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
	"kickabout/render/theme"
	"kickabout/text"
)

// automatic is the value of a select that leaves the choice to the bot.
const automatic = "auto"

// toggle is a stored yes or no. Its button says what it will be set to, so a second click changes nothing.
type toggle struct {
	name     string
	stored   *bool
	inverted bool
}

func (t toggle) button(v verb, l text.Language) discord.Component {
	if *t.stored != t.inverted {
		return discord.Button(v.with(t.name+".off"), "✅", l.T("toggle."+t.name)).In(discord.Green)
	}
	return discord.Button(v.with(t.name+".on"), "⬜", l.T("toggle."+t.name))
}

func toggleRow(v verb, l text.Language, toggles []toggle) (row discord.Row) {
	for _, t := range toggles {
		row = append(row, t.button(v, l))
	}
	return row
}

func setToggle(toggles []toggle, arg string) {
	name, value, _ := strings.Cut(arg, ".")
	for _, t := range toggles {
		if t.name == name {
			*t.stored = (value == "on") != t.inverted
		}
	}
}

func profileToggles(p *game.Profile) []toggle {
	return []toggle{
		{"hints", &p.NoHints, true}, {"auto-roll", &p.AutoRoll, false},
		{"fast-ai", &p.FastAI, false}, {"reminders", &p.NoReminders, true},
	}
}

// settings is /settings and its controls.
func settings(ctx context.Context, c *call) error {
	typed, renaming := c.in.Options["name"]
	newName, err := game.CleanName(typed)
	if err != nil {
		return err
	}
	setting, value, _ := strings.Cut(c.control.arg, ".")
	p, err := c.service.People.Change(ctx, c.who, func(p *game.Profile) {
		if renaming {
			p.Name = newName
		}
		setToggle(profileToggles(p), c.control.arg)
		fields := map[string]*string{"name": &p.Name, "shirt": &p.Shirt, "language": &p.Language, "notice": (*string)(&p.Notice)}
		if field, ok := fields[setting]; ok {
			*field = strings.TrimPrefix(value, automatic)
		}
	})
	if err != nil {
		return err
	}
	club, err := c.service.Honours.Settings(ctx, c.who.Place.Community)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	card := settingsCard(l, p, c.in.User.Name)
	if club.NoCustomNames && p.Name != "" {
		card.Text = lines(card.Text, l.T("settings.names-off"))
	}
	return c.panel(ctx, c.show.card(card))
}

func settingsCard(l text.Language, p game.Profile, ownName string) pad.Card {
	shirts := []discord.Option{{Label: l.T("settings.any-shirt"), Value: automatic, Default: p.Shirt == ""}}
	for _, shirt := range theme.Shirts {
		shirts = append(shirts, discord.Option{Label: l.T("shirt." + shirt.Name), Value: shirt.Name, Default: p.Shirt == shirt.Name})
	}
	languages := []discord.Option{{Label: l.T("settings.any-language"), Value: automatic, Default: p.Language == ""}}
	for _, language := range text.Languages {
		code := string(language)
		languages = append(languages, discord.Option{Label: language.T("common.language"), Value: code, Default: p.Language == code})
	}
	notices := []discord.Option{{Label: l.T("notice.never"), Value: automatic, Default: p.Notice == ""}}
	for _, notice := range []game.Notice{game.NoticeInRoom, game.NoticeByDM} {
		value := string(notice)
		notices = append(notices, discord.Option{Label: l.T("notice." + value), Value: value, Default: p.Notice == notice})
	}
	picture := render.Wardrobe(l, p.Shirt)
	return pad.Card{
		Text: l.T("settings.text", "Name", discord.Escape(cmp.Or(p.Name, ownName))), Picture: &picture,
		Rows: []discord.Row{
			discord.Select(verbSettings.with("shirt."), "", shirts), discord.Select(verbSettings.with("language."), "", languages),
			discord.Select(verbSettings.with("notice."), "", notices), toggleRow(verbSettings, l, profileToggles(&p)),
			{discord.Button(verbSettings.with("name."), "", l.T("settings.own-name")).If(p.Name != "")},
		},
	}
}

// forget is /forget-me and its confirmation.
func forget(ctx context.Context, c *call) error {
	l := c.language(ctx)
	if c.control.arg != confirmed {
		return c.reply.Private(ctx, question(l, l.T("settings.forget"), verbForget.with(confirmed), l.T("button.forget")))
	}
	if err := c.service.People.Forget(ctx, c.who); err != nil {
		return err
	}
	return c.panel(ctx, discord.Message{Content: l.T("settings.forgotten")})
}
