package bot

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/text"
)

// listingMargin keeps a time from being in the past once the request arrives.
const listingMargin = 30 * time.Second

// list makes a tournament's Scheduled Event say what the tournament says, where the bot may.
// The event is found by the ID in its description, so an answer that was lost never leads to a second one.
func (b *Bot) list(ctx context.Context, t *tournament.Tournament) error {
	server, self := string(t.Place.Community), cmp.Or(b.app.Bot.ID, b.app.ID)
	if may, err := b.client.MayCreateEvents(ctx, server, self); !may {
		return err
	}
	events, err := b.client.ScheduledEvents(ctx, server)
	if err != nil {
		return err
	}
	want, soonest := scheduledEventOf(t), time.Now().Add(listingMargin)
	isOurs := func(e discord.ScheduledEvent) bool {
		return e.Creator == self && strings.Contains(e.Description, string(t.ID))
	}
	at := slices.IndexFunc(events, isOurs)
	switch {
	case at < 0 && t.Status == game.Open && want.Starts.After(soonest):
		return b.client.ScheduleEvent(ctx, server, want)
	case at < 0:
		return nil
	}
	for _, change := range eventChanges(events[at], want, t.Status, soonest) {
		if err := b.client.ChangeEvent(ctx, server, events[at].ID, change); err != nil {
			return err
		}
	}
	return nil
}

func scheduledEventOf(t *tournament.Tournament) discord.ScheduledEvent {
	l, listing := text.Match(t.Language), t.Listing()
	return discord.ScheduledEvent{
		Name: l.Event(t), Description: lines(l.EventTerms(t), l.T("event.listed"), string(t.ID)),
		Starts: time.Unix(listing.Starts, 0).UTC(), Ends: time.Unix(listing.Ends, 0).UTC(),
		Place: discord.EventPlace{Location: link(t.Place, "")},
	}
}

// eventChanges returns the requests that take an event from what it is to what is wanted, by the steps that Discord allows.
func eventChanges(is, want discord.ScheduledEvent, status game.Status, soonest time.Time) (changes []discord.ScheduledEvent) {
	scheduled := is.Status == discord.EventScheduled
	switch {
	case is.Status >= discord.EventCompleted:
		return nil
	case scheduled && status == game.CalledOff:
		return []discord.ScheduledEvent{{Status: discord.EventCancelled}}
	case scheduled && status != game.Open:
		changes = append(changes, discord.ScheduledEvent{Status: discord.EventActive})
	}
	if status.Over() {
		return append(changes, discord.ScheduledEvent{Status: discord.EventCompleted})
	}
	var details discord.ScheduledEvent
	if want.Place != is.Place {
		details.Place = want.Place
	}
	if scheduled && status == game.Open && !want.Starts.Equal(is.Starts) && want.Starts.After(soonest) {
		details.Starts = want.Starts
	}
	if !want.Ends.Equal(is.Ends) && want.Ends.After(cmp.Or(details.Starts, is.Starts)) && want.Ends.After(soonest) {
		details.Ends = want.Ends
	}
	if details != (discord.ScheduledEvent{}) {
		changes = append(changes, details)
	}
	return changes
}
