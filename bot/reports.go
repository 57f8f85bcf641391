package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"kickabout/bot/board"
	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/clubs"
	"kickabout/text"
)

// reportButton returns the button that reports a match, if it can be reported and the reader may have played in it.
func reportButton(l text.Language, m *game.Match, forPlayer bool) discord.Row {
	if !forPlayer || m.CheckReport() != nil {
		return nil
	}
	return discord.Row{discord.Button(verbReport.on(m, ""), "🚩", l.T("button.report"))}
}

// reportMatch is that button, and the choice of a complaint that confirms it.
func reportMatch(ctx context.Context, c *call) error {
	if complaint := game.Complaint(c.control.arg); complaint != "" {
		_, err := c.service.Clubs.Report(ctx, c.who, c.control.subject, complaint)
		return c.tell(ctx, err, "report.sent")
	}
	m, err := c.service.Clubs.ToReport(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	var row discord.Row
	for _, complaint := range game.Complaints {
		row = append(row, discord.Button(verbReport.on(m.Match, string(complaint)), "", complaintName(l, complaint)).In(discord.Red))
	}
	row = append(row, discord.Button(verbDismiss.with(""), "", l.T("button.never-mind")))
	return c.reply.Private(ctx, discord.Message{Content: lines(titleAndResult(l, m), l.T("page.report")), Rows: []discord.Row{row}})
}

func complaintName(l text.Language, complaint game.Complaint) string {
	return l.T("button.report-" + string(complaint))
}

// announceReport tells a server's reports channel. It names nobody, since others than moderators may read along.
func (b *Bot) announceReport(ctx context.Context, e clubs.Errand) error {
	club, err := b.Service.Honours.Settings(ctx, e.Community)
	if err != nil || club.Reports.Room == "" {
		return err
	}
	match, _ := e.Reported()
	l, room := text.Match(club.Reports.Language), club.Reports.Room
	b.client.Reconsider(string(room)) // reports are few, and the permission may be back
	_, err = b.client.Post(ctx, string(room), discord.Message{
		Content: "🚩 " + l.T("report.new"), Nonce: board.Nonce(board.Key{Subject: match, Room: room}, "report"),
		Rows: []discord.Row{{discord.Button(verbAdmin.with("report."+string(match)), "", l.T("report.open"))}},
	})
	return err
}

func reportedLine(l text.Language, reported []*access.View) string {
	if len(reported) == 0 {
		return ""
	}
	return "🚩 " + bold(l.T("report.waiting"))
}

// showCase gives a moderator a reported match: who complains of what, the times of its moves, its replay, and what they can do.
func showCase(ctx context.Context, c *call, id game.ID) error {
	found, err := c.service.Clubs.Case(ctx, c.who, id)
	if err != nil {
		return err
	}
	l, m := c.language(ctx), found.Match.Match
	all := []string{titleAndResult(l, found.Match), ratingChanges(l, m), terms(l, found.Match)}
	for _, report := range found.Reports {
		by := timestamp(report.At, "R") + " " + mentionOrFormer(l, report.Actor)
		all = append(all, "🚩 "+by+": "+complaintName(l, game.Complaint(report.Detail)))
	}
	turns := m.TimedTurns()
	message := discord.Message{
		Content: lines(lines(all...), paceLines(l, m, turns)),
		Rows: []discord.Row{{
			discord.Button(verbReplay.on(m, ""), "🎞️", l.T("button.replay")),
			discord.Button(verbAdmin.with("void."+string(m.ID)), "", l.T("button.void")).In(discord.Red).If(m.IsRated()),
			discord.Button(verbAdmin.on(m, "dismiss"), "", l.T("button.dismiss")),
		}},
	}
	if len(turns) > 0 {
		message.Files = []discord.File{{Name: string(m.ID) + "-times.txt", Data: []byte(timeSheet(l, m, turns))}}
	}
	return c.reply.Private(ctx, message)
}

func askToDismiss(ctx context.Context, c *call) error {
	found, err := c.service.Clubs.Case(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	l, m := c.language(ctx), found.Match.Match
	ask := l.T("report.dismiss-it", "Match", bold(discord.Escape(title(l, m))))
	return c.panel(ctx, question(l, ask, verbAdmin.on(m, "dismissed"), l.T("button.dismiss")))
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }

// paceLines sums up how long each player took for a turn. It mentions them, so that a moderator can tell who is behind a name.
func paceLines(l text.Language, m *game.Match, turns []game.TimedTurn) string {
	took := make([][]time.Duration, len(m.Players))
	for _, turn := range turns {
		took[turn.Seat] = append(took[turn.Seat], turn.Took)
	}
	var all []string
	for seat, times := range took {
		if len(times) == 0 {
			continue
		}
		slices.Sort(times)
		p, last := m.Players[seat], len(times)-1
		who, median := name(l, p), (times[last/2]+times[len(times)/2])/2
		if p.IsPerson() {
			who = mention(p.User)
		}
		pace := l.T("report.pace", "Name", who, "Median", seconds(median), "Least", seconds(times[0]), "Most", seconds(times[last]))
		all = append(all, "- "+pace)
	}
	return lines(all...)
}

// timeSheet has a line for each turn: its number, its time, who played, and what.
func timeSheet(l text.Language, m *game.Match, turns []game.TimedTurn) string {
	var sheet strings.Builder
	for _, turn := range turns {
		moves := make([]string, len(turn.Moves))
		for i, move := range turn.Moves {
			moves[i] = string(move)
		}
		fmt.Fprintf(&sheet, "%3d. %9s  %s: %s\n", turn.Number, seconds(turn.Took), l.Player(m.Players[turn.Seat]), strings.Join(moves, " "))
	}
	return sheet.String()
}
