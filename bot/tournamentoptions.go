package bot

import (
	"context"
	"errors"
	"strings"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/text"
)

func (b *Bot) cupOptions() []discord.Command {
	lengths := []string{"15m", "30m", "45m", "1h", "90m", "2h", "3h"}
	return []discord.Command{
		b.gameOption(), timeOption(), choices("format", tournament.Formats, text.Language.Format),
		limited(described(discord.String, "name", "option.event-name"), game.MaxName),
		suggested("start"), counts("best-of", 1, tournament.MaxBestOf), counts("rounds", 1, tournament.MaxRounds), suggested("clock"),
		choices("length", lengths, func(l text.Language, value string) string { return l.Duration(turnTime(value)) }),
		option(discord.Boolean, "check-in"),
	}
}

// usualStarts are offered before anything is typed.
var usualStarts = []string{"in 1h", "20:00", "tomorrow 20:00", "friday 20:00", "every friday 20:00"}

// suggestCupOptions shows each reading of a start, or else why there is none.
func suggestCupOptions(ctx context.Context, c *call) error {
	if c.in.Focused != "start" {
		return suggestTerms(ctx, c)
	}
	typed := strings.TrimSpace(c.in.Options["start"])
	choices, err := startChoices(ctx, c, typed)
	refusal, refused := errors.AsType[*game.Refusal](err)
	switch {
	case err == nil:
		return c.reply.Suggest(ctx, choices)
	case !refused:
		return err
	}
	guesses := []string{typed + " 20:00"} // a day without its time yet
	if typed == "" {
		guesses = usualStarts
	}
	for _, guess := range guesses {
		more, _ := startChoices(ctx, c, guess) // a wrong guess is not offered
		choices = append(choices, more...)
	}
	if choices == nil && typed != "" {
		why := "⚠️ " + c.language(ctx).Refusal(refusal, func(said string) string { return discord.Cut(said, 16) })
		choices = []discord.Choice{{Name: discord.Cut(why, 100), Value: typed}}
	}
	return c.reply.Suggest(ctx, choices)
}

func startChoices(ctx context.Context, c *call, typed string) (choices []discord.Choice, _ error) {
	readings, now, err := c.service.Cups.ReadStart(ctx, c.who, typed)
	for _, start := range readings {
		label := c.language(ctx).Start(start, start.At.Sub(now).Round(time.Minute))
		if len(start.Text) <= 100 {
			choices = append(choices, discord.Choice{Name: discord.Cut(label, 100), Value: start.Text})
		}
	}
	return choices, err
}
