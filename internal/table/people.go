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
	var renamed bool
	p, err := t.service.ChangeProfile(ctx, who.User, func(p *game.Profile) {
		before := p.Name
		revise(p)
		renamed = p.Name != before
	})
	if err == nil && renamed {
		err = t.db.Rename(ctx, who.User, cmp.Or(p.Name, who.display()))
	}
	return p, err
}

// Forget erases the asker, and their programs.
func (t People) Forget(ctx context.Context, who Asker) error {
	programs, err := t.db.ProgramsOf(ctx, who.User)
	for i := 0; i < len(programs) && err == nil; i++ {
		err = Programs(t).Remove(ctx, who, programs[i].ID)
	}
	if err != nil {
		return err
	}
	return t.service.Forget(ctx, who.User)
}

// display is a user's name in the chat. They cannot mend a bad one here, so their username stands in.
func (who Asker) display() string {
	name, _ := game.CleanName(who.Name)
	return cmp.Or(name, who.Username)
}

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
	case who.User.IsProgram():
		owned := game.Background{Owner: who.owner}
		return game.Player{Role: game.Program, User: who.User, Name: name, Username: name, Background: owned}, err
	case who.OnPage:
		who.Place = game.Place{}
	}
	return c.service.Seated(ctx, game.Player{
		Role: game.Person, User: who.User, Username: who.Username, Home: who.Place.Community, Place: who.Place,
		Background: game.Background{Display: who.display(), Locale: who.Locale},
	})
}

// playerIn is player, but someone on a page keeps the name and the board that they have in a match.
func (c *core) playerIn(ctx context.Context, who Asker, m *game.Match) (game.Player, error) {
	p, err := c.player(ctx, who)
	if seat := m.Players.Of(who.Actor).First(); who.OnPage && seat != game.Nobody {
		if m.Players[seat].User != "" {
			p.Display, p.Locale = cmp.Or(m.Players[seat].Display, p.Display), m.Players[seat].Locale
		}
		p.Name, p.Place, p.Home = m.Players[seat].Name, m.Players[seat].Place, m.Players[seat].Home
	}
	return p, err
}
