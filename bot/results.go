package bot

import (
	"context"
	"errors"
	"strconv"

	"kickabout/bot/board"
	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/clubs"
	"kickabout/text"
)

var errResultsRefused = game.Refuse("results-refused")

func resultsLine(l text.Language, results game.ResultsRoom) string {
	if results.Room == "" {
		return ""
	}
	line := l.T("admin.results", "Name", channelMention(string(results.Room)))
	if results.Refused {
		return lines(line, "⚠️ "+l.Refusal(errResultsRefused, discord.Escape), l.T("admin.results-kept"))
	}
	return line
}

// postResult tells a server's results channel of a match or a champion. It pings nobody.
func (b *Bot) postResult(ctx context.Context, e clubs.Errand) error {
	club, err := b.Service.Honours.Settings(ctx, e.Community)
	results := club.Results
	if err != nil || results.Room == "" {
		return err
	}
	id, retracted := e.Result()
	s, err := b.Service.Boards.Subject(ctx, id)
	switch {
	case errors.Is(err, game.ErrNotFound), errors.Is(err, game.ErrDamaged):
		return nil
	case err != nil:
		return err
	case s.Cup != nil && (s.Cup.Status != game.Finished || s.Cup.Place.Room == results.Room): // its own room is told anyway
		return nil
	case s.Match != nil && s.Match.Voided && !retracted: // while it waited
		return nil
	case s.Match != nil:
		s.Match.Players = s.Match.Players.NamedFor(e.Community, club)
	}
	if e.Refusals > 0 { // the hold is over, so Discord is asked again
		b.client.Reconsider(string(results.Room))
	}
	_, err = b.client.Post(ctx, string(results.Room), b.resultMessage(ctx, s, id, results))
	if refused := discord.Failure(err).Refused(); err == nil || refused {
		return errors.Join(err, b.Service.Honours.NoteRefusal(ctx, e.Community, results, refused))
	}
	return err
}

func (b *Bot) resultMessage(ctx context.Context, s board.Subject, id game.ID, results game.ResultsRoom) discord.Message {
	l, key := text.Match(results.Language), board.Key{Subject: id, Room: results.Room}
	if t := s.Cup; t != nil {
		content := lines(cupHeading(l, t), b.linkTo(ctx, id, t.Place))
		return discord.Message{Content: content, Nonce: board.Nonce(key, "result "+strconv.Itoa(t.Crowned))}
	}
	m := s.Match.Match
	if m.Voided {
		content := lines(bold(discord.Escape(title(l, m))), "~~"+result(l, m)+"~~", l.T("admin.voided"))
		return discord.Message{Content: content, Nonce: board.Nonce(key, "void")}
	}
	return discord.Message{
		Content: lines(bold(discord.Escape(title(l, m))), result(l, m), ratingChanges(l, m)), Nonce: board.Nonce(key, "result"),
		Rows: []discord.Row{{discord.Button(verbReplay.on(m, ""), "🎞️", l.T("button.replay"))}},
	}
}
