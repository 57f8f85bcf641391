package discord

import (
	"context"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"
)

const launchActivity = 12

// Launch answers by opening the application's Activity. After a refusal the interaction can still be answered.
func (r *Reply) Launch(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.first != 0 {
		return &Error{Status: http.StatusBadRequest, Code: AlreadyAnswered, Cause: "too late to launch", Unsent: true}
	}
	_, err := r.callback(ctx, "", encode(callback[deferral]{Type: launchActivity}))
	if err = unlessAnswered(err); !Failure(err).Refused() {
		r.first = launchActivity
		r.answered()
	}
	return err
}

// Credentials are the OAuth2 client ID and secret.
type Credentials struct{ Application, Secret string }

// ErrSecret says that Discord does not take the client secret.
var ErrSecret = errors.New("DISCORD_CLIENT_SECRET was rejected; reset it on the OAuth2 page of the developer portal, and restart")

type grant struct {
	AccessToken string `json:"access_token"`
}

func (c *Client) grant(ctx context.Context, as Credentials, form url.Values) (string, error) {
	r := route{lane: byToken, method: http.MethodPost, path: "oauth2/token", name: "trade a code"}
	r.authorization = "Basic " + base64.StdEncoding.EncodeToString([]byte(as.Application+":"+as.Secret))
	got, err := decode[grant](c.sendWhenClear(ctx, r, body{kind: "application/x-www-form-urlencoded", data: []byte(form.Encode())}))
	if Failure(err).Status == http.StatusUnauthorized {
		return "", ErrSecret
	}
	return got.AccessToken, err
}

// CheckSecret returns an error unless Discord takes the client secret.
func (c *Client) CheckSecret(ctx context.Context, as Credentials) error {
	_, err := c.grant(ctx, as, url.Values{"grant_type": {"client_credentials"}, "scope": {"identify"}})
	return err
}

// TradeCode returns the user who has authorised the application, and their access token.
func (c *Client) TradeCode(ctx context.Context, as Credentials, code string) (User, string, error) {
	token, err := c.grant(ctx, as, url.Values{"grant_type": {"authorization_code"}, "code": {code}})
	if err != nil {
		return User{}, "", err
	}
	r := route{lane: byToken, method: http.MethodGet, path: "users/@me", name: "read the user", resource: token}
	r.authorization = "Bearer " + token
	user, err := decode[discordgo.User](c.sendWithRetries(ctx, r, body{}))
	return newUser(&user, nil), token, err
}

// Instance is a running Activity.
type Instance struct {
	Location struct {
		Server  string `json:"guild_id"`
		Channel string `json:"channel_id"`
	} `json:"location"`
	Users []string `json:"users"`
}

// Instance asks where an Activity runs, and who is really in it.
func (c *Client) Instance(ctx context.Context, application, id string) (Instance, error) {
	r := botRoute(http.MethodGet, "applications/"+application+"/activity-instances/"+url.PathEscape(id), "read an Activity")
	return decode[Instance](c.sendWhenClear(ctx, r, body{}))
}
