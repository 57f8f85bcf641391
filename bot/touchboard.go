package bot

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/people"
	"kickabout/service/together"
)

// revokeLinks is the argument of the button that replaces a user's links.
const revokeLinks = "revoke"

// openTouchBoard is the button on each board. It opens the Activity if it can, and always gives a private link,
// since Discord keeps an Activity closed to many players without telling the bot.
func (b *Bot) openTouchBoard(ctx context.Context, c *call) error {
	if b.PublicURL == "" {
		return errUnknownControl
	}
	m, err := c.service.Matches.Get(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	if c.control.arg == revokeLinks {
		return b.giveLink(ctx, c, m, c.service.Passes.Replace, c.panel)
	}
	launched, err := b.launchOn(ctx, c, m.ID)
	if err != nil {
		return err
	}
	return b.giveLink(ctx, c, m, c.service.Passes.Issue, func(ctx context.Context, link discord.Message) error {
		if launched {
			link.Content = lines(c.language(ctx).T("touch.fallback"), link.Content)
		}
		return c.reply.Private(ctx, link)
	})
}

// launchOn asks Discord to open the Activity on a match, unless that is known to fail.
func (b *Bot) launchOn(ctx context.Context, c *call, id game.ID) (launched bool, err error) {
	if b.ClientSecret == "" || b.secretRejected.Load() || userLacks(c.in, useActivities) {
		return false, nil
	}
	if _, err := c.service.Passes.NoteLaunch(ctx, c.who, id); err != nil {
		return false, err
	}
	if !discord.Failure(c.reply.Launch(ctx)).Refused() {
		return true, c.service.Together.Summon(ctx, c.who, id)
	}
	_, err = c.service.Passes.NoteLaunch(ctx, c.who, "")
	return false, err
}

type (
	issuer func(context.Context, access.Asker, *access.View) (string, error)
	sender func(context.Context, discord.Message) error
)

func (b *Bot) giveLink(ctx context.Context, c *call, m *access.View, issue issuer, send sender) error {
	pass, err := issue(ctx, c.who, m)
	if err != nil {
		return err
	}
	l, key := c.language(ctx), "touch.seat"
	if m.Own == 0 {
		key = "touch.spectator"
	}
	// The angle brackets keep Discord from fetching a preview.
	content := lines("### ["+l.T("touch.open")+"](<"+people.PageURL(b.PublicURL, m.ID, pass)+">)", l.T(key))
	if c.control.arg == revokeLinks {
		content = lines(content, l.T("page.revoked"))
	}
	revoke := discord.Button(verbTouch.on(m.Match, revokeLinks), "🔒", l.T("page.revoke"))
	return send(ctx, discord.Message{Content: content, Rows: []discord.Row{{revoke}}})
}

// launch answers an Entry Point command that Discord leaves to the app.
func launch(ctx context.Context, c *call) error { return c.reply.Launch(ctx) }

// Activity vouches for the users of the bot's Activity.
type Activity struct{ bot *Bot }

// Activity returns it. Call it after Start.
func (b *Bot) Activity() Activity { return Activity{b} }

// ApplicationID is the client ID for OAuth2.
func (a Activity) ApplicationID() string { return a.bot.app.ID }

// Identify trades an OAuth2 code for its user. They get the instance's place only if Discord says that they are in it.
func (a Activity) Identify(ctx context.Context, code, instance string) (who access.Asker, accessToken string, err error) {
	b := a.bot
	if b.secretRejected.Load() { // each further try would count toward a ban
		return who, "", discord.ErrSecret
	}
	user, token, err := b.client.TradeCode(ctx, discord.Credentials{Application: b.app.ID, Secret: b.ClientSecret}, code)
	switch failure := discord.Failure(err); {
	case errors.Is(err, discord.ErrSecret):
		b.secretRejected.Store(true)
		return who, "", err
	case failure.Refused():
		b.Log.Warn("Discord refused to exchange an Activity's code; if that goes on, run kickabout doctor", "error", err)
		return who, "", access.ErrBadPass
	case err != nil:
		return who, "", err
	}
	who = access.Asker{Actor: game.Actor{User: game.UserID(user.ID)}, Name: user.Name, Username: user.Username, OnPage: true}
	if roster, err := a.RollCall(ctx, instance); err == nil && slices.Contains(roster.Users, who.User) {
		who.Place = roster.Place
	}
	return who, token, nil
}

// RollCall asks Discord where an instance runs, and who is in it.
func (a Activity) RollCall(ctx context.Context, instance string) (roster together.Roster, err error) {
	found, err := a.bot.client.Instance(ctx, a.bot.app.ID, instance)
	if discord.Failure(err).Status == http.StatusNotFound { // it has ended, or never was
		return roster, nil
	}
	roster.Place = game.Place{Community: game.Community(found.Location.Server), Room: game.Room(found.Location.Channel)}
	for _, id := range found.Users {
		roster.Users = append(roster.Users, game.UserID(id))
	}
	return roster, err
}
