package text

import (
	"strings"

	"kickabout/game"
)

// Reason says why a match has ended. A reason that can bring a win or a draw has other words for the draw.
func (l Language) Reason(o *game.Outcome) string {
	if len(o.Ranks) > 0 && o.Winner() == game.Nobody {
		if drawn := l.T("drawn." + string(o.Reason)); !strings.HasPrefix(drawn, Missing) {
			return drawn
		}
	}
	return l.T("reason." + string(o.Reason))
}
