package bot

import (
	"context"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/calendar"
	"kickabout/service/access"
	"kickabout/service/clubs"
	"kickabout/text"
)

func doorSetting(arg string) string { return verbAdmin.with("door." + arg) }

// setUpDoor is the page of /admin for the panel, the daily puzzle and the weekly event. It applies a click, and shows the page again.
func (b *Bot) setUpDoor(ctx context.Context, c *call, arg string) error {
	if arg == "weekly" {
		return postWeekly(ctx, c)
	}
	l := c.language(ctx)
	action, value, _ := strings.Cut(arg, ".")
	zone, err := calendar.ParseZone(value)
	if action == "zone" && err != nil {
		return game.ErrBadZone.With("Text", value)
	}
	revise := func(club *game.Club) {
		switch action {
		case "panel":
			if value == strconv.Itoa(club.Panel.Edition) { // a second tap finds the next edition
				club.Panel = game.PanelRoom{Room: c.room(), Language: string(l), Edition: club.Panel.Edition + 1}
			}
		case "no-panel":
			club.Panel.Room = ""
		case "daily":
			club.Daily.Room, club.Daily.Language = c.room(), string(l)
		case "no-daily":
			club.Daily.Room = ""
		case "hour":
			club.Daily.SetHour(count(value))
		case "zone":
			club.Zone = zone
		}
	}
	club, err := c.service.Clubs.ChangeVetted(ctx, c.who, revise, func() error { return vetDoor(ctx, c, action) })
	if err != nil {
		return err
	}
	status, err := doorLines(ctx, c, club)
	if err != nil {
		return err
	}
	return c.panel(ctx, discord.Message{
		Content: lines("## "+l.T("door.setup"), l.T("door.setup-text"), status, zoneLine(l, club)), Rows: doorRows(c, l, club),
	})
}

var errPostInChannel = game.Refuse("post-in-channel")

// vetDoor refuses a room in which the bot could not keep a post. A thread would be archived under it.
func vetDoor(ctx context.Context, c *call, action string) error {
	needed := map[string]int64{
		"panel": discordgo.PermissionViewChannel | discordgo.PermissionSendMessages,
		"daily": discordgo.PermissionViewChannel | discordgo.PermissionSendMessages | discordgo.PermissionAttachFiles,
	}[action]
	if needed != 0 && c.in.InThread {
		return errPostInChannel
	}
	if missing := namesOfMissing(ctx, c, needed); missing != "" {
		return errPermissions.With("Names", missing)
	}
	return nil
}

func doorRows(c *call, l text.Language, club game.Club) []discord.Row {
	start := discord.Row{
		discord.Button(doorSetting("panel."+strconv.Itoa(club.Panel.Edition)), "📌", l.T("door.post-panel")).In(discord.Green),
		discord.Button(doorSetting("daily"), "🧩", l.T("door.post-daily")).In(discord.Green).If(club.Daily.Room != c.room()),
		discord.Button(doorSetting("weekly"), "🏆", l.T("door.post-weekly")).In(discord.Green),
	}
	var hours, zones []discord.Option
	for hour := range 24 {
		label := l.T("door.hour", "Time", calendar.TimeOfDay(60*hour).String())
		hours = append(hours, discord.Option{Label: label, Value: strconv.Itoa(hour), Default: hour == club.Daily.Hour()})
	}
	for _, zone := range calendar.FindZones("", discord.MaxChoices-1) {
		zones = append(zones, discord.Option{Label: zoneLabel(zone, c.in.Received), Value: zone.String(), Default: zone == club.Zone})
	}
	return []discord.Row{
		discord.Select(doorSetting("zone."), zoneName(club.Zone), zones), discord.Select(doorSetting("hour."), "", hours),
		start, append(stopButtons(l, club), discord.Button(verbAdmin.with("panel"), "", l.T("button.back"))),
	}
}

// stopButtons has one for each kind of post that a server gets.
func stopButtons(l text.Language, club game.Club) (row discord.Row) {
	offer := func(room game.Room, id, key string) {
		if room != "" {
			row = append(row, discord.Button(id, "", l.T(key)))
		}
	}
	stopResults := "results."
	if club.Results.Refused {
		stopResults = "drop-results" // that loses those that wait, so it asks first
	}
	offer(club.Panel.Room, doorSetting("no-panel"), "door.no-panel")
	offer(club.Daily.Room, doorSetting("no-daily"), "door.no-daily")
	offer(club.Results.Room, verbAdmin.with(stopResults), "admin.results-off")
	offer(club.Reports.Room, verbAdmin.with("reports."), "admin.reports-off")
	return row
}

// postWeekly answers with the sign-up of the server's weekly event. If it has one already, that comes here.
func postWeekly(ctx context.Context, c *call) error {
	return postCup(ctx, c, func() (*access.Cup, error) {
		cup, err := c.service.Cups.CreateWeekly(ctx, c.who, c.show.kinds[0], string(c.language(ctx)))
		if err != nil || cup.Place.Room == c.room() {
			return cup, err
		}
		return c.service.Cups.BringHere(ctx, c.who, cup.ID)
	})
}

// doorLines says where the posts are, and what has become of them. An admin who looks may just have given a permission back.
func doorLines(ctx context.Context, c *call, club game.Club) (string, error) {
	l, community := c.language(ctx), c.who.Place.Community
	var all []string
	for _, kind := range []clubs.PostKind{clubs.Panel, clubs.Daily} {
		p, err := c.service.Posts.Plan(ctx, community, kind)
		if err == nil && p.Refusals > 0 && p.WantedRoom != "" {
			err = c.service.Posts.Retry(ctx, community)
		}
		if err != nil {
			return "", err
		}
		if p.WantedRoom != "" {
			hour := calendar.TimeOfDay(60 * club.Daily.Hour()).String()
			all = append(all, l.T("door.has-"+string(kind), "Name", channelMention(string(p.WantedRoom)), "Time", hour), postTrouble(l, p))
		}
	}
	return lines(all...), nil
}

func postTrouble(l text.Language, p clubs.Plan) string {
	switch {
	case !p.IsCurrent():
		return ""
	case p.State == clubs.Gone:
		return "⚠️ " + l.T("door.gone-"+string(p.Kind))
	case p.Refusals > 0:
		return "⚠️ " + l.T("door.refused")
	}
	return ""
}

// doorOffer is the front door's part of /admin. It stands out until something is set up.
func doorOffer(l text.Language, club game.Club) (string, discord.Component) {
	if club.Panel.Room != "" || club.Daily.Room != "" {
		return "", discord.Button(doorSetting(""), "🚪", l.T("door.setup"))
	}
	return "👋 " + l.T("door.offer"), discord.Button(doorSetting(""), "🚪", l.T("door.set-up")).In(discord.Green)
}
