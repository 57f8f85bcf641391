package screen

import (
	"cmp"

	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/service/access"
	"kickabout/text"
)

// Which way one attacks depends on how the board lies: with its goals west and east, or between two who sit opposite.
var (
	turnedTips = map[lesson.Tip]lesson.Tip{"attack-up": "attack-right", "attack-down": "attack-left"}
	facingTips = map[lesson.Tip]lesson.Tip{"attack-down": "attack-up"}
)

// tips is for a viewer in their first match of the game. Whether it is a guest's first, only their browser knows.
func tips(v *access.View, l text.Language) (upright, turned string) {
	if !(v.Newcomers | v.Players.With(game.Guest)).Has(v.Seat) {
		return "", ""
	}
	due := lesson.Tips(v.Match, v.Seat, bottom(v.Match, v.Own))
	reworded := func(words map[lesson.Tip]lesson.Tip) string {
		seen := make([]lesson.Tip, len(due))
		for i, tip := range due {
			seen[i] = cmp.Or(words[tip], tip)
		}
		return l.Tips(seen)
	}
	if v.FaceToFace {
		return reworded(facingTips), reworded(turnedTips)
	}
	return l.Tips(due), reworded(turnedTips)
}
