-- +goose Up
-- A browser that stands for a guest or a user. Only its key's hash is kept.
CREATE TABLE sign_ins (
    hash      TEXT PRIMARY KEY,
    holder    TEXT NOT NULL,   -- a user's ID, or a guest's token hash
    issued_at BIGINT NOT NULL,
    seen_at   BIGINT NOT NULL, -- 0 for a code that no browser has used yet
    details   TEXT NOT NULL    -- JSON
);
CREATE INDEX sign_ins_by_holder ON sign_ins (holder);
CREATE INDEX sign_ins_by_use ON sign_ins (seen_at, issued_at);

-- The tokens whose seats and notes a guest has taken over. Backups still have them, so an erasure must name them too.
CREATE TABLE former_tokens (
    token_hash TEXT PRIMARY KEY,
    holder     TEXT NOT NULL
);
CREATE INDEX former_tokens_by_holder ON former_tokens (holder);

-- A guest's lists are read from one index, as a user's are.
DROP INDEX seats_by_token;
CREATE INDEX seats_by_token ON seats (token_hash, ended_at, match_id) WHERE token_hash <> '';

-- From when a seek that was made on a page counts as left alone. The page keeps putting it off.
ALTER TABLE matches ADD COLUMN away_at BIGINT;
