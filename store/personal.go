package store

import (
	"context"
	"database/sql"

	"kickabout/game"
)

// personal selects all that is stored about a person, less the hashes of their secrets and other people's IDs.
var personal = map[string]string{
	"notes": `SELECT topic, note FROM notes WHERE user_id = $1 ORDER BY topic`,
	"seats": `SELECT match_id, seat, game, role, name, username, home, community, room, taste, ended_at, rating
		FROM seats WHERE user_id = $1 ORDER BY match_id, seat`,
	"rated_matches": `SELECT game, community, season, match_id, ended_at, inputs
		FROM entries WHERE user_id = $1 ORDER BY game, community, season, serial`,
	"ratings":  `SELECT * FROM standings WHERE user_id = $1 ORDER BY game, community, season`,
	"rivals":   `SELECT game, name, wins, draws, losses, recent_lead, lead_at FROM rivals WHERE user_id = $1 ORDER BY game, name`,
	"links":    `SELECT match_id, issued_at, details FROM passes WHERE holder = $1 ORDER BY issued_at`,
	"sign_ins": ownSignIns,
	"web_push": ownSubscriptions,
	"programs": `SELECT name, seen_at FROM programs WHERE owner = $1 ORDER BY name`,
	"acts":     `SELECT community, at, kind, subject, detail FROM acts WHERE $1 IN (actor, member) ORDER BY at`,
	"roles":    `SELECT community, role FROM crowns WHERE holder = $1 ORDER BY community`,
	"regulars": `SELECT * FROM regulars WHERE user_id = $1 ORDER BY community`,
	"bars":     `SELECT community FROM bars WHERE user_id = $1 ORDER BY community`,
	"activity": `SELECT * FROM attendees WHERE user_id = $1`,
	"shared_links": `SELECT match_id, created_at FROM shares JOIN seats USING (match_id, seat)
		WHERE user_id = $1 AND user_id <> '' ORDER BY created_at`,
}

// Row is a stored row as text, by column. A null is left out.
type Row map[string]string

// Personal returns what is stored about a person, by topic.
func (r *Reader) Personal(ctx context.Context, user game.UserID) (map[string][]Row, error) {
	if tokenHash, isGuest := guestsToken(user); isGuest {
		return r.personalOfGuest(ctx, tokenHash)
	}
	all := map[string][]Row{}
	tournaments, err := collect(ctx, r, scanRow,
		`SELECT id, community, status FROM tournaments WHERE details LIKE $1 ORDER BY id`, naming(user))
	if err != nil {
		return nil, err
	}
	all["tournaments"] = append([]Row{}, tournaments...)
	for topic, query := range personal {
		rows, err := collect(ctx, r, scanRow, query, user)
		if err != nil {
			return nil, err
		}
		all[topic] = append([]Row{}, rows...)
	}
	return all, nil
}

func scanRow(rows *sql.Rows, row *Row) error {
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	values, targets := make([]sql.NullString, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	err, *row = rows.Scan(targets...), Row{}
	for i, value := range values {
		if value.Valid {
			(*row)[columns[i]] = value.String
		}
	}
	return err
}
