package bot

import (
	"bytes"
	"context"

	"kickabout/bot/discord"
	"kickabout/game"
)

// maxFile is the most that Discord takes everywhere.
const maxFile = 10 << 20

var errTooMuchData = game.Refuse("too-much-data")

// upload is a file that refuses to outgrow a message.
type upload struct{ data bytes.Buffer }

func (u *upload) Write(p []byte) (int, error) {
	if u.data.Len()+len(p) > maxFile {
		return 0, errTooMuchData
	}
	return u.data.Write(p)
}

// myData is /my-data.
func myData(ctx context.Context, c *call) error {
	if err := c.reply.Thinking(ctx); err != nil {
		return err
	}
	l, file := c.language(ctx), &upload{}
	queued, stop := c.patiently()
	defer stop()
	export := func() error { return c.service.People.Export(queued, c.who, l.Player, file) }
	if err := c.service.Coach.InLine(queued, c.who, export); err != nil {
		return err
	}
	ctx, cancel := afresh(ctx)
	defer cancel()
	files := []discord.File{{Name: "kickabout.zip", Data: file.data.Bytes()}}
	return c.reply.Private(ctx, discord.Message{Content: l.T("settings.your-data"), Files: files})
}
