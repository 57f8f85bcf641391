package table

import (
	"context"
	"slices"

	"kickabout/game"
	"kickabout/store"
)

// Act is a line of a community's log.
type Act = store.Act

var errNotAMember = game.Refuse("not-a-member")

// vouched gives a holder of the community's moderator role an admin's rights. Only the settings do without it.
func (c *core) vouched(ctx context.Context, who Asker) Asker {
	if !who.Admin && len(who.Roles) > 0 {
		club, _ := c.service.Store.Club(ctx, who.Place.Community) // without the settings there is no such role
		who.Admin = club.Moderators != "" && slices.Contains(who.Roles, club.Moderators)
	}
	return who
}

// logged notes an act in the community's log, unless it has failed.
func (c *core) logged(ctx context.Context, who Asker, act Act, failure error) error {
	if failure != nil || c.db == nil || who.Place.Community == "" {
		return failure
	}
	act.At, act.Actor = c.service.Now(), who.User
	return c.db.AddAct(context.WithoutCancel(ctx), who.Place.Community, act)
}

// Log returns a part of the community's log, the latest first.
func (t Clubs) Log(ctx context.Context, who Asker, span Span) ([]Act, error) {
	if !t.vouched(ctx, who).Admin {
		return nil, ErrAdminsOnly
	}
	return t.db.Acts(ctx, who.Place.Community, span.Offset, span.Limit)
}

// ResetName takes a member's custom name away. A name is the same everywhere, so the front end must have made sure that they belong.
func (t Clubs) ResetName(ctx context.Context, who Asker, member Person, belongs bool) error {
	switch {
	case !t.vouched(ctx, who).Admin:
		return ErrAdminsOnly
	case !belongs:
		return errNotAMember
	}
	_, err := People(t).Change(ctx, member.at(who.Place), func(p *game.Profile) { p.Name = "" })
	return t.logged(ctx, who, Act{Kind: "reset-name", Member: member.User}, err)
}

// SetModerators names the role that may moderate, or none.
func (t Clubs) SetModerators(ctx context.Context, who Asker, role string) error {
	err := t.changeRoles(ctx, who, func(club *game.Club) { club.Moderators = role })
	return t.logged(ctx, who, Act{Kind: "moderators"}, err)
}
