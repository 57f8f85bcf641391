package sandbox

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
)

// activities is what the sandbox knows of the app's Activity.
type activities struct {
	target *url.URL
	// codes and tokens hold whom each OAuth2 code and access token stands for, and present who is in each channel's instance.
	codes, tokens map[string]*User
	present       map[string][]*User
}

var (
	noActivity      = &refusal{status: 400, mishap: true, Code: 50234, Message: "The application has no Activity"}
	invalidClient   = &refusal{status: 401, OAuth: "invalid_client"}
	invalidGrant    = &refusal{status: 400, OAuth: "invalid_grant", Description: `Invalid "code" in request.`}
	unknownInstance = &refusal{status: 404, Message: "404: Not Found"}
)

// MapActivity sets the address that the Activity's frame is served from, as the portal's URL mappings do.
func (s *Sandbox) MapActivity(target string) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.activities.target, err = url.Parse(target)
	return err
}

// SetActivities turns the app's Activity on or off.
func (s *Sandbox) SetActivities(on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Activities = on
	s.announce()
}

func (s *Sandbox) activityOpensTo(u *User, in *Channel) bool {
	return (!s.portal.Unverified || u.Admin) && (!u.NoActivities || in.Server == "")
}

func instanceID(c *Channel) string { return "i-" + c.ID }

// Authorize lets a user into a channel's Activity. It returns the instance's ID, and an OAuth2 code that works once.
// There is no code unless the app has a redirect URI.
func (s *Sandbox) Authorize(u *User, in *Channel) (instance, code string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a, instance, code := &s.activities, instanceID(in), rand.Text()
	if len(s.portal.RedirectURIs) == 0 {
		return instance, ""
	}
	if a.codes[code] = u; !slices.Contains(a.present[instance], u) {
		a.present[instance] = append(a.present[instance], u)
		s.announce()
	}
	return instance, code
}

// LeaveActivity takes a user out of a channel's Activity. The bot is not told.
func (s *Sandbox) LeaveActivity(u *User, in *Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	present := s.activities.present
	present[instanceID(in)] = slices.DeleteFunc(present[instanceID(in)], func(other *User) bool { return other == u })
	s.announce()
}

func (s *Sandbox) participants() map[string][]string {
	all := map[string][]string{}
	for _, c := range s.channels {
		for _, u := range s.activities.present[instanceID(c)] {
			all[c.ID] = append(all[c.ID], u.ID)
		}
	}
	return all
}

func (s *Sandbox) grantToken(r *http.Request, req *request) ([]byte, *refusal) {
	if id, secret, _ := r.BasicAuth(); id != s.Bot.ID || secret != s.ClientSecret {
		return nil, invalidClient
	}
	a, code := &s.activities, req.form.Get("code")
	u := map[string]*User{"authorization_code": a.codes[code], "client_credentials": s.Bot}[req.form.Get("grant_type")]
	if delete(a.codes, code); u == nil {
		return nil, invalidGrant
	}
	token := "access-" + rand.Text()
	a.tokens[token] = u
	return fmt.Appendf(nil, `{"access_token":%q,"token_type":"Bearer","expires_in":604800,"scope":"identify"}`, token), nil
}

func (s *Sandbox) currentUser(r *http.Request, _ *request) ([]byte, *refusal) {
	if u := s.activities.tokens[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]; u != nil {
		return marshal(u), nil
	}
	return nil, unauthorized
}

func (s *Sandbox) describeInstance(r *http.Request, _ *request) ([]byte, *refusal) {
	id := r.PathValue("instance")
	c, users := s.channels[strings.TrimPrefix(id, "i-")], []string{}
	for _, u := range s.activities.present[id] {
		users = append(users, `"`+u.ID+`"`)
	}
	if len(users) == 0 {
		return nil, unknownInstance
	}
	location := fmt.Sprintf(`{"kind":"gc","channel_id":%q,"guild_id":%q}`, c.ID, c.Server)
	if c.Server == "" {
		location = fmt.Sprintf(`{"kind":"pc","channel_id":%q,"guild_id":null}`, c.ID)
	}
	return fmt.Appendf(nil, `{"instance_id":%q,"location":%s,"users":[%s]}`, id, location, strings.Join(users, ",")), nil
}

// activityPolicy is as strict as Discord's: the frame reaches its own origin and no other.
const activityPolicy = "default-src 'self'; script-src 'self' 'unsafe-eval' blob:; style-src 'self' 'unsafe-inline' blob:; " +
	"img-src 'self' blob: data:; font-src 'self' data:; connect-src 'self' data: blob:; worker-src 'self' blob:"

// serveActivity stands in for Discord's proxy. It shares the page's origin, so that the Activity accepts the page's messages.
func (s *Sandbox) serveActivity(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	target := s.activities.target
	s.mu.Unlock()
	if target == nil {
		http.Error(w, "the Activity has no URL mapping", http.StatusBadGateway)
		return
	}
	w.Header().Set("Content-Security-Policy", activityPolicy)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	http.StripPrefix("/activity", proxy).ServeHTTP(w, r)
}

// serveAuthorize is the client's side of AUTHORIZE.
func (s *Sandbox) serveAuthorize(w http.ResponseWriter, r *http.Request) {
	_, u, c := s.seat(r)
	_, code := s.Authorize(u, c)
	if code == "" {
		http.Error(w, `OAuth2 Error: invalid_request: Missing "redirect_uri" in request.`, http.StatusBadRequest)
		return
	}
	writeJSON(w, http.StatusOK, fmt.Appendf(nil, `{"code":%q}`, code))
}

func (s *Sandbox) serveLeave(w http.ResponseWriter, r *http.Request) {
	_, u, c := s.seat(r)
	s.LeaveActivity(u, c)
	w.WriteHeader(http.StatusNoContent)
}
