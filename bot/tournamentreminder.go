package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kickabout/bot/board"
	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/clubs"
	"kickabout/text"
)

// pingsEach is how many mentions fit into a message beside its text.
const pingsEach = 64

// herald posts a tournament's reminder, or sees to its Scheduled Event.
func (b *Bot) herald(ctx context.Context, e clubs.Errand) error {
	s, err := b.Service.Boards.Subject(ctx, e.Heralded())
	switch {
	case errors.Is(err, game.ErrNotFound), errors.Is(err, game.ErrDamaged):
		return nil
	case err != nil:
		return err
	case !e.IsReminder():
		return b.list(ctx, s.Cup)
	case s.Cup.Status != game.Open: // it has waited too long
		return nil
	}
	for _, message := range reminders(s.Cup, b.linkTo(ctx, s.Cup.ID, s.Cup.Place)) {
		if _, err := b.client.Post(ctx, string(s.Cup.Place.Room), message); err != nil {
			return err
		}
	}
	return nil
}

// reminders ping the entrants. The last has the text and the button, so that those are at the bottom of the channel.
// A retry repeats the nonces, so nobody is pinged twice.
func reminders(t *tournament.Tournament, link string) []discord.Message {
	messages := make([]discord.Message, max(pagesFor(len(t.Entrants), pingsEach), 1))
	for i := range messages {
		m := &messages[i]
		var mentions []string
		for _, p := range onPage(t.Entrants, i, pingsEach) {
			if !p.Preferences.NoReminders {
				mentions, m.Pings = append(mentions, mention(p.User)), append(m.Pings, string(p.User))
			}
		}
		m.Content = strings.Join(mentions, " ")
		m.Nonce = board.Nonce(board.Key{Subject: t.ID, Room: t.Place.Room}, fmt.Sprint("reminder ", t.StartsAt.Unix(), " ", i))
	}
	l, last := text.Match(t.Language), &messages[len(messages)-1]
	call := l.T("event.reminder", "Event", bold(discord.Escape(l.Event(t))), "When", timestamp(t.StartsAt, "R"))
	if t.CheckInOpen() {
		call += " " + l.T("event.check-in-open")
	}
	last.Content, last.Rows = lines(call, link, last.Content), []discord.Row{{signUpButton(l, t, "enter")}}
	return slices.DeleteFunc(messages, func(m discord.Message) bool { return m.Content == "" })
}

// enterCup signs up or checks in from a message that is not the tournament's board.
func enterCup(ctx context.Context, c *call) error {
	cup, err := c.service.Cups.SignUp(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	key := "event.signed-up"
	if cup.CheckInOpen() {
		key = "event.checked-in"
	}
	return c.say(ctx, c.language(ctx).T(key))
}
