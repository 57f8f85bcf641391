package table

import (
	"context"

	"kickabout/game"
)

// Ladder gives ratings and records.
type Ladder struct{ *core }

// Leaderboard is a community's best players this season.
type Leaderboard struct {
	Season int
	// ByName says that players may go by the names that they chose.
	ByName  bool
	Leaders map[game.Kind][]game.Standing
}

// Leaders returns the top of the asker's community's ladders.
func (t Ladder) Leaders(ctx context.Context, who Asker, kinds []game.Kind, limit int) (Leaderboard, error) {
	club, err := t.service.Store.Club(ctx, who.Place.Community)
	board := Leaderboard{club.Season, !club.NoCustomNames, map[game.Kind][]game.Standing{}}
	for i := 0; i < len(kinds) && err == nil; i++ {
		ladder := game.Ladder{Kind: kinds[i], Community: who.Place.Community, Season: club.Season}
		board.Leaders[kinds[i]], err = t.service.Store.Leaders(ctx, ladder, limit)
	}
	return board, err
}

// Career is how a person has done.
type Career struct {
	Name string
	// Games holds those that they have played.
	Games []Record
	// Ratings is the course of their rating in the game that they play most, oldest first.
	Favourite game.Kind
	Ratings   []float64
}

// Record is how a person has done in one game.
type Record struct {
	Kind game.Kind
	game.Standing
	Rivals []game.Rival
}

const (
	rivalsShown  = 3
	plottedGames = 60
)

// Career returns a person's. Only they see their rivals; anyone else sees just the record against themselves.
func (t Ladder) Career(ctx context.Context, who Asker, of Person, kinds []game.Kind) (career Career, err error) {
	p, err := t.player(ctx, of.at(who.Place))
	if err != nil {
		return career, err
	}
	career.Name = p.Name
	most := 0
	for _, kind := range kinds {
		r, err := t.record(ctx, who, of.User, kind)
		if err != nil {
			return career, err
		}
		if r.Games()+r.AgainstAI.Games() > 0 {
			career.Games = append(career.Games, r)
		}
		if r.Games() > most {
			career.Favourite, most = kind, r.Games()
		}
	}
	career.Ratings, err = t.service.Store.RatingHistory(ctx, of.User, career.Favourite, plottedGames)
	if len(career.Ratings) > 0 && most < plottedGames {
		career.Ratings = append([]float64{game.Unrated.Value}, career.Ratings...)
	}
	return career, err
}

func (t Ladder) record(ctx context.Context, who Asker, user game.UserID, kind game.Kind) (r Record, err error) {
	r.Kind = kind
	if r.Standing, err = t.service.Store.Standing(ctx, game.Ladder{Kind: kind}, user); err != nil || who.User == "" {
		return r, err
	}
	var only game.UserID
	if user != who.User {
		only = who.User
	}
	r.Rivals, err = t.service.Store.Rivals(ctx, user, kind, only, rivalsShown)
	return r, err
}
