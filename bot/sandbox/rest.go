package sandbox

import (
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// refusal is an error as Discord words it.
type refusal struct {
	status     int
	violation  bool    // no correct bot gets this one
	Code       int     `json:"code"`
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after,omitempty"`
}

var (
	unauthorized       = &refusal{status: 401, Message: "401: Unauthorized"}
	unknownChannel     = &refusal{status: 404, Code: 10003, Message: "Unknown Channel"}
	unknownMessage     = &refusal{status: 404, Code: 10008, Message: "Unknown Message"}
	unknownWebhook     = &refusal{status: 404, Code: 10015, Message: "Unknown Webhook"}
	unknownInteraction = &refusal{status: 404, Code: 10062, Message: "Unknown interaction"}
	alreadyAnswered    = &refusal{status: 400, Code: 40060, Message: "Interaction has already been acknowledged."}
	closedDM           = &refusal{status: 403, Code: 50007, Message: "Cannot send messages to this user"}
	noPermission       = &refusal{status: 403, Code: 50013, Message: "Missing Permissions"}
	wrongChannelType   = &refusal{status: 400, Code: 50024, Message: "Cannot execute action on this channel type"}
	expiredToken       = &refusal{status: 401, Code: 50027, Message: "Invalid Webhook Token"}
	archivedThread     = &refusal{status: 400, Code: 50083, Message: "Thread is archived"}
	threadExists       = &refusal{status: 400, Code: 160004, Message: "A thread has already been created for this message"}
	overGlobalLimit    = &refusal{status: 429, violation: true, Message: "You are being globally rate limited.", RetryAfter: 1}
)

func invalid(err error) *refusal {
	return &refusal{status: 400, violation: true, Code: 50035, Message: "Invalid Form Body: " + err.Error()}
}

// route handles a request under the sandbox's lock. It returns JSON, or nothing for 204.
type route func(r *http.Request, req *request) ([]byte, *refusal)

func (s *Sandbox) routeAPI(routes *http.ServeMux) {
	for pattern, handle := range map[string]route{
		"GET applications/@me":                                    s.asBot(s.application),
		"PUT applications/{application}/commands":                 s.asBot(s.register),
		"GET gateway":                                             s.gatewayAdvice,
		"GET gateway/bot":                                         s.asBot(s.gatewayAdvice),
		"POST channels/{channel}/messages":                        s.inChannel(s.post),
		"PATCH channels/{channel}/messages/{message}":             s.inChannel(s.patch),
		"DELETE channels/{channel}/messages/{message}":            s.inChannel(s.remove),
		"POST channels/{channel}/messages/{message}/threads":      s.inChannel(s.startThread),
		"POST interactions/{id}/{token}/callback":                 s.callback,
		"POST webhooks/{application}/{token}":                     s.byToken(s.followUp),
		"GET webhooks/{application}/{token}/messages/{message}":   s.byToken(s.ownMessage),
		"PATCH webhooks/{application}/{token}/messages/{message}": s.byToken(s.ownMessage),
	} {
		routes.HandleFunc(strings.Replace(pattern, " ", " /api/v10/", 1), s.faults.around(s.serve(handle)))
	}
}

func (s *Sandbox) serve(handle route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		req, err := readRequest(r)
		if err != nil { // a bot that is killed leaves half a request
			refuse(w, invalid(err))
			return
		}
		s.mu.Lock()
		answer, refused := handle(r, req)
		if refused != nil && refused.violation {
			s.violate(r.Pattern + ": " + refused.Message)
		}
		s.mu.Unlock()
		switch {
		case refused != nil:
			refuse(w, refused)
		case answer == nil:
			w.WriteHeader(http.StatusNoContent)
		default:
			writeJSON(w, http.StatusOK, answer)
		}
	}
}

func refuse(w http.ResponseWriter, r *refusal) { writeJSON(w, r.status, marshal(r)) }

func writeJSON(w http.ResponseWriter, status int, data []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(data) // the client has gone
}

func marshal[T *refusal | *wireMessage | *wireInteraction | *Channel | *pageState | *Answer | []command](value T) []byte {
	data, _ := json.Marshal(value) // these types always marshal
	return data
}

func (s *Sandbox) asBot(next route) route {
	return func(r *http.Request, req *request) ([]byte, *refusal) {
		switch {
		case r.Header.Get("Authorization") != "Bot "+s.Token:
			return nil, unauthorized
		case !s.global.Allow():
			return nil, overGlobalLimit
		}
		return next(r, req)
	}
}

func (s *Sandbox) application(*http.Request, *request) ([]byte, *refusal) {
	return fmt.Appendf(nil, `{"id":%q,"name":%q,"verify_key":%q,"interactions_endpoint_url":%q}`,
		s.Bot.ID, s.Bot.Name, hex.EncodeToString(s.key.Public().(ed25519.PublicKey)), strings.Join(s.endpoints, " ")), nil
}

func (s *Sandbox) gatewayAdvice(*http.Request, *request) ([]byte, *refusal) {
	return fmt.Appendf(nil, `{"url":%q,"shards":%d,"session_start_limit":{"total":1000,"remaining":1000,"reset_after":0,"max_concurrency":1}}`,
		s.socketURL("gateway"), s.Shards), nil
}

func (s *Sandbox) inChannel(next func(*Channel, *Message, *request) ([]byte, *refusal)) route {
	return s.asBot(func(r *http.Request, req *request) ([]byte, *refusal) {
		c, m := s.channels[r.PathValue("channel")], s.messages[r.PathValue("message")]
		switch {
		case c == nil || c.state == Deleted:
			return nil, unknownChannel
		case c.state == Forbidden:
			return nil, noPermission
		case r.PathValue("message") != "" && (m == nil || m.Channel != c || m.Only != ""):
			return nil, unknownMessage
		}
		return next(c, m, req)
	})
}

func (s *Sandbox) answerWith(m *Message, refused *refusal) ([]byte, *refusal) {
	if refused != nil {
		return nil, refused
	}
	return marshal(s.wire(m)), nil
}

func (s *Sandbox) post(c *Channel, _ *Message, req *request) ([]byte, *refusal) {
	if c.state == Closed {
		return nil, closedDM
	}
	if earlier := s.messages[s.nonces[req.Nonce]]; earlier != nil && req.EnforceNonce {
		return s.answerWith(earlier, nil)
	}
	c.state = Normal // a new message wakes a thread
	m, refused := s.create(c, "", &req.draft, req.uploads)
	if refused == nil && req.Nonce != "" {
		s.nonces[req.Nonce] = m.ID
	}
	return s.answerWith(m, refused)
}

func (s *Sandbox) patch(c *Channel, m *Message, req *request) ([]byte, *refusal) {
	if c.state == Archived {
		return nil, archivedThread
	}
	return s.answerWith(s.edit(m.ID, &req.draft, req.uploads))
}

func (s *Sandbox) remove(_ *Channel, m *Message, _ *request) ([]byte, *refusal) {
	delete(s.messages, m.ID)
	s.announce()
	return nil, nil
}

func (s *Sandbox) startThread(c *Channel, m *Message, req *request) ([]byte, *refusal) {
	switch length := len([]rune(req.Name)); {
	case c.Server == "" || c.Parent != "":
		return nil, wrongChannelType
	case s.channels[m.ID] != nil:
		return nil, threadExists
	case length < 1 || length > 100:
		return nil, invalid(errors.New("a thread's name has 1 to 100 characters"))
	}
	s.channels[m.ID] = &Channel{ID: m.ID, Name: req.Name, Server: c.Server, Parent: c.ID}
	s.announce()
	return marshal(s.channels[m.ID]), nil
}
