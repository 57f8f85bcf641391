package e2e

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"kickabout/bot/pad"
	"kickabout/bot/sandbox"
	"kickabout/game"
)

// table is two people, who know only that the bot may fail at any time.
type table struct {
	*league
	number int
	random *rand.Rand
	people []user
	room   channel
	pad    pad.Pad
	// tried holds the moves that were clicked, and shown those that an answer confirmed.
	tried map[moment][]game.Move
	shown map[moment]game.Move
}

// moment is a seat's chance to move: a version, or in a game of secret orders a round.
type moment struct {
	seat game.Seat
	when int
}

// lockedIn stands for any orders, since a late click locks in whatever has been aimed by then.
const lockedIn game.Move = "locked in"

func (t *table) playUntil(matches int) {
	rated := map[game.Kind]int{}
	for n := int(t.started.Add(1)); n <= matches; n = int(t.started.Add(1)) {
		kind := t.games[n%len(t.games)].Rules.Spec().Kind
		t.pad = t.games[n%len(t.games)].Pad
		line := "/play " + string(kind) + map[game.Kind]string{"dice-soccer": " auto-roll:true fast-ai:true"}[kind]
		if t.room = t.discord.Channel(t.number, "table"); n/len(t.games)%2 == 1 {
			t.room, line = t.discord.DM(t.people[0]), line+" level:easy"
		}
		m, err := t.playOne(line)
		if err == nil {
			err = t.audit(m)
		}
		if err != nil {
			t.t.Errorf("%s: %v", line, err)
			return
		}
		if m.IsRated() {
			rated[kind]++
		}
		for _, u := range t.people {
			if standing, err := t.db.Standing(t.t.Context(), game.Ladder{Kind: kind}, game.UserID(u.ID)); err != nil || standing.Games() != rated[kind] {
				t.t.Errorf("%d rated matches of %s count as %d: %v", rated[kind], kind, standing.Games(), err)
			}
		}
	}
}

func (t *table) playOne(line string) (*game.Match, error) {
	t.tried, t.shown = map[moment][]game.Move{}, map[moment]game.Move{}
	var own []*game.Match
	if !eventually(func() bool {
		_, _ = t.discord.Command(t.people[0], t.room, line) // whether it worked shows in the store
		own, _ = t.records.OwnMatches(t.t.Context(), game.UserID(t.people[0].ID))
		// A command that seemed lost can arrive after all, and leave a second match behind.
		own = slices.DeleteFunc(own, func(m *game.Match) bool { return m.Players.In(game.Room(t.room.ID)) == 0 })
		return len(own) > 0
	}) {
		return nil, errors.New("the match never began")
	}
	for {
		m, board, err := t.awaitBoard(own[0].ID)
		switch u, seat := mover(m, t.people...); {
		case err != nil || m.Status.Over():
			return m, err
		case t.roughPlaces && t.random.IntN(60) == 0:
			t.mishap(m, board)
		case m.Status == game.Open:
			_, _ = t.discord.Click(t.people[1], board, board.Controls()[0].ID)
		default:
			t.move(m, board, u, seat)
		}
	}
}

// awaitBoard waits, without a click, until the stored position is on a board and needs a person.
func (t *table) awaitBoard(id game.ID) (m *game.Match, board message, err error) {
	if eventually(func() bool {
		messages := t.discord.Messages(t.room, t.visitor)
		slices.Reverse(messages)
		if m, err = t.records.Match(t.t.Context(), id); err != nil {
			return false
		}
		i := slices.IndexFunc(messages, func(board message) bool { return shows(board, m) })
		if u, _ := mover(m, t.people...); i >= 0 && (u != nil || m.Status != game.Running) {
			board = messages[i]
		}
		return board != nil
	}) {
		return m, board, nil
	}
	boards, _ := t.db.Boards(t.t.Context(), id)
	report := fmt.Sprintf("match %s is stuck at version %d with the boards %+v", id, m.Version, boards)
	for _, posted := range t.discord.Messages(t.room, t.visitor) {
		report += fmt.Sprintf("\nmessage %s: %.60q", posted.ID, posted.Content)
		if len(posted.Rows) > 0 {
			report += " " + posted.Controls()[0].ID
		}
	}
	for line := range strings.Lines(t.log.String()) {
		if strings.Contains(line, string(id)) {
			report += "\n" + strings.TrimSpace(line)
		}
	}
	return m, nil, errors.New(report)
}

