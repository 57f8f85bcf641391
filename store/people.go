package store

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"

	"kickabout/game"
)

const profileTopic = "profile"

// optional reads one text that may be absent.
func (r *Reader) optional(ctx context.Context, query string, args ...any) (text string, err error) {
	err = r.row(ctx, query, args...).Scan(&text)
	if errors.Is(err, game.ErrNotFound) {
		return "", nil
	}
	return text, err
}

// decodeSettings takes damaged settings for the defaults, so that they lock nobody out. The next change mends them.
func decodeSettings[T game.Profile | game.Club](text string, err error) (settings T, _ error) {
	if text == "" || err != nil {
		return settings, err
	}
	if err := json.Unmarshal([]byte(text), &settings); err != nil {
		slog.Warn("stored settings are damaged, so the defaults hold", "error", err)
	}
	return settings, nil
}

// Note returns what has been noted about a person, or "".
func (r *Reader) Note(ctx context.Context, user game.UserID, topic string) (string, error) {
	return r.optional(ctx, `SELECT note FROM notes WHERE user_id = $1 AND topic = $2`, user, topic)
}

// SaveNote replaces a note.
func (tx *Tx) SaveNote(ctx context.Context, user game.UserID, topic, note string) error {
	return tx.exec(ctx, `INSERT INTO notes (user_id, topic, note) VALUES ($1, $2, $3)
		ON CONFLICT (user_id, topic) DO UPDATE SET note = $3`, user, topic, note)
}

// Profile returns a person's settings, or the defaults.
func (r *Reader) Profile(ctx context.Context, user game.UserID) (game.Profile, error) {
	text, err := r.Note(ctx, user, profileTopic)
	if text == "" {
		return game.DefaultProfile, err
	}
	return decodeSettings[game.Profile](text, err)
}

// SaveProfile replaces a person's settings.
func (tx *Tx) SaveProfile(ctx context.Context, user game.UserID, p game.Profile) error {
	text, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return tx.SaveNote(ctx, user, profileTopic, string(text))
}

// Club returns a community's settings, or the defaults.
func (r *Reader) Club(ctx context.Context, community game.Community) (game.Club, error) {
	return decodeSettings[game.Club](r.optional(ctx, `SELECT settings FROM clubs WHERE community = $1`, community))
}

// SaveClub replaces a community's settings.
func (tx *Tx) SaveClub(ctx context.Context, community game.Community, c game.Club) error {
	text, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO clubs (community, settings) VALUES ($1, $2)
		ON CONFLICT (community) DO UPDATE SET settings = $2`, community, string(text))
}

// Forget erases a person from all rows. It returns the tournaments that still name them.
func (tx *Tx) Forget(ctx context.Context, user game.UserID) ([]game.ID, error) {
	tx.erased = true
	tx.changes.Revoked = append(tx.changes.Revoked, game.ID(user)) // a program's stream follows its ID
	if err := tx.outdatePostsNaming(ctx, user); err != nil {
		return nil, err
	}
	const theirs = ` WHERE user_id = $1 AND user_id <> ''`
	for _, statement := range []string{
		// The new revision drops the old name from every process's cache.
		`UPDATE matches SET revision = revision + 1 WHERE id IN (SELECT match_id FROM seats` + theirs + `)`,
		`UPDATE seats SET role = 'forgotten', user_id = '', name = '', username = '',
			home = '', community = '', room = '', taste = '{}'` + theirs,
		`DELETE FROM standings` + theirs,
		`DELETE FROM entries` + theirs,
		`DELETE FROM rivals` + theirs,
		`DELETE FROM notes` + theirs,
		`DELETE FROM regulars` + theirs,
		`DELETE FROM programs WHERE id = $1`,
		`DELETE FROM attendees` + theirs,
		`DELETE FROM sign_ins WHERE holder = $1`,
		`UPDATE acts SET actor = '' WHERE actor = $1`,
		`UPDATE acts SET member = '' WHERE member = $1`,
		`UPDATE bars SET user_id = '' WHERE user_id = $1`,
	} {
		if err := tx.exec(ctx, statement, user); err != nil {
			return nil, err
		}
	}
	if err := tx.revoke(ctx, `holder = $1`, user); err != nil {
		return nil, err
	}
	if err := tx.uncrown(ctx, user); err != nil {
		return nil, err
	}
	const count = `INSERT INTO marks (name, at) VALUES ($1, 1) ON CONFLICT (name) DO UPDATE SET at = marks.at + 1`
	if err := tx.exec(ctx, count, erasureOf(user)); err != nil {
		return nil, err
	}
	if err := tx.disguise(ctx, user); err != nil {
		return nil, err
	}
	return tx.ids(ctx, `SELECT id FROM tournaments WHERE details LIKE $1`, naming(user))
}
