package discord

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// Application is what the developer portal holds about the bot.
type Application struct {
	ID    string  `json:"id"`
	Name  string  `json:"name"`
	Flags int64   `json:"flags"`
	Bot   account `json:"bot"`
	Owner account `json:"owner"`
	Team  struct {
		Owner   string                   `json:"owner_user_id"`
		Members []struct{ User account } `json:"members"`
	} `json:"team"`

	PublicKey     string   `json:"verify_key"`
	Endpoint      string   `json:"interactions_endpoint_url"`
	RedirectURIs  []string `json:"redirect_uris"`
	PrivacyPolicy string   `json:"privacy_policy_url"`
	Terms         string   `json:"terms_of_service_url"`

	Public         bool   `json:"bot_public"`
	NeedsCodeGrant bool   `json:"bot_require_code_grant"`
	CustomInstall  string `json:"custom_install_url"`
	// OlderInstall is where an app from before user installs has its default install.
	OlderInstall Install `json:"install_params"`
	Installs     map[Installation]struct {
		Default Install `json:"oauth2_install_params"`
	} `json:"integration_types_config"`
}

type account struct {
	ID, Username string
	Flags        discordgo.UserFlags `json:"public_flags"`
}

// Install is what a link that adds the application asks for.
type Install struct {
	Scopes      []string `json:"scopes"`
	Permissions int64    `json:"permissions,string"`
}

// Allows reports whether the application can be installed in that way.
func (a Application) Allows(way Installation) bool {
	_, allowed := a.Installs[way]
	return allowed
}

// DefaultInstall returns what the Add App button asks of a server. It has no scopes if there is no button, or that leads away from Discord.
func (a Application) DefaultInstall() Install {
	if a.CustomInstall != "" {
		link, err := url.Parse(a.CustomInstall)
		if err != nil || link.Host != "discord.com" {
			return Install{}
		}
		if scopes := strings.Fields(link.Query().Get("scope")); len(scopes) > 0 { // without them, Discord takes the defaults
			permissions, _ := strconv.ParseInt(link.Query().Get("permissions"), 10, 64) // none is 0
			return Install{scopes, permissions}
		}
	}
	if install := a.Installs[ServerInstall].Default; len(install.Scopes) > 0 {
		return install
	}
	return a.OlderInstall
}

// HasActivity reports that Activities are turned on.
func (a Application) HasActivity() bool { return a.Flags&(1<<17) != 0 }

// Verified reports that Discord has verified the application.
func (a Application) Verified() bool { return a.Bot.Flags&discordgo.UserFlagVerifiedBot != 0 }

// OwnerName returns the username of whoever owns the application, or its team.
func (a Application) OwnerName() string {
	for _, member := range a.Team.Members {
		if member.User.ID == a.Team.Owner {
			return member.User.Username
		}
	}
	return a.Owner.Username
}
