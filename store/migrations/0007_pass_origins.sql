-- +goose Up
-- A link can lead on to a rematch. Revoking it revokes the passes that came from it.
ALTER TABLE passes ADD COLUMN from_match TEXT NOT NULL DEFAULT '';
ALTER TABLE passes ADD COLUMN parent TEXT NOT NULL DEFAULT ''; -- the hash of the pass that it came from
