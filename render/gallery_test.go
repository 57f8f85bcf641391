package render_test

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"strconv"
	"strings"
	"testing"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/game/dicesoccer"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/game/quoridor"
	"kickabout/game/tournament"
	"kickabout/game/tutor"
	"kickabout/render"
	dicepaint "kickabout/render/dicesoccer"
	paperpaint "kickabout/render/papersoccer"
	quoridorpaint "kickabout/render/quoridor"
	"kickabout/text"
)

var update = flag.Bool("update", false, "draw the pictures in testdata afresh")

var painters = games.All().Painters()

func paper(t testing.TB, options game.Options, history string) *game.Match {
	steps, err := pitch.ParseDigits(history)
	fixture.Must(t, err)
	return fixture.Play(t, fixture.Start(t, papersoccer.New(), 2, options), papersoccer.Moves(steps...)...)
}

func still(m *game.Match, adjust ...func(*render.Scene)) render.Picture {
	s := render.NewScene(m, text.English)
	for _, change := range adjust {
		change(s)
	}
	return s.Still(painters[m.Kind])
}

func dressed(m *game.Match, shirts ...string) *game.Match {
	for seat, shirt := range shirts {
		m.Players[seat].Preferences.Shirt = shirt
	}
	return m
}

const midfield = "35642165725561722503661722477130355012213031717036"

// gallery holds every kind of picture. No position in it depends on the trained weights.
func gallery(t testing.TB) map[string]render.Picture {
	dice := func(turn int) *game.Match {
		return fixture.Advance(t, fixture.Start(t, dicesoccer.Rules{}, 2, nil), game.Easy, 3, turn)
	}
	fenced := func() *game.Match {
		return fixture.Play(
			t,
			fixture.Start(t, quoridor.Rules{}, 2, nil),
			"e2",
			"e8",
			"e3",
			"e7",
			"e4",
			"e6",
			"d3h",
			"e4h",
			"c5v",
			"g4h",
			"d4",
			"c6h",
			"f6v",
		)
	}
	bounce := func(seats int, rounds int) *game.Match {
		return fixture.Advance(t, fixture.Start(t, bounceout.Rules{}, seats, nil), game.Easy, 2, rounds)
	}
	aiming := bounce(4, 1)
	aiming.Drafts[0] = "0/0+30/6+100/4"
	facing := dressed(fixture.Play(t, dice(9), dicesoccer.Roll), "argentina", "barcelona")
	facing.FaceToFace = true
	named := dressed(paper(t, game.Options{"size": "large"}, midfield[:30]), "black", "slovenia")
	named.Players[0].Name = strings.Repeat("W", game.MaxName)
	named.Players[1].Name, named.Players[1].Username = "𝐑𝐨𝐛𝐢𝐧 Nguyễn 🎉 سلمى علي ★", "striker_9"
	review := &tutor.Review{Chances: []float64{.5, .52, .47, .6, .64, .71, .2, .15, .05, 0}}
	mistake := tutor.Mistake{Turn: 5, Played: []game.Move{"5"}, Better: []game.Move{"0"}}
	return map[string]render.Picture{
		"paper-soccer": still(paper(t, nil, midfield)),
		"paper-soccer-goal": still(
			dressed(paper(t, game.Options{"size": "small"}, "1302555341665725727132474721075461713457227433521453"), "red", "blue"),
		),
		"paper-soccer-names": still(named, func(s *render.Scene) { s.Flipped, s.Language = true, "sl" }),
		"paper-soccer-full":  still(fullest(t)),
		"review": {Alt: "review", Paint: func(c render.Canvas) {
			scene := render.NewScene(paper(t, nil, midfield), text.English)
			paperpaint.Mistake(c, scene, paper(t, nil, midfield[:7]).State, mistake)
			scene.DrawChances(c, review.Chances, mistake.Turn, nil)
		}},
		"review-flawless": render.NewScene(paper(t, nil, midfield), text.English).Chances(review.Chances[:6], "review"),
		"quoridor-review": {Alt: "review", Paint: func(c render.Canvas) {
			scene := render.NewScene(fenced(), text.English)
			quoridorpaint.Mistake(c, scene, scene.Match.State, tutor.Mistake{Played: []game.Move{"b2v"}, Better: []game.Move{"e4"}})
			scene.DrawChances(c, review.Chances, mistake.Turn, []int{2, 7})
		}},
		"dice-soccer-review": {Alt: "review", Paint: func(c render.Canvas) {
			scene := render.NewScene(fixture.Play(t, dice(24), dicesoccer.Roll), text.English)
			steps := scene.Match.State.Legal(0)
			dicepaint.Mistake(c, scene, scene.Match.State, tutor.Mistake{Played: steps[:1], Better: steps[len(steps)-1:]})
			scene.DrawChances(c, review.Chances, mistake.Turn, []int{2, 7})
		}},
		"dice-soccer-hint": still(fixture.Play(t, dice(24), dicesoccer.Roll), func(s *render.Scene) {
			s.Hint = s.Match.State.Legal(0)[:1]
		}),
		"dice-soccer":        still(fixture.Play(t, dice(24), dicesoccer.Roll)),
		"dice-soccer-facing": still(facing),
		"dice-soccer-end":    still(dice(10000), func(s *render.Scene) { s.Language = "hu" }),
		"quoridor":           still(fenced()),
		"quoridor-preview":   still(fenced(), func(s *render.Scene) { s.Flipped, s.Cursor = true, "b2v" }),
		"bounce-out":         still(aiming, func(s *render.Scene) { s.Viewer, s.Cursor = 0, "1" }),
		"quoridor-tip": still(fenced(), func(s *render.Scene) {
			s.Caption, s.CaptionFor, s.Notes[1] = "Away: A fence stops both pawns, but may never shut one in.", 1, "to move · 24 h"
		}),
		"bounce-out-end": still(bounce(2, 100)),
		"wardrobe":       render.Wardrobe(text.English, "argentina"),
		"ratings":        render.Ratings("Rating in Quoridor", []float64{1500, 1662, 1540, 1601, 1644, 1620, 1688}),
		"bracket":        render.Bracket(bracket(6), text.English),
		"standings":      render.Standings(league(6), "de", 0),
		"standings-full": render.Standings(league(20), text.English, 0),
		"bracket-full":   render.Bracket(bracket(32), text.English),
	}
}

