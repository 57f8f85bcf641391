-- +goose Up
-- A read-only link to a match that is over. It belongs to a seat, and stops working when that seat's player is erased.
CREATE TABLE shares (
    link       TEXT PRIMARY KEY, -- as it is in the address, since its maker may ask for it again
    match_id   TEXT NOT NULL,
    seat       BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX shares_by_seat ON shares (match_id, seat);

-- A user whom Discord has confirmed to be in an instance of the Activity.
CREATE TABLE attendees (
    user_id      TEXT PRIMARY KEY,
    instance     TEXT NOT NULL,
    community    TEXT NOT NULL,
    room         TEXT NOT NULL,
    display      TEXT NOT NULL,
    username     TEXT NOT NULL,
    arrived_at   BIGINT NOT NULL,
    confirmed_at BIGINT NOT NULL,
    opens        TEXT NOT NULL DEFAULT '', -- the match whose Touch button they have just pressed
    awaits       TEXT NOT NULL DEFAULT '', -- the match whose winner they want to play
    awaits_since BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX attendees_by_instance ON attendees (instance, arrived_at);
CREATE INDEX attendees_by_age ON attendees (confirmed_at);
