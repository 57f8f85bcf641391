-- +goose Up
CREATE TABLE matches (
    id         TEXT PRIMARY KEY,
    game       TEXT NOT NULL,
    status     TEXT NOT NULL,
    visibility TEXT NOT NULL,
    community  TEXT NOT NULL,
    code       TEXT,
    version    BIGINT NOT NULL,
    revision   BIGINT NOT NULL,
    created_at BIGINT NOT NULL, -- Unix milliseconds, like all times here
    changed_at BIGINT NOT NULL,
    ended_at   BIGINT NOT NULL,
    due_at     BIGINT,          -- on the match clock
    details    TEXT NOT NULL,   -- JSON
    log        TEXT NOT NULL    -- a line for each move
);
CREATE UNIQUE INDEX matches_by_code ON matches (code) WHERE code IS NOT NULL;
CREATE INDEX matches_by_due ON matches (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX matches_live ON matches (community, status, created_at) WHERE ended_at = 0;
CREATE INDEX matches_public ON matches (created_at, id, game, status) WHERE visibility = 'public';

CREATE TABLE seats (
    match_id   TEXT NOT NULL REFERENCES matches,
    seat       BIGINT NOT NULL,
    role       TEXT NOT NULL,
    user_id    TEXT NOT NULL,
    name       TEXT NOT NULL,
    username   TEXT NOT NULL,
    level      TEXT NOT NULL,
    token_hash TEXT NOT NULL,
    home       TEXT NOT NULL,
    community  TEXT NOT NULL,
    room       TEXT NOT NULL,
    taste      TEXT NOT NULL,   -- JSON
    -- The rest repeats the match, so that a person's lists are read from one index.
    game       TEXT NOT NULL,
    ended_at   BIGINT NOT NULL, -- 0 while unfinished, -1 if called off
    rating     DOUBLE PRECISION,
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX seats_by_user ON seats (user_id, ended_at, match_id) WHERE user_id <> '';
CREATE INDEX seats_rated ON seats (user_id, game, ended_at, rating) WHERE rating IS NOT NULL;

-- A message that shows a match or tournament. The row goes once it shows the end.
CREATE TABLE boards (
    subject    TEXT NOT NULL,
    room       TEXT NOT NULL,
    spectator  BIGINT NOT NULL DEFAULT 0,
    language   TEXT NOT NULL DEFAULT '',
    message_id TEXT NOT NULL DEFAULT '',
    shown      TEXT NOT NULL DEFAULT '', -- the version on it, and what else it shows
    revision   BIGINT NOT NULL DEFAULT 0,
    notice_id  TEXT NOT NULL DEFAULT '', -- a ping that is still up
    noticed    BIGINT NOT NULL DEFAULT 0,
    due_at     BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (subject, room)
);

CREATE TABLE standings (
    game       TEXT NOT NULL,
    community  TEXT NOT NULL,
    season     BIGINT NOT NULL,
    user_id    TEXT NOT NULL,
    name       TEXT NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    wins       BIGINT NOT NULL,
    draws      BIGINT NOT NULL,
    losses     BIGINT NOT NULL,
    streak     BIGINT NOT NULL,
    ai_wins    BIGINT NOT NULL,
    ai_draws   BIGINT NOT NULL,
    ai_losses  BIGINT NOT NULL,
    best_level TEXT NOT NULL,
    PRIMARY KEY (user_id, game, community, season)
);
CREATE INDEX standings_ranked ON standings (game, community, season, rating);

CREATE TABLE rivals (
    user_id  TEXT NOT NULL,
    game     TEXT NOT NULL,
    opponent TEXT NOT NULL,
    name     TEXT NOT NULL,
    wins     BIGINT NOT NULL,
    draws    BIGINT NOT NULL,
    losses   BIGINT NOT NULL,
    PRIMARY KEY (user_id, game, opponent)
);
CREATE INDEX rivals_by_opponent ON rivals (opponent);
CREATE INDEX rivals_by_games ON rivals (user_id, game, (wins + draws + losses));

CREATE TABLE tournaments (
    id         TEXT PRIMARY KEY,
    community  TEXT NOT NULL,
    status     TEXT NOT NULL,
    revision   BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    details    TEXT NOT NULL -- JSON
);
CREATE INDEX tournaments_by_community ON tournaments (community, status);

-- A person's settings, and what games note about them, such as a puzzle streak.
CREATE TABLE notes (
    user_id TEXT NOT NULL,
    topic   TEXT NOT NULL,
    note    TEXT NOT NULL,
    PRIMARY KEY (user_id, topic)
);

CREATE TABLE clubs (
    community TEXT PRIMARY KEY,
    settings  TEXT NOT NULL -- JSON
);

-- Moments that all processes agree on, by name: the last heartbeat, the total
-- downtime, and when each bucket of shards may next identify.
CREATE TABLE marks (
    name TEXT PRIMARY KEY,
    at   BIGINT NOT NULL
);