// fullest returns a pitch with as many lines as chance could draw, and the confetti of a resignation.
func fullest(t testing.TB) *game.Match {
	var best *game.Match
	for seed := range uint64(20) {
		m, random := paper(t, nil, "-"), fixture.Random(seed)
		for range 3000 {
			if move, next := fixture.AnyMove(m, random), m.State.Clone(); next.Play(0, move) == nil && next.Outcome() == nil {
				fixture.Play(t, m, move)
			}
		}
		if best == nil || len(m.Log) > len(best.Log) {
			best = m
		}
	}
	best.Status, best.Outcome = game.Finished, game.Victory(0, game.Resigned)
	return best
}

// bracket returns a tournament whose first round the better seeds have won.
func bracket(entrants int) *tournament.Tournament {
	t, size := &tournament.Tournament{Kind: papersoccer.Kind, Status: game.Running}, 4
	for size < entrants {
		size *= 2
	}
	t.Slots = make([]tournament.Slot, 2*size)
	for i := range entrants {
		t.Entrants = append(t.Entrants, game.Player{Role: game.Person, Name: "Player " + strconv.Itoa(i+1)})
	}
	for i := range size / 2 {
		t.Slots[i].Entrant, t.Slots[size/2+i].Entrant = tournament.Undecided, i
		t.Slots[size+2*i].Entrant, t.Slots[size+2*i+1].Entrant = i, size-1-i
		if size-1-i >= entrants {
			t.Slots[size+2*i+1].Entrant = tournament.Bye
		}
	}
	return t
}

func league(entrants int) *tournament.Tournament {
	t := &tournament.Tournament{Kind: papersoccer.Kind, Status: game.Finished, Format: tournament.League, Name: "Winter 🎉 league"}
	t.Round, t.LastRound, t.Withdrawn = entrants-1, entrants-1, []game.UserID{"2"}
	for i, random := 0, fixture.Random(1); i < entrants; i++ {
		name := []string{"Nguyễn", "A name that goes on and on", "Player"}[min(i, 2)] + " " + strconv.Itoa(i+1)
		t.Entrants = append(t.Entrants, game.Player{Role: game.Person, User: game.UserID(strconv.Itoa(i)), Name: name})
		for j := range i {
			t.Pairings = append(t.Pairings, tournament.Tie{Sides: [2]int{i, j}, Result: t.Results()[random.IntN(3)]})
		}
	}
	return t
}

func decode(t testing.TB, data []byte) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(data))
	fixture.Must(t, err)
	return picture
}

// unlike counts the pixels at which a colour channel differs by more than a tolerance out of 255.
func unlike(a, b image.Image, tolerance uint32) (n int) {
	far := func(x, y uint32) bool { return (max(x, y)-min(x, y))>>8 > tolerance }
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			r, g, bl, _ := a.At(x, y).RGBA()
			if r2, g2, bl2, _ := b.At(x, y).RGBA(); far(r, r2) || far(g, g2) || far(bl, bl2) {
				n++
			}
		}
	}
	return n
}

func TestGallery(t *testing.T) {
	for name, picture := range gallery(t) {
		t.Run(name, func(t *testing.T) {
			drawn, file := render.PNG(picture.Paint), "testdata/"+name+".png"
			if *update {
				fixture.Must(t, os.WriteFile(file, drawn, 0o644))
			}
			golden, err := os.ReadFile(file)
			fixture.Must(t, err)
			// Processors round a few edge pixels differently.
			if n := unlike(decode(t, drawn), decode(t, golden), 8); n > 30 {
				t.Errorf("%d pixels differ from %s; run with -update and look", n, file)
			}
			if n := unlike(decode(t, drawn), decode(t, render.PlainPNG(picture.Paint)), 48); n > render.Width*render.Height/1000 {
				t.Errorf("%d pixels differ plainly from the full-colour drawing", n)
			}
			if len(drawn) > 25_000 || !bytes.Equal(drawn, render.PNG(picture.Paint)) {
				t.Errorf("the %d bytes are too many, or not the same twice", len(drawn))
			}
			if picture.Alt == "" || strings.Contains(picture.Alt, text.Missing) {
				t.Errorf("alt text %q", picture.Alt)
			}
		})
	}
}

// As a pitch fills, its bands are compressed at ever more mixed levels.
func TestAFillingPitchStaysSmallAndTrue(t *testing.T) {
	m := paper(t, nil, "-")
	for step, entry := range fullest(t).Log {
		if fixture.Play(t, m, entry.Move); step < 170 || step%15 != 0 {
			continue
		}
		picture := still(m)
		drawn := render.PNG(picture.Paint)
		if wrong := unlike(decode(t, drawn), decode(t, render.PlainPNG(picture.Paint)), 64); len(drawn) > 25_000 || wrong > 100 {
			t.Errorf("step %d: %d bytes, and %d pixels unlike the plain drawing", step, len(drawn), wrong)
		}
	}
}
