package sandbox

import (
	"cmp"
	"embed"
	"encoding/json"
	"io/fs"
	"mime"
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
	page.HandleFunc("POST /upload", s.serveUpload)
	page.HandleFunc("POST /meddle", s.serveMeddle)
	page.HandleFunc("POST /authorize", s.serveAuthorize)
	page.HandleFunc("POST /leave", s.serveLeave)
	page.HandleFunc("GET /activity/", s.serveActivity)
	page.HandleFunc("POST /activity/", s.serveActivity)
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
	Changes     int           `json:"changes"`
	User        string        `json:"user"`
	Channel     string        `json:"channel"`
	Users       []pageUser    `json:"users"`
	Channels    []pageChannel `json:"channels"`
	Roles       []Role        `json:"roles"`
	Commands    []command     `json:"commands"`
	Messages    []*Message    `json:"messages"`
	Traffic     Traffic       `json:"traffic"`
	Application string        `json:"application"`
	Activities  bool          `json:"activities"`
	Unverified  bool          `json:"unverified"`
	Problems    []string      `json:"problems"`
	// Participants holds the IDs of those in the Activity, by channel.
	Participants map[string][]string `json:"participants"`
}

type pageUser struct {
	*User
	Admin bool `json:"admin"`
}

type pageChannel struct {
	wireChannel
	Locked       bool       `json:"locked"`
	Denied       Permission `json:"denied"`
	Absent       bool       `json:"absent"`
	CommandsOnly bool       `json:"commandsOnly"`
}

// seat returns the user and the channel that a request names, or else the first of each.
func (s *Sandbox) seat(r *http.Request) (state *pageState, u *User, c *Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state = &pageState{Problems: append([]string{}, s.violations...), Commands: []command{}, Roles: slices.Clone(s.roles)}
	state.Application, state.Activities, state.Unverified = s.Bot.ID, s.Activities, s.portal.Unverified
	state.Participants = s.participants()
	if s.unkept != nil {
		state.Problems = append(state.Problems, "messages will not outlive a restart: "+s.unkept.Error())
	}
	for _, known := range s.users {
		state.Users = append(state.Users, pageUser{known, known.Admin})
	}
	u = s.users[max(slices.IndexFunc(s.users, func(u *User) bool { return u.ID == r.FormValue("user") }), 1)]
	for _, open := range s.channels {
		if open.opensTo(u) {
			only := s.commandsOnly[open.Server]
			listed := pageChannel{open.wire(), open.state == Locked, s.governing(open).denied, s.absentFrom(open), only}
			state.Channels = append(state.Channels, listed)
		}
	}
	slices.SortFunc(state.Channels, func(a, b pageChannel) int { return cmp.Compare(a.rank(), b.rank()) })
	if c = s.channels[r.FormValue("channel")]; c != nil && c.owner != nil {
		c = s.dms[u] // each user has their own
	}
	if c == nil || !c.opensTo(u) {
		c = s.channels[state.Channels[0].ID]
	}
	state.User, state.Channel = u.ID, c.ID
	for _, candidate := range s.commands {
		if s.offers(candidate, u, c) {
			state.Commands = append(state.Commands, candidate)
		}
	}
	return state, u, c
}

// rank orders by server, with each thread behind its channel and DMs last.
func (c pageChannel) rank() string { return cmp.Or(c.Server, "z") + c.Parent + c.ID }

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
	state.Traffic = s.Traffic()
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
	file := m.Files[n]
	w.Header().Set("Content-Type", cmp.Or(file.Kind, http.DetectContentType(file.Data)))
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}))
	_, _ = w.Write(file.Data) // the browser has gone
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

// OnRestart sets what the page's button to restart the bot does. It returns once the bot is back.
func (s *Sandbox) OnRestart(restart func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.restart = restart
}

// serveMeddle does what a moderator, an admin or a host might.
func (s *Sandbox) serveMeddle(w http.ResponseWriter, r *http.Request) {
	var wish struct {
		Delete                                    string
		Locked, Installed, Activities, Unverified *bool
		Denied                                    *Permission
		Restart, CommandsOnly                     bool
	}
	_, _, c := s.seat(r)
	s.mu.Lock()
	restart := s.restart
	s.mu.Unlock()
	switch err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<10)).Decode(&wish); {
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadRequest)
	case wish.Delete != "":
		s.Delete(&Message{ID: wish.Delete})
	case wish.Locked != nil && c.Parent != "":
		s.SetState(c, map[bool]ChannelState{true: Locked, false: Normal}[*wish.Locked])
	case wish.Installed != nil && c.Server != "":
		s.SetInstalled(c, *wish.Installed)
	case wish.CommandsOnly && c.Server != "":
		s.SetCommandsOnly(c)
	case wish.Unverified != nil:
		s.EditPortal(func(p *Portal) { p.Unverified = *wish.Unverified })
	case wish.Denied != nil && c.Server != "":
		s.Deny(c, *wish.Denied)
	case wish.Activities != nil:
		s.SetActivities(*wish.Activities)
	case wish.Restart && restart != nil:
		restart()
	default:
		http.Error(w, "that cannot be done here", http.StatusBadRequest)
	}
}
