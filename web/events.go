package web

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"kickabout/game"
	"kickabout/internal/table"
	"kickabout/text"
)

// eventForm asks for a tournament, after doing something to it if Do is set.
type eventForm struct {
	Event game.ID
	Do    string
	// Round is the one whose ties are wanted, or 0 for the latest.
	Round int

	Entrant string
	Tie     int
	Result  game.TieResult

	Format         game.Format
	Title, Start   string
	BestOf, Rounds int
}

// event is all that the page shows of a tournament. page/types.d.ts mirrors it.
type event struct {
	listedEvent
	News string `json:"news"`
	// Starts is in Unix milliseconds, or 0.
	Starts  int64          `json:"starts"`
	Columns []string       `json:"columns"`
	Rows    []eventEntrant `json:"rows"`
	Round   int            `json:"round"`
	Rounds  []string       `json:"rounds"`
	Ties    []eventTie     `json:"ties"`
	Can     []string       `json:"can"`
	// Leaving is what to ask before the viewer withdraws, if anything.
	Leaving string `json:"leaving"`
}

type eventEntrant struct {
	Name    string   `json:"name"`
	Figures []string `json:"figures"`
	Own     bool     `json:"own"`
	Absent  bool     `json:"absent"`
	// Key is for an organiser to drop them with.
	Key string `json:"key"`
}

type eventTie struct {
	Number  int         `json:"number"`
	Text    string      `json:"text"`
	Own     bool        `json:"own"`
	Match   game.ID     `json:"match"`
	Rulings [][2]string `json:"rulings"`
}

// event also takes the pass of one of the tournament's matches, which lets its holder look.
func (s *Site) event(ctx context.Context, f *form) (event, error) {
	who, err := s.Table.Passes.Open(ctx, f.Pass)
	if who.Client = f.client; err == nil {
		err = spend(s.lookups, who)
	}
	if err != nil {
		return event{}, err
	}
	t, err := s.changeEvent(ctx, who, f)
	if err != nil {
		return event{}, err
	}
	l := f.language()
	e := event{
		listedEvent: listedEvent{t.ID, l.Event(t), l.EventTerms(t)}, News: l.EventNews(t, l.Player), Can: eventAbilities(who, t),
		Columns: []string{}, Rows: []eventEntrant{}, Rounds: []string{}, Ties: []eventTie{},
	}
	if t.Status == game.Open && !t.StartsAt.IsZero() {
		e.Starts = t.StartsAt.UnixMilli()
	} else if t.Status == game.Running {
		e.Leaving = l.Leaving(t, strings.TrimSpace)
	}
	e.addEntrants(l, who, t)
	e.addTies(l, who, t, f.Round)
	return e, nil
}

func (s *Site) changeEvent(ctx context.Context, who table.Asker, f *form) (*game.Tournament, error) {
	cups := s.Table.Cups
	if f.Do == "create" {
		if err := spend(s.seats, who); err != nil {
			return nil, err
		}
		return cups.Create(ctx, who, table.CupWish{
			Kind: f.Game, Format: f.Format, Name: f.Title, Language: string(f.language()),
			Clock: f.Clock, Start: f.Start, BestOf: f.BestOf, Rounds: f.Rounds,
		})
	}
	t, err := cups.Get(ctx, who, f.Event)
	if err != nil {
		return nil, err
	}
	switch f.Do {
	case "":
		return t, nil
	case "sign-up":
		return cups.SignUp(ctx, who, t.ID)
	case "leave":
		return cups.SignOff(ctx, who, t.ID)
	case "start":
		return cups.Start(ctx, who, t.ID)
	case "pause", "resume":
		return cups.Pause(ctx, who, t.ID, f.Do == "pause")
	case "call-off":
		return cups.Cancel(ctx, who, t.ID)
	case "rule":
		return cups.SetResult(ctx, who, t.ID, f.Tie, f.Result)
	case "drop":
		if i := slices.IndexFunc(t.Entrants, func(p game.Player) bool { return keyOf(t, p) == f.Entrant }); i >= 0 {
			return cups.Drop(ctx, who, t.ID, t.Entrants[i].User)
		}
		return nil, game.ErrStale
	}
	return nil, errUnreadable
}

// keyOf stands for an entrant, since a page gets no Discord IDs.
func keyOf(t *game.Tournament, p game.Player) string {
	return table.HashSecret(string(t.ID) + string(p.User))[:16]
}

func eventAbilities(who table.Asker, t *game.Tournament) []string {
	member, manages, running := who.Only == "" && !t.Status.Over(), who.Manages(t), t.Status == game.Running
	mayReturn := slices.Contains(t.Withdrawn, who.User) && !t.IsKnockout()
	return possible(map[string]bool{
		"sign-up":  member && !t.Plays(who.User) && (t.TakesEntries() || mayReturn),
		"leave":    member && t.Plays(who.User),
		"start":    manages && t.Status == game.Open,
		"pause":    manages && running && t.Paused.IsZero(),
		"resume":   manages && running && !t.Paused.IsZero(),
		"call-off": manages && !t.Status.Over(),
	})
}

func (e *event) addEntrants(l text.Language, who table.Asker, t *game.Tournament) {
	add := func(p game.Player, figures ...string) {
		row := eventEntrant{Name: l.Player(p), Figures: append([]string{}, figures...), Own: p.User == who.User && p.User != ""}
		if row.Absent = !t.Plays(p.User); who.Manages(t) && !t.Status.Over() && !row.Absent {
			row.Key = keyOf(t, p)
		}
		e.Rows = append(e.Rows, row)
	}
	if t.IsKnockout() || t.Round == 0 {
		for _, p := range t.Entrants {
			add(p)
		}
		return
	}
	e.Columns = []string{l.T("event.points"), l.T("tie-break." + t.TieBreaks()[0]), l.T("tie-break." + t.TieBreaks()[1])}
	for _, s := range t.Scores() {
		add(t.Entrants[s.Entrant], text.Points(s.Points), text.Points(s.TieBreaks[0]), text.Points(s.TieBreaks[1]))
	}
}

func (e *event) addTies(l text.Language, who table.Asker, t *game.Tournament, round int) {
	for _, tie := range t.Ties {
		for len(e.Rounds) < tie.Round {
			e.Rounds = append(e.Rounds, l.Round(len(e.Rounds)+1, t))
		}
	}
	e.Round = min(cmp.Or(round, len(e.Rounds)), len(e.Rounds))
	own := maps.Collect(t.TiesOf(who.User))
	for n, tie := range t.Ties {
		if tie.Round != e.Round {
			continue
		}
		shown := eventTie{Number: n, Text: l.Tie(t, tie), Rulings: [][2]string{}}
		if _, shown.Own = own[n]; who.Only == "" || who.Only == tie.Match {
			shown.Match = tie.Match
		}
		for _, result := range t.Results() {
			if who.Manages(t) && t.Status != game.CalledOff && tie.Sides[1] != game.Bye && result != tie.Result {
				shown.Rulings = append(shown.Rulings, [2]string{string(result), l.Ruling(t, tie, result)})
			}
		}
		e.Ties = append(e.Ties, shown)
	}
}
