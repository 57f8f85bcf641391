// Package legal holds the privacy policy, the terms of service, and the way to report a problem.
// Each is Markdown that Discord and a browser show alike: a paragraph is one line.
package legal

import (
	_ "embed"
	"strings"

	"kickabout/text"
)

// Document names one. The names are in addresses and on posted buttons.
type Document string

// The documents.
const (
	Privacy  Document = "privacy"
	Terms    Document = "terms"
	Problems Document = "problems"
)

// Documents lists them all.
var Documents = []Document{Privacy, Terms, Problems}

var (
	//go:embed privacy.md
	privacy string
	//go:embed terms.md
	terms string
)

// Title returns a document's name in a language.
func (d Document) Title(l text.Language) string { return l.T("page." + string(d)) }

// Language returns the one that a reader gets it in. What binds the host is not translated by a model.
func (d Document) Language(reader text.Language) text.Language {
	if d == Problems {
		return reader
	}
	return text.English
}

// Markdown returns a document, with the host's contact. That must hold no backtick or angle bracket.
func (d Document) Markdown(reader text.Language, contact string) string {
	l := d.Language(reader)
	host := l.T("legal.contact", "Contact", quote(contact))
	switch d {
	case Privacy:
		return privacy + "\n" + host
	case Terms:
		return terms + "\n" + host
	}
	return "# " + d.Title(l) + "\n" + l.T("legal.problems") + "\n\n" + host
}

// quote makes a link of a web address, and keeps anything else as it is typed.
func quote(contact string) string {
	if strings.HasPrefix(contact, "https://") && !strings.Contains(contact, " ") {
		return "<" + contact + ">"
	}
	return "`" + contact + "`"
}
