package table

import (
	"cmp"
	"context"

	"kickabout/game"
)

// People keeps people's own settings.
type People struct{ *core }

// Person is a user other than the asker.
type Person struct {
	User           game.UserID
	Name, Username string
}

func (p Person) at(place game.Place) Asker {
	return Asker{Actor: game.Actor{User: p.User}, Name: p.Name, Username: p.Username, Place: place}
}

// Settings returns the asker's.
func (t People) Settings(ctx context.Context, who Asker) (game.Profile, error) {
	return t.profile(ctx, who.person())
}

// Change revises the asker's settings. Revise may run more than once.
func (t People) Change(ctx context.Context, who Asker, revise func(*game.Profile)) (game.Profile, error) {
	return t.service.ChangeProfile(ctx, who.User, revise)
}

// Forget erases the asker.
func (t People) Forget(ctx context.Context, who Asker) error { return t.service.Forget(ctx, who.User) }

func (c *core) profile(ctx context.Context, user game.UserID) (game.Profile, error) {
	if user == "" {
		return game.Profile{}, nil
	}
	return c.service.Store.Profile(ctx, user)
}

// player returns the asker as they would sit down.
func (c *core) player(ctx context.Context, who Asker) (game.Player, error) {
	name, err := game.CleanName(who.Name)
	switch {
	case who.Guest:
		return game.Player{Role: game.Guest, Name: name, TokenHash: who.TokenHash}, err
	case who.User == "":
		return game.Player{Role: game.Program, Name: name, TokenHash: who.TokenHash}, err
	case who.OnPage:
		who.Place = game.Place{}
	}
	profile, err := c.profile(ctx, who.User)
	if err != nil {
		return game.Player{}, err
	}
	club, err := c.service.Store.Club(ctx, who.Place.Community)
	if club.NoCustomNames {
		profile.Name = ""
	}
	return game.Player{
		Role: game.Person, User: who.User, Name: cmp.Or(profile.Name, name, who.Username), Username: who.Username,
		Home: who.Place.Community, Place: who.Place, Taste: profile.Taste,
	}, err
}

// playerIn is player, but someone on a page keeps the name and the board that they have in a match.
func (c *core) playerIn(ctx context.Context, who Asker, m *game.Match) (game.Player, error) {
	p, err := c.player(ctx, who)
	if seat := m.Players.Of(who.Actor).First(); who.OnPage && seat != game.Nobody {
		p.Name, p.Place, p.Home = m.Players[seat].Name, m.Players[seat].Place, m.Players[seat].Home
	}
	return p, err
}
