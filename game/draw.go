package game

var (
	errNoDraw   = &Refusal{Code: "no-draw", Class: Conflict}
	errNoOffer  = &Refusal{Code: "no-offer", Class: Conflict}
	errOwnOffer = &Refusal{Code: "own-offer", Class: Conflict}
)

// MayDraw returns the seats that would all have to agree to a draw. It is none if the match cannot be drawn that way.
func (m *Match) MayDraw() Seats {
	state, ok := m.State.(Drawable)
	if !ok || m.Status != Running || m.Players.Solo() || state.StillIn()&m.Players.With(AI) != 0 {
		return 0
	}
	return state.StillIn()
}

// OfferDraw offers or accepts a draw. An offer stands until it is withdrawn, or someone else declines or plays on.
func (e *Edit) OfferDraw(a Actor) error {
	seat, err := e.seatForDraw(a)
	if err != nil {
		return err
	}
	if e.DrawOffers.Has(seat) {
		return ErrUnchanged
	}
	e.DrawOffers |= seat.Only()
	if e.MayDraw()&^e.DrawOffers == 0 {
		return e.play(Nobody, AgreedDraw)
	}
	e.quiet = true
	return nil
}

// AcceptDraw is OfferDraw, but makes no new offer if the other has been withdrawn meanwhile.
func (e *Edit) AcceptDraw(a Actor) error {
	seat, err := e.seatForDraw(a)
	switch {
	case err != nil:
		return err
	case e.DrawOffers == 0:
		return errNoOffer
	case e.DrawOffers.Has(seat):
		return errOwnOffer
	}
	return e.OfferDraw(a)
}

// DeclineDraw withdraws the actor's offer or, if they have made none, declines those of the others.
func (e *Edit) DeclineDraw(a Actor) error {
	seat, err := e.seatForDraw(a)
	switch {
	case err != nil:
		return err
	case e.DrawOffers == 0:
		return ErrUnchanged
	case e.DrawOffers.Has(seat):
		e.DrawOffers &^= seat.Only()
	default:
		e.DrawOffers = 0
	}
	e.quiet = true
	return nil
}

func (m *Match) seatForDraw(a Actor) (Seat, error) {
	seat, err := m.seatIn(a, Running)
	if err == nil && !m.MayDraw().Has(seat) {
		err = errNoDraw
	}
	return seat, err
}
