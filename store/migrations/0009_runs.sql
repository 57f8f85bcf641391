-- +goose Up
-- A person's latest rated matches on a ladder, with what it takes to continue their runs and to rate them again.
CREATE TABLE entries (
    user_id   TEXT NOT NULL,
    game      TEXT NOT NULL,
    community TEXT NOT NULL,
    season    BIGINT NOT NULL,
    serial    BIGINT NOT NULL,
    match_id  TEXT NOT NULL,
    ended_at  BIGINT NOT NULL,
    opponents TEXT NOT NULL, -- JSON; an erased one has the same alias as in rivals
    inputs    TEXT NOT NULL, -- JSON
    PRIMARY KEY (user_id, game, community, season, serial)
);

-- How many more different opponents a rating needs to be established. Whoever is established already stays so.
ALTER TABLE standings ADD COLUMN opponents_needed BIGINT NOT NULL DEFAULT 0;
DROP INDEX standings_established;
DROP INDEX standings_provisional;
CREATE INDEX standings_established ON standings (game, community, season, rating) WHERE deviation <= 110 AND opponents_needed = 0;
CREATE INDEX standings_provisional ON standings (game, community, season, rating) WHERE (deviation > 110 OR opponents_needed > 0);
