package render

import (
	"time"

	"kickabout/game"
)

const (
	// MaxReplayBytes bounds a replay.
	MaxReplayBytes = 2_000_000
	replayShots    = 200
	roundShots     = 40
)

// Replay animates a match turn by turn. A very long one skips turns to stay within its size.
func Replay(s *Scene, p Painter) ([]byte, error) {
	for budget := replayShots; ; budget /= 2 {
		shots, err := storyboard(s, p, budget)
		if err != nil {
			return nil, err
		}
		if film := GIF(shots); len(film) <= MaxReplayBytes {
			return film, nil
		}
	}
}

func storyboard(s *Scene, p Painter, budget int) (shots []Shot, err error) {
	stops := s.Match.Log.Stops()
	count := min(len(stops), budget)
	for i := range count {
		past := *s
		if past.Match, err = s.Match.At(stops[i*(len(stops)-1)/max(count-1, 1)]); err != nil {
			return nil, err
		}
		if animator, ok := p.(Animator); ok && i > 0 {
			shots = append(shots, animator.Animate(&past, min(budget/count, roundShots))...)
		}
		shots = append(shots, Shot{past.Still(p).Paint, 700 * time.Millisecond})
	}
	shots[len(shots)-1].Stays = 4 * time.Second
	return shots, nil
}

type roundKey struct {
	match game.ID
	turn  int
	look  string
}

var rounds = newCache[roundKey, []byte](64)

// Round animates what led to a scene, or returns nil if its game has nothing
// to show. The board is redrawn several times a round, so the result is kept.
func Round(s *Scene, p Painter) []byte {
	animator, ok := p.(Animator)
	if !ok {
		return nil
	}
	key := roundKey{s.Match.ID, s.Match.State.Turn(), string(s.Language)}
	for seat, shirt := range s.Shirts {
		key.look += shirt.Name + s.Name(game.Seat(seat))
	}
	film, ok := rounds.Get(key)
	if ok {
		return film
	}
	if shots := animator.Animate(s, roundShots); len(shots) > 0 {
		shots[len(shots)-1].Stays = 2 * time.Second
		film = GIF(shots)
		rounds.Add(key, film)
	}
	return film
}
