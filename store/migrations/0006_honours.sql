-- +goose Up
-- What the bot still has to do in a community: post a result, or see to the champion's role.
CREATE TABLE errands (
    id        TEXT PRIMARY KEY, -- a match, a tournament, or 'crown-' and the community
    community TEXT NOT NULL,
    serial    BIGINT NOT NULL,  -- rises when it is asked for again
    due_at    BIGINT NOT NULL
);

CREATE TABLE crowns (
    community  TEXT PRIMARY KEY,
    tournament TEXT NOT NULL,            -- the latest to finish; '' once its champion is erased
    role       TEXT NOT NULL DEFAULT '', -- what the bot has given,
    holder     TEXT NOT NULL DEFAULT ''  -- and to whom
);
