-- +goose Up
-- SQLite picks this for the lobby too, which without ended_at would read all of a server's matches.
CREATE INDEX matches_by_community ON matches (community, ended_at) WHERE community <> '';
-- With it, erasing a server finds its rows by these.
CREATE INDEX seats_by_community ON seats (community) WHERE community <> '';
CREATE INDEX seats_by_home ON seats (home) WHERE home <> '';
CREATE INDEX standings_by_community ON standings (community) WHERE community <> '';
CREATE INDEX entries_by_community ON entries (community) WHERE community <> '';
