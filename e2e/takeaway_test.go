package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/record"
	"kickabout/service/access"
)

func TestAPersonTakesTheirDataAway(t *testing.T) {
	onEachDatabase(t, func(s *scene) {
		ended, running := s.resign(s.away, s.contested("")), s.begin("dice-soccer")
		s.press(s.home, s.run(s.home, s.games, "/settings"), "Fast AI")
		file := s.t.TempDir() + "/home.zip"
		s.command("export", s.home.ID, file)
		s.fails("exists", "export", s.home.ID, file)
		for _, data := range [][]byte{s.contents(file), s.private(s.run(s.home, s.games, "/my-data")).Files[0].Data} {
			archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
			fixture.Must(s.t, err)
			about, err := fs.ReadFile(archive, s.home.ID+".json")
			fixture.Must(s.t, err)
			for _, want := range []string{`"topic": "profile"`, `"rating": "1662.`, `"name": "Away"`, string(subjectOf(running))} {
				if !bytes.Contains(about, []byte(want)) || bytes.Contains(about, []byte(s.away.ID)) {
					s.t.Fatalf("want %s, and not the opponent's ID, in %s", want, about)
				}
			}
			notation, err := fs.ReadFile(archive, "matches/"+string(subjectOf(ended))+".txt")
			fixture.Must(s.t, err)
			m, err := record.ParseNotation(string(notation), s.app.Service.Library)
			if fixture.Must(s.t, err); m.Outcome.Winner() != 0 || len(archive.File) != 2 {
				s.t.Errorf("%d files, and the match ends as %v", len(archive.File), m.Outcome)
			}
		}
	})
}

func TestTheLogHasTimesAndDiceAndTheNotationWaitsForTheEnd(t *testing.T) {
	s := newScene(t)
	p, board := s.program(), s.begin("dice-soccer visibility:public")
	s.pass(time.Minute)
	board = s.press(s.home, board, "Roll")
	path := "/games/" + string(subjectOf(board))
	var log struct {
		Moves []struct {
			Die int `json:"die"`
			At  int `json:"at_ms"`
		}
	}
	p.call(200, "GET "+path+"/moves", "", "")
	fixture.Must(t, json.Unmarshal(s.fetch("GET", "http://"+s.app.API+"/api/v1"+path+"/moves", "").body, &log))
	if s.see(board, "The die shows "+strconv.Itoa(log.Moves[0].Die)); log.Moves[0].At < 60_000 {
		t.Errorf("%+v", log)
	}
	p.refused(409, "not-over", "GET "+path+"/notation", "", "")
	s.resign(s.home, board)
	p.call(200, "GET "+path+"/review", "", "")
	m, err := record.ParseNotation(string(s.fetch("GET", "http://"+s.app.API+"/api/v1"+path+"/notation", "").body), s.app.Service.Library)
	if fixture.Must(t, err); m.Seed != s.stored(board).Seed || len(m.Log) != 2 {
		t.Errorf("the notation has the log %v", m.Log)
	}
}

func TestAProgramGetsItsReviewAndAllItsMatches(t *testing.T) {
	s := newScene(t)
	p, token := s.program(), s.register(s.home, "North")
	program, err := s.app.Store.ProgramByName(t.Context(), "North")
	fixture.Must(t, err)
	const matches = 103 // more than a page
	var id game.ID
	for range matches {
		m, err := fixture.Insert(t.Context(), s.app.Store, s.app.Service.Library, game.Proposal{
			Kind: "quoridor", Visibility: game.Private,
			Players: game.Players{{Role: game.Program, User: program.ID}, {Role: game.AI, Level: game.Easy}},
		})
		fixture.Must(t, err)
		_, err = s.app.Service.Matches.Resign(t.Context(), access.Asker{Actor: game.Actor{User: program.ID}}, m.ID)
		fixture.Must(t, err)
		id = m.ID
	}
	all := s.fetch("GET", "http://"+s.app.API+"/api/v1/me/games", "", "Authorization", "Bearer "+token).body
	ids := map[string]bool{}
	for _, found := range regexp.MustCompile(`(?m)^\{"match":\{"id":"(\w+)".*"notation":"game: quoridor`).FindAllSubmatch(all, -1) {
		ids[string(found[1])] = true
	}
	if len(ids) != matches || bytes.Count(all, []byte("\n")) != matches {
		t.Errorf("%d matches in %.300s", len(ids), all)
	}
	p.refused(401, "bad-token", "GET /me/games", "", "")
	p.refused(404, "not-found", "GET /games/"+string(id)+"/review", "", "")

	board := s.alternate(s.begin("paper-soccer visibility:public"), upRight, up, up, up, upLeft, up)
	got := p.call(200, "GET /games/"+string(subjectOf(board))+"/review", "", "")
	if !strings.Contains(string(got.body), `"seat":1,"played":["0"]`) {
		t.Errorf("%s", got.body)
	}
}

func unzipped(t testing.TB, data []byte, name string) string {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	fixture.Must(t, err)
	file, err := fs.ReadFile(archive, name)
	fixture.Must(t, err)
	return string(file)
}
