package web

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/cups"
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
	Result  tournament.TieResult

	Format         tournament.Format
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
	who, err := s.Service.Passes.Open(ctx, f.Pass)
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
		listedEvent: listedEvent{t.ID, l.Event(t.Tournament), l.EventTerms(t.Tournament)}, News: l.EventNews(t.Tournament, l.Player), Can: eventAbilities(who, t),
		Columns: []string{}, Rows: []eventEntrant{}, Rounds: []string{}, Ties: []eventTie{},
	}
	if t.Status == game.Open && !t.StartsAt.IsZero() {
		e.Starts = t.StartsAt.UnixMilli()
	} else if t.Status == game.Running {
		e.Leaving = l.Leaving(t.Tournament, strings.TrimSpace)
	}
	e.addEntrants(l, who, t)
	e.addTies(l, who, t, f.Round)
	return e, nil
}

func (s *Site) changeEvent(ctx context.Context, who access.Asker, f *form) (*access.Cup, error) {
	events := s.Service.Cups
	if f.Do == "create" {
		if err := spend(s.seats, who); err != nil {
			return nil, err
		}
		return events.Create(ctx, who, cups.Wish{
			Kind: f.Game, Format: f.Format, Name: f.Title, Language: string(f.language()),
			Clock: f.Clock, Start: f.Start, BestOf: f.BestOf, Rounds: f.Rounds,
		})
	}
	t, err := events.Get(ctx, who, f.Event)
	if err != nil {
		return nil, err
	}
	switch f.Do {
	case "":
		return t, nil
	case "sign-up":
		return events.SignUp(ctx, who, t.ID)
	case "leave":
		return events.SignOff(ctx, who, t.ID)
	case "start":
		return events.Start(ctx, who, t.ID)
	case "pause", "resume":
		return events.Pause(ctx, who, t.ID, f.Do == "pause")
	case "call-off":
		return events.Cancel(ctx, who, t.ID)
	case "rule":
		return events.SetResult(ctx, who, t.ID, f.Tie, f.Result)
	case "drop":
		if i := slices.IndexFunc(t.Entrants, func(p game.Player) bool { return keyOf(t.Tournament, p) == f.Entrant }); i >= 0 {
			return events.Drop(ctx, who, t.ID, t.Entrants[i].User)
		}
		return nil, game.ErrStale
	}
	return nil, errUnreadable
}

// keyOf stands for an entrant, since a page gets no Discord IDs.
func keyOf(t *tournament.Tournament, p game.Player) string {
	return access.HashSecret(string(t.ID) + string(p.User))[:16]
}

func eventAbilities(who access.Asker, t *access.Cup) []string {
	member, manages, running := who.Pass.Match == "" && !t.Status.Over(), t.Managed, t.Status == game.Running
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

func (e *event) addEntrants(l text.Language, who access.Asker, t *access.Cup) {
	add := func(p game.Player, figures ...string) {
		row := eventEntrant{Name: l.Player(p), Figures: append([]string{}, figures...), Own: p.User == who.User && p.User != ""}
		if row.Absent = !t.Plays(p.User); t.Managed && !t.Status.Over() && !row.Absent {
			row.Key = keyOf(t.Tournament, p)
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

func (e *event) addTies(l text.Language, who access.Asker, t *access.Cup, round int) {
	for _, tie := range t.Ties {
		for len(e.Rounds) < tie.Round {
			e.Rounds = append(e.Rounds, l.Round(len(e.Rounds)+1, t.Tournament))
		}
	}
	e.Round = min(cmp.Or(round, len(e.Rounds)), len(e.Rounds))
	own := maps.Collect(t.TiesOf(who.User))
	for n, tie := range t.Ties {
		if tie.Round != e.Round {
			continue
		}
		shown := eventTie{Number: n, Text: l.Tie(t.Tournament, tie), Rulings: [][2]string{}}
		if _, shown.Own = own[n]; who.Pass.Match == "" || who.Pass.Match == tie.Match {
			shown.Match = tie.Match
		}
		for _, result := range t.Results() {
			if t.Managed && t.Status != game.CalledOff && tie.Sides[1] != tournament.Bye && result != tie.Result {
				shown.Rulings = append(shown.Rulings, [2]string{string(result), l.Ruling(t.Tournament, tie, result)})
			}
		}
		e.Ties = append(e.Ties, shown)
	}
}
