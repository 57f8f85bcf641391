package lobby

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"time"

	"kickabout/game"
	"kickabout/game/record"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// Wish asks for a new match. Zero values take the defaults.
type Wish struct {
	Kind     game.Kind
	Options  game.Options
	TurnTime time.Duration
	// Clock is as typed, such as "3+2".
	Clock      string
	Casual     bool
	Visibility game.Visibility
	Language   string
	Seats      int
	// Seat is the host's.
	Seat game.Seat
	// WithCode gives an invite code also to a match that is not private.
	WithCode bool

	Opponent Opponent
	// Program names a registered program as the opponent.
	Program string
	// Level asks for the AI. So does AI, at the level that the host last played.
	Level game.Level
	AI    bool
	// Record is a match to play on from, as text.
	Record string
	from   *game.Match
	// SecondPlayer and FaceToFace each ask for pass-and-play. Unnamed is the name to use without one.
	SecondPlayer, Unnamed string
	FaceToFace            bool

	// AutoRoll and FastAI override the host's settings for this match.
	AutoRoll, FastAI *bool
}

// UsualClocks are the clocks for a whole match that front ends offer.
var UsualClocks = []string{"3+2", "5+3", "10+5", "15+10", "30+20"}

// Opponent is whom the host has named, if anyone.
type Opponent struct {
	access.Person
	// OurBot stands for the AI, and OtherBot for a bot that cannot play.
	OurBot, OtherBot bool
}

var (
	errOtherBot        = game.Refuse("other-bot")
	errFriendInDM      = game.Refuse("friend-in-dm")
	errOpponentAndAI   = game.Refuse("opponent-and-level")
	errOneOpponent     = game.Refuse("one-opponent")
	errOnlyPassAndPlay = game.Refuse("only-pass-and-play")
)

// company is the kind of opponent that a wish comes to.
type company uint8

const (
	anyone company = iota
	friend
	theAI
	oneself
	aProgram
)

func (w Wish) company(host access.Asker) (company, error) {
	named, sharing := w.Opponent.User != "", w.SecondPlayer != "" || w.FaceToFace
	other := named && w.Opponent.User != host.User
	switch {
	case w.Program != "" && (named || sharing || w.Level != ""):
		return 0, errOneOpponent
	case w.Program != "":
		return aProgram, nil
	case sharing && (other || w.Level != ""):
		return 0, errOnlyPassAndPlay
	case w.Opponent.OtherBot:
		return 0, errOtherBot
	case w.Opponent.OurBot:
		return theAI, nil
	case named && w.Level != "":
		return 0, errOpponentAndAI
	case other && host.Alone:
		return 0, errFriendInDM
	case other:
		return friend, nil
	case named || sharing:
		return oneself, nil
	}
	nobodyCouldJoin := host.Alone && w.Visibility != game.Private && w.Visibility != game.Public
	if w.Level != "" || w.AI || nobodyCouldJoin {
		return theAI, nil
	}
	return anyone, nil
}

func (t Lobby) proposal(ctx context.Context, who access.Asker, w Wish) (p game.Proposal, err error) {
	if w, err = w.withRecord(t.core.Library); err != nil {
		return p, err
	}
	rules, err := t.core.Library.Find(w.Kind)
	if err != nil {
		return p, err
	}
	profile, err := t.core.Store.Profile(ctx, cmp.Or(who.User, core.Self(who)))
	if err != nil {
		return p, err
	}
	p = game.Proposal{
		Request: who.Request,
		Kind:    w.Kind, Options: game.DefaultsFor(rules, profile), Host: w.Seat, TurnTime: w.TurnTime, Language: w.Language,
		Visibility: cmp.Or(w.Visibility, game.Local), FaceToFace: w.FaceToFace, WithCode: w.WithCode, Casual: w.Casual,
		Overrides: game.Overrides{AutoRoll: w.AutoRoll, FastAI: w.FastAI}, From: w.from,
	}
	maps.Copy(p.Options, w.Options)
	if p.Clock, err = game.ParseClock(w.Clock); err != nil {
		return p, err
	}
	p.Players, err = t.lineUp(ctx, who, w, rules.Spec())
	return p, err
}

