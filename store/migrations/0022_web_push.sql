-- +goose Up
-- The one key that signs all pushes. It is made when it is first needed.
CREATE TABLE push_keys (
    id          BIGINT PRIMARY KEY, -- always 1
    private_key TEXT NOT NULL,
    public_key  TEXT NOT NULL
);

-- A browser that has asked to be told of its person's turns. It goes with its sign-in.
CREATE TABLE subscriptions (
    sign_in    TEXT PRIMARY KEY REFERENCES sign_ins (hash) ON DELETE CASCADE,
    endpoint   TEXT NOT NULL,
    p256dh     TEXT NOT NULL,
    auth       TEXT NOT NULL,
    language   TEXT NOT NULL,
    site       TEXT NOT NULL, -- the page's https address, which push services ask for
    created_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX subscriptions_by_endpoint ON subscriptions (endpoint);

-- What a browser is still to be told. A move writes it, so it has no foreign key, whose lock could hold that move up.
CREATE TABLE pushes (
    id       TEXT PRIMARY KEY,
    sign_in  TEXT NOT NULL,
    match_id TEXT NOT NULL,
    seat     BIGINT NOT NULL,
    version  BIGINT NOT NULL, -- at which the turn began
    reason   TEXT NOT NULL,
    failures BIGINT NOT NULL,
    due_at   BIGINT NOT NULL
);
CREATE INDEX pushes_by_match ON pushes (match_id);
CREATE INDEX pushes_by_due ON pushes (due_at);
