package web

import (
	"context"
	"slices"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/cups"
	"kickabout/text"
	"kickabout/web/screen"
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
	// Minutes is an arena's length.
	Minutes uint16
}

// event is all that the page shows of a tournament. page/types.d.ts mirrors it.
type event struct {
	listedEvent
	News  string   `json:"news"`
	Notes []string `json:"notes"`
	// Starts and Ends are in Unix milliseconds, or 0.
	Starts int64 `json:"starts"`
	Ends   int64 `json:"ends"`
	// In an arena, the viewer Waits for an opponent or is Playing a match.
	Waits   bool           `json:"waits"`
	Playing game.ID        `json:"playing"`
	Columns []string       `json:"columns"`
	Rows    []eventEntrant `json:"rows"`
	Round   int            `json:"round"`
	Rounds  []string       `json:"rounds"`
	Ties    []eventTie     `json:"ties"`
	Can     []string       `json:"can"`
	// Questions holds what to ask first, for those of Can that cannot be undone.
	Questions map[string]string `json:"questions"`
}

type eventEntrant struct {
	Name    string   `json:"name"`
	Figures []string `json:"figures"`
	Own     bool     `json:"own"`
	Absent  bool     `json:"absent"`
	// Key is for an organiser to drop them with, once they have answered Question.
	Key      string `json:"key"`
	Question string `json:"question"`
}

type eventTie struct {
	Number  int         `json:"number"`
	Text    string      `json:"text"`
	Own     bool        `json:"own"`
	Match   game.ID     `json:"match"`
	Rulings [][2]string `json:"rulings"`
	// Costs says what one of the rulings would destroy, if anything.
	Costs string `json:"costs"`
}

// event also takes the pass of one of the tournament's matches, which lets its holder look.
func (s *Site) event(ctx context.Context, f *form) (event, error) {
	who, err := s.Service.Passes.Open(ctx, f.Pass)
	if who.Visitor = f.visitor(); err == nil {
		err = spend(s.lookups, who)
	}
	if err != nil {
		return event{}, err
	}
	t, err := s.changeEvent(ctx, who, f)
	if err != nil {
		return event{}, err
	}
	l, cup := f.language(), t.Tournament
	e := event{
		listedEvent: listedEvent{t.ID, l.Event(cup), l.EventTerms(cup)},
		News:        l.EventNews(cup, l.Player), Notes: append([]string{}, l.EventNotes(cup)...),
		Can: eventAbilities(who, t), Questions: eventQuestions(l, cup),
		Columns: []string{}, Rows: []eventEntrant{}, Rounds: []string{}, Ties: []eventTie{},
	}
	if t.Status == game.Open && !t.StartsAt.IsZero() {
		e.Starts = t.StartsAt.UnixMilli()
	}
	e.addEntrants(l, who, t)
	if t.Format == tournament.Arena {
		e.addArena(l, who, t, f.Round)
	} else {
		e.addRounds(l, who, t, f.Round)
	}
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
			Clock: f.Clock, Start: f.Start, BestOf: f.BestOf, Rounds: f.Rounds, Length: time.Duration(f.Minutes) * time.Minute,
		})
	}
	t, err := events.Get(ctx, who, f.Event)
	if err != nil {
		return nil, err
	}
	switch f.Do {
	case "":
		return t, nil
	case "sign-up", "check-in", "join-arena":
		return events.SignUp(ctx, who, t.ID)
	case "leave":
		return events.SignOff(ctx, who, t.ID)
	case "leave-sign-up":
		return events.LeaveSignUp(ctx, who, t.ID)
	case "start":
		return events.Start(ctx, who, t.ID)
	case "pause", "resume":
		return events.Pause(ctx, who, t.ID, f.Do == "pause")
	case "call-off":
		return events.Cancel(ctx, who, t.ID)
	case "skip-event":
		return events.Skip(ctx, who, t.ID)
	case "end-series":
		return events.EndSeries(ctx, who, t.ID)
	case "rule":
		return events.SetResult(ctx, who, t.ID, f.Tie, f.Result)
	case "drop":
		if i := slices.IndexFunc(t.Entrants, func(p game.Player) bool { return keyOf(t.Tournament, p) == f.Entrant }); i >= 0 {
			return events.Drop(ctx, who, t.ID, t.Entrants[i].User)
		}
		return nil, game.ErrStale
	}
	return nil, screen.ErrUnreadable
}

// keyOf stands for an entrant, since a page gets no Discord IDs.
func keyOf(t *tournament.Tournament, p game.Player) string {
	return access.HashSecret(string(t.ID) + string(p.User))[:16]
}

func eventAbilities(who access.Asker, t *access.Cup) []string {
	member, manages, running := who.Pass.Match == "" && !t.Status.Over(), t.Managed, t.Status == game.Running
	mayReturn := slices.Contains(t.Withdrawn, who.User) && !t.IsKnockout()
	return screen.Possible(map[string]bool{
		text.Entering(t.Tournament): member && (t.Awaited(who.User) || !t.Plays(who.User) && (t.TakesEntries() || mayReturn)),

		"leave":    member && t.Plays(who.User),
		"start":    manages && t.CheckStart() == nil,
		"pause":    manages && running && t.Paused.IsZero(),
		"resume":   manages && running && !t.Paused.IsZero(),
		"call-off": manages && !t.Status.Over(),

		"skip-event": manages && t.Series != nil && t.Status == game.Open,
		"end-series": manages && t.Series != nil,
	})
}

func eventQuestions(l text.Language, t *tournament.Tournament) map[string]string {
	questions := map[string]string{"call-off": l.CallingOff(t, strings.TrimSpace)}
	if t.Status == game.Open {
		questions["start"] = l.Starting(t, strings.TrimSpace)
	}
	if t.Series != nil {
		questions["skip-event"], questions["end-series"] = l.T("event.skip", "Event", l.Event(t)), l.EndingSeries(t, strings.TrimSpace)
	}
	if t.Status == game.Running && t.Format != tournament.Arena {
		questions["leave"] = l.Leaving(t, strings.TrimSpace)
	}
	return questions
}

func (e *event) addEntrants(l text.Language, who access.Asker, t *access.Cup) {
	add := func(p game.Player, absent bool, figures []string) {
		row := eventEntrant{Name: l.Player(p), Figures: figures, Own: p.User == who.User && p.User != "", Absent: absent}
		if t.Managed && t.Droppable(p.User) {
			row.Key, row.Question = keyOf(t.Tournament, p), l.Dropping(t.Tournament, row.Name)
		}
		e.Rows = append(e.Rows, row)
	}
	if t.IsKnockout() || t.Round == 0 && t.EndsAt.IsZero() {
		for _, p := range t.Entrants {
			figures := []string{}
			if t.Awaited(p.User) {
				figures = append(figures, "")
			} else if t.CheckInOpen() {
				figures = append(figures, "✅")
			}
			add(p, !t.Plays(p.User), figures)
		}
		return
	}
	e.Columns = []string{l.T("event.points"), l.T("tie-break." + t.TieBreaks()[0]), l.T("tie-break." + t.TieBreaks()[1])}
	for _, s := range t.Scores() {
		figures := text.Figures(s)
		out := s.Struck || s.LeftOut || s.Absent && t.Format != tournament.Arena // who leaves an arena can still win it
		add(t.Entrants[s.Entrant], out, figures[:])
	}
}
