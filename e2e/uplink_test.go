package e2e

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"kickabout/e2e/fixture"
)

// uplink is the network between a browser and the bot, which it serves under a sub-path.
type uplink struct {
	home  string
	state atomic.Int32
	// stamp is the bot's release. If disguise is set, the uplink passes the bot off as that release, except on its sockets.
	stamp    string
	disguise atomic.Pointer[string]

	mu          sync.Mutex
	connections []net.Conn
	asked       []string
}

// The states of an uplink.
const (
	uplinkOpen int32 = iota
	uplinkShut
	// uplinkSilent takes requests and never answers, like a phone with one bar.
	uplinkSilent
)

type offlineContents struct {
	Stamp, Module string
	Files         []string
	Size          int
}

func (s *scene) offlineContents() (c offlineContents) {
	fixture.Must(s.t, json.Unmarshal(s.fetch("GET", "http://"+s.app.API+"/page/contents.json", "").body, &c))
	return c
}

func (s *scene) behindUplink() *uplink {
	g := &uplink{stamp: s.offlineContents().Stamp}
	proxy := &httputil.ReverseProxy{
		Rewrite:        func(r *httputil.ProxyRequest) { g.forward(r.Out, s.app.API) },
		ModifyResponse: g.restamp,
		ErrorHandler:   func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch g.state.Load() {
		case uplinkShut:
			panic(http.ErrAbortHandler)
		case uplinkSilent:
			_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice that the browser has gone
			<-r.Context().Done()
		default:
			http.StripPrefix("/club", proxy).ServeHTTP(w, r)
		}
	}))
	server.Config.ConnState = func(c net.Conn, state http.ConnState) {
		g.mu.Lock()
		defer g.mu.Unlock()
		if state == http.StateNew {
			g.connections = append(g.connections, c)
		}
	}
	server.Start()
	s.t.Cleanup(func() {
		g.set(uplinkShut)
		server.Close()
	})
	g.home = server.URL + "/club/"
	return g
}

func (g *uplink) forward(r *http.Request, address string) {
	r.URL.Scheme, r.URL.Host = "http", address
	if disguise := g.disguise.Load(); disguise != nil {
		r.URL.Path = strings.Replace(r.URL.Path, *disguise, g.stamp, 1)
		r.Header.Del("Accept-Encoding")
	}
	if strings.Contains(r.Header.Get("If-None-Match"), g.stamp) == (g.disguise.Load() != nil) {
		r.Header.Del("If-None-Match")
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.asked = append(g.asked, r.URL.Path)
}

func (g *uplink) restamp(r *http.Response) error {
	disguise := g.disguise.Load()
	if disguise == nil || r.StatusCode != http.StatusOK {
		return nil
	}
	data, err := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(bytes.ReplaceAll(data, []byte(g.stamp), []byte(*disguise))))
	r.Header.Set("ETag", strings.Replace(r.Header.Get("ETag"), g.stamp, *disguise, 1))
	return err
}

// set cuts what is connected, sockets too.
func (g *uplink) set(state int32) {
	g.state.Store(state)
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, c := range g.connections {
		_ = c.Close() // it may be closed already
	}
	g.connections = nil
}

// count returns how many of the addresses that got through have an ending.
func (g *uplink) count(ending string) (n int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, address := range g.asked {
		if strings.HasSuffix(address, ending) {
			n++
		}
	}
	return n
}

// visit opens the home page, and waits until the browser has kept it.
func (p page) visit(g *uplink) {
	p.t.Helper()
	p.do(chromedp.Navigate(g.home))
	p.place(".play", "")
	p.until("navigator.serviceWorker.controller")
}

// unplug also clears the browser's ordinary cache, so that only what the page has kept can help.
func (p page) unplug(g *uplink) {
	g.set(uplinkShut)
	call(p, network.ClearBrowserCache, struct{}{})
}

func (p page) plugIn(g *uplink) {
	g.set(uplinkOpen)
	p.holds("dispatchEvent(new Event('online'))")
}
