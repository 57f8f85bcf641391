package store

import (
	"context"
	"database/sql"
	"time"

	"kickabout/game"
)

// PostKind names a message that the bot keeps current in a community. It is a storage format.
type PostKind string

// The kinds.
const (
	Panel PostKind = "panel"
	Daily PostKind = "daily"
)

// PostKinds lists them.
var PostKinds = []PostKind{Panel, Daily}

func (k PostKind) errand(community game.Community) game.ID {
	return game.ID(string(k) + "-" + string(community))
}

// PostState says how far an edition of a post has come. It is a storage format.
type PostState string

// The states.
const (
	Unsent PostState = ""
	// Sending lasts while the request is under way. If it outlasts its process, the message may or may not exist.
	Sending PostState = "sending"
	Posted  PostState = "posted"
	// Gone says that the message or its room has been deleted.
	Gone PostState = "gone"
)

// Post is what a community has of a kind.
type Post struct {
	Community game.Community
	Kind      PostKind
	Room      game.Room
	// Edition is the puzzle's day, or the panel's game.PanelRoom.Edition. Each gets one message in a room.
	Edition int
	State   PostState
	Message string
	// Shown is a hash of what is on the message, or "" if that is not known.
	Shown    string
	SentAt   time.Time
	Refusals int
}

// Post returns one that has never been sent if none is stored.
func (r *Reader) Post(ctx context.Context, community game.Community, kind PostKind) (Post, error) {
	p, sent := Post{Community: community, Kind: kind}, int64(0)
	_, err := collect(ctx, r, func(rows *sql.Rows, _ *struct{}) error {
		return rows.Scan(&p.Room, &p.Edition, &p.State, &p.Message, &p.Shown, &sent, &p.Refusals)
	}, `SELECT room, edition, state, message_id, shown, sent_at, refusals FROM posts WHERE community = $1 AND kind = $2`, community, kind)
	p.SentAt = time.UnixMilli(sent)
	return p, err
}

// SavePost is for the process that holds the post's errand. The post becomes due at a time, if that is set and no change comes first.
// After a refusal no change has it drawn before that time.
func (tx *Tx) SavePost(ctx context.Context, p Post, due time.Time) error {
	const theirs = ` WHERE community = $1 AND kind = $2`
	err := tx.exec(ctx, `UPDATE posts SET room = $3, edition = $4, state = $5, message_id = $6,
		shown = $7, sent_at = $8, refusals = $9`+theirs,
		p.Community, p.Kind, p.Room, p.Edition, p.State, p.Message, p.Shown, p.SentAt.UnixMilli(), p.Refusals)
	if err != nil || due.IsZero() {
		return err
	}
	if p.Refusals > 0 {
		if err := tx.exec(ctx, `UPDATE posts SET rest_until = $3`+theirs, p.Community, p.Kind, due.UnixMilli()); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `UPDATE posts SET due_at = $3`+theirs+` AND (due_at IS NULL OR due_at > $3)`, p.Community, p.Kind, due.UnixMilli())
}

// AdoptPost gives a post whose request has lost its answer the message that it has turned out to be.
func (tx *Tx) AdoptPost(ctx context.Context, p Post, message string) error {
	return tx.exec(ctx, `UPDATE posts SET state = 'posted', message_id = $5, shown = '', due_at = 0
		WHERE community = $1 AND kind = $2 AND room = $3 AND edition = $4 AND state = 'sending'`,
		p.Community, p.Kind, p.Room, p.Edition, message)
}

// WakePosts turns the posts of a kind that are due into errands, up to a limit, and counts them. No change wakes them again before rest.
func (s *Store) WakePosts(ctx context.Context, kind PostKind, now, rest time.Time, limit int) (woken int, err error) {
	const due = `SELECT community FROM posts WHERE kind = $1 AND due_at <= $2 ORDER BY due_at LIMIT $3`
	if first, err := s.ids(ctx, due, kind, now.UnixMilli(), 1); len(first) == 0 { // mostly none is, and reading is cheaper
		return 0, err
	}
	err = s.backend.update(ctx, func(tx *Tx) error {
		communities, err := tx.ids(ctx, due+tx.skipLocked(), kind, now.UnixMilli(), limit)
		for woken = 0; woken < len(communities) && err == nil; woken++ {
			err = tx.wakePost(ctx, game.Community(communities[woken]), kind, rest)
		}
		return err
	})
	return woken, err
}

func (tx *Tx) wakePost(ctx context.Context, community game.Community, kind PostKind, rest time.Time) error {
	const wake = `UPDATE posts SET due_at = NULL, rest_until = $3 WHERE community = $1 AND kind = $2`
	if err := tx.exec(ctx, wake, community, kind, rest.UnixMilli()); err != nil {
		return err
	}
	return tx.addErrand(ctx, Errand{ID: kind.errand(community), Community: community})
}

// PlanPosts has a community's posts brought in line with its settings at once, also if they have been refused.
func (tx *Tx) PlanPosts(ctx context.Context, community game.Community, club game.Club) (err error) {
	const add = `INSERT INTO posts (community, kind) VALUES ($1, $2) ON CONFLICT DO NOTHING`
	if club.Panel.Room != "" {
		err = tx.exec(ctx, add, community, Panel)
	}
	if club.Daily.Room != "" && err == nil {
		err = tx.exec(ctx, add, community, Daily)
	}
	if err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE posts SET due_at = 0, rest_until = 0 WHERE community = $1`, community)
}

// outdate makes posts due, once they have rested. It also writes one that is due already:
// its lock keeps another process from drawing it before this transaction can be seen.
const outdate = `UPDATE posts SET due_at = rest_until WHERE `

func (tx *Tx) outdatePanel(ctx context.Context, community game.Community) error {
	return tx.exec(ctx, outdate+`community = $1 AND kind = 'panel'`, community)
}

func (tx *Tx) outdatePosts(ctx context.Context, community game.Community) error {
	return tx.exec(ctx, outdate+`community = $1`, community)
}

// outdatePostsNaming is for the posts that may show a person's name.
func (tx *Tx) outdatePostsNaming(ctx context.Context, user game.UserID) error {
	return tx.exec(ctx, outdate+`community IN (SELECT community FROM regulars WHERE user_id = $1
		UNION SELECT community FROM standings WHERE user_id = $1
		UNION SELECT community FROM seats WHERE user_id = $1 AND user_id <> '' AND ended_at = 0)`, user)
}

// reportToPanel is for a match that is being saved. A panel shows challenges and ratings, so a move leaves it alone.
func (tx *Tx) reportToPanel(ctx context.Context, before, m *game.Match) error {
	wasOpen := before != nil && before.Status == game.Open
	rerated := before != nil && len(before.ClubRated) != len(m.ClubRated)
	if m.Community == "" || m.Status != game.Open && !wasOpen && !rerated {
		return nil
	}
	if wasOpen && m.Status == game.Running && !m.Players.Solo() {
		if err := tx.standDown(ctx, m); err != nil {
			return err
		}
	}
	return tx.outdatePanel(ctx, m.Community)
}
