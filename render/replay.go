package render

import (
	"fmt"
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
func Replay(s *Scene, p Painter) ([]byte, error) { return ReplayFrom(s, p, s.Match.Positions) }

// ReplayFrom is Replay for a scene whose match lacks what it takes to replay it, such as its seed.
func ReplayFrom(s *Scene, p Painter, positions game.Positions) ([]byte, error) {
	for budget := replayShots; ; budget /= 2 {
		if film, err := shoot(s, p, positions, budget); err != nil || len(film) <= MaxReplayBytes {
			return film, err
		}
	}
}

// shoot draws a replay of about budget frames, with one position in memory at a time.
func shoot(s *Scene, p Painter, positions game.Positions, budget int) ([]byte, error) {
	stops := s.Match.Log.Stops()
	lengths := make([]int, min(len(stops), budget))
	for i := range lengths {
		lengths[i] = stops[i*(len(stops)-1)/max(len(lengths)-1, 1)]
	}
	film, taken := newReel(), 0
	for m, err := range positions(lengths) {
		if err != nil {
			return nil, err
		}
		past := *s
		past.Match = m
		if animator, ok := p.(Animator); ok && taken > 0 {
			film.add(animator.Animate(&past, min(budget/len(lengths), roundShots))...)
		}
		still := Shot{past.Still(p).Paint, 700 * time.Millisecond}
		if taken++; taken == len(lengths) {
			still.Stays = 4 * time.Second
		}
		film.add(still)
	}
	return film.encode(), nil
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
	return round(s, p, "", func(shots []Shot) []byte {
		shots[len(shots)-1].Stays = 2 * time.Second
		return GIF(shots)
	})
}

// lastFrameStays is for the clients that loop a GIF whatever it says. A frame can last 655 s at most.
const lastFrameStays = 10 * time.Minute

// RoundThenStill is Round, but plays once and then stands as the scene's own picture.
func RoundThenStill(s *Scene, p Painter) []byte {
	return round(s, p, fmt.Sprint(s.Match.Version, s.Notes, s.Caption, s.CaptionFor), func(shots []Shot) []byte {
		film, still := newReel(), Shot{Paint: s.Still(p).Paint, Stays: 20 * time.Millisecond}
		film.LoopCount = -1
		film.add(still) // this is all that a client shows which does not animate
		still.Stays = lastFrameStays
		film.add(append(shots, still)...)
		return film.encode()
	})
}

func round(s *Scene, p Painter, variant string, encode func([]Shot) []byte) []byte {
	animator, ok := p.(Animator)
	if !ok {
		return nil
	}
	key := roundKey{s.Match.ID, s.Match.State.Turn(), string(s.Language) + variant}
	for seat, shirt := range s.Shirts {
		key.look += shirt.Name + s.Name(game.Seat(seat))
	}
	film, ok := rounds.Get(key)
	if ok {
		return film
	}
	if shots := animator.Animate(s, roundShots); len(shots) > 0 {
		film = encode(shots)
		rounds.Add(key, film)
	}
	return film
}
