package bot

import "testing"

// Posted messages hold these IDs for good.
func TestPostedButtonsKeepTheirMeaning(t *testing.T) {
	for id, want := range map[string]control{
		"play:abcdefgh2345:17:3":        {verbPlay, "abcdefgh2345", 17, "3"},
		"cup:t-abcdefgh2345:2:in":       {verbTournament, "t-abcdefgh2345", 2, "in"},
		"settings::0:shirt.argentina":   {verbSettings, "", 0, "shirt.argentina"},
		"order:abcdefgh2345:4:1.turn.5": {verbOrder, "abcdefgh2345", 4, "1.turn.5"},
	} {
		if got, ok := parseControl(id); !ok || got != want || buttons()[got.verb] == nil {
			t.Errorf("%s: %+v", id, got)
		}
	}
}

func FuzzButtonIDs(f *testing.F) {
	for _, id := range []string{"play:abc:1:0", "a:b:-1:c", ":::", "x:y:+7:z:z"} {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		if c, ok := parseControl(id); ok {
			if again, ok := parseControl(c.String()); !ok || again != c || c.version < 0 {
				t.Errorf("%+v reads back as %+v", c, again)
			}
		}
	})
}
