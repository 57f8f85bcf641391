package people

import (
	"cmp"
	"context"
	"slices"

	"kickabout/game"
	"kickabout/game/rating"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// Ladder gives ratings and records.
type Ladder struct{ core *core.Core }

// Ranking is the top of one ladder. Provisional ratings are listed apart.
type Ranking struct {
	Kind                     game.Kind
	Established, Provisional []rating.Standing
}

// Leaderboard is a community's best players this season.
type Leaderboard struct {
	Season int
	// ByName says that players may go by the names that they chose.
	ByName   bool
	Rankings []Ranking
}

// Leaders returns the top of the asker's community's ladders.
func (t Ladder) Leaders(ctx context.Context, who access.Asker, kinds []game.Kind, limit int) (Leaderboard, error) {
	club, err := t.core.Store.Club(ctx, who.Place.Community)
	board, names := Leaderboard{Season: club.Season, ByName: !club.NoCustomNames}, map[game.UserID]string{}
	for i := 0; i < len(kinds) && err == nil; i++ {
		var r Ranking
		r, err = t.ranking(ctx, rating.Ladder{Kind: kinds[i], Community: who.Place.Community, Season: club.Season}, limit)
		err = cmp.Or(err, t.nameAlike(ctx, r.Established, names), t.nameAlike(ctx, r.Provisional, names))
		board.Rankings = append(board.Rankings, r)
	}
	return board, err
}

func (t Ladder) ranking(ctx context.Context, ladder rating.Ladder, limit int) (r Ranking, err error) {
	if r.Established, err = t.core.Store.Ranked(ctx, ladder, false, limit); err == nil {
		r.Provisional, err = t.core.Store.Ranked(ctx, ladder, true, limit)
	}
	r.Kind = ladder.Kind
	return r, err
}

// nameAlike gives each person one name, which rows of the first release do not have.
func (t Ladder) nameAlike(ctx context.Context, standings []rating.Standing, names map[game.UserID]string) error {
	for i, s := range standings {
		if _, known := names[s.User]; !known {
			profile, err := t.core.Store.Profile(ctx, s.User)
			if err != nil {
				return err
			}
			names[s.User] = cmp.Or(profile.Name, s.Name)
		}
		standings[i].Name = names[s.User]
	}
	return nil
}

// OfPrograms returns the top of the ladders of programs, which anyone may see.
// The AI's levels stand in them besides, without a User and with their BestLevel.
func (t Ladder) OfPrograms(ctx context.Context, _ access.Asker, kinds []game.Kind, limit int) (Leaderboard, error) {
	board := Leaderboard{ByName: true}
	for _, kind := range kinds {
		rules, err := t.core.Library.Find(kind)
		if err != nil {
			return board, err
		}
		r, err := t.ranking(ctx, rating.ProgramLadder(rules.Spec().Kind), limit)
		if err != nil {
			return board, err
		}
		r.Established = append(r.Established, anchors(rules)...)
		slices.SortStableFunc(r.Established, func(a, b rating.Standing) int { return cmp.Compare(b.Rating.Value, a.Rating.Value) })
		board.Rankings = append(board.Rankings, r)
	}
	return board, nil
}

func anchors(rules game.Rules) (levels []rating.Standing) {
	if anchored, ok := rules.(game.Anchored); ok {
		for _, level := range rules.Spec().Levels {
			levels = append(levels, rating.Standing{BestLevel: level, Rating: rating.Rating{Value: anchored.Anchor(level)}})
		}
	}
	return levels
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
	rating.Standing
	Rivals []rating.Rival
}

const (
	rivalsShown  = 3
	plottedGames = 60
)

// Career returns a person's. Only they see their rivals; anyone else sees just the record against themselves.
func (t Ladder) Career(ctx context.Context, who access.Asker, of access.Person, kinds []game.Kind) (career Career, err error) {
	p, err := t.core.Player(ctx, of.At(who.Place))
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
	career.Ratings, err = t.core.Store.RatingHistory(ctx, of.User, career.Favourite, plottedGames)
	if len(career.Ratings) > 0 && most < plottedGames {
		career.Ratings = append([]float64{rating.Unrated.Value}, career.Ratings...)
	}
	return career, err
}

func (t Ladder) record(ctx context.Context, who access.Asker, user game.UserID, kind game.Kind) (r Record, err error) {
	r.Kind = kind
	if r.Standing, err = t.core.Store.Standing(ctx, rating.Ladder{Kind: kind}, user); err != nil || who.User == "" {
		return r, err
	}
	var only game.UserID
	if user != who.User {
		only = who.User
	}
	r.Rivals, err = t.core.Store.Rivals(ctx, user, kind, only, rivalsShown)
	return r, err
}
