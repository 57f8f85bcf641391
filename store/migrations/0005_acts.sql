-- +goose Up
-- What admins, moderators and tournament hosts have done in a community.
CREATE TABLE acts (
    community TEXT NOT NULL,
    at        BIGINT NOT NULL,
    kind      TEXT NOT NULL,
    actor     TEXT NOT NULL, -- '' once erased
    member    TEXT NOT NULL, -- whom it was done to; '' once erased
    subject   TEXT NOT NULL  -- a match or a tournament, or ''
);
CREATE INDEX acts_by_community ON acts (community, at);
