package bot

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/clubs"
	"kickabout/text"
)

func clubToggles(club *game.Club) []toggle {
	return []toggle{
		{"threads", &club.Threads, false}, {"open-tournaments", &club.AdminTournaments, true}, {"custom-names", &club.NoCustomNames, true},
		{"roaming-seeks", &club.SeeksStayHome, true}, {"limit-buttons", &club.LimitButtons, false},
	}
}

// admin is /admin, /moderate and their controls.
func (b *Bot) admin(ctx context.Context, c *call) error {
	l, clubs := c.language(ctx), c.service.Clubs
	report := func(err error, key string, args ...string) error {
		if err != nil {
			return err
		}
		return c.panel(ctx, discord.Message{Content: l.T(key, args...)})
	}
	switch action, detail := adminRequest(c); action {
	case "cancel", "void":
		return askAbout(ctx, c, action, game.ID(detail))
	case confirmed:
		return report(clubs.Cancel(ctx, c.who, c.control.subject), "admin.cancelled")
	case "voided":
		return report(clubs.Void(ctx, c.who, c.control.subject), "admin.voided")
	case "reset-name":
		member := c.in.Users[detail]
		err := clubs.ResetName(ctx, c.who, personOf(member), member.Member)
		return report(err, "admin.name-reset", "Name", mention(game.UserID(detail)))
	case "moderators":
		if err := clubs.SetModerators(ctx, c.who, roleOrNone(c, detail)); err != nil {
			return err
		}
	case "results":
		return b.setResults(ctx, c, detail)
	case "champion":
		return b.setChampionRole(ctx, c, roleOrNone(c, detail))
	case "log":
		return showLog(ctx, c, max(count(detail), 0))
	case "bar":
		ask := l.T("admin.bar-it", "Name", mention(game.UserID(detail)))
		return c.panel(ctx, question(l, ask, verbAdmin.with("barred."+detail), l.T("button.bar")))
	case "barred":
		return report(clubs.Bar(ctx, c.who, game.UserID(detail)), "admin.barred", "Names", mention(game.UserID(detail)))
	case "unbar":
		return report(clubs.Unbar(ctx, c.who, game.UserID(detail)), "admin.unbarred", "Name", mention(game.UserID(detail)))
	case "season":
		return c.panel(ctx, question(l, l.T("admin.season-it"), verbAdmin.with("begin."+detail), l.T("button.season")))
	}
	return b.adminPanel(ctx, c)
}

// adminRequest reads an option of the command as the control of that name.
func adminRequest(c *call) (action, detail string) {
	for _, option := range []string{"cancel", "void", "bar", "unbar", "reset-name", "moderators", "results", "champion"} {
		if typed := game.NormalizeName(c.in.Options[option]); typed != "" {
			return option, typed
		}
	}
	action, detail, _ = strings.Cut(c.control.arg, ".")
	return action, detail
}

// askAbout asks before a match or a tournament is cancelled or voided, if it can be.
func askAbout(ctx context.Context, c *call, action string, id game.ID) error {
	l, find, key, yes, label := c.language(ctx), c.service.Clubs.ToCancel, "admin.cancel-it", confirmed, "button.call-off"
	if action == "void" {
		find, key, yes, label = c.service.Clubs.ToVoid, "admin.void-it", "voided", "button.void"
	}
	target, err := find(ctx, c.who, id)
	if err != nil {
		return err
	}
	named := l.T("admin.damaged")
	switch {
	case target.Cup != nil:
		named = l.Event(target.Cup)
	case target.Match != nil && target.Match.Visibility == game.Private:
		named = l.Game(target.Match.Kind)
	case target.Match != nil:
		named = title(l, target.Match.Match)
	}
	ask := l.T(key, "Match", bold(discord.Escape(named))+" ("+discord.Escape(string(id))+")")
	return c.panel(ctx, question(l, ask, control{verb: verbAdmin, subject: id, arg: yes}.String(), l.T(label)))
}

// barsShown leaves room in the message for the settings.
const barsShown = 40

func (b *Bot) adminPanel(ctx context.Context, c *call) error {
	l := c.language(ctx)
	heading, rows := "", []discord.Row{{logButton(l)}}
	if asksForSetting := c.clicked() && c.control.arg != "panel"; c.who.Admin || asksForSetting {
		settings, err := b.clubSettings(ctx, c)
		if err != nil {
			return err
		}
		heading, rows = settings.Content, settings.Rows
	}
	all, err := c.service.Clubs.Overview(ctx, c.who, clubs.Limits{Unfinished: discord.MaxChoices, Results: discord.MaxChoices, Bars: barsShown})
	if err != nil {
		return err
	}
	return c.panel(ctx, discord.Message{
		Content: lines(cmp.Or(heading, "## "+l.T("admin.moderating")), barsLine(l, all.Barred)),
		Rows: slices.Concat(
			rows,
			selectOf(verbAdmin.with("cancel."), l.T("option.cancel"), managedChoices(l, all)),
			selectOf(verbAdmin.with("void."), l.T("option.void"), matchChoices(l, all.Rated)),
		),
	})
}

// clubSettings applies a click on a setting, and returns the part of the panel that only admins see.
func (b *Bot) clubSettings(ctx context.Context, c *call) (discord.Message, error) {
	l := c.language(ctx)
	club, err := changeClub(ctx, c)
	if err != nil {
		return discord.Message{}, err
	}
	champion, err := b.championLines(ctx, c, club.ChampionRole)
	actions := discord.Row{discord.Button(verbAdmin.with("season."+strconv.Itoa(club.Season)), "", l.T("button.season")), logButton(l)}
	if club.Results.Room != "" {
		actions = append(actions, discord.Button(verbAdmin.with("results."), "", l.T("admin.results-off")))
	}
	if club.ChampionRole != "" {
		actions = append(actions, discord.Button(verbAdmin.with("champion."), "", l.T("admin.champion-off")))
	}
	season := l.T("admin.text", "Season", strconv.Itoa(club.Season+1))
	return discord.Message{
		Content: lines(season, moderatorsLine(l, club), resultsLine(l, club.Results), champion),
		Rows:    []discord.Row{toggleRow(verbAdmin, l, clubToggles(&club)), actions},
	}, err
}

func changeClub(ctx context.Context, c *call) (game.Club, error) {
	return c.service.Clubs.Change(ctx, c.who, func(club *game.Club) {
		setToggle(clubToggles(club), c.control.arg)
		if c.control.arg == "begin."+strconv.Itoa(club.Season) {
			club.Season++
		}
	})
}

func barsLine(l text.Language, barred []game.UserID) string {
	if len(barred) == 0 {
		return ""
	}
	mentions := make([]string, len(barred))
	for i, user := range barred {
		mentions[i] = mention(user)
	}
	return l.T("admin.barred", "Names", strings.Join(mentions, " "))
}

func managedChoices(l text.Language, all clubs.Overview) (choices []discord.Choice) {
	offer := func(label string, id game.ID) {
		choices = append(choices, discord.Choice{Name: dotted(label, string(id)), Value: string(id)})
	}
	for _, id := range all.SetAside {
		offer("⚠️ "+l.T("admin.damaged"), id)
	}
	for _, cup := range all.Cups {
		offer("🏆 "+l.Event(cup), cup.ID)
	}
	return append(choices, matchChoices(l, all.Matches)...)
}
