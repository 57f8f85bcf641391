package sandbox

import (
	"crypto/ed25519"
	"encoding/hex"
	"net/http"
	"strings"
)

// Portal is what the developer portal holds about the app. A sandbox begins with all of it in order.
type Portal struct {
	// RedirectURIs may be placeholders, but AUTHORIZE fails without one.
	RedirectURIs []string
	// Scopes and Permissions are what the Add App button asks a server for. Without scopes there is no such button.
	Scopes      []string
	Permissions Permission
	// CustomInstall is an address that takes that button's place.
	CustomInstall        string
	PrivacyPolicy, Terms string
	Private, CodeGrant   bool
	// Unverified keeps the Activity closed to all but admins, who stand for the app's team. The bot hears nothing of that.
	Unverified bool
	// Team says that the owner has the app through a team.
	Team bool
}

func goodPortal() Portal {
	return Portal{
		RedirectURIs: []string{"https://127.0.0.1"}, Scopes: []string{"applications.commands", "bot"}, Permissions: invited,
		PrivacyPolicy: "https://games.example/page/privacy.html", Terms: "https://games.example/page/terms.html",
	}
}

// EditPortal changes the app's settings, as its owner would.
func (s *Sandbox) EditPortal(edit func(*Portal)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit(&s.portal)
	s.announce()
}

type wireApplication struct {
	ID            string              `json:"id"`
	Name          string              `json:"name"`
	Bot           wireBot             `json:"bot"`
	Owner         *User               `json:"owner"`
	Team          *wireTeam           `json:"team"`
	Flags         int                 `json:"flags"`
	Key           string              `json:"verify_key"`
	Endpoint      string              `json:"interactions_endpoint_url"`
	Public        bool                `json:"bot_public"`
	CodeGrant     bool                `json:"bot_require_code_grant"`
	RedirectURIs  []string            `json:"redirect_uris,omitempty"`
	PrivacyPolicy string              `json:"privacy_policy_url,omitempty"`
	Terms         string              `json:"terms_of_service_url,omitempty"`
	CustomInstall string              `json:"custom_install_url,omitempty"`
	Installs      map[int]wireInstall `json:"integration_types_config"`
}

type wireBot struct {
	*User
	Flags int `json:"public_flags"`
}

type wireTeam struct {
	Owner   string       `json:"owner_user_id"`
	Members []wireMember `json:"members"`
}

type wireInstall struct {
	Defaults struct {
		Scopes      []string `json:"scopes"`
		Permissions string   `json:"permissions"`
	} `json:"oauth2_install_params,omitzero"`
}

func installWith(scopes []string, permissions Permission) (w wireInstall) {
	if len(scopes) > 0 {
		w.Defaults.Scopes, w.Defaults.Permissions = scopes, permissions.wire()
	}
	return w
}

func (s *Sandbox) application(*http.Request, *request) ([]byte, *refusal) {
	const embedded, verifiedBot = 1 << 17, 1 << 16
	p, owner := s.portal, &User{ID: fixedID(3 << 20), Username: "the.host"}
	w := &wireApplication{
		ID: s.Bot.ID, Name: s.Bot.Name, Bot: wireBot{User: s.Bot}, Owner: owner,
		Key: hex.EncodeToString(s.key.Public().(ed25519.PublicKey)), Endpoint: strings.Join(s.endpoints, " "),
		Public: !p.Private, CodeGrant: p.CodeGrant, RedirectURIs: p.RedirectURIs, PrivacyPolicy: p.PrivacyPolicy, Terms: p.Terms,
		CustomInstall: p.CustomInstall, Installs: map[int]wireInstall{serverInstall: installWith(p.Scopes, p.Permissions)},
	}
	if s.UserInstall {
		w.Installs[userInstall] = installWith([]string{"applications.commands"}, 0)
	}
	if s.Activities {
		w.Flags = embedded
	}
	if !p.Unverified {
		w.Bot.Flags = verifiedBot
	}
	if p.Team { // the owner is then an account that nobody reads
		w.Owner = &User{ID: fixedID(3<<20 + 1), Username: "team" + fixedID(3<<20+1)}
		w.Team = &wireTeam{Owner: owner.ID, Members: []wireMember{{User: s.Bot}, {User: owner}}}
	}
	return marshal(w), nil
}
