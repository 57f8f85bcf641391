package people

import (
	"cmp"
	"context"
	"math"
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
	Established, Provisional List
}

// mostCounted is how far the ratings below a list's top are counted, so that a huge ladder is read as quickly as a small one.
const mostCounted = 500

// List is the best of some ratings.
type List struct {
	Top []rating.Standing
	// More is how many come below the top. With AtLeast, the counting stopped there.
	More    int
	AtLeast bool
}

// Cut returns the list with a top of at most so many.
func (l List) Cut(rows int) List {
	if len(l.Top) > rows {
		l.More += len(l.Top) - rows
		l.Top = l.Top[:rows]
	}
	return l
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
		err = cmp.Or(err, t.nameAlike(ctx, r.Established.Top, names), t.nameAlike(ctx, r.Provisional.Top, names))
		board.Rankings = append(board.Rankings, r)
	}
	return board, err
}

func (t Ladder) ranking(ctx context.Context, ladder rating.Ladder, limit int) (r Ranking, err error) {
	if r.Established, err = t.list(ctx, ladder, false, limit); err == nil {
		r.Provisional, err = t.list(ctx, ladder, true, limit)
	}
	r.Kind = ladder.Kind
	return r, err
}

func (t Ladder) list(ctx context.Context, ladder rating.Ladder, provisional bool, limit int) (l List, err error) {
	if l.Top, err = t.core.Store.Ranked(ctx, ladder, provisional, limit); err != nil || len(l.Top) < limit {
		return l, err
	}
	total, err := t.core.Store.CountRanked(ctx, ladder, provisional, limit+mostCounted)
	l.More = max(total-limit, 0)
	l.AtLeast = l.More == mostCounted
	return l, err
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
		r.Established.Top = append(r.Established.Top, anchors(rules)...)
		slices.SortStableFunc(r.Established.Top, func(a, b rating.Standing) int { return cmp.Compare(b.Rating.Value, a.Rating.Value) })
		board.Rankings = append(board.Rankings, r)
	}
	return board, nil
}

func anchors(rules game.Rules) (levels []rating.Standing) {
	if anchored, ok := rules.(game.Anchored); ok {
		for _, level := range rules.Spec().Levels {
			fixed := rating.Rating{Value: anchored.Anchor(level)}
			levels = append(levels, rating.Standing{BestLevel: level, Form: rating.Form{Rating: fixed}})
		}
	}
	return levels
}

// Career is how a person has done.
type Career struct {
	Name string
	// ByName says that rivals may go by the names that they chose.
	ByName bool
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
	club, err := t.core.Store.Club(ctx, who.Place.Community)
	if err != nil {
		return career, err
	}
	career.Name, career.ByName = p.Name, !club.NoCustomNames
	var favourite Record
	for _, kind := range kinds {
		r, err := t.record(ctx, who, of.User, kind)
		if err != nil {
			return career, err
		}
		if r.Games()+r.AgainstAI.Games() > 0 {
			career.Games = append(career.Games, r)
		}
		if r.Games() > favourite.Games() {
			favourite = r
		}
	}
	career.Favourite = favourite.Kind
	career.Ratings, err = t.course(ctx, favourite)
	return career, err
}

// course returns the ratings to plot. It ends at the present one, even if the latest matches no longer lead there:
// they may have been removed, or an earlier release voided one before them.
func (t Ladder) course(ctx context.Context, r Record) ([]float64, error) {
	ratings, err := t.core.Store.RatingHistory(ctx, r.User, r.Kind, plottedGames)
	if err != nil || len(ratings) == 0 {
		return nil, err
	}
	if math.Abs(ratings[len(ratings)-1]-r.Rating.Value) < 0.5 {
		ratings = ratings[:len(ratings)-1]
	}
	ratings = append(ratings, r.Rating.Value)
	if r.Games() < plottedGames {
		ratings = slices.Insert(ratings, 0, rating.Unrated.Value)
	}
	return ratings, nil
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
