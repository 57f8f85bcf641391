-- +goose Up
-- Erasing a server finds its rows by these.
CREATE INDEX matches_by_community ON matches (community) WHERE community <> '';
CREATE INDEX seats_by_community ON seats (community) WHERE community <> '';
CREATE INDEX seats_by_home ON seats (home) WHERE home <> '';
CREATE INDEX standings_by_community ON standings (community) WHERE community <> '';
CREATE INDEX entries_by_community ON entries (community) WHERE community <> '';
