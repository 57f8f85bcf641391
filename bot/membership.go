package bot

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"kickabout/bot/board"
	"kickabout/bot/discord"
	"kickabout/game"
)

// A server can have the commands without the bot as a member. Its interactions look like any others, so the bot has to ask.

const (
	// An answer holds for membershipLife paces. For clicks, which are many, a yes holds for trustedLife.
	membershipLife, trustedLife = 60, 600
	// membershipPatience leaves time to answer the interaction.
	membershipPatience = time.Second
)

type membership struct {
	absent bool
	asked  time.Time
}

// memberships holds the latest answer for each server.
type memberships struct {
	known  *lru.Cache[string, membership]
	asking singleflight.Group
}

func newMemberships() *memberships {
	return &memberships{known: newCache[string, membership](remembered)}
}

// checkMembership marks an interaction from a server that the bot is no member of. Play there is as in a friend's DM.
func (b *Bot) checkMembership(ctx context.Context, i *discord.Interaction) {
	if i.Server == "" || i.TokenOnly || i.Kind == discord.Autocomplete {
		return
	}
	known, found := b.memberships.known.Get(i.Server)
	if !found && b.postedAsMember(ctx, i) { // so that the servers with matches are not all asked about just after a restart
		age := membershipLife + rand.N[time.Duration](trustedLife-membershipLife)
		b.memberships.known.Add(i.Server, membership{asked: time.Now().Add(-age * b.Pace)})
		return
	}
	life := membershipLife * b.Pace
	if i.Kind == discord.Click && !known.absent {
		life = trustedLife * b.Pace
	}
	if time.Since(known.asked) > life {
		known = b.askMembership(ctx, i.Server, known)
	}
	i.TokenOnly = known.absent
}

// postedAsMember reports a click on a board that dates from when the bot was a member.
func (b *Bot) postedAsMember(ctx context.Context, i *discord.Interaction) bool {
	clicked, _ := parseControl(i.CustomID)
	if clicked.subject == "" {
		return false
	}
	row, err := b.keeper.Row(ctx, board.Key{Subject: clicked.subject, Room: game.Room(i.Channel)})
	return err == nil && row.Message != "" && !row.TokenOnly
}

// askMembership falls back on the last answer, and the next interaction then asks again.
func (b *Bot) askMembership(ctx context.Context, server string, last membership) membership {
	ctx, cancel := context.WithTimeout(ctx, membershipPatience)
	defer cancel()
	answer, _, _ := b.memberships.asking.Do(server, func() (any, error) {
		latest := last
		if member, err := b.client.IsMember(ctx, server, b.userID()); err == nil {
			latest = membership{absent: !member, asked: time.Now()}
		}
		b.memberships.known.Add(server, latest)
		return latest, nil
	})
	return answer.(membership)
}

func (b *Bot) userID() string { return cmp.Or(b.app.Bot.ID, b.app.ID) }

var errNoMember = game.Refuse("no-member")

// needMember refuses what the bot cannot do in a server that it is no member of.
func (c *call) needMember() error {
	if !c.in.TokenOnly {
		return nil
	}
	return errNoMember.With("Link", inviteTo(c.in, 0))
}
