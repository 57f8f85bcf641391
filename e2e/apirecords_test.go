package e2e

import (
	"strings"
	"testing"
)

func TestAProgramChoosesOneOfSeveralGamesAndGetsPlainNames(t *testing.T) {
	p := newScene(t).program()
	const wish = `{"game": "quoridor", "name": "` + hebrew + `", "record": "1. e2 e8 1-0\n1. d1/d9/c3h"`
	p.refused(422, "several-games", "POST /games", "", wish+"}")
	p.refused(422, "no-such-number", "POST /games", "", wish+`, "record_number": 3}`)
	made := p.call(201, "POST /games", "", wish+`, "record_number": 2}`)
	if body := string(made.body); !strings.Contains(body, `"c3h"`) || !strings.Contains(body, `"name":"`+hebrew+`"`) {
		t.Error(body)
	}
}
