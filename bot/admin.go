package bot

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/table"
	"kickabout/internal/text"
)

func clubToggles(club *game.Club) []toggle {
	return []toggle{
		{"threads", &club.Threads, false}, {"open-tournaments", &club.AdminTournaments, true}, {"custom-names", &club.NoCustomNames, true},
	}
}

// admin is /admin and its controls.
func admin(ctx context.Context, c *call) error {
	l := c.language(ctx)
	action, detail, _ := strings.Cut(c.control.arg, ".")
	switch typed := game.NormalizeName(c.in.Options["cancel"]); {
	case typed != "" || action == "cancel":
		yes := control{verb: verbAdmin, subject: game.ID(cmp.Or(detail, discord.Cut(typed, 20))), arg: confirmed}
		return c.panel(ctx, question(l, l.T("admin.cancel-it"), yes.String(), l.T("button.call-off")))
	case action == "season":
		return c.panel(ctx, question(l, l.T("admin.season-it"), verbAdmin.with("begin."+detail), l.T("button.season")))
	case action == confirmed:
		if err := c.table.Clubs.Cancel(ctx, c.who, c.control.subject); err != nil {
			return err
		}
		return c.panel(ctx, discord.Message{Content: l.T("admin.cancelled")})
	}
	club, err := c.table.Clubs.Change(ctx, c.who, func(club *game.Club) {
		setToggle(clubToggles(club), c.control.arg)
		if action == "begin" && detail == strconv.Itoa(club.Season) {
			club.Season++
		}
	})
	if err != nil {
		return err
	}
	unfinished, err := c.table.Clubs.Unfinished(ctx, c.who, discord.MaxChoices)
	if err != nil {
		return err
	}
	return c.panel(ctx, adminMessage(l, club, managedChoices(l, unfinished)))
}

func adminMessage(l text.Language, club game.Club, managed []discord.Choice) discord.Message {
	season := discord.Button(verbAdmin.with("season."+strconv.Itoa(club.Season)), "", l.T("button.season"))
	rows := []discord.Row{toggleRow(verbAdmin, l, clubToggles(&club)), {season}}
	var options []discord.Option
	for _, choice := range managed[:min(len(managed), discord.MaxChoices)] {
		options = append(options, discord.Option{Label: choice.Name, Value: choice.Value})
	}
	if options != nil {
		rows = append(rows, discord.Select(verbAdmin.with("cancel."), l.T("option.cancel"), options))
	}
	return discord.Message{Content: l.T("admin.text", "Season", strconv.Itoa(club.Season+1)), Rows: rows}
}

func managedChoices(l text.Language, all table.Unfinished) (choices []discord.Choice) {
	offer := func(label string, id game.ID) {
		choices = append(choices, discord.Choice{Name: dotted(label, string(id)), Value: string(id)})
	}
	for _, id := range all.SetAside {
		offer("⚠️ "+l.T("admin.damaged"), id)
	}
	for _, cup := range all.Cups {
		offer("🏆 "+l.T("tournament.title", "Game", l.Game(cup.Kind)), cup.ID)
	}
	return append(choices, matchChoices(l, all.Matches)...)
}
