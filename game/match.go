package game

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"strings"
	"time"
)

// ID names a match or a tournament. It gives nothing away.
type ID string

// NewID returns a fresh match ID.
func NewID() ID { return IDFor("") }

// IDFor returns the ID of what a request creates, so that a request that is delivered twice creates it once.
// Without a request the ID is random.
func IDFor(request string) ID {
	sum := sha256.Sum256([]byte(cmp.Or(request, rand.Text())))
	return ID(strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:12]))
}

// TournamentPrefix leads a tournament's ID.
const TournamentPrefix = "t-"

// IsTournament tells a tournament's ID from a match's.
func (id ID) IsTournament() bool { return strings.HasPrefix(string(id), TournamentPrefix) }

// Status is how far a match has come.
type Status string

// The statuses.
const (
	Open      Status = "open" // seats are still to be taken
	Running   Status = "running"
	Finished  Status = "finished"
	CalledOff Status = "called-off"
)

// Over reports whether nothing more will be played.
func (s Status) Over() bool { return s == Finished || s == CalledOff }

// Visibility says who besides the players may see a match.
type Visibility string

// The visibilities.
const (
	Private Visibility = "private" // nobody; it is joined by code
	Local   Visibility = "local"   // its server
	Public  Visibility = "public"  // every server, and the API
)

// Match is a snapshot, which nobody may change. An Edit makes the next one.
type Match struct {
	ID         ID
	Kind       Kind
	Status     Status
	Visibility Visibility
	Community  Community
	Code       Code
	// Version counts the changes that alter the board. Buttons carry it.
	Version int
	// Revision counts all changes. The store refuses a write that did not start from the last.
	Revision int
	Created  time.Time
	Ended    time.Time
	// Due is when the service must next act, on the match clock; zero if never.
	Due     Instant
	Players Players
	Log     Log
	Details

	// State and Rules are not stored. Revive fills them in.
	State State
	Rules Rules
}

// Details holds what no query looks into. The tags are a storage format.
type Details struct {
	Options    Options       `json:"options,omitempty"`
	Seed       Seed          `json:"seed"`
	Edition    int           `json:"edition,omitempty"`
	TurnTime   time.Duration `json:"turn_time"`
	Language   string        `json:"language,omitempty"`
	Host       Seat          `json:"host,omitempty"`
	Tournament ID            `json:"tournament,omitempty"`
	Rematch    ID            `json:"rematch,omitempty"`
	OwnRoom    bool          `json:"own_room,omitempty"`     // it is still to be given a thread
	FaceToFace bool          `json:"face_to_face,omitempty"` // the far half of the picture is turned round
	Assisted   bool          `json:"assisted,omitempty"`
	Outcome    *Outcome      `json:"outcome,omitempty"`
	Rated      []Change      `json:"rated,omitempty"`
	ClubRated  []Change      `json:"club_rated,omitempty"` // the same on its community's ladder, in Season
	Season     int           `json:"season,omitempty"`
	Given      int           `json:"given,omitempty"` // how many of the log's moves it began with
	Casual     bool          `json:"casual,omitempty"`
	Offline    bool          `json:"offline,omitempty"` // it was played on one device, with no server
	Voided     bool          `json:"voided,omitempty"`
	Overrides  Overrides     `json:"overrides,omitzero"`
	Seek       *Seek         `json:"seek,omitempty"`
	DrawOffers Seats         `json:"draw_offers,omitempty"`
	Advised    *Advised      `json:"advised,omitempty"`
	Newcomers  Seats         `json:"newcomers,omitempty"` // who had finished no match of the game when it started

	Clock Clock                   `json:"clock,omitzero"`
	Left  [MaxSeats]time.Duration `json:"left,omitzero"`  // of the Clock; for a seat that is waited for, as the turn began
	Wound [MaxSeats]time.Duration `json:"wound,omitzero"` // Left as the round began, for a lock that is taken back

	Started     Instant `json:"started,omitempty"`
	Deadline    Instant `json:"deadline,omitempty"`
	TurnVersion int     `json:"turn_version,omitempty"` // the version at which this turn began
	Reminded    bool    `json:"reminded,omitempty"`
	Unseen      Instant `json:"unseen,omitempty"`  // since when the turn has been held, for want of a board
	Overdue     int     `json:"overdue,omitempty"` // the revision that found the deadline passed
	IdleRounds  int     `json:"idle_rounds,omitempty"`
	Call        Call    `json:"call,omitzero"`
	Watchers    int     `json:"watchers,omitempty"`
	ToNotice    Seats   `json:"to_notice,omitempty"` // who is still to be told of this turn, at NoticeAt
	NoticeAt    Instant `json:"notice_at,omitempty"`

	Drafts   [MaxSeats]Move   `json:"drafts,omitzero"`   // secret orders not yet locked in
	Requests [MaxSeats]string `json:"requests,omitzero"` // each seat's last request, so that a retry is harmless
}

