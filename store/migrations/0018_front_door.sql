-- +goose Up
-- A message that the bot keeps current in a community: its panel, or its latest daily puzzle.
CREATE TABLE posts (
    community  TEXT NOT NULL,
    kind       TEXT NOT NULL,
    room       TEXT NOT NULL DEFAULT '',
    edition    BIGINT NOT NULL DEFAULT 0, -- the puzzle's day, or how often the panel has been asked for
    state      TEXT NOT NULL DEFAULT '',
    message_id TEXT NOT NULL DEFAULT '',
    shown      TEXT NOT NULL DEFAULT '',  -- a hash of what is on it
    sent_at    BIGINT NOT NULL DEFAULT 0,
    refusals   BIGINT NOT NULL DEFAULT 0, -- in a row
    rest_until BIGINT NOT NULL DEFAULT 0, -- no change has it drawn before then
    due_at     BIGINT,                    -- when it next becomes an errand
    PRIMARY KEY (community, kind)
);
CREATE INDEX posts_by_due ON posts (kind, due_at) WHERE due_at IS NOT NULL;

-- A member who is up for a game, wants to hear when others are, or solves the community's daily puzzles.
CREATE TABLE regulars (
    community  TEXT NOT NULL,
    user_id    TEXT NOT NULL,
    display    TEXT NOT NULL,
    username   TEXT NOT NULL,
    up_until   BIGINT NOT NULL,
    pings      BIGINT NOT NULL,
    pinged_at  BIGINT NOT NULL,
    solved_day BIGINT NOT NULL,
    solved_at  BIGINT NOT NULL,
    streak     BIGINT NOT NULL, -- days in a row, up to solved_day
    expires_at BIGINT,          -- not while they want pings
    PRIMARY KEY (community, user_id)
);
CREATE INDEX regulars_by_user ON regulars (user_id);
CREATE INDEX regulars_up ON regulars (community, up_until);
CREATE INDEX regulars_pinged ON regulars (community, pings, pinged_at);
CREATE INDEX regulars_solved ON regulars (community, solved_day);
CREATE INDEX regulars_by_expiry ON regulars (expires_at) WHERE expires_at IS NOT NULL;
