package web

import (
	"bytes"
	_ "embed" // for the template
	"fmt"
	"html/template"
	"net/url"
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/render"
	"kickabout/render/sketch"
	"kickabout/text"
)

//go:embed shared.html
var sharedSource string

var sharedTemplate = template.Must(template.New("").Parse(sharedSource))

// sharedPage fills in shared.html. Without a Key it only says why there is no match.
type sharedPage struct {
	Language text.Language
	// Root leads to the touch board, and Key from here to the link's files.
	Root, Key      string
	Title, Summary string
	// Address and Preview are absolute, as Open Graph wants them.
	Address, Preview string
	Alt              string
	Width, Height    int
	Turn, Last       int
	// Analysis leads to the analysis board, if the game has one.
	Analysis template.URL
}

func (p sharedPage) T(key string) string { return p.Language.T(key) }

// TurnWords has a turn's number, or what stands for it, in words.
func (p sharedPage) TurnWords(number string) string {
	return p.Language.T("replay.turn", "Number", number, "Last", strconv.Itoa(p.Last))
}

func (p sharedPage) Previous() int { return max(p.Turn-1, 0) }
func (p sharedPage) Next() int     { return min(p.Turn+1, p.Last) }

func (s *Site) sharedPage(sh showing) ([]byte, error) {
	picture, err := s.still(sh)
	if err != nil {
		return nil, err
	}
	l, m := sh.language, sh.view.Match
	name := func(seat game.Seat) string { return sketch.NameOf(l, m, seat) }
	var names []string
	for seat := range game.Seat(len(m.Players)) {
		names = append(names, name(seat))
	}
	p := sharedPage{
		Language: l, Root: rootOf(sh.Request), Key: url.PathEscape(sh.PathValue("key")),
		Title: l.Game(m.Kind) + ": " + strings.Join(names, " – "), Alt: picture.Alt,
		Width: render.Width, Height: render.Height, Turn: sh.turn, Last: sh.last,
	}
	var summary []string
	if m.Status == game.Finished { // a record can break off anywhere
		summary = append(summary, l.Result(m, name))
	}
	if m.Voided {
		summary = append(summary, l.Stakes(m))
	}
	if address := tutor.AddressOf(m, 0); address != nil {
		address.At = min(sh.turn, address.At)
		p.Analysis = template.URL(p.Root + "#" + address.String()) // it holds only legal moves and options
	}
	p.Summary = strings.Join(summary, " · ")
	link := s.addressFor(sh) + "/" + sharedPath + p.Key
	p.Address, p.Preview = fmt.Sprint(link, "?turn=", sh.turn), fmt.Sprint(link, "/board.png?turn=", sh.turn, "&language=", l)
	var page bytes.Buffer
	err = sharedTemplate.Execute(&page, p)
	return page.Bytes(), err
}

// addressFor is PublicURL, or without one the address that the request was sent to.
func (s *Site) addressFor(sh showing) string {
	switch {
	case s.PublicURL != "":
		return s.PublicURL
	case sh.Header.Get("X-Forwarded-Proto") == "https":
		return "https://" + sh.Host
	}
	return "http://" + sh.Host
}
