package web

import (
	"bytes"
	"io"
	"net/http"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/andybalholm/brotli"
)

const manifestName = "manifest.webmanifest"

// routeFiles serves the page. Besides those under page/, a few files must have an address that no release changes.
func (s *Site) routeFiles(handle func(string, http.Handler)) {
	s.files = sync.OnceValue(s.offlineFiles)
	fixed := func(pattern, name string) {
		handle("GET /"+pattern, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.serveFile(w, r, name, "") }))
	}
	fixed("{$}", "index.html")
	fixed(manifestName, manifestName)
	fixed(serviceWorkerName, serviceWorkerName)
	for _, side := range iconSides {
		fixed(iconName(side), iconName(side))
	}
	handle("GET /page/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		parts := stamped.FindStringSubmatch(strings.TrimPrefix(r.URL.Path, "/page/"))
		s.serveFile(w, r, parts[2], parts[1])
	}))
}

// stamped splits any address into its stamp, if it has one, and its name.
var stamped = regexp.MustCompile(`^(?s)(?:([0-9a-f]{12})/)?(.*)$`)

func (s *Site) findFile(name string) (found file, exists bool) {
	if found, exists = ownFiles()[name]; exists {
		return found, true
	}
	if path.Ext(name) == ".png" {
		found, exists = icons()[name]
		return found, exists
	}
	found, exists = s.files()[name]
	return found, exists
}

var contentTypes = map[string]string{
	".webmanifest": "application/manifest+json", ".wasm": "application/wasm", ".net": "application/gzip",
}

// serveFile lets a file be kept for good only under its own stamp. A page of another release gets today's script,
// which is better than none, but not today's module or weights.
func (s *Site) serveFile(w http.ResponseWriter, r *http.Request, name, stamp string) {
	f, exists := s.findFile(name)
	header := w.Header()
	switch {
	case !exists, stamp != f.stamp && f.stamp != releaseStamp():
		http.NotFound(w, r)
		return
	case stamp == "":
		header.Set("Cache-Control", "no-cache")
	case stamp == f.stamp:
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	default:
		header.Set("Cache-Control", "no-store")
	}
	header.Set("ETag", `W/"`+f.stamp+`"`)
	if kind, unusual := contentTypes[path.Ext(name)]; unusual {
		header.Set("Content-Type", kind)
	}
	switch {
	case name == "offline/worker.js": // it alone may run WebAssembly
		header.Set("Content-Security-Policy", header.Get("Content-Security-Policy")+"; script-src 'self' 'wasm-unsafe-eval'")
	case name == moduleName && strings.Contains(r.Header.Get("Accept-Encoding"), "br"):
		header.Set("Content-Encoding", "br")
	case name == moduleName:
		f.data = plainModule()
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(f.data))
}

// plainModule is for a proxy that asks for no Brotli.
var plainModule = sync.OnceValue(func() []byte {
	data, _ := io.ReadAll(brotli.NewReader(bytes.NewReader(module))) // a test reads it
	return data
})
