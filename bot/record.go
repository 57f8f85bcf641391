package bot

import (
	"bytes"
	"context"
	"errors"
	"strconv"
	"strings"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/record"
	"kickabout/service/lobby"
	"kickabout/text"
)

const (
	// longestOption is the most that Discord lets a text option hold.
	longestOption = 6000
	// gamesListed fits a message, however long the names.
	gamesListed = 6
)

var (
	errTextOrFile = game.Refuse("text-or-file")
	errNoDownload = game.Refuse("no-download")
	errNoNumber   = game.Refuse("not-a-number")
)

func recordOptions(kind discord.Command) []discord.Command {
	return []discord.Command{typed("record", longestOption), option(discord.Attachment, "file"), kind, typed("number", 10)}
}

// importRecord is /record.
func importRecord(ctx context.Context, c *call) (err error) {
	l := c.language(ctx)
	pasted := lobby.Pasted{Kind: game.Kind(c.in.Options["game"]), Unnamed: l.Numbered}
	if number, given := c.in.Options["number"]; given {
		if pasted.Number, err = strconv.Atoi(strings.Trim(number, "#. ")); err != nil {
			return errNoNumber.With("Text", number)
		}
	}
	if pasted.Text, err = recordText(ctx, c); err != nil {
		return err
	}
	m, remarks, err := c.service.Lobby.Import(ctx, c.who, pasted)
	if several, ok := errors.AsType[*record.SeveralGames](err); ok {
		return c.say(ctx, whichGame(l, several))
	} else if err != nil {
		return err
	}
	return showReplay(ctx, c, m, len(m.Log), l.Remarks(remarks), c.reply.Private)
}

// recordText returns what was typed, or else the text of the attached file.
func recordText(ctx context.Context, c *call) (string, error) {
	written, file := c.in.Options["record"], c.in.Options["file"]
	switch {
	case (written == "") == (file == ""):
		return "", errTextOrFile
	case file == "":
		return written, nil
	}
	data, err := c.reply.Download(ctx, file, record.MaxNotation)
	switch {
	case errors.Is(err, discord.ErrLargeFile):
		return "", record.ErrTooLarge
	case err != nil:
		return "", errNoDownload
	}
	return record.Decode(bytes.NewReader(data))
}

func whichGame(l text.Language, several *record.SeveralGames) string {
	all := []string{l.Refusal(several.Refusal, discord.Escape) + " " + l.T("record.again")}
	for _, heading := range text.Contents(several, gamesListed) {
		all = append(all, discord.Escape(heading))
	}
	if len(several.Headings) > gamesListed {
		all = append(all, "…")
	}
	return lines(all...)
}
