package game

var errNoDraw = &Refusal{Code: "no-draw", Class: Conflict}

// MayDraw returns the seats that would all have to agree to a draw. It is none if the match cannot be drawn that way.
func (m *Match) MayDraw() Seats {
	state, ok := m.State.(Drawable)
	if !ok || m.Status != Running || m.Players.Solo() || state.StillIn()&m.Players.With(AI) != 0 {
		return 0
	}
	return state.StillIn()
}

// OfferDraw offers or accepts a draw. An offer stands until someone who has not agreed plays on.
func (e *Edit) OfferDraw(a Actor) error {
	seat, err := e.seatIn(a, Running)
	switch {
	case err != nil:
		return err
	case !e.MayDraw().Has(seat):
		return errNoDraw
	case e.DrawOffers.Has(seat):
		return ErrUnchanged
	}
	e.DrawOffers |= seat.Only()
	if e.MayDraw()&^e.DrawOffers == 0 {
		return e.play(Nobody, AgreedDraw)
	}
	e.quiet = true
	return nil
}
