package web

import (
	"fmt"
	"html"
	"net/http"

	"github.com/yuin/goldmark"

	"kickabout/text"
	"kickabout/text/legal"
)

const documentHead = `<!doctype html>
<html lang="%s">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark light">
<title>%s · Kickabout</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="page.css">
<link rel="stylesheet" href="documents.css">
<article class="policy" lang="%[1]s">
`

// routeDocuments serves the privacy policy and its like, each as a page of its own.
func (s *Site) routeDocuments(handle func(string, http.Handler)) {
	for _, d := range legal.Documents {
		handle("GET /page/"+string(d)+".html", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			l := d.Language(text.Match(r.FormValue("language")))
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.Header().Set("Cache-Control", "no-cache")
			// A write fails only if the browser has gone.
			_, _ = fmt.Fprintf(w, documentHead, l, html.EscapeString(d.Title(l)))
			_ = goldmark.Convert([]byte(d.Markdown(l, s.Contact)), w)
			_, _ = fmt.Fprint(w, "</article>\n</html>\n")
		}))
	}
}
