package sandbox

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"
)

// route handles a request under the sandbox's lock. It returns JSON, or nothing for 204.
type route func(r *http.Request, req *request) ([]byte, *refusal)

type endpoint struct {
	handle route
	quota  quota
	asBot  bool // it needs the bot's token, and is inside the global limit
	draws  bool // it posts or edits a message
}

func (s *Sandbox) routeAPI(routes *http.ServeMux) {
	const message, ownMessage = "channels/{channel}/messages/{message}", "webhooks/{application}/{token}/messages/{message}"
	const instance = "applications/{application}/activity-instances/{instance}"
	const member, overrides = "guilds/{server}/members/{user}", "applications/{application}/guilds/{server}/commands/permissions"
	const serverCommands = "applications/{application}/guilds/{server}/commands"
	asBot := func(handle route, q quota) endpoint { return endpoint{handle: handle, quota: q, asBot: true} }
	webhook := quota{"webhook", 5, 2}
	for pattern, e := range map[string]endpoint{
		"GET applications/@me":                    asBot(s.application, quota{"application", 10, 1}),
		"GET applications/{application}/commands": asBot(s.listCommands, quota{"commands", 5, 1}),
		"PUT applications/{application}/commands": asBot(s.register, quota{"register", 5, 5}),
		"POST oauth2/token":                       {handle: s.grantToken},
		"GET users/@me":                           {handle: s.currentUser},
		"GET " + instance:                         asBot(s.describeInstance, quota{"instance", 10, 1}),
		"GET gateway":                             {handle: s.gatewayAdvice},
		"GET gateway/bot":                         asBot(s.gatewayAdvice, quota{"gateway", 5, 5}),
		"POST users/@me/channels":                 asBot(s.openDM, quota{"dm", 10, 1}),
		"GET users/@me/guilds":                    asBot(s.listServers, quota{"servers", 1, 1}),
		"GET " + serverCommands:                   asBot(s.listServerCommands, quota{"own-commands", 5, 1}),
		"POST guilds/{server}/roles":              asBot(s.inServer(s.createRole), quota{"create-role", 5, 5}),
		"DELETE guilds/{server}/roles/{role}":     asBot(s.inServer(s.deleteRole), quota{"delete-role", 5, 5}),
		"GET " + message:                          asBot(s.inChannel(s.readMessage), quota{"read", 5, 1}),
		"GET " + overrides:                        asBot(s.inServer(s.listOverrides), quota{"overrides", 5, 5}),
		"GET guilds/{server}/roles":               asBot(s.inServer(s.listRoles), quota{"roles", 5, 1}),
		"GET guilds/{server}/channels":            asBot(s.inServer(s.listChannels), quota{"channels", 5, 1}),
		"GET " + member:                           asBot(s.inServer(s.describeMember), quota{"member", 5, 1}),
		"PUT " + member + "/roles/{role}":         asBot(s.inServer(s.changeRole), quota{"give", 10, 10}),
		"DELETE " + member + "/roles/{role}":      asBot(s.inServer(s.changeRole), quota{"take", 10, 10}),
		"GET channels/{channel}":                  asBot(s.inChannel(s.describe), quota{"channel", 5, 1}),
		"DELETE " + message:                       asBot(s.inChannel(s.remove), quota{"delete", 5, 1}),
		"POST " + message + "/threads":            asBot(s.inChannel(s.startThread), quota{"threads", 10, 10}),
		"POST channels/{channel}/messages":        {handle: s.inChannel(s.post), quota: quota{"post", 5, 5}, asBot: true, draws: true},
		"PATCH " + message:                        {handle: s.inChannel(s.patch), quota: quota{"edit", 5, 5}, asBot: true, draws: true},
		"POST interactions/{id}/{token}/callback": {handle: s.callback},
		"POST webhooks/{application}/{token}":     {handle: s.byToken(s.followUp), quota: webhook, draws: true},
		"GET " + ownMessage:                       {handle: s.byToken(s.ownMessage), quota: webhook},
		"DELETE " + ownMessage:                    {handle: s.byToken(s.ownMessage), quota: webhook},
		"PATCH " + ownMessage:                     {handle: s.byToken(s.ownMessage), quota: webhook, draws: true},
	} {
		routes.HandleFunc(strings.Replace(pattern, " ", " /api/v10/", 1), func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, e) })
	}
}

// serve handles a request, unless a fault strikes it.
func (s *Sandbox) serve(w http.ResponseWriter, r *http.Request, e endpoint) {
	arrived := time.Now()
	fault := requestFault(s.faults.draw(int(lastRequestFault)))
	switch fault {
	case slowRequest:
		time.Sleep(slowness)
		fallthrough
	case 0:
		s.answer(w, r, e, arrived)
		return
	case falseFailure, lostAnswer:
		s.answer(httptest.NewRecorder(), r, e, arrived)
	}
	s.fail(w, r, fault)
}

func (s *Sandbox) answer(w http.ResponseWriter, r *http.Request, e endpoint, arrived time.Time) {
	req, err := readRequest(r)
	if err != nil { // a bot that is killed leaves half a request
		refuse(w, invalid("body", err.Error()))
		return
	}
	if len(req.uploads) > 0 {
		time.Sleep(time.Duration(s.faults.uploadDelay.Load()))
	}
	answer, refused := s.decide(w.Header(), r, req, e, arrived)
	switch {
	case refused != nil:
		refuse(w, refused)
	case answer == nil:
		w.WriteHeader(http.StatusNoContent)
	default:
		writeJSON(w, http.StatusOK, answer)
	}
}

func (s *Sandbox) decide(header http.Header, r *http.Request, req *request, e endpoint, arrived time.Time) (_ []byte, refused *refusal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() { s.count(r, refused) }()
	s.haveBadSpell()
	if e.asBot && r.Header.Get("Authorization") != "Bot "+s.Token {
		return nil, unauthorized
	}
	if e.quota.bucket == "application" {
		s.limits.forgive()
	}
	if refused := s.admit(header, r, e, arrived); refused != nil {
		return nil, refused
	}
	return e.handle(r, req)
}

func writeJSON(w http.ResponseWriter, status int, data []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(data) // the client has gone
}

type encodable interface {
	*User | *refusal | *wireMessage | *wireInteraction | wireChannel | *pageState | *Answer | []command | keptMessage | keptPlaces |
		[]Role | []wireOverwrites | wireMember | Role | []wireServer | *wireApplication
}

func marshal[T encodable](value T) []byte {
	data, _ := json.Marshal(value) // these types always marshal
	return data
}

func (s *Sandbox) gatewayAdvice(*http.Request, *request) ([]byte, *refusal) {
	day := s.paces(loginWindow)
	left := mostLogins - s.traffic.logins.within(day)
	if left < mostLogins {
		day -= time.Since(s.traffic.logins[0])
	}
	limit := fmt.Sprintf(`{"total":%d,"remaining":%d,"reset_after":%d,"max_concurrency":%d}`,
		mostLogins, left, day.Milliseconds(), s.Concurrency)
	return fmt.Appendf(nil, `{"url":%q,"shards":%d,"session_start_limit":%s}`, s.socketURL("gateway"), s.Shards, limit), nil
}
