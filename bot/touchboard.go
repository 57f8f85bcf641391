package bot

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/people"
)

// revokeLinks is the argument of the button that replaces a user's links.
const revokeLinks = "revoke"

// openTouchBoard is the button on each board. It opens the Activity if it can, and otherwise gives a private link.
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
	if b.ClientSecret != "" && !b.secretRejected.Load() {
		if _, err := c.service.Passes.NoteLaunch(ctx, c.who, m.ID); err != nil {
			return err
		}
		if err := c.reply.Launch(ctx); !discord.Failure(err).Refused() {
			return err
		}
		if _, err := c.service.Passes.NoteLaunch(ctx, c.who, ""); err != nil {
			return err
		}
	}
	return b.giveLink(ctx, c, m, c.service.Passes.Issue, c.reply.Private)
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
		return who, "", access.ErrBadPass
	case err != nil:
		return who, "", err
	}
	who = access.Asker{Actor: game.Actor{User: game.UserID(user.ID)}, Name: user.Name, Username: user.Username, OnPage: true}
	if found, err := b.client.Instance(ctx, b.app.ID, instance); err == nil && slices.Contains(found.Users, user.ID) {
		who.Place = game.Place{Community: game.Community(found.Location.Server), Room: game.Room(found.Location.Channel)}
	}
	return who, token, nil
}

// DiagnoseActivity checks what the Activity needs of the application, and says what is left to check by hand.
func DiagnoseActivity(ctx context.Context, token string, api *url.URL, clientSecret, publicURL string) (string, error) {
	client := discord.NewClient(discord.Settings{Token: token, API: api, PerSecond: 50})
	defer client.Close()
	app, err := client.Application(ctx)
	if err != nil {
		return "", err
	}
	if err := client.CheckSecret(ctx, discord.Credentials{Application: app.ID, Secret: clientSecret}); err != nil {
		return "", err
	}
	if !app.HasActivity() {
		return "", errors.New("the application has no Activity; tick Enable Activities in the developer portal")
	}
	address, err := url.Parse(publicURL)
	if err != nil || address.Scheme != "https" {
		return "", fmt.Errorf("PUBLIC_URL is %s, but Discord's proxy needs https", publicURL)
	}
	return "the secret is good; see that the portal's URL mappings send / to " + address.Host + address.Path, nil
}
