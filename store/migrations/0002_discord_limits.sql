-- +goose Up
-- What Discord counts against the bot, for all its processes and across restarts.
CREATE TABLE tallies (
    name  TEXT NOT NULL,
    slot  BIGINT NOT NULL, -- the end of a short stretch of time
    count BIGINT NOT NULL,
    PRIMARY KEY (name, slot)
);

-- The bot is not in the board's room, and has only interactions' tokens to draw with.
ALTER TABLE boards ADD COLUMN token_only BIGINT NOT NULL DEFAULT 0;
-- The board could not be drawn, and there was no other place for it.
ALTER TABLE boards ADD COLUMN stranded BIGINT NOT NULL DEFAULT 0;
