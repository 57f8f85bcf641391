package bot

import (
	"context"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/text"
)

// The arguments of the buttons about a draw. Without one, a button on the board offers or accepts.
const (
	acceptDraw  = "accept"
	declineDraw = "decline"
	// These two are behind More.
	offerAside    = "offer"
	withdrawAside = "withdraw"
)

func draw(ctx context.Context, c *call) error {
	switch matches := c.service.Matches; c.control.arg {
	case acceptDraw:
		return onClicked(ctx, c, matches.AcceptDraw)
	case declineDraw:
		return onClicked(ctx, c, matches.DeclineDraw)
	case offerAside:
		return fromAside(ctx, c, matches.OfferDraw)
	case withdrawAside:
		return fromAside(ctx, c, matches.DeclineDraw)
	default:
		return onClicked(ctx, c, matches.OfferDraw)
	}
}

// fromAside acts from a private message, which then goes, because the board shows what came of it.
func fromAside(ctx context.Context, c *call, use func(context.Context, access.Asker, game.ID) (*access.View, error)) error {
	if _, err := use(ctx, c.who, c.control.subject); err != nil {
		return err
	}
	return c.vanish(ctx, "orders.closed")
}

// drawAnswers returns a board's buttons while a draw is on offer. Here holds the seats that play from it.
func drawAnswers(l text.Language, m *game.Match, here game.Seats) discord.Row {
	switch {
	case m.DrawOffers == 0 || here&m.MayDraw() == 0:
		return nil
	case here&m.MayDraw()&^m.DrawOffers == 0:
		return discord.Row{discord.Button(verbDraw.on(m, declineDraw), "", l.T("button.withdraw-draw"))}
	}
	return discord.Row{
		discord.Button(verbDraw.on(m, acceptDraw), "🤝", l.T("button.accept")).In(discord.Green),
		discord.Button(verbDraw.on(m, declineDraw), "", l.T("button.decline")),
	}
}

// ownDrawButton offers a draw, or withdraws the viewer's offer.
func ownDrawButton(l text.Language, v *access.View) discord.Row {
	switch {
	case v.CanOfferDraw():
		return discord.Row{discord.Button(verbDraw.on(v.Match, offerAside), "🤝", l.T("button.draw"))}
	case v.CanWithdrawDraw():
		return discord.Row{discord.Button(verbDraw.on(v.Match, withdrawAside), "", l.T("button.withdraw-draw"))}
	}
	return nil
}
