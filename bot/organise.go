package bot

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/text"
)

// organise is a tournament's private panel for its host and the admins: the field, then a player, then one of their ties.
func organise(ctx context.Context, c *call) error {
	cup, err := c.service.Cups.Managed(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	l, cups, t := c.language(ctx), c.service.Cups, cup.Tournament
	action, detail, _ := strings.Cut(c.control.arg, ".")
	var done string
	switch action {
	case "":
		return c.reply.Private(ctx, fieldPanel(l, t, 0))
	case "page":
		return c.panel(ctx, fieldPanel(l, t, count(detail)))
	case "player":
		user, page, _ := strings.Cut(detail, ".")
		return c.panel(ctx, playerPanel(l, t, game.UserID(user), count(page)))
	case "tie":
		return c.panel(ctx, tiePanel(l, t, count(detail)))
	case "ask-drop":
		ask := l.Dropping(t, mention(game.UserID(detail)))
		return c.panel(ctx, question(l, ask, verbOrganise.in(t, "drop."+detail), l.T("button.drop")))
	case "ask-cancel":
		return c.panel(ctx, callOffQuestion(l, t, verbOrganise.in(t, "cancel")))
	case "ask-end-series":
		return c.panel(ctx, question(l, l.EndingSeries(t, discord.Escape), verbOrganise.in(t, "end-series"), l.T("button.end-series")))
	case "end-series":
		cup, err = cups.EndSeries(ctx, c.who, t.ID)
	case "skip":
		cup, err = cups.Skip(ctx, c.who, t.ID)
	case "pause", "resume":
		cup, err = cups.Pause(ctx, c.who, t.ID, action == "pause")
	case "cancel":
		cup, err = cups.Cancel(ctx, c.who, t.ID)
	case "drop":
		cup, err = cups.Drop(ctx, c.who, t.ID, game.UserID(detail))
		done = l.T("event.dropped", "Name", mention(game.UserID(detail)))
	case "rule", "overrule":
		number, result, _ := strings.Cut(detail, ".")
		if costs := l.RulingCosts(t, count(number), discord.Escape); costs != "" && action == "rule" && t.Status != game.CalledOff {
			return c.panel(ctx, rulingQuestion(l, t, count(number), tournament.TieResult(result), costs))
		}
		if cup, err = cups.SetResult(ctx, c.who, t.ID, count(number), tournament.TieResult(result)); err == nil {
			tie, _ := cup.Tie(count(number))
			done = "✅ " + discord.Escape(l.Tie(cup.Tournament, tie))
		}
	default:
		return errUnknownControl
	}
	if err != nil {
		return err
	}
	message := fieldPanel(l, cup.Tournament, 0)
	message.Content = lines(message.Content, done)
	return c.panel(ctx, message)
}

func fieldPanel(l text.Language, t *tournament.Tournament, page int) discord.Message {
	message := discord.Message{Content: cupHeading(l, t)}
	if t.Status == game.CalledOff {
		return message
	}
	var players []discord.Choice
	for _, p := range t.Entrants {
		if p.User != "" {
			players = append(players, discord.Choice{Name: dotted(l.Player(p), p.Username), Value: string(p.User)})
		}
	}
	slices.SortStableFunc(players, func(a, b discord.Choice) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	message.Rows = slices.Concat(
		selectOf(verbOrganise.in(t, "player."), l.T("event.pick-player"), onPage(players, page, discord.MaxChoices)),
		pager(page, pagesFor(len(players), discord.MaxChoices), func(page string) string { return verbOrganise.in(t, "page."+page) }),
	)
	pause := discord.Button(verbOrganise.in(t, "pause"), "⏸️", l.T("button.pause")).If(t.Status == game.Running)
	if !t.Paused.IsZero() {
		pause = discord.Button(verbOrganise.in(t, "resume"), "⏯️", l.T("button.resume")).In(discord.Green)
	}
	if t.Status != game.Finished {
		cancel := discord.Button(verbOrganise.in(t, "ask-cancel"), "", l.T("button.call-off"))
		row := discord.Row{pause, cancel}
		if t.Series != nil {
			row = append(row, discord.Button(verbOrganise.in(t, "ask-end-series"), "", l.T("button.end-series")))
		}
		message.Rows = append(message.Rows, row)
	}
	return message
}

func backToField(l text.Language, t *tournament.Tournament) discord.Component {
	return discord.Button(verbOrganise.in(t, "page.0"), "", l.T("button.back"))
}

func playerPanel(l text.Language, t *tournament.Tournament, user game.UserID, page int) discord.Message {
	var ties []discord.Choice
	for n, tie := range t.TiesOf(user) {
		ties = append(ties, discord.Choice{Name: dotted(strconv.Itoa(tie.Round), l.Tie(t, tie)), Value: strconv.Itoa(n)})
	}
	drop := discord.Button(verbOrganise.in(t, "ask-drop."+string(user)), "", l.T("button.drop")).In(discord.Red)
	row := discord.Row{drop.If(t.Droppable(user)), backToField(l, t)}
	turnTo := func(page string) string { return verbOrganise.in(t, "player."+string(user)+"."+page) }
	return discord.Message{
		Content: lines(cupHeading(l, t), mention(user)),
		Rows: slices.Concat(
			selectOf(verbOrganise.in(t, "tie."), l.T("event.pick-tie"), onPage(ties, page, discord.MaxChoices)),
			pager(page, pagesFor(len(ties), discord.MaxChoices), turnTo), []discord.Row{row},
		),
	}
}

func tiePanel(l text.Language, t *tournament.Tournament, number int) discord.Message {
	tie, found := t.Tie(number)
	if !found { // a correction has undone it
		return fieldPanel(l, t, 0)
	}
	var row discord.Row
	for _, result := range t.Results() {
		id := verbOrganise.in(t, "rule."+strconv.Itoa(number)+"."+string(result))
		row = append(row, discord.Button(id, "", l.Ruling(t, tie, result)).If(result != tie.Result))
	}
	content := lines(cupHeading(l, t), dotted(l.Round(tie.Round, t), discord.Escape(l.Tie(t, tie))), "-# "+l.T("event.ruling"))
	return discord.Message{Content: content, Rows: []discord.Row{append(row, backToField(l, t))}}
}

// rulingQuestion comes before a result that destroys something. Its answer is "overrule".
func rulingQuestion(l text.Language, t *tournament.Tournament, number int, result tournament.TieResult, costs string) discord.Message {
	tie, _ := t.Tie(number)
	ask := lines(dotted(l.Round(tie.Round, t), discord.Escape(l.Tie(t, tie))), costs)
	yes := verbOrganise.in(t, "overrule."+strconv.Itoa(number)+"."+string(result))
	return question(l, ask, yes, l.Ruling(t, tie, result))
}
