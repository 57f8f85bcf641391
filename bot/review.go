package bot

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"kickabout/bot/discord"
	"kickabout/bot/pad/coaching"
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/text"
)

// review opens at the asker's worst mistake. Its own buttons name another, and after a dot a turn of its line.
func review(ctx context.Context, c *call) error {
	send, wait := c.reply.Private, thinking(ctx, c)
	if c.control.arg != "" {
		send, wait = c.panel, func() {}
	}
	searching, stop := c.patiently()
	defer stop()
	m, found, err := c.service.Coach.Review(searching, c.who, c.control.subject, wait)
	if err != nil {
		return err
	}
	ctx, cancel := afresh(ctx)
	defer cancel()
	l, page, address := c.language(ctx), reviewPage(found, c.control.arg, m.Own), tutor.AddressOf(m.Match, m.Own)
	scene := render.NewScene(m.Match, l)
	scene.Flipped = m.Own == game.Seat(1).Only()
	card, err := coaching.Review(c.show.adviser(m.Kind), scene, found, page, m.Own)
	if err != nil {
		return err
	}
	if found != nil && len(found.Mistakes) > 0 {
		if card.Rows = reviewRows(l, m, found, page); address != nil {
			address.At = found.Mistakes[page.Mistake].Turn
		}
	}
	card.Text = c.withAnalysis(ctx, card.Text, address)
	return send(ctx, c.show.card(card))
}

func reviewPage(r *tutor.Review, arg string, own game.Seats) (page coaching.Page) {
	if r == nil || len(r.Mistakes) == 0 {
		return page
	}
	if arg == "" {
		return coaching.Page{Mistake: r.Worst(own)}
	}
	mistake, shown, _ := strings.Cut(arg, ".")
	page.Mistake = min(max(count(mistake), 0), len(r.Mistakes)-1)
	page.Shown = min(max(count(shown), 0), len(r.Mistakes[page.Mistake].Line))
	return page
}

func reviewRows(l text.Language, m *access.View, r *tutor.Review, page coaching.Page) []discord.Row {
	mistake := r.Mistakes[page.Mistake]
	step := func(shown int) string { return verbReview.on(m.Match, fmt.Sprint(page.Mistake, ".", shown)) }
	if page.Shown > 0 {
		return []discord.Row{{
			discord.Button(step(page.Shown-1), "◀️", ""), discord.Button(step(page.Shown+1), "▶️", "").If(page.Shown < len(mistake.Line)),
			discord.Button(verbReview.on(m.Match, strconv.Itoa(page.Mistake)), "📈", l.T("button.back")),
		}}
	}
	rows := pager(page.Mistake, len(r.Mistakes), func(page string) string { return verbReview.on(m.Match, page) })
	rows = append(rows, discord.Row{
		discord.Button(step(1), "", l.T("review.why")).In(discord.Blue),
		discord.Button(verbPlayOn.on(m.Match, strconv.Itoa(mistake.Turn)), "", l.T("button.try-again")),
	})
	if tutor.CanDrill(m.Match, r, m.Own) {
		rows = append(rows, discord.Row{discord.Button(verbDrill.on(m.Match, tutor.Resume), "🧩", l.T("review.learn")).In(discord.Green)})
	}
	return rows
}

// withAnalysis adds a link to the analysis board, if there is a page and the message has room.
func (c *call) withAnalysis(ctx context.Context, content string, address *tutor.Address) string {
	if address == nil || !c.show.touchBoard {
		return content
	}
	// The angle brackets keep Discord from fetching a preview.
	linked := lines(content, "["+c.language(ctx).T("analysis.name")+"](<"+c.bot.PublicURL+"/#"+address.String()+">)")
	if len(utf16.Encode([]rune(linked))) > discord.MaxContent {
		return content
	}
	return linked
}
