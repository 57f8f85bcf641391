package bot

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/text"
)

// verbLearn without a subject opens a lesson in private, from any message; its argument is the game, or "" for the first.
// On the lesson's own message the subject is the game, and the argument is one of those below.
const verbLearn verb = "learn"

const (
	learnPress  = "press." // and one of the game's own controls
	learnGoOn   = "on"
	learnResume = "resume"
	learnGames  = "games"
	learnMatch  = "match"
)

// learnButton leads to a game's lessons.
func learnButton(l text.Language, kind game.Kind) discord.Component {
	return discord.Button(verbLearn.with(string(kind)), "🎓", l.T("learn.name")).In(discord.Green)
}

func lessonID(s lesson.Sheet, action string) string {
	return control{verbLearn, game.ID(s.Match.Kind), s.Version, action}.String()
}

func learn(ctx context.Context, c *call) error {
	switch {
	case c.control.subject == "":
		return openLesson(ctx, c)
	case c.control.arg == learnGames:
		return listCourses(ctx, c)
	case c.control.arg == learnMatch:
		return playWeakest(ctx, c)
	}
	return stepInLesson(ctx, c)
}

// openLesson takes down the lesson that the person had open, so that a double tap leaves one.
func openLesson(ctx context.Context, c *call) error {
	unlock, err := c.lockPanel(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	sheet, err := c.service.Lessons.Resume(ctx, c.who, game.Kind(c.control.arg))
	if err != nil {
		return err
	}
	h, err := c.reply.Removable(ctx, c.show.lessonMessage(sheet, c.language(ctx)))
	if err == nil {
		c.bot.asides.remove(ctx, c.bot.asides.keep(game.ID("lessons "+c.who.User), c.who.User, panel{handle: h}))
	}
	return err
}

// stepInLesson answers an outdated pad with the lesson as it stands.
func stepInLesson(ctx context.Context, c *call) error {
	unlock, err := c.lockPanel(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	var cursor string
	sheet, err := c.service.Lessons.Do(ctx, c.who, game.Kind(c.control.subject), func(p *lesson.Progress) (err error) {
		switch action, pressed := strings.CutPrefix(c.control.arg, learnPress); {
		case pressed:
			cursor, err = p.Press(c.control.version, action)
		case action == learnGoOn:
			err = p.GoOn(c.control.version)
		default:
			p.Resume()
		}
		return err
	})
	if err != nil && !errors.Is(err, game.ErrStale) {
		return err
	}
	sheet.Cursor = cursor
	return c.panel(ctx, c.show.lessonMessage(sheet, c.language(ctx)))
}

func listCourses(ctx context.Context, c *call) error {
	sheets, err := c.service.Lessons.Overview(ctx, c.who)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	message := discord.Message{Content: l.T("learn.which")}
	for _, s := range sheets {
		emoji := "🎓"
		if s.Complete() {
			emoji = "✅"
		}
		label := dotted(l.Game(s.Match.Kind), fmt.Sprint(s.Passed, " / ", s.Total))
		message.Rows = append(message.Rows, discord.Row{discord.Button(lessonID(s, learnResume), emoji, label)})
	}
	return c.panel(ctx, message)
}

func playWeakest(ctx context.Context, c *call) error {
	g, known := c.show.games[game.Kind(c.control.subject)]
	if !known {
		return errUnknownControl
	}
	w := lobby.Wish{Kind: g.Rules.Spec().Kind, Level: g.Rules.Spec().Levels[0], Language: string(c.language(ctx))}
	return c.postMatch(ctx, func() (*access.View, error) { return c.service.Lobby.Create(ctx, c.who, w) })
}

// lessonMessage has its words in the picture too, since on a phone the text above that is out of sight.
func (p *presenter) lessonMessage(s lesson.Sheet, l text.Language) discord.Message {
	g, words := p.games[s.Match.Kind], l.Lesson(s)
	view := &pad.View{Scene: render.NewScene(s.Match, l), Active: true}
	view.ID = func(action string) string { return lessonID(s, learnPress+action) }
	view.Extras = []discord.Component{discord.Button(lessonID(s, learnGames), "📚", l.T("learn.games"))}
	card := pad.Card{Text: lines(bold(dotted(l.Game(s.Match.Kind), l.LessonTitle(s))), words)}
	if s.Judged {
		card.Rows = []discord.Row{append(waysOn(s, l), view.Extras...)}
	} else {
		view.Viewer, view.Cursor, view.Hint = lesson.Learner, s.Cursor, s.Hint
		card.Rows = g.Pad.Rows(view)
	}
	if !s.Judged && (s.Match.Simultaneous() || s.Cursor != "") { // the orders so far, or how to finish a choice
		card.Text = lines(card.Text, g.Pad.Status(view))
	}
	view.Caption = words
	card.Picture = new(view.Still(g.Painter))
	message := p.card(card)
	if s.Judged && s.Match.Simultaneous() {
		message.Files[0].Name, message.Files[0].Data = "round.gif", render.RoundThenStill(view.Scene, g.Painter)
	}
	return message
}

// waysOn returns the buttons under a turn that has been judged.
func waysOn(s lesson.Sheet, l text.Language) discord.Row {
	switch {
	case s.Miss != lesson.Passed:
		return discord.Row{discord.Button(lessonID(s, learnGoOn), "🔁", l.T("learn.retry")).In(discord.Blue)}
	case s.AtEnd():
		return discord.Row{
			discord.Button(lessonID(s, learnMatch), "▶️", l.T("page.ai")).In(discord.Green),
			discord.Button(lessonID(s, learnGoOn), "🔁", l.T("learn.again")),
		}
	}
	return discord.Row{discord.Button(lessonID(s, learnGoOn), "▶️", l.T("learn.next")).In(discord.Green)}
}
