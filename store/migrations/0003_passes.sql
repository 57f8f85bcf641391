-- +goose Up
-- A pass lets a page in. Only its secret's hash is kept.
CREATE TABLE passes (
    hash      TEXT PRIMARY KEY,
    holder    TEXT NOT NULL,   -- a user's ID, or the token hash of a seat that has no user
    match_id  TEXT NOT NULL,   -- the one match that it opens, or '' for a signed-in user's own
    issued_at BIGINT NOT NULL,
    details   TEXT NOT NULL    -- JSON
);
CREATE INDEX passes_by_holder ON passes (holder, match_id, issued_at);
