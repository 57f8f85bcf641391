package screen

import (
	"fmt"

	"kickabout/render/theme"
)

// Shirt is a side's colours.
type Shirt struct {
	Body    string   `json:"body"`
	Line    string   `json:"line"`
	Print   string   `json:"print"`
	Stripes string   `json:"stripes"`
	Hoops   []string `json:"hoops"`
}

func hex(ink theme.Ink) string {
	if ink.A == 0 {
		return ""
	}
	return fmt.Sprintf("#%02x%02x%02x", ink.R, ink.G, ink.B)
}

// Shirts holds each by its name.
var Shirts = func() map[string]Shirt {
	all := map[string]Shirt{}
	for _, s := range theme.Shirts {
		stripes, hoops := s.Pattern()
		worn := Shirt{hex(s.Body), hex(s.Bright()), hex(theme.Print(s.Body)), hex(stripes), []string{}}
		for _, hoop := range hoops {
			worn.Hoops = append(worn.Hoops, hex(hoop))
		}
		all[s.Name] = worn
	}
	return all
}()
