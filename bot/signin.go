package bot

import (
	"context"

	"kickabout/bot/discord"
	"kickabout/service/people"
)

// verbSignOut is the button that ends all of a user's sign-ins.
const verbSignOut verb = "sign-out"

// offerSignIn adds /sign-in, if there is a page to sign in to.
func (b *Bot) offerSignIn() {
	b.buttons[verbSignOut] = signOut
	if b.PublicURL != "" {
		b.commands["sign-in"] = command{run: b.signIn}
	}
}

// signIn gives a private link that signs one browser in, and lists those that are.
func (b *Bot) signIn(ctx context.Context, c *call) error {
	devices, err := c.service.SignIns.Devices(ctx, c.who)
	if err != nil {
		return err
	}
	code, err := c.service.SignIns.Code(ctx, c.who)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	// The angle brackets keep Discord from fetching a preview.
	content := lines("### ["+l.T("sign-in.open")+"](<"+people.SignInURL(b.PublicURL, code)+">)", l.T("you.code-about"), "`"+code+"`")
	if len(devices) > 0 {
		content = lines(content, "**"+l.T("you.devices")+"**")
	}
	for _, d := range devices {
		content = lines(content, "- "+discord.Escape(l.Device(d.Label, d.Activity))+" · "+timestamp(d.Seen, "R"))
	}
	end := discord.Button(verbSignOut.with(""), "🔒", l.T("sign-in.end-all"))
	return c.reply.Private(ctx, discord.Message{Content: content, Rows: []discord.Row{{end}}})
}

func signOut(ctx context.Context, c *call) error {
	if err := c.service.SignIns.EndAll(ctx, c.who); err != nil {
		return err
	}
	return c.panel(ctx, discord.Message{Content: c.language(ctx).T("sign-in.ended")})
}
