package e2e

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/rating"
	"kickabout/service/access"
)

// table is two people, who know only that the bot may fail at any time.
type table struct {
	*league
	number int
	random *rand.Rand
	people []user
	room   channel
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
		line := "/play " + string(kind) + map[game.Kind]string{"dice-soccer": " auto-roll:true fast-ai:true"}[kind]
		line += t.takePlace(n / len(t.games))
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
			if standing, err := t.db.Standing(
				t.t.Context(),
				rating.Ladder{Kind: kind},
				game.UserID(u.ID),
			); err != nil ||
				standing.Games() != rated[kind] {
				t.t.Errorf("%d rated matches of %s count as %d: %v", rated[kind], kind, standing.Games(), err)
			}
		}
	}
}

// takePlace picks the next match's room, and returns the options that go with it.
func (t *table) takePlace(round int) string {
	t.room = t.discord.Channel(t.number, "table")
	switch round % 4 {
	case 1:
		t.room = t.discord.DM(t.people[0])
		return " level:easy"
	case 2:
		t.room = t.discord.Group("friends", t.people...)
	case 3:
		t.room = t.discord.OpenThread(t.room, "match")
		return " level:easy"
	}
	return ""
}

func (t *table) playOne(line string) (*game.Match, error) {
	t.tried, t.shown = map[moment][]game.Move{}, map[moment]game.Move{}
	var own []*access.View
	began := time.Now().Truncate(time.Millisecond)
	if !eventually(func() bool {
		_, _ = t.discord.Command(t.people[0], t.room, line) // whether it worked shows in the store
		own, _ = t.records.Matches.Own(t.t.Context(), asking(t.people[0]))
		// A command that seemed lost can arrive after all, and leave a second match behind.
		own = slices.DeleteFunc(own, func(m *access.View) bool { return m.Created.Before(began) })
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

// boardOf returns the latest message with controls of a match, where a seat plays.
func (t *table) boardOf(m *game.Match, seat game.Seat) message {
	for _, posted := range slices.Backward(t.discord.Messages(t.discord.FindChannel(string(m.Players[seat].Place.Room)), t.visitor)) {
		if len(posted.Rows) > 0 && subjectOf(posted) == m.ID {
			return posted
		}
	}
	return nil
}

// usable returns the ID of a message's control that begins with a verb, or "".
func usable(board message, verb string) string {
	for _, c := range board.Controls() {
		if !c.Disabled && strings.HasPrefix(c.ID, verb) {
			return c.ID
		}
	}
	return ""
}

// nudge is what people do in a group, where the bot can draw only with the token of an interaction.
func (t *table) nudge(m *game.Match, board message) {
	switch {
	case t.room.Name != "friends":
	case board != nil && usable(board, "refresh:") != "":
		_, _ = t.discord.Click(t.people[0], board, usable(board, "refresh:"))
	case m.Status.Over():
		_, _ = t.discord.Command(t.people[0], t.room, "/lobby")
	default:
		_, _ = t.discord.Command(t.people[0], t.room, "/board match:"+string(m.ID))
	}
}

// awaitBoard waits until the stored position is on the board of the person who must move, or at the end on everyone's.
func (t *table) awaitBoard(id game.ID) (m *game.Match, board message, err error) {
	nudged := time.Now()
	if eventually(func() bool {
		if m, err = fixture.Stored(t.t.Context(), t.db, t.games.Library(), id); err != nil {
			return false
		}
		needed := m.Players.With(game.Person)
		if m.Status == game.Running {
			needed &= m.Waiting()
		}
		for seat := range needed.All {
			if board = t.boardOf(m, seat); shows(board, m) {
				continue
			}
			if time.Since(nudged) > time.Second {
				t.nudge(m, board)
				nudged = time.Now()
			}
			return false
		}
		if _, seat := mover(m, t.people...); seat != game.Nobody {
			board = t.boardOf(m, seat)
		}
		return needed != 0 && shows(board, m)
	}) {
		return m, board, nil
	}
	boards, _ := t.db.Boards(t.t.Context(), id)
	report := fmt.Sprintf("match %s in %s is stuck at version %d with the boards %+v", id, t.room.Name, m.Version, boards)
	for _, posted := range t.discord.Messages(t.room, t.visitor) {
		report += fmt.Sprintf("\nmessage %s: %.130q", posted.ID, posted.Content)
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
	if m.Simultaneous() {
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
	effect, _ := m.Press(seat, c.action())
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

// mishap befalls the board's place, and the people then use /board in one that works.
func (t *table) mishap(m *game.Match, board message) {
	t.mishaps.Add(1)
	in := board.Channel
	switch kind := t.random.IntN(4); {
	case kind == 0 || in.Server == "":
		t.discord.Delete(board)
	case kind == 1:
		t.discord.SetState(in, sandbox.Deleted)
	case kind == 2 && in.Parent != "":
		t.discord.SetState(in, sandbox.Archived)
		return
	default:
		t.discord.SetState(in, sandbox.Forbidden)
		time.Sleep(100 * time.Millisecond)
		t.discord.SetState(in, sandbox.Normal)
	}
	if in.Server != "" || in != t.room {
		t.room = t.discord.Channel(t.number, "spare")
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
		if m.Simultaneous() {
			at.when, e.Move = e.Turn, lockedIn
		}
		automatic := e.Move == "roll" && (i == 0 || m.Log[i-1].Version == e.Version) // after a goal, the roll is clicked
		if e.Seat == game.Nobody || m.Players[e.Seat].Role == game.AI || m.Players[e.Seat].Preferences.AutoRoll && automatic {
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
