package bot

import (
	"fmt"
	"strconv"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/bot/pad/coaching"
	"kickabout/game"
	"kickabout/render"
	"kickabout/text"
	"kickabout/text/isolate"
)

// presenter makes messages of what the table returns.
type presenter struct {
	games map[game.Kind]pad.Game
	// kinds is the order in which menus show the games.
	kinds      []game.Kind
	encode     render.Encoder
	touchBoard bool
}

func newPresenter(games []pad.Game, encode render.Encoder, touchBoard bool) *presenter {
	p := &presenter{games: map[game.Kind]pad.Game{}, encode: encode, touchBoard: touchBoard}
	for _, g := range games {
		kind := g.Rules.Spec().Kind
		p.games[kind], p.kinds = g, append(p.kinds, kind)
	}
	return p
}

// adviser returns nil for a game without a tutor.
func (p *presenter) adviser(kind game.Kind) coaching.Pad {
	teaching, _ := p.games[kind].Pad.(coaching.Pad)
	return teaching
}

// touchButton returns the button for the touch board, if there is one.
func (p *presenter) touchButton(l text.Language, m *game.Match) discord.Row {
	if !p.touchBoard {
		return nil
	}
	return discord.Row{discord.Button(verbTouch.on(m, ""), "👆", l.T("button.touch"))}
}

func (p *presenter) png(picture render.Picture) discord.File {
	return discord.File{Name: "kickabout.png", Alt: picture.Alt, Data: p.encode(picture.Paint)}
}

func (p *presenter) card(c pad.Card) discord.Message {
	m := discord.Message{Content: c.Text, Rows: c.Rows}
	if c.Picture != nil {
		m.Files = []discord.File{p.png(*c.Picture)}
	}
	return m
}

// question asks before something that cannot be taken back.
func question(l text.Language, content, yes, label string) discord.Message {
	return discord.Message{Content: content, Rows: []discord.Row{{
		discord.Button(yes, "", label).In(discord.Red), discord.Button(verbDismiss.with(""), "", l.T("button.never-mind")),
	}}}
}

func pagesFor(items, each int) int { return (items + each - 1) / each }

// onPage returns a page's part of a list.
func onPage[T any](all []T, page, each int) []T {
	first := min(max(page, 0)*each, len(all))
	return all[first:min(first+each, len(all))]
}

// pager returns a row that turns pages, or nothing if there is only one.
func pager(page, pages int, id func(page string) string) []discord.Row {
	if pages <= 1 && page <= 0 {
		return nil
	}
	return []discord.Row{{
		discord.Button(id(strconv.Itoa(page-1)), "◀️", "").If(page > 0),
		discord.Button(id(strconv.Itoa(page)), "🔄", fmt.Sprint(page+1, " / ", max(pages, page+1))),
		discord.Button(id(strconv.Itoa(page+1)), "▶️", "").If(page+1 < pages),
	}}
}

// selectOf returns a row with a select of the first choices, or nothing if there are none.
func selectOf(id, placeholder string, choices []discord.Choice) []discord.Row {
	var options []discord.Option
	for _, choice := range onPage(choices, 0, discord.MaxChoices) {
		options = append(options, discord.Option{Label: discord.Cut(isolate.Text(choice.Name), 100), Value: choice.Value})
	}
	if options == nil {
		return nil
	}
	return []discord.Row{discord.Select(id, placeholder, options)}
}
