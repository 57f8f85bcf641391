package bot

import (
	"slices"
	"strings"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/render"
)

// guideNewcomers adds to a board what those need who play their first match of its game from there: tips, and the way to the lessons.
func guideNewcomers(message *discord.Message, scene *render.Scene, here game.Seats) {
	m, l := scene.Match, scene.Language
	newcomers := m.Newcomers & here
	if newcomers == 0 || m.Status != game.Running || scene.Cursor != "" {
		return
	}
	var said []string
	for seat := range newcomers.All {
		tips := l.Tips(lesson.Tips(m, seat, scene.Bottom()))
		if tips != "" && !strings.Contains(strings.Join(said, " "), tips) {
			said = append(said, tips)
		}
	}
	if said != nil {
		message.Content = lines(message.Content, "🎓 "+strings.Join(said, " "))
	}
	if said != nil && render.FitsCaption(said[0]) && m.DrawOffers == 0 && scene.Hint == nil { // the caption would hide those two
		scene.Caption = said[0]
	}
	const rowLength = 5
	for i, row := range slices.Backward(message.Rows) {
		if len(row) == rowLength {
			continue
		}
		// It is plain, since on a pad green means a goal, and an emoji would break a narrow phone's row.
		message.Rows[i] = append(row, discord.Button(verbLearn.with(string(m.Kind)), "", l.T("learn.name")))
		return
	}
}
