-- +goose Up
-- The new value of a setting, or the complaint of a report.
ALTER TABLE acts ADD COLUMN detail TEXT NOT NULL DEFAULT '';
CREATE INDEX acts_reports ON acts (community, subject) WHERE kind IN ('report', 'closed-report');

-- A community's results are posted in the order of their places. Other errands have place 0, and wait for nothing.
ALTER TABLE errands ADD COLUMN place BIGINT NOT NULL DEFAULT 0;
-- How often the results channel has refused while this waited, and until when it is left alone.
ALTER TABLE errands ADD COLUMN refusals BIGINT NOT NULL DEFAULT 0;
ALTER TABLE errands ADD COLUMN held_until BIGINT NOT NULL DEFAULT 0;
UPDATE errands SET place = due_at + 1 WHERE id NOT LIKE 'crown-%';
CREATE INDEX errands_queued ON errands (community, place, id);
