package bot

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"kickabout/bot/discord"
	"kickabout/text"
)

// Finding is one result of a check.
type Finding struct {
	What, Found string
	// Note says that it is worth knowing, and need not be mended.
	Note bool
	Err  error
}

func (c Config) newClient() *discord.Client {
	const perSecond = 5 // the bot may be running, and needs the rest
	return discord.NewClient(discord.Settings{Token: c.Token, API: c.API, PerSecond: perSecond, Ledger: discord.NoLedger{}, Log: c.Log})
}

// Diagnose checks the token, and all that the developer portal tells a bot. It does not log in.
func Diagnose(ctx context.Context, c Config) []Finding {
	client := c.newClient()
	defer client.Close()
	app, err := client.Application(ctx)
	if err != nil {
		return []Finding{{What: "Discord", Err: err}}
	}
	return slices.Concat(
		[]Finding{checkConnection(ctx, client, app, c), checkInstall(app)},
		checkDocuments(app, c),
		checkActivity(ctx, client, app, c),
	)
}

func checkConnection(ctx context.Context, client *discord.Client, app discord.Application, c Config) Finding {
	f := Finding{What: "Discord"}
	switch advice, err := client.Sharding(ctx); {
	case err != nil:
		f.Err = err
	case !c.OverHTTP && c.ShardCount != 0 && c.ShardCount < advice.Shards:
		f.Err = fmt.Errorf("SHARD_COUNT is %d, but Discord advises %d; raise it or leave it unset", c.ShardCount, advice.Shards)
	default:
		f.Err = checkTransport(app, c.OverHTTP)
		f.Found = fmt.Sprintf("%s; shards advised: %d; gateway logins left today: %d; invite: %s",
			app.Name, advice.Shards, advice.Limit.Remaining, inviteLink(app.ID, 0))
	}
	return f
}

func checkInstall(app discord.Application) Finding {
	const where = " on the Installation page of the developer portal"
	f, install := Finding{What: "install"}, app.DefaultInstall()
	switch missing := permissionsNotIn(install.Permissions); {
	case app.NeedsCodeGrant:
		f.Err = errors.New("no invite link works; turn off Requires OAuth2 Code Grant on the Bot page of the developer portal")
	case len(app.Installs) > 0 && !app.Allows(discord.ServerInstall):
		f.Note, f.Found = true, "no server can add the app; to allow that, tick Guild Install"+where
	case len(install.Scopes) == 0 && app.CustomInstall != "":
		f.Note, f.Found = true, "Add App leads to "+app.CustomInstall+"; see that it goes on to the invite link"
	case len(install.Scopes) == 0:
		f.Note, f.Found = true, "the app has no Add App button, so servers need the invite link"
	case !slices.Contains(install.Scopes, "bot"):
		f.Err = errors.New("a server that presses Add App gets the commands without the bot, and so no reminders or tournaments; " +
			"add the scope bot and the permissions " + permissionsNotIn(0) + where)
	case missing != "":
		f.Err = errors.New("the Add App button does not ask for " + missing + "; add that" + where)
	case !app.Public:
		f.Note, f.Found = true, "only the app's owner can add the bot, since Public Bot is off"
	default:
		f.Found = "Add App brings the bot, with the permissions that it needs"
	}
	return f
}

func permissionsNotIn(granted int64) string {
	var names []string
	for _, p := range permissions {
		if granted&(p.bit|discordgo.PermissionAdministrator) == 0 {
			names = append(names, text.English.T("permission."+p.name))
		}
	}
	return strings.Join(names, ", ")
}

func checkDocuments(app discord.Application, c Config) []Finding {
	advice := func(name string) string {
		const where = " on the General Information page of the developer portal"
		if c.PublicURL != "" {
			return "enter " + c.PublicURL + "/page/" + name + ".html" + where
		}
		return "publish what kickabout policy " + name + " prints, and enter its address" + where
	}
	policy, terms := Finding{What: "privacy policy", Found: app.PrivacyPolicy}, Finding{What: "terms", Found: app.Terms}
	if app.PrivacyPolicy == "" {
		policy.Err = errors.New("Discord's terms want one linked; " + advice("privacy")) //nolint:staticcheck // it is a name
	}
	if app.Terms == "" {
		terms.Note, terms.Found = true, "none are linked, which verification asks for; "+advice("terms")
	}
	contact := Finding{What: "contact", Found: "players are told to write to " + hostContact(c.Contact, app)}
	if c.Contact == "" {
		contact.Note, contact.Found = true, contact.Found+"; set CONTACT to name another way"
	}
	return []Finding{policy, terms, contact}
}

func checkActivity(ctx context.Context, client *discord.Client, app discord.Application, c Config) (all []Finding) {
	mend := func(err error) { all = append(all, Finding{What: "Activity", Err: err}) }
	if c.ClientSecret == "" {
		if app.HasActivity() {
			mend(errors.New("the app launcher offers it, but nobody can sign in; set DISCORD_CLIENT_SECRET, or untick Enable Activities"))
		}
		return all
	}
	if err := client.CheckSecret(ctx, discord.Credentials{Application: app.ID, Secret: c.ClientSecret}); err != nil {
		mend(err)
	}
	if !app.HasActivity() {
		mend(errors.New("the application has no Activity; tick Enable Activities in the developer portal"))
	}
	if len(app.RedirectURIs) == 0 {
		mend(errors.New("nobody can sign in without a redirect URI; add https://127.0.0.1 on the OAuth2 page of the developer portal"))
	}
	if address, err := url.Parse(c.PublicURL); err != nil || address.Scheme != "https" {
		mend(fmt.Errorf("PUBLIC_URL is %s, but Discord's proxy needs https", c.PublicURL))
	} else if len(all) == 0 {
		found := "the secret is good; see that the portal's URL mappings send / to " + address.Host + address.Path
		all = append(all, Finding{What: "Activity", Found: found})
	}
	if !app.Verified() {
		found := "until the app is verified, it opens only for its team and testers, in servers under 25 members; others use the link"
		all = append(all, Finding{What: "Activity", Found: found, Note: true})
	}
	return all
}
