package sandbox

import (
	"encoding/json"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// refusal is one of Discord's error responses.
type refusal struct {
	status    int
	violation bool // no correct bot gets this one
	mishap    bool // no bot can foresee this one, the first time
	injected  bool
	limit     Limit

	// OAuth and Description take the place of the rest on the OAuth2 routes.
	OAuth       string `json:"error,omitempty"`
	Description string `json:"error_description,omitempty"`

	Code       int             `json:"code"`
	Message    string          `json:"message,omitempty"`
	RetryAfter float64         `json:"retry_after,omitempty"`
	Global     bool            `json:"global,omitempty"`
	Fields     json.RawMessage `json:"errors,omitempty"`
}

var (
	unauthorized       = &refusal{status: 401, Message: "401: Unauthorized"}
	unknownWebhook     = &refusal{status: 404, Code: 10015, Message: "Unknown Webhook"}
	unknownInteraction = &refusal{status: 404, Code: 10062, Message: "Unknown interaction"}
	alreadyAnswered    = &refusal{status: 400, Code: 40060, Message: "Interaction has already been acknowledged."}
	tooManyFollowUps   = &refusal{status: 400, Code: 40094, Message: "Maximum number of follow up messages reached"}
	wrongChannelType   = &refusal{status: 400, Code: 50024, Message: "Cannot execute action on this channel type"}
	threadExists       = &refusal{status: 400, Code: 160004, Message: "A thread has already been created for this message"}
	entryPointLeftOut  = &refusal{status: 400, violation: true, Code: 50240, Message: "A bulk update cannot remove the Entry Point command"}

	unknownChannel = &refusal{status: 404, mishap: true, Code: 10003, Message: "Unknown Channel"}
	unknownServer  = &refusal{status: 404, mishap: true, Code: 10004, Message: "Unknown Guild"}
	unknownMember  = &refusal{status: 404, mishap: true, Code: 10007, Message: "Unknown Member"}
	unknownRole    = &refusal{status: 404, mishap: true, Code: 10011, Message: "Unknown Role"}
	unknownMessage = &refusal{status: 404, mishap: true, Code: 10008, Message: "Unknown Message"}
	noAccess       = &refusal{status: 403, mishap: true, Code: 50001, Message: "Missing Access"}
	closedDM       = &refusal{status: 403, mishap: true, Code: 50007, Message: "Cannot send messages to this user"}
	noPermission   = &refusal{status: 403, mishap: true, Code: 50013, Message: "Missing Permissions"}
	expiredToken   = &refusal{status: 401, mishap: true, Code: 50027, Message: "Invalid Webhook Token"}
	archivedThread = &refusal{status: 400, mishap: true, Code: 50083, Message: "Thread is archived"}
	lockedThread   = &refusal{status: 403, mishap: true, Code: 160005, Message: "Thread is locked"}
)

// invalid refuses a field, which is named by its path, such as "components.0".
func invalid(field, rule string) *refusal {
	quoted, _ := json.Marshal(rule) // a string cannot fail
	tree := `{"_errors":[{"code":"BASE_TYPE_INVALID","message":` + string(quoted) + `}]}`
	for path := strings.Split(field, "."); len(path) > 0; path = path[:len(path)-1] {
		tree = `{"` + path[len(path)-1] + `":` + tree + `}`
	}
	return &refusal{status: 400, violation: true, Code: 50035, Message: "Invalid Form Body", Fields: json.RawMessage(tree)}
}

func tooMany(kind Limit, wait time.Duration) *refusal {
	const message = "You are being rate limited."
	return &refusal{status: 429, limit: kind, Message: message, RetryAfter: seconds(wait), Global: kind == GlobalLimit}
}

func (r *refusal) forbidden() *refusal {
	r.violation = true
	return r
}

func refuse(w http.ResponseWriter, r *refusal) {
	if r.limit != 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(r.RetryAfter))))
	}
	switch r.limit {
	case EdgeLimit:
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(r.status)
		_, _ = w.Write([]byte("<html><title>Access denied</title>Error 1015</html>")) // the client has gone
		return
	case GlobalLimit:
		w.Header().Set("X-RateLimit-Global", "true")
		w.Header().Set("X-RateLimit-Scope", "global")
	case RouteLimit:
		w.Header().Set("X-RateLimit-Scope", "user")
	}
	writeJSON(w, r.status, marshal(r))
}
