package bot

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"kickabout/bot/discord"
	"kickabout/text"
	"kickabout/text/legal"
)

// verbDocument's argument is a document, and for a button on that document itself a dot and a page.
const verbDocument verb = "document"

// HostContact returns how players reach the host. Call it after Start.
func (b *Bot) HostContact() string { return hostContact(b.Contact, b.app) }

func hostContact(setting string, app discord.Application) string {
	if setting != "" {
		return setting
	}
	return "@" + app.OwnerName() + " (Discord)"
}

func documentButtons(l text.Language) (row discord.Row) {
	for _, d := range legal.Documents {
		row = append(row, discord.Button(verbDocument.with(string(d)), "", d.Title(l)))
	}
	return row
}

// showDocument answers with a private message, whose pages turn in place.
func (b *Bot) showDocument(ctx context.Context, c *call) error {
	name, number, turned := strings.Cut(c.control.arg, ".")
	if !slices.Contains(legal.Documents, legal.Document(name)) {
		return errUnknownControl
	}
	pages := paginate(legal.Document(name).Markdown(c.language(ctx), b.HostContact()))
	page := min(max(count(number), 0), len(pages)-1)
	message := discord.Message{
		Content: pages[page], Rows: pager(page, len(pages), func(page string) string { return verbDocument.with(name + "." + page) }),
	}
	if turned {
		return c.reply.Update(ctx, message)
	}
	return c.reply.Private(ctx, message)
}

// paginate cuts Markdown into messages: before a heading once a page is half full, and otherwise between lines.
func paginate(markdown string) []string {
	pages := []string{""}
	room := func() int { return discord.MaxContent - utf8.RuneCountInString(pages[len(pages)-1]) }
	for i, section := range strings.Split(markdown, "\n## ") {
		if i > 0 {
			section = "## " + section
		}
		if room() < min(utf8.RuneCountInString(section), discord.MaxContent/2) {
			pages = append(pages, "")
		}
		for line := range strings.Lines(section) {
			if room() < utf8.RuneCountInString(line) {
				pages = append(pages, "")
			}
			pages[len(pages)-1] += line
		}
	}
	return pages
}
