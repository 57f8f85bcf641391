-- +goose Up
-- Rises with each write of a board's row. A write must start from the stored one.
ALTER TABLE boards ADD COLUMN generation BIGINT NOT NULL DEFAULT 1;
-- The board needs a new message.
ALTER TABLE boards ADD COLUMN superseded BIGINT NOT NULL DEFAULT 0;
-- When to draw the board again, whatever it is said to show.
ALTER TABLE boards ADD COLUMN recheck_at BIGINT NOT NULL DEFAULT 0;
-- When to delete the row of a board that is done with.
ALTER TABLE boards ADD COLUMN expires_at BIGINT NOT NULL DEFAULT 0;
-- Until when one process's sweep has the board.
ALTER TABLE boards ADD COLUMN claimed_until BIGINT NOT NULL DEFAULT 0;

CREATE INDEX boards_stranded ON boards (room) WHERE stranded = 1;

-- Earlier releases could lose the row of a seat in a running match.
INSERT INTO boards (subject, room)
SELECT DISTINCT s.match_id, s.room FROM seats s JOIN matches m ON m.id = s.match_id
WHERE m.status = 'running' AND s.room <> '' AND NOT EXISTS (SELECT 1 FROM boards b WHERE b.subject = s.match_id AND b.room = s.room);
