package game

import (
	"context"
	"errors"
	"time"
)

// ErrOutdated says that a row changed since it was read. The service reads it again and retries.
var ErrOutdated = errors.New("changed by someone else")

// Store keeps what the service must not lose. Matches come back without State
// and Rules. A thing that does not exist is ErrNotFound, and a damaged one an *Unreadable.
type Store interface {
	Reader
	// Update runs change in a transaction and returns once that is durable.
	// It may run change more than once. It excludes all others that hold locks; see LockingStore.
	Update(ctx context.Context, change func(Tx) error) error
	// Revision returns a match's latest revision.
	Revision(ctx context.Context, id ID) (int, error)
	// MatchByCode finds the open match that has an invite code.
	MatchByCode(ctx context.Context, code Code) (ID, error)
	// Find returns one page of the matches that fit a query, and how many fit in all.
	Find(ctx context.Context, q Query) (ids []ID, total int, err error)
	// ClaimDue takes matches whose Due has come, hiding them from other callers until lease.
	ClaimDue(ctx context.Context, now, lease Instant, limit int) ([]ID, error)
	// Beat records that the bot is up. A gap longer than tolerance since anyone's
	// last beat is added to the downtime, whose total it returns.
	Beat(ctx context.Context, now time.Time, tolerance time.Duration) (time.Duration, error)
	// Listen reports other processes' changes to matches and tournaments, until ctx ends.
	Listen(ctx context.Context, changed func(ID))

	// Profile returns the defaults for an unknown person.
	Profile(ctx context.Context, user UserID) (Profile, error)
	// Leaders returns the best standings on a ladder.
	Leaders(ctx context.Context, ladder Ladder, limit int) ([]Standing, error)
	// Rivals returns a person's head-to-head records, most played first; with an opponent, only that one.
	Rivals(ctx context.Context, user UserID, kind Kind, opponent UserID, limit int) ([]Rival, error)
	// RatingHistory returns a person's latest overall ratings, oldest first.
	RatingHistory(ctx context.Context, user UserID, kind Kind, limit int) ([]float64, error)
	// Tournaments returns a community's unfinished tournaments.
	Tournaments(ctx context.Context, community Community) ([]ID, error)
}

// Reader is what can be read both inside and outside a transaction. No read takes a
// lock: what a transaction reads stays as it is only under the locks that it began with.
type Reader interface {
	Match(ctx context.Context, id ID) (*Match, error)
	Tournament(ctx context.Context, id ID) (*Tournament, error)
	// Standing returns a fresh one for someone who is not on the ladder.
	Standing(ctx context.Context, ladder Ladder, user UserID) (Standing, error)
	// Club returns the defaults for an unknown community.
	Club(ctx context.Context, community Community) (Club, error)
	// Note returns what a game has noted about a person, or "".
	Note(ctx context.Context, user UserID, topic string) (string, error)
}

// Tx is a transaction.
type Tx interface {
	Reader
	// SaveMatch writes m over before, which is nil for a new match. It returns
	// ErrOutdated unless before is the stored revision. Each room that a player
	// is in gets a board.
	SaveMatch(ctx context.Context, before, m *Match) error
	// CountOpen counts the unfinished matches that a person is playing, and the challenges that are their own.
	CountOpen(ctx context.Context, user UserID) (int, error)
	// SetWatching adds or removes a room's spectator board and returns how many there are.
	SetWatching(ctx context.Context, id ID, room Room, language string, watching bool) (int, error)
	SaveTournament(ctx context.Context, t *Tournament) error
	SaveStanding(ctx context.Context, ladder Ladder, s Standing) error
	// AddRivalry adds a result to a person's record against one opponent.
	AddRivalry(ctx context.Context, user UserID, kind Kind, result Rival) error
	SaveProfile(ctx context.Context, user UserID, p Profile) error
	SaveClub(ctx context.Context, community Community, c Club) error
	SaveNote(ctx context.Context, user UserID, topic, note string) error
	// Forget erases a person from everything stored. It returns the tournaments that name them.
	Forget(ctx context.Context, user UserID) ([]ID, error)
}

// Listing is a list of matches that the store can page through quickly.
type Listing uint8

// The listings.
const (
	OwnLive    Listing = iota // User's unfinished matches, newest first, and then their invitations
	OwnHistory                // User's finished matches, latest first; not counted
	Lobby                     // Community's unfinished matches that are not private, open ones first, or only Running ones
	Managed                   // all of Community's unfinished matches
	Published                 // public matches, newest first, by Kind and Status if set
	Nearby                    // Lobby, with the public challenges of elsewhere; without a Community, all unfinished public matches
	Results                   // Community's finished matches that are not private, latest first; not counted
	Seeking                   // the open matches of a Pool, oldest first; not counted
)

// Query picks a page of a listing.
type Query struct {
	Shelf         Listing
	User          UserID
	Community     Community
	Kind          Kind
	Status        Status
	Pool          string
	Offset, Limit int
}
