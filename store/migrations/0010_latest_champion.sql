-- +goose Up
-- When the reigning tournament first finished, so that an older one that is corrected does not take its place.
ALTER TABLE crowns ADD COLUMN ended_at BIGINT NOT NULL DEFAULT 0;
