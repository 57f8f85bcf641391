-- +goose Up
-- The coach's review of a match that is over, so that it is searched for once. It follows from the moves, and names nobody.
CREATE TABLE reviews (
    match_id TEXT PRIMARY KEY,
    review   TEXT NOT NULL -- JSON
);
