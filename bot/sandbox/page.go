package sandbox

import (
	"cmp"
	"embed"
	"encoding/json"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"
)

//go:embed page
var pageFiles embed.FS

const pageMessages = 30

func (s *Sandbox) routePage(routes *http.ServeMux) {
	files, _ := fs.Sub(pageFiles, "page") // it is compiled in
	page := http.NewServeMux()
	page.Handle("GET /", http.FileServerFS(files))
	page.HandleFunc("GET /state", s.serveState)
	page.HandleFunc("GET /files/{message}/{n}", s.serveFile)
	page.HandleFunc("POST /act", s.serveAct)
	guarded := http.NewCrossOriginProtection().Handler(page)
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		// A site whose name resolves to loopback must not get in.
		if host, _, _ := net.SplitHostPort(r.Host); host != "localhost" && !net.ParseIP(host).IsLoopback() {
			http.Error(w, "open the sandbox by its loopback address", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:")
		guarded.ServeHTTP(w, r)
	})
}

type pageState struct {
	Changes  int        `json:"changes"`
	User     string     `json:"user"`
	Channel  string     `json:"channel"`
	Users    []*User    `json:"users"`
	Channels []*Channel `json:"channels"`
	Commands []command  `json:"commands"`
	Messages []*Message `json:"messages"`
}

// seat returns the user and the channel that a request names, or else the first of each.
func (s *Sandbox) seat(r *http.Request) (state *pageState, u *User, c *Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state = &pageState{Users: slices.Clone(s.users)}
	u = s.users[max(slices.IndexFunc(s.users, func(u *User) bool { return u.ID == r.FormValue("user") }), 1)]
	for _, candidate := range s.channels {
		if candidate.owner == nil || candidate.owner == u {
			state.Channels = append(state.Channels, candidate)
		}
	}
	slices.SortFunc(state.Channels, func(a, b *Channel) int { return cmp.Compare(a.ID, b.ID) })
	c = state.Channels[max(slices.IndexFunc(state.Channels, func(c *Channel) bool { return c.ID == r.FormValue("channel") }), 0)]
	state.User, state.Channel = u.ID, c.ID
	state.Commands = slices.DeleteFunc(slices.Clone(s.commands), func(candidate command) bool { return !candidate.availableTo(u, c) })
	return state, u, c
}

// serveState answers once there is something newer than the page has.
func (s *Sandbox) serveState(w http.ResponseWriter, r *http.Request) {
	changes, next := s.Changed()
	if r.FormValue("after") == strconv.Itoa(changes) {
		select {
		case <-next:
		case <-r.Context().Done():
		case <-time.After(20 * time.Second):
		}
		changes, _ = s.Changed()
	}
	state, u, c := s.seat(r)
	messages := s.Messages(c, u)
	state.Changes, state.Messages = changes, messages[max(len(messages)-pageMessages, 0):]
	writeJSON(w, http.StatusOK, marshal(state))
}

func (s *Sandbox) serveFile(w http.ResponseWriter, r *http.Request) {
	m := s.Current(&Message{ID: r.PathValue("message")})
	n, err := strconv.Atoi(r.PathValue("n"))
	if m == nil || err != nil || n < 0 || n >= len(m.Files) {
		http.NotFound(w, r)
		return
	}
	_, _ = w.Write(m.Files[n].Data) // the browser has gone
}

func (s *Sandbox) serveAct(w http.ResponseWriter, r *http.Request) {
	var act struct {
		Line, Suggest, Message, Control string
		Values                          []string
	}
	var answer *Answer
	_, u, c := s.seat(r)
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 16<<10)).Decode(&act)
	switch {
	case err != nil:
	case act.Control != "":
		answer, err = s.Click(u, &Message{ID: act.Message, Channel: c}, act.Control, act.Values...)
	case act.Suggest != "":
		answer, err = s.Suggest(u, c, act.Suggest)
	default:
		answer, err = s.Command(u, c, act.Line)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	writeJSON(w, http.StatusOK, marshal(answer))
}
