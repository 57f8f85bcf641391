package service_test

import (
	"slices"
	"strconv"
	"testing"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/cups"
	"kickabout/service/lobby"
	"kickabout/store"
)

// process is a service with a connection of its own. Two on one database stand for two processes.
type process struct {
	*service.Service
	t   *testing.T
	db  *store.Store
	url string
}

func newProcess(t *testing.T, url string, adjust ...func(*service.Config)) process {
	all := games.All()
	config := service.Config{Store: fixture.Open(t, url), Library: all.Library(), Books: all.Books(), MaxOpen: 100, NoPauses: true}
	for _, change := range adjust {
		change(&config)
	}
	return process{service.New(config), t, config.Store, url}
}

// onEachDatabase runs a test with two processes.
func onEachDatabase(t *testing.T, test func(t *testing.T, a, b process)) {
	t.Parallel()
	fixture.EachDatabase(t, func(t *testing.T, url string) { test(t, newProcess(t, url), newProcess(t, url)) })
}

// overlap has the two processes make n calls in turn, whose transactions are all open at once.
func overlap(a, b process, n int, do func(p process, i int)) {
	fixture.Overlapping(a.t, a.url, n, func(i int) { do([]process{a, b}[i%2], i) })
}

func asker(user game.UserID, community game.Community, room game.Room) access.Asker {
	return access.Asker{Actor: game.Actor{User: user}, Name: string(user), Place: game.Place{Community: community, Room: room}}
}

func member(user game.UserID) access.Asker { return asker(user, "club", "games") }

var (
	host, guest, third = member("host"), member("guest"), member("third")
	admin              = access.Asker{Actor: game.Actor{User: "admin"}, Place: host.Place, Admin: true}
)

// sure stops the test unless a use case has worked.
func (p process) sure(v *access.View, err error) *access.View {
	p.t.Helper()
	fixture.Must(p.t, err)
	return v
}

// begin starts a match between some people, in that order.
func (p process) begin(kind game.Kind, people ...access.Asker) *access.View {
	p.t.Helper()
	m := p.sure(p.Lobby.Create(p.t.Context(), people[0], lobby.Wish{Kind: kind, Seats: len(people)}))
	for _, who := range people[1:] {
		m = p.sure(p.Lobby.Join(p.t.Context(), who, m.ID))
	}
	return m
}

func (p process) move(m *access.View, typed string) (*access.View, error) {
	mover := member(m.Players[m.Waiting().First()].User)
	return p.Matches.Play(p.t.Context(), mover, m.ID, game.Attempt{Text: typed, Version: m.Version})
}

// contest plays two turns of each seat, after which a match counts.
func (p process) contest(m *access.View) *access.View {
	p.t.Helper()
	moves := map[game.Kind][]string{"quoridor": {"e2", "e8", "e3", "e7"}, "bounce-out": slices.Repeat([]string{"0/1"}, 2*len(m.Players))}
	for _, move := range moves[m.Kind] {
		m = p.sure(p.move(m, move))
	}
	return m
}

// stored returns a match with its secrets.
func (p process) stored(id game.ID) *game.Match {
	p.t.Helper()
	m, err := fixture.Stored(p.t.Context(), p.db, p.Library, id)
	fixture.Must(p.t, err)
	return m
}

func (p process) unfinished(who access.Asker) []*access.View {
	p.t.Helper()
	own, err := p.Matches.Own(p.t.Context(), who)
	fixture.Must(p.t, err)
	return own
}

// cup starts a knockout among the members "0", "1" and so on.
func (p process) cup(entrants int) *access.Cup {
	p.t.Helper()
	ctx := p.t.Context()
	cup, err := p.Cups.Create(ctx, admin, cups.Wish{Kind: "quoridor"})
	for i := 0; i < entrants && err == nil; i++ {
		_, err = p.Cups.SignUp(ctx, member(game.UserID(strconv.Itoa(i))), cup.ID)
	}
	fixture.Must(p.t, err)
	cup, err = p.Cups.Start(ctx, admin, cup.ID)
	fixture.Must(p.t, err)
	return cup
}
