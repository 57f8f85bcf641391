package bot

import (
	"context"
	"strings"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/calendar"
	"kickabout/text"
)

const zoneOption = "time-zone"

// chosenZone reads the option for the server's time zone, which is UTC if it is not given.
func chosenZone(given map[string]string) (calendar.Zone, error) {
	typed, isGiven := given[zoneOption]
	zone, err := calendar.ParseZone(typed)
	if isGiven && err != nil {
		return zone, game.ErrBadZone.With("Text", typed)
	}
	return zone, nil
}

// suggestZones shows each zone with the time that it is there, which is how most people know theirs.
func suggestZones(ctx context.Context, c *call) error {
	var choices []discord.Choice
	for _, zone := range calendar.FindZones(c.in.Options[zoneOption], discord.MaxChoices) {
		choices = append(choices, discord.Choice{Name: zoneLabel(zone, c.in.Received), Value: zone.String()})
	}
	return c.reply.Suggest(ctx, choices)
}

func zoneName(zone calendar.Zone) string { return strings.ReplaceAll(zone.String(), "_", " ") }

func zoneLabel(zone calendar.Zone, now time.Time) string {
	return dotted(zoneName(zone), now.In(zone.Location()).Format("15:04"))
}

func zoneLine(l text.Language, club game.Club) string {
	return l.T("admin.time-zone", "Name", zoneName(club.Zone))
}