func (t Lobby) lineUp(ctx context.Context, who access.Asker, w Wish, spec game.Spec) (game.Players, error) {
	host, err := t.player(ctx, who)
	if err != nil {
		return nil, err
	}
	opponent, err := t.opponent(ctx, who, host, w, spec)
	if err != nil {
		return nil, err
	}
	further := game.Player{Role: game.Vacant}
	if opponent.Role == game.AI {
		further = opponent
	}
	players := game.Players{host, opponent}
	if w.Seat == 1 {
		players = game.Players{opponent, host}
	}
	for len(players) < min(w.Seats, game.MaxSeats+1) { // one too many is enough to be refused
		players = append(players, further)
	}
	return players, nil
}

func (t Lobby) opponent(ctx context.Context, who access.Asker, host game.Player, w Wish, spec game.Spec) (game.Player, error) {
	switch kind, err := w.company(who); {
	case err != nil:
		return game.Player{}, err
	case kind == theAI && w.Level != "":
		return game.Player{Role: game.AI, Level: w.Level}, nil
	case kind == theAI:
		level, err := t.usualLevel(ctx, who, spec)
		return game.Player{Role: game.AI, Level: level}, err
	case kind == oneself:
		return t.secondPlayer(ctx, host, w)
	case kind == aProgram:
		return t.invitedProgram(ctx, who, w.Program)
	case kind == friend:
		invited, err := t.core.Player(ctx, w.Opponent.At(who.Place))
		invited.Role = game.Invited
		return invited, err
	}
	return game.Player{Role: game.Vacant}, nil
}

func (t Lobby) secondPlayer(ctx context.Context, host game.Player, w Wish) (game.Player, error) {
	name, nameErr := game.CleanName(w.SecondPlayer)
	club, clubErr := t.core.Store.Club(ctx, host.Home)
	second := host.AsSecond(name, club)
	second.Name = cmp.Or(second.Name, w.Unnamed)
	return second, cmp.Or(nameErr, clubErr)
}

// withRecord reads the wish's record, and takes the game, its options and its seats from where the match is to begin.
func (w Wish) withRecord(library game.Library) (Wish, error) {
	if w.Record != "" {
		transcript, err := record.ReadTranscript(w.Record, w.Kind, library)
		if err != nil {
			return w, err
		}
		w.from = transcript.Match
	}
	if w.from != nil {
		w.Kind, w.Options, w.Seats = w.from.Kind, w.from.Options, len(w.from.Players)
	}
	return w, nil
}

// recentMatches is how far back the level that someone last played is looked for.
const recentMatches = 20

// usualLevel is the one that the asker last played in a game, or else the lowest.
func (t Lobby) usualLevel(ctx context.Context, who access.Asker, spec game.Spec) (game.Level, error) {
	if core.Self(who) == "" {
		return spec.Levels[0], nil
	}
	recent, err := t.core.History(ctx, who, recentMatches)
	for _, m := range recent {
		if m.Kind == spec.Kind && m.LevelPlayed() != "" {
			return m.LevelPlayed(), err
		}
	}
	return spec.Levels[0], err
}

func (t Lobby) invitedProgram(ctx context.Context, host access.Asker, name string) (game.Player, error) {
	found, err := t.core.Store.ProgramByName(ctx, name)
	if errors.Is(err, game.ErrNotFound) || err == nil && found.ID == host.User {
		return game.Player{}, game.ErrNoProgram
	}
	owned := game.Background{Owner: found.Owner}
	return game.Player{Role: game.Invited, User: found.ID, Name: found.Name, Username: found.Name, Background: owned}, err
}
