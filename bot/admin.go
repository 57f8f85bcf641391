package bot

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/internal/discord"
	"kickabout/game"
)

var errAdminsOnly = game.Refuse("admins-only")

// isAdmin is checked on every click: a server can open the command to others, and a role can be taken away.
func (c *call) isAdmin() bool {
	return c.in.Permissions&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) != 0
}

func clubToggles(club *game.Club) []toggle {
	return []toggle{{"threads", &club.Threads, false}, {"open-tournaments", &club.AdminTournaments, true}, {"custom-names", &club.NoCustomNames, true}}
}

// admin is /admin and its controls.
func (c *call) admin(ctx context.Context) error {
	if !c.isAdmin() {
		return errAdminsOnly
	}
	l := c.reader(ctx)
	action, detail, _ := strings.Cut(c.control.arg, ".")
	switch typed := game.Tidy(c.in.Options["cancel"]); {
	case typed != "" || action == "cancel":
		yes := control{verb: verbAdmin, subject: game.ID(cmp.Or(detail, discord.Cut(typed, 20))), arg: confirmed}
		return c.panel(ctx, question(l, l.T("admin.cancel-it"), yes.String(), l.T("button.call-off")))
	case action == confirmed:
		return c.cancel(ctx, c.control.subject)
	case action == "season":
		return c.panel(ctx, question(l, l.T("admin.season-it"), verbAdmin.with("begin."+detail), l.T("button.season")))
	}
	club, err := c.Service.ChangeClub(ctx, c.community(), func(club *game.Club) {
		if setToggle(clubToggles(club), c.control.arg); action == "begin" && detail == strconv.Itoa(club.Season) {
			club.Season++
		}
	})
	if err != nil {
		return err
	}
	managed, err := c.managed(ctx, discord.MaxChoices)
	if err != nil {
		return err
	}
	rows := []discord.Row{toggleRow(verbAdmin, l, clubToggles(&club)), {discord.Button(verbAdmin.with("season."+strconv.Itoa(club.Season)), "", l.T("button.season"))}}
	var options []discord.Option
	for _, choice := range managed[:min(len(managed), discord.MaxChoices)] {
		options = append(options, discord.Option{Label: choice.Name, Value: choice.Value})
	}
	if options != nil {
		rows = append(rows, discord.Select(verbAdmin.with("cancel."), l.T("option.cancel"), options))
	}
	return c.panel(ctx, discord.Message{Content: l.T("admin.text", "Season", strconv.Itoa(club.Season+1)), Rows: rows})
}

func (c *call) cancel(ctx context.Context, id game.ID) (err error) {
	if id.IsTournament() {
		_, err = c.Service.CancelTournament(ctx, id, c.community(), c.user(), true)
	} else {
		_, err = c.Service.Cancel(ctx, id, c.community())
	}
	if err != nil {
		return err
	}
	return c.panel(ctx, discord.Message{Content: c.reader(ctx).T("admin.cancelled")})
}

// managed lists the server's unfinished tournaments and matches.
func (c *call) managed(ctx context.Context, limit int) ([]discord.Choice, error) {
	l := c.reader(ctx)
	ids, err := c.Store.Tournaments(ctx, c.community())
	if err != nil {
		return nil, err
	}
	var choices []discord.Choice
	for _, id := range ids {
		t, err := c.Store.Tournament(ctx, id)
		if err != nil {
			return nil, err
		}
		choices = append(choices, discord.Choice{Name: dotted("🏆 "+l.T("tournament.title", "Game", l.Game(t.Kind)), string(id)), Value: string(id)})
	}
	matches, _, err := c.Service.List(ctx, game.Query{Shelf: game.Managed, Community: c.community(), Limit: limit})
	return slices.Concat(choices, matchChoices(l, matches)), err
}

func (c *call) suggestManaged(ctx context.Context) error {
	if !c.isAdmin() {
		return errAdminsOnly
	}
	choices, err := c.managed(ctx, 8*discord.MaxChoices)
	if err != nil {
		return err
	}
	return c.suggest(ctx, choices)
}
