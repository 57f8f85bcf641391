package bot

import (
	"context"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/text"
)

// setHouseRules applies all the given settings or none, and shows the panel. An empty value turns a setting off.
func (b *Bot) setHouseRules(ctx context.Context, c *call, given map[string]string) error {
	if len(given) == 0 {
		return b.adminPanel(ctx, c)
	}
	zone, err := chosenZone(given)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	revise := func(club *game.Club) {
		for name, value := range given {
			language := string(l)
			if value == "" {
				language = ""
			}
			switch name {
			case zoneOption:
				club.Zone = zone
			case "moderators":
				club.Moderators = roleOrNone(c, value)
			case "champion":
				club.ChampionRole = roleOrNone(c, value)
			case "results":
				club.Results = game.ResultsRoom{Room: game.Room(value), Language: language}
			case "daily":
				club.Daily.Room, club.Daily.Language = game.Room(value), language
			case "reports":
				club.Reports = game.ReportsRoom{Room: game.Room(value), Language: language}
			}
		}
	}
	vet := func() error {
		if err := b.vetRole(ctx, c, roleOrNone(c, given["champion"])); err != nil {
			return err
		}
		return b.greetRooms(ctx, l, given)
	}
	if _, err := c.service.Clubs.ChangeVetted(ctx, c.who, revise, vet); err != nil {
		return err
	}
	return b.adminPanel(ctx, c)
}

// greetRooms posts in each of the given channels, which shows that the bot can. It leaves all greetings or none.
func (b *Bot) greetRooms(ctx context.Context, l text.Language, given map[string]string) error {
	greeted := map[string]string{} // channels, by message
	for _, setting := range []string{"results", "reports", "daily"} {
		message, err := b.greet(ctx, given[setting], l.T("admin."+setting+"-here"))
		if err != nil {
			for message, channel := range greeted {
				_ = b.client.Delete(ctx, channel, message) // at worst it stays
			}
			return err
		}
		if message != "" {
			greeted[message] = given[setting]
		}
	}
	return nil
}

func (b *Bot) greet(ctx context.Context, channel, greeting string) (message string, _ error) {
	if channel == "" {
		return "", nil
	}
	b.client.Reconsider(channel)
	message, err := b.client.Post(ctx, channel, discord.Message{Content: greeting})
	switch {
	case discord.Failure(err).Refused():
		return "", errResultsRefused
	case err != nil:
		return "", game.ErrBusy
	}
	return message, nil
}

// roleOrNone takes @everyone, whose ID is the server's, for no role.
func roleOrNone(c *call, role string) string {
	if role == c.in.Server {
		return ""
	}
	return role
}

func roleMention(role string) string { return "<@&" + role + ">" }

func channelMention(channel string) string { return "<#" + channel + ">" }

func moderatorsLine(l text.Language, club game.Club) string {
	if club.Moderators == "" {
		return ""
	}
	return l.T("admin.moderators", "Name", roleMention(club.Moderators))
}

func reportsLine(l text.Language, reports game.ReportsRoom) string {
	if reports.Room == "" {
		return ""
	}
	return l.T("admin.reports", "Name", channelMention(string(reports.Room)))
}
