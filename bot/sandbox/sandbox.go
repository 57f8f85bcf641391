// Package sandbox stands in for Discord. It speaks the gateway and REST
// protocols to an unchanged bot, holds it to Discord's limits, and lets people
// play from a browser page and tests from Go. It shares no code with the bot.
package sandbox

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Options sets up a sandbox. The zero value behaves as Discord does.
type Options struct {
	// Pace is the unit of the heartbeat, the routes' limits and the budgets: a second, but for tests.
	Pace time.Duration
	// RateLimit is the global limit, in requests a second.
	RateLimit int
	// Shards is how many the bot is told to use.
	Shards int
	// Concurrency is how many shards may log in at once.
	Concurrency int
	// UserInstall says that every user has installed the app, besides the servers.
	UserInstall bool
	// Activities gives the app an Activity, and so an Entry Point command.
	Activities bool
	// Forgetful drops the bytes of attachments, for long runs.
	Forgetful bool
}

// Sandbox is one Discord with one application.
type Sandbox struct {
	Options
	// URL is for DISCORD_API_URL and for the browser. Token is for DISCORD_TOKEN.
	URL, Token string
	// ClientSecret is for DISCORD_CLIENT_SECRET.
	ClientSecret string
	// Bot is the application's own user.
	Bot *User

	server *http.Server
	key    ed25519.PrivateKey
	global *rate.Limiter
	faults faults

	mu              sync.Mutex
	lastID          int64
	users           []*User
	channels        map[string]*Channel
	messages        map[string]*Message
	nonces          map[string]string
	interactions    map[string]*interaction // by token
	pruned          time.Time
	commands        []command
	userFiles       []*userFile       // the latest first
	sessions        map[int]*session  // by shard
	identified      map[int]time.Time // by bucket
	hostileUntil    time.Time         // until then every login is declared invalid
	dms             map[*User]*Channel
	absent          map[string]bool // servers that the bot is not in
	commandsOnly    map[string]bool // those of them that have its commands
	portal          Portal
	roles           []Role
	given           map[membership]bool
	keptTo          map[string]*Channel // by server
	limits          limits
	traffic         traffic
	activities      activities
	spells          spells
	commandsRefused bool
	restart         func()
	folder          string
	unkept          error // why the last change is not in the folder
	endpoints       []string
	delivered       int
	violations      []string
	changes         int
	changed         chan struct{}
}

// User is a person, or a bot.
type User struct {
	ID       string `json:"id"`
	Username string `json:"username"`
	Name     string `json:"global_name"`
	Bot      bool   `json:"bot,omitempty"`
	Locale   string `json:"-"`
	Admin    bool   `json:"-"`
	// Role is one that they hold in every server, or "".
	Role string `json:"-"`
	// NoActivities says that no server gives them Use Activities.
	NoActivities bool `json:"-"`
}

// Start serves a sandbox on an address, which must be on loopback: anyone who reaches it can be any user.
func Start(address string, o Options) (*Sandbox, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		_ = listener.Close() // nothing has been served
		return nil, fmt.Errorf("the sandbox only listens on loopback, not on %s", address)
	}
	o.Pace, o.RateLimit, o.Shards = cmp.Or(o.Pace, time.Second), cmp.Or(o.RateLimit, 50), cmp.Or(o.Shards, 1)
	o.Concurrency = cmp.Or(o.Concurrency, 1)
	s := &Sandbox{
		Options: o, URL: "http://" + listener.Addr().String(), Token: rand.Text(), ClientSecret: rand.Text(),
		global:   rate.NewLimiter(rate.Limit(o.RateLimit), o.RateLimit),
		channels: map[string]*Channel{}, messages: map[string]*Message{}, nonces: map[string]string{},
		interactions: map[string]*interaction{}, sessions: map[int]*session{}, changed: make(chan struct{}),
		identified: map[int]time.Time{}, dms: map[*User]*Channel{}, absent: map[string]bool{},
		commandsOnly: map[string]bool{}, portal: goodPortal(),
		roles: firstRoles(), given: map[membership]bool{}, keptTo: map[string]*Channel{},
		activities: activities{codes: map[string]*User{}, tokens: map[string]*User{}, present: map[string][]*User{}},
		limits:     limits{windows: map[string]*window{}, bans: map[string]*ban{}},
		traffic:    traffic{reported: map[string]bool{}, lost: map[string]bool{}},
	}
	if o.Activities {
		s.addEntryPoint()
	}
	_, s.key, _ = ed25519.GenerateKey(nil) // the system's randomness does not fail
	s.Bot = s.User("Kickabout")
	s.Bot.Bot = true
	routes := http.NewServeMux()
	s.routeAPI(routes)
	s.routePage(routes)
	routes.HandleFunc("GET /ephemeral-attachments/{channel}/{id}/{name}", s.serveUserFile)
	routes.HandleFunc("GET /gateway/{$}", s.serveGateway)
	routes.HandleFunc("GET /resume/{$}", s.serveGateway)
	s.server = &http.Server{Handler: routes, ReadHeaderTimeout: 5 * time.Second}
	go func() { _ = s.server.Serve(listener) }() // it ends with Close
	return s, nil
}

// Close stops serving.
func (s *Sandbox) Close() {
	_ = s.server.Close() // only the listener could fail, and it is going anyway
	s.DropGateway(0, false)
}

// newID returns a snowflake that no earlier run has used.
func (s *Sandbox) newID() string {
	const discordEpoch = 1420070400000
	s.lastID = max(s.lastID+1, (time.Now().UnixMilli()-discordEpoch)<<22)
	return strconv.FormatInt(s.lastID, 10)
}

// fixedID is the same in every run, so that stored matches find their people and channels again.
func fixedID(n int) string { return strconv.FormatInt(1<<60+int64(n)<<22, 10) }

// User adds a user.
func (s *Sandbox) User(name string) *User {
	s.mu.Lock()
	defer s.mu.Unlock()
	u := &User{ID: fixedID(len(s.users)), Username: "user" + strconv.Itoa(len(s.users)), Name: name, Locale: "en-GB"}
	s.users = append(s.users, u)
	return u
}

// Messages returns what a user sees in a channel, oldest first.
func (s *Sandbox) Messages(c *Channel, viewer *User) []*Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	visible := []*Message{}
	for _, id := range c.order {
		if m := s.messages[id]; m != nil && (m.Only == "" || m.Only == viewer.ID) {
			visible = append(visible, m)
		}
	}
	return visible
}

// Current returns a message as it is now, or nil if it is gone.
func (s *Sandbox) Current(m *Message) *Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.messages[m.ID]
}

// Changed returns a count of the changes so far, and a channel that closes at the next.
func (s *Sandbox) Changed() (int, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changes, s.changed
}

func (s *Sandbox) announce() {
	s.changes++
	close(s.changed)
	s.changed = make(chan struct{})
}

// Violations lists what the bot did that Discord forbids.
func (s *Sandbox) Violations() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.violations)
}

func (s *Sandbox) violate(what string) {
	if len(s.violations) < 100 {
		s.violations = append(s.violations, what)
	}
}
