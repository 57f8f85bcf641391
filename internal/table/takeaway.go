package table

import (
	"archive/zip"
	"context"
	"encoding/json"
	"io"

	"kickabout/game"
)

// takeawayPage is how many matches are held at once.
const takeawayPage = 100

// EachFinished visits all of the asker's finished matches, the latest first. It leaves out any that are damaged.
func (t Matches) EachFinished(ctx context.Context, who Asker, visit func(*View) error) error {
	seen := map[game.ID]bool{} // a match that ends meanwhile shifts the pages
	for q := (game.Query{Shelf: game.OwnHistory, User: who.User, Limit: takeawayPage}); ; q.Offset += q.Limit {
		page, err := t.service.Page(ctx, q)
		if err != nil || len(page.Matches)+len(page.SetAside) == 0 {
			return err
		}
		for _, m := range page.Matches {
			if seen[m.ID] {
				continue
			}
			seen[m.ID] = true
			if err := visit(t.view(who, m)); err != nil {
				return err
			}
		}
	}
}

// Export writes a ZIP file of what is stored about the asker, with the notation of each of their finished matches.
func (t People) Export(ctx context.Context, who Asker, name func(game.Player) string, to io.Writer) error {
	personal, err := t.db.Personal(ctx, who.User)
	if err != nil {
		return err
	}
	about, err := json.MarshalIndent(personal, "", "  ")
	if err != nil {
		return err
	}
	archive := zip.NewWriter(to)
	add := func(name, content string) error {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: t.service.Now()})
		if err == nil {
			_, err = io.WriteString(file, content)
		}
		return err
	}
	if err := add(string(who.User)+".json", string(about)); err != nil {
		return err
	}
	err = Matches(t).EachFinished(ctx, who, func(m *View) error { return add("matches/"+string(m.ID)+".txt", m.Notation(name)) })
	if err != nil {
		return err
	}
	return archive.Close()
}
