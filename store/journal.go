package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

// JournalOf names the file beside a SQLite database that repeats its Revocations.
// A backup is mostly restored because the database is lost, so they must be known without it.
func JournalOf(database string) string { return resolve(database) + ".revoked" }

// Journal is JournalOf an open database.
func (s *Store) Journal() string { return JournalOf(s.path) }

// ReadJournal reads the lines of a count and a name. It passes over any that a crash has torn.
func ReadJournal(path string) (Revocations, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	counts := Revocations{}
	for line := range strings.Lines(string(data)) {
		number, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if count, err := strconv.ParseInt(number, 10, 64); err == nil && name != "" {
			counts[name] = max(counts[name], count)
		}
	}
	return counts, nil
}

// writeLines begins each line with a newline, which ends a torn one before it.
func (r Revocations) writeLines(to *os.File) error {
	var lines []byte
	for _, name := range slices.Sorted(maps.Keys(r)) {
		lines = fmt.Appendf(lines, "\n%d %s", r[name], name)
	}
	_, err := to.Write(lines)
	return err
}

// MergeInto rewrites a journal with these counts added, and one line for each name. It makes the file if need be.
func (r Revocations) MergeInto(journal string) error {
	known, err := ReadJournal(journal)
	if ignoreMissing(err) != nil {
		return err
	}
	return withDraft(journal, journal, func(draft string) error {
		if err := fillDraft(draft, r.Merge(known).writeLines); err != nil {
			return err
		}
		return renameDurably(draft, journal)
	})
}

// appendToJournal follows a commit. After a failure or a kill, SyncJournal makes up for it.
func (s *Store) appendToJournal(counts Revocations) {
	if s.postgres || len(counts) == 0 {
		return
	}
	file, err := os.OpenFile(s.Journal(), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err == nil {
		err = errors.Join(counts.writeLines(file), file.Sync(), file.Close())
	}
	warnOfJournal(err)
}

func warnOfJournal(err error) {
	if err != nil {
		slog.Warn("the journal of erasures and revocations could not be written; the next start tries again", "error", err)
	}
}

// SyncJournal gives a SQLite database and its journal the same counts. What the journal is ahead by must have been repeated.
func (s *Store) SyncJournal(ctx context.Context) error {
	if s.postgres {
		return nil
	}
	journal, journalErr := ReadJournal(s.Journal())
	own, ownErr := s.Revocations(ctx)
	if err := errors.Join(ignoreMissing(journalErr), ownErr); err != nil {
		return err
	}
	warnOfJournal(own.MergeInto(s.Journal()))
	if !journal.Exceeds(own) {
		return nil
	}
	// The database is new. Whoever comes back to it must not be erased at the next start.
	return s.backend.update(ctx, func(tx *Tx) error { return tx.raiseCounts(ctx, journal) })
}
