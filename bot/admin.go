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

func clubToggles(club *game.Club) (toggles []toggle) {
	for _, s := range clubs.Switches(club) {
		toggles = append(toggles, toggle{s.Name, s.Stored, s.Inverted})
	}
	return toggles
}

var errOneActAtATime = game.Refuse("one-act-at-a-time")

// moderatingOptions each do one act, with a question or an answer of its own. The other options are settings.
var moderatingOptions = []string{"cancel", "void", "bar", "unbar", "reset-name"}

// admin is /admin, /moderate and their controls.
func (b *Bot) admin(ctx context.Context, c *call) error {
	if c.clicked() {
		return b.adminControl(ctx, c)
	}
	for _, option := range moderatingOptions {
		value, given := c.in.Options[option]
		switch {
		case given && len(c.in.Options) > 1:
			return errOneActAtATime.With("Name", option)
		case given && (option == "cancel" || option == "void"):
			return askAbout(ctx, c, option, game.ID(game.NormalizeName(value)))
		case given:
			return actOnMember(ctx, c, option, c.in.Users[value])
		}
	}
	return b.proposeHouseRules(ctx, c, c.in.Options)
}

func (b *Bot) adminControl(ctx context.Context, c *call) error {
	l, clubs, subject := c.language(ctx), c.service.Clubs, c.control.subject
	switch action, detail, _ := strings.Cut(c.control.arg, "."); action {
	case "cancel", "void":
		return askAbout(ctx, c, action, game.ID(detail))
	case confirmed:
		return c.tell(ctx, clubs.Cancel(ctx, c.who, subject), "admin.cancelled")
	case "voided":
		return c.tell(ctx, clubs.Void(ctx, c.who, subject), "admin.voided")
	case "barred", "name-reset":
		return actOnMember(ctx, c, action, parseMember(detail))
	case "report":
		return showCase(ctx, c, game.ID(detail))
	case "dismiss":
		return askToDismiss(ctx, c)
	case "dismissed":
		return c.tell(ctx, clubs.Dismiss(ctx, c.who, subject), "report.dismissed")
	case "drop-results":
		return c.panel(ctx, question(l, l.T("admin.results-off-it"), verbAdmin.with("results."), l.T("admin.results-off")))
	case "results", "reports":
		return b.setHouseRules(ctx, c, map[string]string{action: detail})
	case "champion":
		return b.proposeHouseRules(ctx, c, map[string]string{action: detail})
	case "take":
		return b.takeRole(ctx, c, detail)
	case "make-role":
		return b.makeRole(ctx, c, detail)
	case "log":
		return showLog(ctx, c, max(count(detail), 0))
	case "season":
		return c.panel(ctx, question(l, l.T("admin.season-it"), verbAdmin.with("begin."+detail), l.T("button.season")))
	}
	return b.adminPanel(ctx, c)
}

// tell says that an act is done, unless it has failed.
func (c *call) tell(ctx context.Context, failure error, key string, args ...string) error {
	if failure != nil {
		return failure
	}
	return c.panel(ctx, discord.Message{Content: c.language(ctx).T(key, args...)})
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
const barsShown = 30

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
	limits := clubs.Limits{Unfinished: discord.MaxChoices, Results: discord.MaxChoices, Reports: discord.MaxChoices, Bars: barsShown}
	all, err := c.service.Clubs.Overview(ctx, c.who, limits)
	if err != nil {
		return err
	}
	return c.panel(ctx, discord.Message{
		Content: lines(cmp.Or(heading, "## "+l.T("admin.moderating")), barsLine(l, all.Barred), reportedLine(l, all.Reported)),
		Rows: slices.Concat(
			rows,
			selectOf(verbAdmin.with("report."), "🚩 "+l.T("report.open"), matchChoices(l, all.Reported)),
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
	stopResults := "results."
	if club.Results.Refused {
		stopResults = "drop-results" // that loses those that wait, so it asks first
		// An admin who looks may just have given the permission back.
		if err := c.service.Honours.ReleaseResults(ctx, c.who.Place.Community); err != nil {
			return discord.Message{}, err
		}
	}
	champion, err := b.championLines(ctx, c, club.ChampionRole)
	actions := discord.Row{discord.Button(verbAdmin.with("season."+strconv.Itoa(club.Season)), "", l.T("button.season")), logButton(l)}
	if club.Results.Room != "" {
		actions = append(actions, discord.Button(verbAdmin.with(stopResults), "", l.T("admin.results-off")))
	}
	if club.Reports.Room != "" {
		actions = append(actions, discord.Button(verbAdmin.with("reports."), "", l.T("admin.reports-off")))
	}
	if club.ChampionRole != "" {
		actions = append(actions, discord.Button(verbAdmin.with("champion."), "", l.T("admin.champion-off")))
	} else {
		actions = append(actions, makeRoleButton(l, club))
	}
	season := l.T("admin.text", "Season", strconv.Itoa(club.Season+1))
	return discord.Message{
		Content: lines(season, moderatorsLine(l, club), resultsLine(l, club.Results), reportsLine(l, club.Reports), champion),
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
