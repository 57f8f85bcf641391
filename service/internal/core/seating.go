package core

import (
	"cmp"
	"context"
	"slices"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/store"
)

// Player returns the asker as they would sit down now, with their settings.
func (c *Core) Player(ctx context.Context, who access.Asker) (game.Player, error) {
	name, err := game.CleanName(who.Name)
	switch {
	case who.Guest:
		return c.guestPlayer(ctx, who)
	case who.User == "":
		return game.Player{Role: game.Program, Name: name, TokenHash: who.TokenHash}, err
	case who.User.IsProgram():
		owned := game.Background{Owner: who.Owner}
		return game.Player{Role: game.Program, User: who.User, Name: name, Username: name, Background: owned}, err
	case who.OnPage:
		who.Place = game.Place{}
	}
	p := game.Player{Role: game.Person, User: who.User, Username: who.Username, Home: who.Place.Community, Place: who.Place}
	p.Display, p.Locale = who.Display(), who.Locale
	return withSettings(ctx, &c.Store.Reader, p, p.Home)
}

// withSettings returns a person with the settings that they have now, under a community's rule on names.
func withSettings(ctx context.Context, from *store.Reader, p game.Player, community game.Community) (game.Player, error) {
	if !p.IsPerson() {
		return p, nil
	}
	profile, profileErr := from.Profile(ctx, p.User)
	host, hostErr := from.Club(ctx, community)
	home, homeErr := from.Club(ctx, p.Home)
	return p.WithProfile(profile, community, host, home), cmp.Or(profileErr, hostErr, homeErr)
}

// LineUpWithSettings is withSettings for a match's players. The second of two on one device keeps a name and a shirt of their own.
func LineUpWithSettings(ctx context.Context, from *store.Reader, players game.Players, community game.Community) (game.Players, error) {
	club, err := from.Club(ctx, community)
	latest := make(game.Players, len(players))
	for seat := 0; seat < len(players) && err == nil; seat++ {
		latest[seat], err = withSettings(ctx, from, players[seat], community)
		if players.IsSecond(game.Seat(seat)) && players[seat].Role != game.Guest { // both of a guest's seats stay as they are
			latest[seat] = latest[seat].AsSecond(players[seat].Name, club)
		}
	}
	return latest, err
}

// NameVisitor holds someone who joins from elsewhere to the rule on custom names of the match's server.
func (tx *Tx) NameVisitor(ctx context.Context, e *game.Edit, seat game.Seat) error {
	p := &e.Players[seat]
	if e.Community == "" || p.Home == e.Community {
		return nil
	}
	club, err := tx.Club(ctx, e.Community)
	if club.NoCustomNames {
		p.Name = p.Username
	}
	return err
}

// ChangeProfile revises a person's settings, and carries the change into their unfinished matches and tournaments.
// It needs the lock store.Everything.
func (tx *Tx) ChangeProfile(ctx context.Context, who access.Asker, revise func(*game.Profile)) (game.Profile, error) {
	before, err := tx.Profile(ctx, who.User)
	if err != nil {
		return before, err
	}
	after := before
	revise(&after)
	if err := tx.SaveProfile(ctx, who.User, after); err != nil {
		return before, err
	}
	err = tx.Reseat(ctx, OwnLive(who.User), func(p *game.Player, latest game.Player) {
		if p.User == who.User {
			p.Adopt(latest, before, after)
		}
	})
	if err == nil && (before.NoHints != after.NoHints || before.Notice != after.Notice) {
		err = tx.ChangeEach(ctx, OwnLive(who.User), func(e *game.Edit) error { return e.FollowProfile(who.Actor, before, after) })
	}
	if err != nil || before.Name == after.Name {
		return after, err
	}
	if err := tx.Rename(ctx, who.User, cmp.Or(after.Name, who.Display())); err != nil {
		return before, err
	}
	cups, err := tx.TournamentsOf(ctx, who.User)
	if err != nil {
		return before, err
	}
	return after, tx.RefreshEntrants(ctx, cups)
}

// ChangeEach is Change for the matches that fit a query. It passes over damaged ones.
func (tx *Tx) ChangeEach(ctx context.Context, matches store.Query, decide func(*game.Edit) error) error {
	ids, _, err := tx.Find(ctx, matches)
	for i := 0; i < len(ids) && err == nil; i++ {
		if err = tx.Change(ctx, ids[i], decide); IsDamage(err) {
			err = nil
		}
	}
	return err
}

// Reseat lets each player of some matches take what they need of their latest settings. It replays nothing, since there may be thousands.
func (tx *Tx) Reseat(ctx context.Context, matches store.Query, take func(p *game.Player, latest game.Player)) error {
	ids, _, err := tx.Find(ctx, matches)
	for i := 0; i < len(ids) && err == nil; i++ {
		if err = tx.reseat(ctx, ids[i], take); IsDamage(err) {
			err = nil
		}
	}
	return err
}

func (tx *Tx) reseat(ctx context.Context, id game.ID, take func(p *game.Player, latest game.Player)) error {
	before, err := tx.Match(ctx, id)
	if err != nil {
		return err
	}
	latest, err := LineUpWithSettings(ctx, &tx.Reader, before.Players, before.Community)
	if err != nil {
		return err
	}
	after := *before
	after.Players = slices.Clone(before.Players)
	for seat := range after.Players {
		take(&after.Players[seat], latest[seat])
	}
	if slices.Equal(after.Players, before.Players) {
		return nil
	}
	after.Revision++
	return tx.SaveMatch(ctx, before, &after)
}

// RefreshEntrants gives the entrants of some tournaments their latest settings.
func (tx *Tx) RefreshEntrants(ctx context.Context, cups []game.ID) error {
	return tx.ReviseCups(ctx, cups, func(t *tournament.Tournament) (err error) {
		for i := 0; i < len(t.Entrants) && err == nil; i++ {
			t.Entrants[i], err = withSettings(ctx, &tx.Reader, t.Entrants[i], t.Place.Community)
		}
		return err
	})
}
