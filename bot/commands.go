package bot

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/text"
)

type command struct {
	run, suggest handler
	options      []discord.Command
	serverOnly   bool
	permissions  int64
}

func (b *Bot) commandTable() map[string]command {
	match, kind := suggested("match"), b.gameOption()
	clock, casual := suggested("clock"), option(discord.Boolean, "casual")
	moves := required(typed("moves", game.MaxTyped))
	moderating := []discord.Command{
		suggested("cancel"), suggested("void"),
		option(discord.UserOption, "bar"), option(discord.UserOption, "unbar"), option(discord.UserOption, "reset-name"),
	}
	houseRules := []discord.Command{
		option(discord.RoleOption, "moderators"), textChannel("results"), option(discord.RoleOption, "champion"), textChannel("reports"),
		suggested(zoneOption), textChannel("daily"),
	}
	return map[string]command{
		"play":        {run: b.challenge, suggest: suggestTerms, options: b.playSubcommands()},
		"move":        {run: typedMove, suggest: suggestOwn, options: []discord.Command{moves, match}},
		"board":       {run: moveBoardHere, suggest: suggestOwn, options: []discord.Command{match}},
		"resign":      {run: resign, suggest: suggestOwn, options: []discord.Command{match}},
		"help":        {run: help, options: []discord.Command{kind}},
		"puzzle":      {run: puzzle, options: []discord.Command{choices("game", b.Service.Puzzles.Kinds(), text.Language.Game)}},
		"record":      {run: importRecord, options: recordOptions(kind)},
		"seek":        {run: seek, suggest: suggestTerms, options: []discord.Command{kind, timeOption(), clock, casual}},
		"program":     {run: programs, options: []discord.Command{typed("register", game.MaxName)}},
		"lobby":       {run: showLobby},
		"join":        {run: joinByCode, options: []discord.Command{required(typed("code", 40))}},
		"watch":       {run: watch, suggest: suggestWatchable, options: []discord.Command{match}},
		"leaderboard": {run: leaderboard, options: []discord.Command{kind, option(discord.Boolean, "programs")}},
		"stats":       {run: stats, options: []discord.Command{option(discord.UserOption, "player"), kind}},
		"replay":      {run: replay, suggest: suggestHistory, options: []discord.Command{match}},
		"tournament":  {run: openCup, suggest: suggestCupOptions, options: b.cupOptions(), serverOnly: true},
		"settings":    {run: settings, options: []discord.Command{typed("name", game.MaxName)}},
		"my-data":     {run: myData},
		"forget-me":   {run: forget},
		"admin": {
			run: b.admin, suggest: suggestManaged, serverOnly: true, permissions: discordgo.PermissionManageServer,
			options: append(moderating, houseRules...),
		},
		// Discord hides /admin from those without the permission, and only the bot knows the role.
		"moderate": {run: b.admin, suggest: suggestManaged, serverOnly: true, options: moderating},
	}
}

func (b *Bot) definitions() (all []discord.Command) {
	for _, name := range slices.Sorted(maps.Keys(b.commands)) {
		c, d := b.commands[name], described(0, name, "command."+name)
		d.Options, d.Permissions = c.options, c.permissions
		d.Contexts, d.Installs = []int{discord.InServer}, []discord.Installation{discord.ServerInstall}
		if !c.serverOnly {
			d.Contexts = append(d.Contexts, discord.InDM)
		}
		if !c.serverOnly && b.app.Allows(discord.UserInstall) {
			d.Contexts, d.Installs = append(d.Contexts, discord.InOtherChat), append(d.Installs, discord.UserInstall)
		}
		if len(b.app.Installs) > 0 && !b.app.Allows(discord.ServerInstall) {
			d.Installs = nil // naming a way that the app has turned off is refused
		}
		all = append(all, d)
	}
	return all
}

