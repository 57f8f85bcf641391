package store

import (
	"context"
	"database/sql"
	"time"

	"kickabout/game"
)

// Attendee is a user whom Discord has confirmed to be in an instance of the Activity. A user attends one at a time.
type Attendee struct {
	User              game.UserID
	Instance          string
	Place             game.Place
	Display, Username string
	Confirmed         time.Time
	// Opens is the match whose Touch button they have just pressed.
	Opens game.ID
	// Awaits is the match whose winner they want to play, since a time.
	Awaits      game.ID
	AwaitsSince time.Time
}

// InstanceLock covers an instance's attendees.
func InstanceLock(instance string) Lock { return Lock("instance " + instance) }

const selectAttendees = `SELECT user_id, instance, community, room, display, username, confirmed_at, opens, awaits, awaits_since
	FROM attendees`

func scanAttendee(rows *sql.Rows, a *Attendee) error {
	var confirmed, since int64
	err := rows.Scan(&a.User, &a.Instance, &a.Place.Community, &a.Place.Room, &a.Display, &a.Username,
		&confirmed, &a.Opens, &a.Awaits, &since)
	a.Confirmed, a.AwaitsSince = time.UnixMilli(confirmed), time.UnixMilli(since)
	return err
}

// Attendees returns those of an instance, in the order of their arrival.
func (r *Reader) Attendees(ctx context.Context, instance string) ([]Attendee, error) {
	return collect(ctx, r, scanAttendee, selectAttendees+` WHERE instance = $1 ORDER BY arrived_at, user_id`, instance)
}

// InstanceOf returns the one that a user attends, or "".
func (r *Reader) InstanceOf(ctx context.Context, user game.UserID) (string, error) {
	return r.optional(ctx, `SELECT instance FROM attendees WHERE user_id = $1`, user)
}

// MatchesOfInstance returns unfinished matches in which two of its attendees sit, or one who plays from its room.
func (r *Reader) MatchesOfInstance(ctx context.Context, instance string, limit int) ([]game.ID, error) {
	return r.ids(ctx, `SELECT s.match_id FROM attendees a JOIN seats s ON s.user_id = a.user_id
		WHERE a.instance = $1 AND s.user_id <> '' AND s.ended_at = 0 GROUP BY s.match_id
		HAVING COUNT(DISTINCT s.user_id) > 1 OR MAX(CASE WHEN s.room = a.room THEN 1 ELSE 0 END) = 1
		ORDER BY COUNT(DISTINCT s.user_id) DESC, s.match_id LIMIT $2`, instance, limit)
}

// Arrive makes a user an attendee, and takes them out of any other instance.
func (tx *Tx) Arrive(ctx context.Context, a Attendee) error {
	return tx.exec(ctx, `INSERT INTO attendees (user_id, instance, community, room, display, username, arrived_at, confirmed_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $7) ON CONFLICT (user_id) DO UPDATE SET instance = $2, community = $3, room = $4,
		display = $5, username = $6, arrived_at = $7, confirmed_at = $7, opens = '', awaits = '', awaits_since = 0`,
		a.User, a.Instance, a.Place.Community, a.Place.Room, a.Display, a.Username, a.Confirmed.UnixMilli())
}

// Depart removes a user from an instance.
func (tx *Tx) Depart(ctx context.Context, instance string, user game.UserID) error {
	return tx.exec(ctx, `DELETE FROM attendees WHERE user_id = $1 AND instance = $2`, user, instance)
}

// ConfirmAttendees notes that all of an instance's are still there.
func (tx *Tx) ConfirmAttendees(ctx context.Context, instance string, now time.Time) error {
	return tx.exec(ctx, `UPDATE attendees SET confirmed_at = $2 WHERE instance = $1`, instance, now.UnixMilli())
}

// SetOpens notes the match that a user's Activity is to open, if they attend one in that room.
func (tx *Tx) SetOpens(ctx context.Context, user game.UserID, room game.Room, match game.ID) error {
	return tx.exec(ctx, `UPDATE attendees SET opens = $3 WHERE user_id = $1 AND room = $2`, user, room, match)
}

// ClearOpens takes that note back, unless another has replaced it.
func (tx *Tx) ClearOpens(ctx context.Context, user game.UserID, match game.ID) error {
	return tx.exec(ctx, `UPDATE attendees SET opens = '' WHERE user_id = $1 AND opens = $2`, user, match)
}

// SetAwaits puts a user in line for the winner of a match, or with "" out of any. Asking twice keeps their place.
func (tx *Tx) SetAwaits(ctx context.Context, user game.UserID, match game.ID, now time.Time) error {
	return tx.exec(ctx, `UPDATE attendees SET awaits = $2, awaits_since = $3 WHERE user_id = $1 AND awaits <> $2`,
		user, match, now.UnixMilli())
}

// MoveLine has those who await one match await another, in the same order.
func (tx *Tx) MoveLine(ctx context.Context, instance string, from, to game.ID) error {
	return tx.exec(ctx, `UPDATE attendees SET awaits = $3 WHERE instance = $1 AND awaits = $2`, instance, from, to)
}

// RemoveAttendees removes those who were last confirmed before a time.
func (s *Store) RemoveAttendees(ctx context.Context, before time.Time) error {
	const old = `SELECT user_id FROM attendees WHERE confirmed_at < $1 LIMIT $2`
	return s.untilNoneLeft(ctx, `DELETE FROM attendees WHERE user_id IN (`+old+`)`, before.UnixMilli(), removalBatch)
}
