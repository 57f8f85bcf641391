package bot

import (
	"context"
	"slices"

	boardservice "kickabout/service/boards"

	"kickabout/bot/discord"
)

// enlist stores a message that has been posted in place of old, and reports whether it is now the room's board.
// Another process may have posted one meanwhile. Then the newer stays, and the older points down to it.
func (r *redraw) enlist(ctx context.Context, posted boardservice.Board, old string, handle discord.Handle) (stays bool, err error) {
	rival, err := r.records.OfferMessage(ctx, posted, discord.Newer)
	if err != nil || slices.Contains([]string{"", old, posted.Message}, rival) {
		return err == nil, err
	}
	loser := posted
	if stays = discord.Newer(posted.Message, rival); stays {
		loser.Message, handle = rival, discord.Handle{}
	}
	_ = r.edit(ctx, loser, &drawn{handle: handle}, discord.Message{Content: "👇"}) // if it stays a board, its buttons work on
	return stays, nil
}