func (b *Bot) playSubcommands() (all []discord.Command) {
	for _, g := range b.Games {
		spec := g.Rules.Spec()
		d := described(discord.Subcommand, string(spec.Kind), string(spec.Kind)+".about")
		d.Options = append(d.Options, option(discord.UserOption, "opponent"), choices("level", spec.Levels, text.Language.Level))
		for _, o := range spec.Options {
			d.Options = append(d.Options, choices(o.Name, o.Values, choiceName))
		}
		if spec.MaxSeats > 2 {
			d.Options = append(d.Options, counts("seats", 2, spec.MaxSeats))
		}
		visibilities := []game.Visibility{game.Local, game.Public, game.Private}
		d.Options = append(d.Options, timeOption(), choices("visibility", visibilities, choiceName))
		d.Options = append(d.Options, suggested("clock"), option(discord.Boolean, "casual"), suggested("program"))
		if game.Offers[game.Automatic](g.Rules) {
			d.Options = append(d.Options, option(discord.Boolean, "auto-roll"), option(discord.Boolean, "fast-ai"))
		}
		if !game.Offers[game.Simultaneous](g.Rules) {
			d.Options = append(d.Options, typed("second-player", game.MaxName), option(discord.Boolean, "face-to-face"))
		}
		all = append(all, d)
	}
	return all
}

// locales maps Discord's locales to catalogs. Slovenian is not among them.
var locales = map[string]text.Language{
	"de": "de", "es-ES": "es", "es-419": "es", "fr": "fr", "hr": "hr", "it": "it", "hu": "hu", "pl": "pl",
}

func localized(say func(text.Language) string) (string, discord.Localized) {
	all := discord.Localized{}
	for locale, l := range locales {
		if say(l) != say(text.English) {
			all[locale] = say(l)
		}
	}
	return say(text.English), all
}

func described(kind discord.OptionType, name, key string) discord.Command {
	d := discord.Command{Type: kind, Name: name}
	d.Description, d.Descriptions = localized(func(l text.Language) string { return l.T(key) })
	return d
}

func option(kind discord.OptionType, name string) discord.Command {
	return described(kind, name, "option."+name)
}

func textChannel(name string) discord.Command {
	d := option(discord.ChannelOption, name)
	d.ChannelTypes = []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews}
	return d
}

func typed(name string, longest int) discord.Command {
	return limited(option(discord.String, name), longest)
}

func limited(d discord.Command, longest int) discord.Command {
	d.MaxLength = longest
	return d
}

func required(d discord.Command) discord.Command {
	d.Required = true
	return d
}

func suggested(name string) discord.Command {
	d := typed(name, 100)
	d.Autocomplete = true
	return d
}

func choiceName[T ~string](l text.Language, value T) string { return l.T("choice." + string(value)) }

func choices[T ~string](name string, values []T, say func(text.Language, T) string) discord.Command {
	d := option(discord.String, name)
	for _, value := range values {
		choice := discord.Choice{Value: string(value)}
		choice.Name, choice.Names = localized(func(l text.Language) string { return say(l, value) })
		d.Choices = append(d.Choices, choice)
	}
	return d
}

func counts(name string, least, most int) discord.Command {
	var values []string
	for n := least; n <= most; n++ {
		values = append(values, strconv.Itoa(n))
	}
	return choices(name, values, func(_ text.Language, n string) string { return n })
}

// count reads an option of counts. Without one it is 0, which takes the default.
func count(value string) int {
	n, _ := strconv.Atoi(value)
	return n
}

func (b *Bot) gameOption() discord.Command { return choices("game", b.show.kinds, text.Language.Game) }

func timeOption() discord.Command {
	return choices("time", []string{"1m", "2m", "5m", "15m", "1h", "4h", "12h", "24h", "48h", "72h"},
		func(l text.Language, value string) string { return l.Duration(turnTime(value)) })
}

// turnTime reads the time option. Without one it is 0, which takes the game's own.
func turnTime(value string) time.Duration {
	d, _ := time.ParseDuration(value)
	return d
}
