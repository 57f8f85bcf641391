package board

import (
	"hash/crc32"
	"strconv"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/service/access"
)

// want is what a room should have of a subject. It follows from the seats alone.
type want struct {
	shown    string
	revision int
	// left says that the players have gone from the room, so that its message becomes a signpost.
	left bool
	// done says that nothing more will happen there.
	done bool
	// disposable says that whoever deletes the message wants it gone.
	disposable bool
	// movable says that the players get a board elsewhere if this one cannot be drawn.
	movable bool
	thread  bool

	// call is the serial of the ping that the room should get, or 0.
	call int
	// reminder says that the ping holds the turn's countdown.
	reminder bool

	// version is a match's, and turnVersion the one at which its turn began.
	version, turnVersion int
	// late says that someone in the room has lost time on this turn, unless they have seen it.
	late bool
}

// signposted is the fingerprint of a signpost.
const signposted = "signpost"

func wantOf(s Subject, row Row, grace time.Duration) want {
	w := want{shown: Fingerprint(s)}
	if s.Cup != nil {
		w.revision, w.done, w.left = s.Cup.Revision, s.Cup.Status.Over(), row.Room != s.Cup.Place.Room
		if s.Cup.Status == game.Finished {
			w.call = s.Cup.Crowned
		}
	} else {
		w.follow(s.Match, row)
		w.late = isLate(s.Match, row.Room, s.TurnAge, grace)
	}
	if w.left {
		return want{shown: signposted, revision: w.revision, left: true, done: true}
	}
	return w
}

func (w *want) follow(m *access.View, row Row) {
	w.revision, w.version, w.turnVersion, w.done = m.Revision, m.Version, m.TurnVersion, m.Status.Over()
	erased := m.Players.With(game.Forgotten) != 0 // their room is not on record, but they have not left it
	w.left = !row.Spectator && m.Players.In(row.Room) == 0 && !erased
	w.disposable = row.Spectator || w.done && m.Started == 0
	w.movable = m.Started != 0 && !row.TokenOnly && !row.Spectator
	w.thread = m.OwnRoom && m.Status == game.Running && m.Players[m.Host].Place.Room == row.Room
	if called(m, row) != 0 {
		w.call, w.reminder = m.Call.Serial, m.Call.Reason == game.Reminder
	}
}

func isLate(m *access.View, room game.Room, turnAge, grace time.Duration) bool {
	return m.OnTheClockIn(room) != 0 && turnAge.Abs() > grace // a held turn's age is off either way
}

// called returns the seats that a board's room should have a ping for.
func called(m *access.View, row Row) game.Seats {
	here := m.Call.Seats & m.Players.In(row.Room)
	if row.TokenOnly {
		return here & calledByDM(m)
	}
	return here
}

func calledByDM(m *access.View) game.Seats {
	if m.Call.Reason != game.YourMove {
		return 0
	}
	return m.Players.Where(func(p game.Player) bool { return p.Preferences.Notice == game.NoticeByDM })
}

// Fingerprint stands for all that can change on a subject's board, and begins with a match's version.
// A reminder and a passed deadline count as changes, so that they find out whether the board is still there.
func Fingerprint(s Subject) string {
	if s.Cup != nil {
		return strconv.Itoa(s.Cup.Revision)
	}
	m := s.Match
	looks := strconv.Itoa(m.Watchers) + strconv.FormatBool(m.Assisted) + strconv.FormatBool(m.Voided) + strconv.Itoa(int(m.DrawOffers))
	for _, move := range m.HintLeft() {
		looks += string(move)
	}
	for _, p := range m.Players {
		looks += " " + string(p.Role[:1]) + p.Preferences.Shirt + p.Language + p.Name
		if p.Place.Room != m.Players[0].Place.Room { // a pad is for those who are in its room
			looks += string(p.Place.Room)
		}
	}
	// It is stored, and so must not spell out a name.
	shown := strconv.Itoa(m.Version) + " " + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(looks))), 36)
	if !m.Until.IsZero() {
		shown += " <t:" + strconv.FormatInt(m.Until.Unix(), 10) + ":R>" + strconv.FormatBool(m.Reminded)
	}
	if m.Overdue != 0 {
		shown += " overdue"
	}
	return shown
}

// unsure returns a fingerprint that equals no subject's, but keeps the version.
func unsure(shown string) string { return strings.TrimSuffix(shown, "?") + "?" }

// SeenVersion returns the version that people see on a board, or 0 if they may see none.
func SeenVersion(row Row) int {
	if row.Stranded {
		return 0
	}
	lead, _, _ := strings.Cut(row.Shown, " ")
	version, _ := strconv.Atoi(lead) // 0 for anything else
	return version
}
