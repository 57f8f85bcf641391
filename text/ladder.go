package text

import (
	"fmt"
	"strconv"

	"kickabout/game/rating"
)

// LadderRating writes a rating on a ladder, with a question mark until it is established.
func LadderRating(f rating.Form) string {
	if f.Provisional() {
		return fmt.Sprintf("%.0f?", f.Rating.Value)
	}
	return fmt.Sprintf("%.0f", f.Rating.Value)
}

// MoreRanked says how many players a list leaves out, if any.
func (l Language) MoreRanked(count int, atLeast bool) string {
	switch {
	case count == 0:
		return ""
	case atLeast:
		return l.T("stats.more", "Count", strconv.Itoa(count)+"+")
	}
	return l.T("stats.more", "Count", strconv.Itoa(count))
}

// HowToEstablish explains the question mark.
func (l Language) HowToEstablish() string {
	return l.T("stats.establish", "Count", strconv.Itoa(rating.OpponentsToEstablish))
}
