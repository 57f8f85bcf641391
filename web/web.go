// Package web is the touch board's front end: it serves the page, and speaks to it over a WebSocket.
package web

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"kickabout/game"
	"kickabout/kit/throttle"
	"kickabout/render"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/together"
	"kickabout/web/screen"
)

// Config sets up a Site.
type Config struct {
	Service   *service.Service
	Sketchers screen.Sketchers
	// Painters draw what is shared.
	Painters map[game.Kind]render.Painter
	// PublicURL is the page's address for others, or "" to leave that to the browser.
	PublicURL string
	// Discord is nil unless the page may run as an Activity, in a frame of DiscordOrigin.
	Discord       Discord
	DiscordOrigin string
	// ClientHeader is where a trusted proxy puts the caller's address, or "".
	ClientHeader string
	// Contact is how players reach the host.
	Contact string
	// Others serves the paths that are not the page's.
	Others http.Handler
	Log    *slog.Logger
}

// Discord vouches for the users of an Activity.
type Discord interface {
	ApplicationID() string
	// Identify trades an OAuth2 code for its user and their access token.
	Identify(ctx context.Context, code, instance string) (who access.Asker, accessToken string, err error)
	// RollCall asks where an instance runs, and who is in it.
	RollCall(ctx context.Context, instance string) (together.Roster, error)
}

// The limits, which docs/touch-board.md states.
const (
	maxMessage, maxForm = 1 << 10, 16 << 10
	// A page may send a burst of messages, and then one every so often.
	messageBurst, messageEvery = 60, time.Second / 20
)

var (
	seatLimit   = throttle.PerPerson(20, 3*time.Second)
	searchLimit = throttle.PerPerson(10, 2*time.Second)
	signInLimit = throttle.PerPerson(60, time.Second/2)
	lookupLimit = throttle.PerPerson(60, time.Second/4)

	// A glance is the analysis board's first depth, which comes with each position.
	glanceLimit, analysisLimit = throttle.PerPerson(100, time.Second/5), throttle.PerPerson(30, time.Second/2)

	greetingRoom = throttle.Room{Address: 1000, All: 20_000}
	pageRoom     = throttle.Room{Person: 20, Address: 600, All: 5000}
	// reservedRoom is for players of an unfinished match when there is no other, by their seat and wherever they are.
	reservedRoom = throttle.Room{Person: 4, All: 50_000}
)

// Site serves the page and all that it asks for.
type Site struct {
	Config
	routes                            *http.ServeMux
	greetings, pages, reserved        *throttle.Slots
	seats, searches, signIns, lookups *throttle.Throttle
	glances, analyses                 *throttle.Throttle
	seekers                           seekersPages

	// alive ends the sockets, which the HTTP server no longer knows of. Each holds open for reading.
	alive context.Context
	end   context.CancelFunc
	open  sync.RWMutex

	studio *studio
	// files returns those of the page's files that depend on the games.
	files func() map[string]file
}

//go:generate go test -run ThePagesTypes -update

// New returns the site.
func New(c Config) *Site {
	s := &Site{
		Config: c, routes: http.NewServeMux(), studio: newStudio(),
		greetings: throttle.NewSlots(greetingRoom), pages: throttle.NewSlots(pageRoom), reserved: throttle.NewSlots(reservedRoom),
		seats: throttle.New(seatLimit), searches: throttle.New(searchLimit),
		signIns: throttle.New(signInLimit), lookups: throttle.New(lookupLimit),
		glances: throttle.New(glanceLimit), analyses: throttle.New(analysisLimit),
	}
	s.alive, s.end = context.WithCancel(context.Background())
	handle := func(pattern string, h http.Handler) { s.routes.Handle(pattern, s.guarded(gzhttp.GzipHandler(h))) }
	s.routeFiles(handle)
	s.routeDocuments(handle)
	s.routeShared(handle)
	for _, r := range s.formRoutes() {
		handle("POST /play/"+r.name, r.handler)
	}
	s.routes.HandleFunc("GET /play/live", s.serveSocket)
	s.routes.Handle("/", c.Others)
	return s
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

// Run closes the sockets when ctx ends, and waits for them.
func (s *Site) Run(ctx context.Context) {
	<-ctx.Done()
	s.end()
	s.open.Lock() // for good
}

// guarded sets the content policy: nothing but the page's own files, and no way from text to markup.
func (s *Site) guarded(next http.Handler) http.Handler {
	framers := "'none'"
	if s.Discord != nil {
		framers = "'self' " + s.DiscordOrigin + " https://discord.com https://*.discord.com https://discordapp.com https://*.discordapp.com"
	}
	policy := strings.Join([]string{
		"default-src 'self'", "object-src 'none'", "base-uri 'none'", "form-action 'none'",
		"require-trusted-types-for 'script'", "frame-ancestors " + framers,
	}, "; ")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}
