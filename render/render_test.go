package render_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"os"
	"strings"
	"testing"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/render"
	"kickabout/render/theme"
	"kickabout/text"
)

func TestNamesAreDrawnAsPeopleHaveThem(t *testing.T) {
	m := paper(t, nil, "-")
	m.Players[0].Username = "username"
	for name, want := range map[string]string{
		"Žiga Šőő": "Žiga Šőő", "𝐑𝐨𝐛𝐢𝐧": "Robin", "Ｒｏｂｉｎ": "Robin", "𝓡𝓸𝓫𝓲𝓷": "Robin", "Ⓡⓞⓑⓘⓝ": "Robin", "Robin 🎉": "Robin",
		"🐐 goat 🐐": "goat", "Nguyễn": "Nguyễn", "★ Robin ❤️": "★ Robin ❤", "მაია": "მაია",
		"ąćęłńóśźż": "ąćęłńóśźż", "ĄĆĘŁŃÓŚŹŻ": "ĄĆĘŁŃÓŚŹŻ",
		"سلمى": "\u2068سلمى\u2069", "נועה": "\u2068נועה\u2069",
		"x" + strings.Repeat("\u0301", 20): "x\u0301\u0301\u0301", "🎉🎉": "username", "\U00018b00\U00018b01x": "username",
	} {
		if m.Players[0].Name = name; render.NewScene(m, text.English).Name(0) != want {
			t.Errorf("%q is drawn as %q", name, render.NewScene(m, text.English).Name(0))
		}
	}
}

func TestOtherScriptsComeFromTheHostsFonts(t *testing.T) {
	if _, err := os.Stat("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"); err != nil {
		t.Skip("the package fonts-droid-fallback is not installed; .ci/run installs it")
	}
	m := paper(t, nil, "-")
	drawn := func(name string) []byte {
		m.Players[0].Name = name
		return render.PNG(still(m).Paint)
	}
	if bytes.Equal(drawn("サッカー"), drawn("田中太郎")) || render.NewScene(m, text.English).Name(0) != "田中太郎" {
		t.Error("Japanese names are not drawn")
	}
}

func TestShirtsThatClashAreChanged(t *testing.T) {
	for _, c := range []struct {
		first, second string
		kept          bool
	}{
		{"red", "blue", true}, {"argentina", "barcelona", true}, {"black", "white", true}, {"red", "red", false},
		{"red", "green", false}, {"white", "slovenia", false},
	} {
		worn := theme.Dress(dressed(paper(t, nil, "-"), c.first, c.second).Players)
		if worn[0].Name != c.first || (worn[1].Name == c.second) != c.kept {
			t.Errorf("%s and %s became %s and %s", c.first, c.second, worn[0].Name, worn[1].Name)
		}
	}
}

func TestOnlyTheViewerSeesTheirOrders(t *testing.T) {
	blank, aimed := fixture.Start(t, bounceout.Rules{}, 2, nil), fixture.Start(t, bounceout.Rules{}, 2, nil)
	aimed.Drafts[0] = "90/5"
	for viewer, sees := range map[game.Seat]bool{game.Nobody: false, 1: false, 0: true} {
		as := func(s *render.Scene) { s.Viewer = viewer }
		if same := bytes.Equal(render.PNG(still(blank, as).Paint), render.PNG(still(aimed, as).Paint)); same == sees {
			t.Errorf("viewer %d: the pictures are the same: %v", viewer, same)
		}
	}
}

// lastFrame plays an animation to its end.
func lastFrame(t *testing.T, data []byte) (shown image.Image, frames int) {
	film, err := gif.DecodeAll(bytes.NewReader(data))
	fixture.Must(t, err)
	screen := image.NewRGBA(film.Image[0].Rect)
	for _, frame := range film.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	return screen, len(film.Image)
}

func TestReplaysEndOnTheLastPosition(t *testing.T) {
	for _, g := range games.All() {
		m := fixture.Advance(t, fixture.Start(t, g.Rules, g.Rules.Spec().MaxSeats, nil), game.Easy, 1, 10000)
		film, err := render.Replay(render.NewScene(m, text.English), g.Painter)
		fixture.Must(t, err)
		got, frames := lastFrame(t, film)
		want, _ := lastFrame(t, render.GIF([]render.Shot{{Paint: still(m).Paint}}))
		if n := unlike(got, want, 0); n > 0 || frames < 4 || len(film) > 2_000_000 {
			t.Errorf("%s: %d frames in %d bytes, with %d pixels left over", m.Kind, frames, len(film), n)
		}
	}
}

func TestABoardStandsForMinutesInAClientThatLoops(t *testing.T) {
	m := fixture.Play(t, fixture.Start(t, bounceout.Rules{}, 2, nil), "0/3+0/3+0/3", "90/3+90/3+90/3")
	film, err := gif.DecodeAll(bytes.NewReader(render.RoundThenStill(render.NewScene(m, text.English), painters[m.Kind])))
	fixture.Must(t, err)
	if hundredths := film.Delay[len(film.Delay)-1]; hundredths < 10*60*100 || film.LoopCount != -1 {
		t.Errorf("the last frame lasts %d hundredths of a second, with a loop count of %d", hundredths, film.LoopCount)
	}
}

// BenchmarkStill draws one new position after another, as matches do.
func BenchmarkStill(b *testing.B) {
	for _, g := range games.All() {
		for _, way := range []struct {
			name   string
			encode render.Encoder
		}{{"fast", render.PNG}, {"plain", render.PlainPNG}} {
			b.Run(string(g.Rules.Spec().Kind)+"/"+way.name, func(b *testing.B) {
				random, largest, total := fixture.Random(1), 0, 0
				m := fixture.Start(b, g.Rules, 2, nil)
				for b.Loop() {
					b.StopTimer()
					if m.Status != game.Running {
						m = fixture.Start(b, g.Rules, 2, nil)
						m.Seed = game.Seed(m.ID)
						fixture.Must(b, m.Replay(g.Rules))
					}
					level := g.Rules.Spec().Levels[0]
					picture := still(fixture.Play(b, m, g.Rules.Think(m.State, m.Waiting().First(), level, game.Budget{Random: random})[0]))
					b.StartTimer()
					size := len(way.encode(picture.Paint))
					largest, total = max(largest, size), total+size
				}
				b.ReportMetric(float64(total)/float64(b.N)/1000, "mean-KB")
				b.ReportMetric(float64(largest)/1000, "max-KB")
			})
		}
	}
}

// BenchmarkRound animates twelve balls at full power.
func BenchmarkRound(b *testing.B) {
	m := fixture.Play(
		b,
		fixture.Start(b, bounceout.Rules{}, 4, nil),
		"0/10+0/10+0/10",
		"90/10+90/10+90/10",
		"180/10+180/10+180/10",
		"270/10+270/10+270/10",
	)
	size := 0
	for b.Loop() {
		m.ID = game.NewID() // or it would come from the cache
		size = len(render.Round(render.NewScene(m, text.English), painters[m.Kind]))
	}
	b.ReportMetric(float64(size)/1000, "KB")
}
