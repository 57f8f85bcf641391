package bot

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"kickabout/bot/board"
	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/clubs"
)

// Waits, in units of Config.Pace.
const (
	postRest = 10 // between two edits of a post
	// A post that is refused is left alone for twice as long each time, up to six hours: its server may have removed the bot.
	longestPostHold = 6 * 3600
)

// nonceLife is how long Discord is trusted to recognise a repeated post. It promises "a few minutes".
const nonceLife = 2 * time.Minute

// draft is what a post should show, and until when that holds if nothing happens.
type draft struct {
	discord.Message
	until time.Time
}

// fingerprint is stored, and so must not spell out a name. The picture follows from the edition and the language.
func (d draft) fingerprint() string { return game.Seed(fmt.Sprint(d.Content, d.Rows)).Commitment() }

func (b *Bot) draftPost(ctx context.Context, p clubs.Plan) (draft, error) {
	if p.Kind == clubs.Daily {
		return b.draftDaily(ctx, p)
	}
	return b.draftPanel(ctx, p)
}

// keepPost is the errand that brings a server's panel or daily puzzle up to date. It returns an error if it should be run again.
func (b *Bot) keepPost(ctx context.Context, e clubs.Errand) error {
	p, err := b.Service.Posts.Plan(ctx, e.Community, e.Post())
	if err == nil && p.Kind == clubs.Panel && !p.IsCurrent() {
		err = b.takeDown(ctx, &p.Post)
	}
	if err != nil {
		return err
	}
	if p.WantedRoom == "" {
		return b.Service.Posts.Save(ctx, p.Post, time.Time{})
	}
	if !p.IsCurrent() {
		p.Post = clubs.Post{Community: p.Community, Kind: p.Kind, Room: p.WantedRoom, Edition: p.WantedEdition}
		b.client.Reconsider(string(p.Room))
	}
	d, err := b.draftPost(ctx, p)
	if err != nil {
		return err
	}
	due, failure := d.until, b.drawPost(ctx, &p, d)
	switch refusal := discord.Failure(failure); {
	case failure == nil:
		p.Refusals = 0
	case refusal.Code == discord.MessageGone || refusal.Code == discord.ChannelGone: // whoever deleted it wants it gone
		p.State, p.Refusals, failure = clubs.Gone, 0, nil
	case refusal.Refused():
		due = earlier(p.NextPuzzle, p.Now.Add(holdAfter(p.Refusals, longestPostHold)*b.Pace))
		p.Refusals, failure = p.Refusals+1, nil
	}
	return errors.Join(failure, b.Service.Posts.Save(ctx, p.Post, due))
}

// takeDown deletes a panel that has been turned off or asked for anew. If Discord will not, its buttons still work.
func (b *Bot) takeDown(ctx context.Context, p *clubs.Post) error {
	if p.State == clubs.Posted {
		if err := b.client.Delete(ctx, string(p.Room), p.Message); err != nil && !discord.Failure(err).Refused() {
			return err
		}
	}
	p.State, p.Refusals = clubs.Gone, 0
	return nil
}

func (b *Bot) drawPost(ctx context.Context, p *clubs.Plan, d draft) error {
	if p.Refusals > 0 { // the hold is over, so Discord is asked again
		b.client.Reconsider(string(p.Room))
	}
	// A process that died while sending has probably posted it. Once the nonce is too old, trying again could post it twice.
	if p.State == clubs.Unsent || p.State == clubs.Sending && p.Now.Sub(p.SentAt) < nonceLife {
		if err := b.sendPost(ctx, p, d); err != nil {
			return err
		}
	}
	if p.State != clubs.Posted || p.Shown == d.fingerprint() {
		return nil
	}
	p.Shown = ""
	err := b.client.Edit(ctx, string(p.Room), p.Message, d.Message)
	if err == nil {
		p.Shown = d.fingerprint()
	}
	return err
}

func (b *Bot) sendPost(ctx context.Context, p *clubs.Plan, d draft) (err error) {
	firstTry := p.SentAt.UnixMilli() <= 0
	p.State, p.SentAt = clubs.Sending, p.Now
	if err := b.Service.Posts.Save(ctx, p.Post, time.Time{}); err != nil {
		p.State = clubs.Unsent
		return err
	}
	d.Nonce = board.Nonce(board.Key{Subject: game.ID(p.Kind), Room: p.Room}, strconv.Itoa(p.Edition))
	if p.Message, err = b.client.Post(ctx, string(p.Room), d.Message); err != nil {
		p.State = clubs.Unsent
		return err
	}
	if p.State = clubs.Posted; firstTry { // or else the nonce may have returned an earlier try's message
		p.Shown = d.fingerprint()
	}
	return nil
}

// mendClicked uses a click on a post that the errand cannot reach: it reveals a lost message, and its answer needs no permission.
func (b *Bot) mendClicked(ctx context.Context, c *call) error {
	kind := clubs.PostKind(c.control.subject)
	if kind != clubs.Panel && kind != clubs.Daily {
		return nil
	}
	p, err := c.service.Posts.Plan(ctx, c.who.Place.Community, kind)
	switch {
	case err != nil || !p.IsCurrent() || p.Room != c.room() || p.Edition != c.control.version:
		return err
	case p.State == clubs.Sending:
		return c.service.Posts.Adopt(ctx, p.Post, c.in.Message)
	case p.Refusals == 0:
		return nil
	}
	d, err := b.draftPost(ctx, p)
	if err != nil {
		return err
	}
	return c.reply.Update(ctx, d.Message)
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
