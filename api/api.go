// Package api is the JSON front end, for programs that play.
package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/rs/cors"

	"kickabout/game"
	"kickabout/render"
	"kickabout/service"
)

// Config sets up an API.
type Config struct {
	Service  *service.Service
	Painters map[game.Kind]render.Painter
	Log      *slog.Logger
	Limits   Limits
	// PublicURL is where the touch board is, or "" for the address that a request came to.
	PublicURL string
	// Origins are the browser origins that may call it.
	Origins []string
	// ClientHeader is where a trusted proxy puts the caller's address, or "".
	ClientHeader string
}

// API serves /api/v1.
type API struct {
	Config
	http.Handler
	guard *guard
	// closing ends the streams.
	closing chan struct{}
}

const prefix = "/api/v1"

// New returns the API.
func New(c Config) *API {
	a := &API{Config: c, guard: newGuard(c.Limits), closing: make(chan struct{})}

	routes := http.NewServeMux()
	settings := huma.DefaultConfig("Kickabout", "1")
	settings.Info.Description = "Play the bot's games from a program. Errors are application/problem+json, with a stable code."
	settings.OpenAPIPath, settings.DocsPath, settings.SchemasPath, settings.CreateHooks = prefix+"/openapi", "", "", nil
	settings.Servers = []*huma.Server{{URL: cmp.Or(c.PublicURL, "../..")}} // relative to the document, so right under any sub-path
	settings.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"seat":    {Type: "http", Scheme: "bearer"},
		"program": {Type: "http", Scheme: "bearer", Description: "A registered program's token, from /program in Discord."},
	}
	spec := humago.New(routes, settings)
	a.routeGames(spec)
	a.routeInvitations(spec)
	a.routePlay(spec)
	a.routePictures(spec)
	a.routeRecords(spec)
	a.routeCoach(spec)
	a.routeEvents(spec)
	a.routePrograms(spec)
	typePositions(spec.OpenAPI().Components.Schemas, a.Service.Library)
	routes.Handle("GET "+prefix+"/docs", referencePage(spec.OpenAPI()))
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		newProblem(http.StatusNotFound, "no-route", "There is no such route and method. See "+prefix+"/docs.").write(w)
	})
	a.Handler = a.admit(routes)
	if len(c.Origins) > 0 {
		a.Handler = cors.New(cors.Options{
			AllowedOrigins: c.Origins, ExposedHeaders: []string{"ETag", "Retry-After"},
			AllowedHeaders: []string{"Authorization", "Content-Type", "If-None-Match", "Last-Event-ID"},
		}).Handler(a.Handler)
	}
	return a
}

// Run ends the streams when ctx ends.
func (a *API) Run(ctx context.Context) {
	<-ctx.Done()
	close(a.closing)
}

// The ways in which an operation takes a token.
var (
	tokenNeeded     = []map[string][]string{{"seat": {}}, {"program": {}}}
	tokenOptional   = []map[string][]string{{}, {"seat": {}}, {"program": {}}}
	programNeeded   = []map[string][]string{{"program": {}}}
	programOptional = []map[string][]string{{}, {"program": {}}}
)

// register adds an operation. Its refusals become problems.
func register[In, Out any](a *API, spec huma.API, op huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	op.Path, op.MaxBodyBytes = prefix+op.Path, maxBody
	huma.Register(spec, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, a.problem(ctx, err)
		}
		return out, nil
	})
}

// okOrProblem is for an operation that lists its own responses, since huma then adds no error response.
func okOrProblem(description, kind string, schema *huma.Schema) map[string]*huma.Response {
	problem := &huma.Schema{Ref: "#/components/schemas/Problem"}
	return map[string]*huma.Response{"200": response(description, kind, schema), "default": response("Error", problemType, problem)}
}

func response(description, kind string, schema *huma.Schema) *huma.Response {
	return &huma.Response{Description: description, Content: map[string]*huma.MediaType{kind: {Schema: schema}}}
}
