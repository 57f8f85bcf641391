-- +goose Up
-- Set while a match is an open seek.
ALTER TABLE matches ADD COLUMN pool TEXT;
CREATE INDEX matches_seeking ON matches (pool, created_at) WHERE pool IS NOT NULL;
CREATE INDEX matches_public_live ON matches (status, created_at, id) WHERE visibility = 'public' AND ended_at = 0;
CREATE INDEX matches_finished ON matches (community, ended_at) WHERE status = 'finished' AND visibility <> 'private' AND community <> '';

-- When a tournament is to start, expire or open a round, on the wall clock.
ALTER TABLE tournaments ADD COLUMN due_at BIGINT;
UPDATE tournaments SET due_at = changed_at WHERE status = 'open';
CREATE INDEX tournaments_by_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_unfinished ON tournaments (id) WHERE status IN ('open', 'running');

-- By how many recent wins the user leads the opponent, and since when that has been fading.
ALTER TABLE rivals ADD COLUMN recent_lead BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rivals ADD COLUMN lead_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX standings_established ON standings (game, community, season, rating) WHERE deviation <= 110;
CREATE INDEX standings_provisional ON standings (game, community, season, rating) WHERE deviation > 110;

-- A member whom a community's admins keep from playing. The mark outlasts the erasure of their ID.
CREATE TABLE bars (
    community TEXT NOT NULL,
    mark      TEXT NOT NULL, -- a hash of the community and the user
    user_id   TEXT NOT NULL,
    PRIMARY KEY (community, mark)
);

CREATE TABLE programs (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL UNIQUE,
    owner      TEXT NOT NULL,
    token_hash TEXT NOT NULL UNIQUE,
    seen_at    BIGINT NOT NULL -- when it last held a stream
);
CREATE INDEX programs_by_owner ON programs (owner);
CREATE INDEX programs_by_seen ON programs (seen_at);
