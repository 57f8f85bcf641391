package people

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/service/live"
	"kickabout/store"
)

// Programs registers people's programs, and lets those in.
type Programs struct{ core *core.Core }

// Program is what anyone may know of one.
type Program struct {
	ID     game.UserID
	Name   string
	Online bool
}

const (
	programsEach = 5
	// tokenLead tells a program's token from a seat's without a look at the database.
	tokenLead = "kbp_"
	// SeenEvery is how often a connected program is to be noted as such.
	SeenEvery = time.Minute
)

// ErrBadToken says that a program's token is unknown or revoked.
var ErrBadToken = &game.Refusal{Code: "bad-token", Class: game.Forbidden}

var (
	errProgramName     = game.Refuse("program-name")
	errNameTaken       = &game.Refusal{Code: "name-taken", Class: game.Conflict}
	errTooManyPrograms = &game.Refusal{Code: "too-many-programs", Class: game.Limited}

	// Plain letters, so that none can pass for another.
	programName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9 ._-]{1,23}$`)
)

func (t Programs) describe(all []store.Program, err error) ([]Program, error) {
	described := make([]Program, len(all))
	for i, p := range all {
		described[i] = Program{p.ID, p.Name, t.core.Now().Sub(p.Seen) < 2*SeenEvery}
	}
	return described, err
}

func newToken() string { return tokenLead + rand.Text() }

// Register adds a program of the asker's, and returns its token.
func (t Programs) Register(ctx context.Context, who access.Asker, typed string) (name, token string, err error) {
	name, err = game.CleanName(typed)
	if err != nil || !programName.MatchString(name) {
		return "", "", errProgramName
	}
	if slices.Contains(game.Levels, game.Level(game.NormalizeName(name))) {
		return "", "", errNameTaken
	}
	token = newToken()
	p := store.Program{ID: game.NewProgramID(), Name: name, Owner: who.Account(), TokenHash: access.HashSecret(token)}
	switch err := t.core.Update(ctx, store.UserLock(p.Owner), func(tx *core.Tx) error { return tx.AddProgram(ctx, p, programsEach) }); {
	case errors.Is(err, store.ErrNameTaken):
		return "", "", errNameTaken
	case errors.Is(err, store.ErrTooManyPrograms):
		return "", "", errTooManyPrograms.With("Most", strconv.Itoa(programsEach))
	default:
		return name, token, err
	}
}

// Own lists the asker's programs.
func (t Programs) Own(ctx context.Context, who access.Asker) ([]Program, error) {
	return t.describe(t.core.Store.ProgramsOf(ctx, who.Account()))
}

// Find lists the programs whose names begin with a text, last seen first.
func (t Programs) Find(ctx context.Context, lead string, limit int) ([]Program, error) {
	return t.describe(t.core.Store.FindPrograms(ctx, lead, limit))
}

// Get returns one of the asker's programs.
func (t Programs) Get(ctx context.Context, who access.Asker, id game.UserID) (Program, error) {
	own, err := t.Own(ctx, who)
	if i := slices.IndexFunc(own, func(p Program) bool { return p.ID == id }); i >= 0 {
		return own[i], err
	}
	return Program{}, cmp.Or[error](err, game.ErrNoProgram)
}

// Revoke ends the token of one of the asker's programs, and its stream, and returns a new one.
func (t Programs) Revoke(ctx context.Context, who access.Asker, id game.UserID) (name, token string, err error) {
	p, err := t.Get(ctx, who, id)
	if err != nil {
		return "", "", err
	}
	token = newToken()
	return p.Name, token, t.core.Update(ctx, store.UserLock(id), func(tx *core.Tx) error {
		return tx.SetProgramToken(ctx, id, access.HashSecret(token))
	})
}

// Remove erases one of the asker's programs, as a person would be.
func (t Programs) Remove(ctx context.Context, who access.Asker, id game.UserID) error {
	if _, err := t.Get(ctx, who, id); err != nil {
		return err
	}
	return t.core.Update(ctx, store.Everything, func(tx *core.Tx) error { return forget(ctx, tx, id) })
}

// IsProgramToken reports that a token is not a seat's.
func IsProgramToken(token string) bool { return strings.HasPrefix(token, tokenLead) }

// Open returns the program that a token stands for.
func (t Programs) Open(ctx context.Context, token string) (access.Asker, error) {
	p, err := t.core.Store.ProgramByToken(ctx, access.HashSecret(token))
	if errors.Is(err, game.ErrNotFound) {
		err = ErrBadToken
	}
	return asProgram(p), err
}

func asProgram(p store.Program) access.Asker {
	return access.Asker{Actor: game.Actor{User: p.ID}, Name: p.Name, Owner: p.Owner}
}

// Follow returns a bell for changes to the asking program's matches and its token.
func (t Programs) Follow(ctx context.Context, who access.Asker) *live.Bell {
	return t.core.Hub.Follow(ctx, game.ID(who.User))
}

// MarkSeen notes that the asking program is connected.
func (t Programs) MarkSeen(ctx context.Context, who access.Asker) error {
	return t.core.Update(ctx, store.UserLock(who.User), func(tx *core.Tx) error { return tx.MarkSeen(ctx, who.User, tx.Now.Wall) })
}
