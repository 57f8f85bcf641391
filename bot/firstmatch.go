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
	message.Content = lines(message.Content, giveTips(scene, newcomers, here))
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

// giveTips captions the picture with the first of the newcomers' tips, and returns them all as a line.
// A tip says "you", so where people share the board and take turns it names whom it means.
func giveTips(scene *render.Scene, newcomers, here game.Seats) string {
	m, l := scene.Match, scene.Language
	var said []string
	for seat := range newcomers.All {
		tips := l.Tips(lesson.Tips(m, seat, scene.Bottom()))
		if tips == "" || strings.Contains(strings.Join(said, " "), tips) {
			continue
		}
		line, captions := tips, []string{tips}
		if here&^m.Players.With(game.AI) != seat.Only() && m.Waiting() == seat.Only() {
			line, captions = name(l, m.Players[seat])+": "+tips, []string{scene.Name(seat) + ": " + tips, tips}
		}
		if fitting := slices.IndexFunc(captions, render.FitsCaption); said == nil && fitting >= 0 {
			scene.Caption, scene.CaptionFor = captions[fitting], seat
		}
		said = append(said, line)
	}
	if said == nil {
		return ""
	}
	return "🎓 " + strings.Join(said, " ")
}
