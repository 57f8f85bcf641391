package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"kickabout/e2e/fixture"
)

type response struct {
	status int
	header http.Header
	body   []byte
}

func (s *scene) fetch(method, url, body string, headers ...string) response {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, url, strings.NewReader(body))
	fixture.Must(s.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	answer, err := http.DefaultClient.Do(request)
	fixture.Must(s.t, err)
	data, err := io.ReadAll(answer.Body)
	fixture.Must(s.t, err)
	fixture.Must(s.t, answer.Body.Close())
	return response{answer.StatusCode, answer.Header, data}
}

type apiMatch struct {
	ID, Status, Seed string
	Version          int
	Rated            bool
	ToMove           []int    `json:"to_move"`
	Legal            []string `json:"legal_moves"`
	Numbers          []string `json:"legal_numbers"`
}

// apiAnswer holds what the tests read of any of the API's answers.
type apiAnswer struct {
	response
	apiMatch
	Status      json.RawMessage // a word in a match, a number in a problem
	Token, Code string
	Match       apiMatch
	Matches     []apiMatch
	Total       int
	Moves       []struct{ Move, Number string }
}

// program is a client of the API that holds every answer to the OpenAPI document.
type program struct {
	*scene
	schemas *jsonschema.Compiler
}

func (s *scene) program() program {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(s.fetch("GET", "http://"+s.app.API+"/api/v1/openapi.json", "").body))
	fixture.Must(s.t, err)
	p := program{s, jsonschema.NewCompiler()}
	fixture.Must(s.t, p.schemas.AddResource("urn:openapi", document))
	return p
}

var matchID = regexp.MustCompile(`^/games/[a-z2-7]{12}`)

func (p program) conforms(method, path string, status int, kind string, body []byte) {
	p.t.Helper()
	path, _, _ = strings.Cut(path, "?")
	pointer := func(status string) string {
		escape := strings.NewReplacer("/", "~1", "{", "%7B", "}", "%7D").Replace
		return "urn:openapi#/paths/" + escape(
			"/api/v1"+matchID.ReplaceAllString(path, "/games/{id}"),
		) + "/" + strings.ToLower(
			method,
		) + "/responses/" + status + "/content/" + escape(
			kind,
		) + "/schema"
	}
	schema, err := p.schemas.Compile(pointer(strconv.Itoa(status)))
	if err != nil && status >= 400 {
		schema, err = p.schemas.Compile(pointer("default"))
	}
	if fixture.Must(p.t, err); !strings.HasPrefix(kind, "image/") {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
		fixture.Must(p.t, err)
		fixture.Must(p.t, schema.Validate(value))
	}
}

// call sends a request such as "POST /games" and checks its status.
func (p program) call(status int, route, token, body string, headers ...string) (a apiAnswer) {
	p.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	a.response = p.fetch(method, "http://"+p.app.API+"/api/v1"+path, body, append(headers, "Authorization", "Bearer "+token)...)
	if a.status != status || bytes.Contains(a.body, []byte(p.home.ID)) || token != "" && strings.Contains(p.log.String(), token) {
		p.t.Fatalf("%s: want %d and no secrets, got %d %.400s", route, status, a.status, a.body)
	}
	kind := a.header.Get("Content-Type")
	if len(a.body) > 0 && kind != "text/event-stream" {
		p.conforms(method, path, status, kind, a.body)
	}
	if strings.HasSuffix(kind, "json") {
		fixture.Must(p.t, json.Unmarshal(a.body, &a))
	}
	return a
}

func (p program) refused(status int, code, route, token, body string) apiAnswer {
	p.t.Helper()
	a := p.call(status, route, token, body)
	if a.Code != code || a.header.Get("Content-Type") != "application/problem+json" ||
		(status == 429) != (a.header.Get("Retry-After") != "") {
		p.t.Fatalf("%s: want %s, got %v %s", route, code, a.header, a.body)
	}
	return a
}

func moveBody(version int, move string) string {
	return fmt.Sprintf(`{"version": %d, "move": %q}`, version, move)
}

// pair creates a match and takes both seats. It returns its path, its version and the tokens.
func (p program) pair(wish string) (path string, version int, tokens [2]string) {
	p.t.Helper()
	host := p.call(201, "POST /games", "", wish)
	guest := p.call(200, "POST /games/join", "", `{"code": " `+strings.ToLower(host.Code)+`"}`)
	return "/games/" + host.Match.ID, guest.Match.Version, [2]string{host.Token, guest.Token}
}
