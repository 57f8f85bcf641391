package bot

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"kickabout/bot/board"
	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/kit/chore"
	"kickabout/service/access"
	"kickabout/text"
)

// verbTrial is on every control of a trial's board.
const verbTrial verb = "trial"

// Trial proves a set-up against Discord itself: it posts a board in a channel, edits it, waits for a press, and removes it.
type Trial struct {
	Config
	Channel string
	// Patience is how long it waits for the press.
	Patience time.Duration
	// Serving reports that the bot is running. That answers the press then, since a second listener could take its players' clicks.
	Serving func(context.Context) bool
	// InteractionsAddr is where the trial listens otherwise, if not on the gateway.
	InteractionsAddr string
	Report           func(Finding)
}

// Run reports each step, and stops at the first that fails. It removes the board even then.
func (t Trial) Run(ctx context.Context) {
	client := t.newClient()
	defer client.Close()
	server, err := client.ServerOf(ctx, t.Channel)
	if !t.step("channel", "the bot can see it", withAdvice(err, "View Channel")) {
		return
	}
	first, second, err := newPresenter(t.Games, t.Encode, t.PublicURL != "").trialBoards()
	var message string
	if err == nil {
		message, err = client.Post(ctx, t.Channel, first)
	}
	if !t.step("post", "a board is there, with its picture and buttons", withAdvice(err, "Send Messages and Attach Files")) {
		return
	}
	if t.step("edit", "it shows the next move", withAdvice(client.Edit(ctx, t.Channel, message, second), "Attach Files")) {
		found, err := t.awaitPress(ctx, client, server, message)
		t.step("press", found, err)
	}
	removing, cancel := afresh(ctx) // also after Ctrl+C
	defer cancel()
	if err = client.Delete(removing, t.Channel, message); discord.Failure(err).Code == discord.MessageGone {
		err = nil
	}
	t.step("remove", "the board is gone", err)
}

func (t Trial) step(what, found string, err error) (passed bool) {
	t.Report(Finding{What: what, Found: found, Err: err})
	return err == nil
}

// withAdvice adds what to do about a refusal, given the permissions that the request needs.
func withAdvice(err error, needed string) error {
	switch discord.Failure(err).Code {
	case discord.ChannelGone:
		return fmt.Errorf("%w; turn on Developer Mode in Discord, and use Copy Channel ID", err)
	case discord.NoAccess, discord.NoPermission:
		return fmt.Errorf("%w; the bot must be a member of that server, and have %s there", err, needed)
	}
	return err
}

// awaitPress leaves the press to the bot for as long as that runs, and listens itself otherwise.
func (t Trial) awaitPress(ctx context.Context, client *discord.Client, server, message string) (found string, err error) {
	silence := fmt.Errorf("none came within %v. If Discord said that the interaction failed, it does not reach this program: "+
		"check the Interactions Endpoint URL, SHARDS, and that no other program or older release has this token", t.Patience)
	ctx, cancel := context.WithTimeoutCause(ctx, t.Patience, silence)
	defer cancel()
	invite := func() {
		where := link(game.Place{Community: game.Community(server), Room: game.Room(t.Channel)}, message)
		t.Report(Finding{What: "press", Found: "press any button on " + where, Note: true})
	}
	for serving, invited := t.Serving(ctx), false; serving; serving, invited = t.Serving(ctx), true {
		if !invited {
			invite()
		}
		chore.Sleep(ctx, time.Second)
		switch waiting, err := client.HasControls(ctx, t.Channel, message); {
		case err != nil:
			return "", cmp.Or(context.Cause(ctx), withAdvice(err, "Read Message History"))
		case !waiting:
			return "the running bot has received and answered it", nil
		}
	}
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	return "it was received and answered", t.listen(ctx, client, server, message, invite)
}

// trialBoards returns a real match's board before and after its first move, with controls that belong to no match.
func (p *presenter) trialBoards() (first, second discord.Message, err error) {
	rules, here := p.games[p.kinds[0]].Rules, game.Place{Room: "trial"}
	now := game.Moment{Instant: game.Instant(time.Now().UnixMilli()), Wall: time.Now()}
	e, err := game.Propose(game.Proposal{Kind: p.kinds[0], Visibility: game.Private, Casual: true, Players: game.Players{
		{Role: game.Person, User: "home", Name: "Home", Place: here}, {Role: game.Person, User: "away", Name: "Away", Place: here},
	}}, game.Library{rules}, now)
	if err != nil {
		return first, second, err
	}
	draw := func() discord.Message {
		message := p.boardMessage(access.Asker{}.View(e.Match, now), board.Row{BoardKey: board.Key{Room: here.Room}})
		message.Content = lines("🩺 "+text.English.T("trial.ask"), message.Content)
		for y, row := range message.Rows {
			for x := range row {
				row[x].ID = verbTrial.with(strconv.Itoa(y) + "." + strconv.Itoa(x))
			}
		}
		return message
	}
	e.Settle()
	first = draw()
	mover := e.Waiting().First()
	err = e.State.Play(mover, e.State.Legal(mover)[0])
	return first, draw(), err
}

// answerTrial takes the buttons off the board, which is how a trial learns that the running bot has answered.
func answerTrial(ctx context.Context, c *call) error { return c.reply.Update(ctx, trialPassed()) }

func trialPassed() discord.Message {
	return discord.Message{Content: "✅ " + text.English.T("trial.passed")}
}
