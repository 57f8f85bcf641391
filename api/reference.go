package api

import (
	_ "embed" // the page
	"html/template"
	"net/http"
	"path"

	"github.com/danielgtaylor/huma/v2"
)

//go:embed reference.html
var referenceSource string

var reference = template.Must(template.New("").Funcs(template.FuncMap{
	"base":       path.Base,
	"operations": func(item *huma.PathItem) []*huma.Operation { return []*huma.Operation{item.Get, item.Post} },
}).Parse(referenceSource))

// referencePage shows the OpenAPI document to people, with no script and nothing from another host.
func referencePage(document *huma.OpenAPI) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = reference.Execute(w, document) // the client has gone
	})
}
