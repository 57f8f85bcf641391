package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"kickabout/bot/discord"
)

// register reports a failure that is worth another try.
func (b *Bot) register(ctx context.Context) error {
	err := b.client.Register(ctx, b.app.ID, b.definitions())
	switch {
	case err == nil || ctx.Err() != nil:
		return nil
	case discord.Failure(err).Refused():
		b.Log.Error("Discord refused the commands; matches go on, with the commands that were registered before. "+
			"Mend the cause and restart", "error", err)
		return nil
	}
	b.Log.Warn("the commands will be registered later; matches go on", "error", err)
	return err
}

func (b *Bot) registerUntilDone(ctx context.Context) {
	const first, longest = 15, 3600 // paces
	for err, pause := b.unregistered, first*b.Pace; err != nil; pause = min(2*pause, longest*b.Pace) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(max(pause, discord.Failure(err).RetryAfter)):
			err = b.register(ctx)
		}
	}
}

// inviteLink asks for what every server needs, and for more.
func inviteLink(application string, more int64) string {
	all := more
	for _, p := range permissions {
		all |= p.bit
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", application, all)
}

// inviteTo is inviteLink for the server that an interaction comes from.
func inviteTo(i *discord.Interaction, more int64) string {
	return inviteLink(i.Application, more) + "&disable_guild_select=true&guild_id=" + i.Server
}

func checkTransport(app discord.Application, overHTTP bool) error {
	switch {
	case overHTTP && app.Endpoint == "":
		return errors.New("INTERACTIONS_ADDR is set, but the application has no Interactions Endpoint URL; " +
			"enter it in the developer portal")
	case !overHTTP && app.Endpoint != "":
		return errors.New("the application has an Interactions Endpoint URL, so the gateway stays silent; " +
			"set INTERACTIONS_ADDR, or clear the URL in the developer portal")
	}
	return nil
}