func (t *table) move(m *game.Match, board message, u user, seat game.Seat) {
	t.clicks.Add(1)
	at, verb := moment{seat, m.Version}, "play"
	if m.Rules.Spec().Secret {
		answer, err := t.discord.Click(u, board, board.Controls()[0].ID)
		if err != nil || !strings.Contains(read(answer.Message), "Lock in") || !shows(answer.Message, m) {
			return
		}
		at.when, board, verb = m.State.Turn(), answer.Message, "order"
	}
	c := anyClick(m, board, verb, t.random)
	if verb == "order" {
		if c = (click{board.Rows[2].Components[0].ID, []string{"8"}}); m.Drafts[seat] != "" {
			c = click{id: board.Rows[3].Components[0].ID}
		}
	}
	effect, _ := t.pad.Press(m, seat, c.action())
	if verb == "order" && effect.Move != "" {
		effect.Move = lockedIn
	}
	t.tried[at] = append(t.tried[at], effect.Move)
	answer, err := t.discord.Click(u, board, c.id, c.values...)
	if err != nil || answer.Type != sandbox.EditMessage || effect.Move == "" {
		return
	}
	if !shows(answer.Message, m) && len(t.tried[at]) == 1 || strings.Contains(answer.Message.Content, "Locked in") {
		t.shown[at] = effect.Move
	}
}

// mishap befalls the board's place. Where that cuts the bot off, the host uses /board.
func (t *table) mishap(m *game.Match, board message) {
	t.mishaps.Add(1)
	switch t.random.IntN(4) {
	case 0:
		t.discord.Delete(board)
	case 1:
		t.discord.SetState(t.room, sandbox.Deleted)
		t.room = t.discord.Channel(t.number, "spare")
	case 2:
		if u, seat := mover(m, t.people...); u != nil && m.Version%2 == 0 {
			t.move(m, board, u, seat)
		}
		t.discord.SetState(t.room, map[bool]sandbox.ChannelState{true: sandbox.Closed, false: sandbox.Archived}[t.room.Server == ""])
		return
	default:
		t.discord.SetState(t.room, sandbox.Forbidden)
		time.Sleep(100 * time.Millisecond)
		t.discord.SetState(t.room, sandbox.Normal)
	}
	for _, u := range t.people[:1+int(m.Players.With(game.Person)>>1)] {
		eventually(func() bool {
			answer, err := t.discord.Command(u, t.room, "/board match:"+string(m.ID))
			return err == nil && (answer.Message.Only == "" || strings.Contains(answer.Message.Content, "already over"))
		})
	}
}

// audit holds the log against what the people did and saw.
func (t *table) audit(m *game.Match) error {
	for i, e := range m.Log {
		at := moment{e.Seat, e.Version - 1}
		if m.Rules.Spec().Secret {
			at.when, e.Move = e.Turn, lockedIn
		}
		if e.Seat == game.Nobody || m.Players[e.Seat].Role == game.AI || m.Players[e.Seat].Taste.AutoRoll && e.Move == "roll" {
			continue
		}
		if !slices.Contains(t.tried[at], e.Move) {
			return fmt.Errorf("match %s: nobody clicked move %d, %+v", m.ID, i, e)
		}
		if t.tried[at] = nil; t.shown[at] == e.Move {
			delete(t.shown, at)
		}
	}
	if len(t.shown) > 0 || m.Status != game.Finished {
		return fmt.Errorf("match %s is %s, and lacks the shown moves %v", m.ID, m.Status, t.shown)
	}
	return m.Verify()
}
