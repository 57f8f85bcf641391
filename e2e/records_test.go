package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/text/encoding/unicode"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game/record"
)

// twoGames is a file from kurnik, as Windows saves it in UTF-16.
func twoGames(t testing.TB) []byte {
	data, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(
		"[Site \"kurnik\"]\r\n[Black \"*first*\"]\r\n[White \"second\"]\r\n\r\n1. 0 3 1-0\r\n\r\n" +
			"[Site \"kurnik\"]\r\n[Black \"czarny\"]\r\n[White \"biały\"]\r\n\r\n1. 0 0 2. 0 0 3. 17 0-1\r\n"))
	fixture.Must(t, err)
	return data
}

func TestARecordComesAsAFile(t *testing.T) {
	s := newScene(t)
	send := func(data []byte, options string) message {
		name, err := s.discord.Upload(s.home, "my games.txt", data)
		fixture.Must(t, err)
		return s.run(s.home, s.games, "/record file:"+name+options)
	}
	s.private(send(twoGames(t), ""), "several games", "from 1 to 2", "`number`", `1. \*first\* – second 1\-0`, "2. czarny – biały")
	m := s.stored(s.private(send(twoGames(t), " number:2"), "biały – czarny", "Turn 5 of 5"))
	if m.Outcome.Winner() != 0 || m.Outcome.Reason != "goal" {
		t.Errorf("it ends as %v", m.Outcome)
	}
	s.private(send(twoGames(t), " number:3"), "Its last is number 2")
	s.private(send(twoGames(t), " number:two"), "“two” is not")
	s.private(send(twoGames(t), " record:0,3"), "one of the two")
	s.private(s.run(s.home, s.games, "/record"), "one of the two")
	s.private(send(make([]byte, record.MaxNotation+1), ""), "limit is 256 KB")
	s.private(send([]byte(strings.Repeat("e2 e8 e1 e9 ", 751)), " game:quoridor"), "too many moves")
	s.private(send([]byte("game: dice-soccer\nplayer: a\nplayer: b\nseed: "+strings.Repeat("A", 16000)), ""), "limit is 64")
	if _, err := s.discord.Command(s.away, s.games, "/record file:my_games.txt"); err == nil {
		t.Error("someone else's file was sent")
	}
	if _, err := s.discord.Upload(s.home, "large", make([]byte, 10<<20+1)); err == nil {
		t.Error("a file was taken that is too large for Discord")
	}
}

// pickFile does what choosing a file in the browser's dialog does.
func (p page) pickFile(data []byte) {
	path := filepath.Join(p.t.TempDir(), "two games.txt")
	fixture.Must(p.t, os.WriteFile(path, data, 0o600))
	p.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
}

func TestAFileOfSeveralGamesOnThePage(t *testing.T) {
	s, p := newStage(t, sandbox.Options{}).start(), openBrowser(t)
	p.do(chromedp.Navigate("http://" + s.app.API))
	p.tap("Quoridor")
	p.touch(p.place(".sheet .heading button", ""))
	p.holds(`document.querySelector('textarea').parentNode.open = true`)
	p.pickFile(twoGames(t))
	p.await(".contents", "several games")
	p.holds(`document.querySelector('.contents select').value = '2', document.querySelector('.contents').scrollIntoView({block: 'center'})`)
	p.shoot("touch-several-games")
	p.tap("Open")
	p.await(".status", "biały wins")

	p.do(chromedp.Navigate(fmt.Sprintf("%s/?user=%s&channel=%s", s.discord.URL, s.home.ID, s.games.ID)))
	p.await("#channels", "games")
	p.do(chromedp.SendKeys(chromedp.CSS("#line"), "/record number:2"))
	p.place("#attach", "")
	p.pickFile(twoGames(t))
	p.until(`line.value.includes('file:two_games.txt')`)
	p.shoot("attach")
	p.send("", "biały – czarny")
}
