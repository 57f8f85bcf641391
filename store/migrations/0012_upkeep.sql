-- +goose Up
-- Removing a match, erasing a person and expiring sign-ins each find their rows by these.
CREATE INDEX passes_by_match ON passes (match_id, issued_at);
CREATE INDEX matches_by_end ON matches (ended_at, id) WHERE ended_at > 0;
CREATE INDEX tournaments_by_end ON tournaments (changed_at) WHERE status IN ('finished', 'called-off');
CREATE INDEX seats_by_token ON seats (token_hash) WHERE token_hash <> '';
CREATE INDEX acts_by_actor ON acts (actor);
CREATE INDEX acts_by_member ON acts (member);
CREATE INDEX bars_by_user ON bars (user_id);
CREATE INDEX crowns_by_holder ON crowns (holder);

-- When a guest's note is removed. It is 0 until the bot has given it a date.
ALTER TABLE notes ADD COLUMN expires_at BIGINT;
UPDATE notes SET expires_at = 0 WHERE user_id LIKE 'guest %';
CREATE INDEX notes_by_expiry ON notes (expires_at) WHERE expires_at IS NOT NULL;

-- How often something has been revoked, so that a restore can repeat it. A restore also adds this table to an earlier schema.
CREATE TABLE IF NOT EXISTS revocations (
    name  TEXT PRIMARY KEY, -- a kind and a hash
    count BIGINT NOT NULL
);

-- The latest notifications, for processes that cannot LISTEN. It stays empty in SQLite.
CREATE TABLE news (
    serial BIGINT PRIMARY KEY,
    ids    TEXT NOT NULL -- with spaces between them
);
