package screen

import (
	"slices"

	"kickabout/game"
	"kickabout/service/access"
)

// abilities lists the requests that the page should offer. The table has the last word on each.
func abilities(v *access.View) []string {
	seated, running, open := v.Own != 0, v.Status == game.Running, v.Status == game.Open
	hosting, vacancy := open && v.Own.Has(v.Host), v.Players.With(game.Vacant) != 0
	undoable, _ := v.UndoPoint(v.Seat)
	seeking, paired := open && v.Seek != nil, v.Outcome != nil && v.Outcome.Reason == game.Paired
	again := v.Status.Over() && seated && !paired && v.Given == 0 && v.Players.With(game.Forgotten) == 0
	return Possible(map[string]bool{
		"meanwhile": seeking && seated,
		"follow":    paired && seated,
		"unlock":    v.CanUnlock(),
		"draw":      v.CanOfferDraw(),
		"event":     v.Tournament != "",
		"join":      open && (v.Awaits() || !seated && vacancy),
		"leave":     open && seated,
		"add-ai":    hosting && vacancy && !seeking,
		"start":     hosting && len(v.Players) > 2,
		"resign":    running && seated && !v.Out(v.Seat),
		"undo":      undoable >= 0,
		"hint":      v.CanMove() == nil && v.Coached() && !v.MustRoll(),
		"rematch":   again && v.Rematch == "",
		"accept":    again && v.Rematch != "",
		"review":    v.Status.Over() && len(v.Log) > 0 && v.HasCoach(),
		"level":     seated && v.NextLevel() != "",
		"play-on":   seated && v.Status.Over() && len(v.Log) > 0,
		"revoke":    seated,
		"share":     seated && (v.Status == game.Finished || v.Status.Over() && len(v.Log) > 0),
		"report":    v.CanReport(),

		"accept-draw":   v.CanAnswerDraw(),
		"decline-draw":  v.CanAnswerDraw(),
		"withdraw-draw": v.CanWithdrawDraw(),
	})
}

func laterAbilities(v *access.View) []string {
	playing := v.Status == game.Running && v.Own != 0 && !v.Out(v.Seat)
	return Possible(map[string]bool{
		"undo":   playing && v.Reversible() && v.Players.With(game.AI) != 0,
		"hint":   playing && v.Coached(),
		"unlock": playing && v.Simultaneous() && !v.Players.Solo(),
	})
}

// Possible lists the abilities that hold.
func Possible(abilities map[string]bool) []string {
	can := []string{}
	for name, holds := range abilities {
		if holds {
			can = append(can, name)
		}
	}
	slices.Sort(can)
	return can
}