// Overrides are the host's choices for one match and its rematches, in the place of their settings.
type Overrides struct {
	AutoRoll *bool `json:"auto_roll,omitempty"`
	FastAI   *bool `json:"fast_ai,omitempty"`
}

// MaxSeats is the most seats that any game has.
const MaxSeats = 4

// Call asks for some players' attention. It lasts until they have moved.
type Call struct {
	Seats  Seats      `json:"seats"`
	Reason CallReason `json:"reason"`
	Serial int        `json:"serial"` // the revision that made it
}

// CallReason says why players are called.
type CallReason string

// The reasons for a call.
const (
	Reminder CallReason = "reminder"
	KickOff  CallReason = "kick-off"
	YourMove CallReason = "your-move"
)

// Setup returns what the match was started from.
func (m *Match) Setup() Setup { return Setup{m.Options, m.Seed, len(m.Players), m.Edition} }

// Waiting returns the seats that may move now.
func (m *Match) Waiting() Seats {
	if m.Status != Running {
		return 0
	}
	return m.State.Waiting()
}

// Timed reports whether the turn's deadline can cost someone the match or the round.
func (m *Match) Timed() bool {
	return m.Status == Running && (!m.Players.Solo() || m.Players.Where(Player.isMember) != 0)
}

// Programs returns the identities of the registered programs in it. They are announced with each change.
func (m *Match) Programs() (ids []ID) {
	for seat := range m.Players.Where(Player.isMember).All {
		ids = append(ids, ID(m.Players[seat].User))
	}
	return ids
}

// SeatOf returns the seat that an actor would act for now, or Nobody.
func (m *Match) SeatOf(a Actor) Seat {
	own := m.Players.Of(a)
	if due := own & m.Waiting(); due != 0 {
		return due.First()
	}
	return own.First()
}

// Secret reports whether a logged move must still be kept from other seats.
func (m *Match) Secret(e Entry) bool {
	return m.Status == Running && m.Simultaneous() && e.Turn == m.State.Turn() && !e.Move.Shared()
}

// Replay rebuilds the state from the setup and the log.
func (m *Match) Replay(rules Rules) (err error) {
	m.Rules = rules
	m.State, _, err = m.Log.Replay(rules, m.Setup())
	return err
}

// Revive checks a stored match, and replays it.
func (m *Match) Revive(library Library) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its replay panics: %v", cause)
		}
	}()
	rules, err := library.Find(m.Kind)
	seats := len(m.Players)
	switch {
	case err != nil:
		return err
	case seats < 2 || seats > rules.Spec().MaxSeats || m.Host < 0 || int(m.Host) >= seats:
		return errors.New("its seats do not add up")
	case m.Status.Over() != (m.Outcome != nil), m.Status == Finished && len(m.Outcome.Ranks) != seats:
		return errors.New("its result does not fit its status")
	case m.TurnTime <= 0:
		return errors.New("its settings are missing")
	}
	if err := m.Replay(rules); err != nil {
		return err
	}
	if m.Status == Running && m.Waiting() == 0 {
		return errors.New("it is running, but its moves have ended it")
	}
	return nil
}
