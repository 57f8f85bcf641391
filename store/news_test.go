package store

import (
	"context"
	"net"
	"net/url"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"kickabout/game"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// cluster is a database of the test's own. The fixtures cannot make it, because they import this package.
type cluster struct {
	*testing.T
	admin     *pgx.Conn
	name, url string
}

func newCluster(t *testing.T) cluster {
	server := os.Getenv("KICKABOUT_TEST_POSTGRES")
	if server == "" {
		t.Skip("KICKABOUT_TEST_POSTGRES is not set; .ci/run starts a server")
	}
	t.Parallel()
	address, err := url.Parse(server)
	must(t, err)
	admin, err := pgx.Connect(t.Context(), server)
	must(t, err)
	name := "test_" + string(game.NewID())
	address.Path = "/" + name
	c := cluster{t, admin, name, address.String()}
	c.execute("CREATE DATABASE " + name)
	t.Cleanup(func() {
		c.execute("DROP DATABASE " + name + " WITH (FORCE)")
		must(t, admin.Close(context.Background()))
	})
	return c
}

func (c cluster) execute(statement string) {
	_, err := c.admin.Exec(context.Background(), statement)
	must(c.T, err)
}

// open returns a process's backend. Its connections carry its name.
func (c cluster) open(name string, purpose access) *postgres {
	address, err := url.Parse(c.url)
	must(c.T, err)
	query := address.Query()
	query.Set("application_name", name)
	address.RawQuery = query.Encode()
	s, err := open(c.Context(), address.String(), purpose)
	must(c.T, err)
	c.Cleanup(func() { _ = s.Close() }) // it reports connections that the test has ended
	return s.backend.(*postgres)
}

// cutOff ends a process's connections, and lets no new ones in until restore is called.
func (c cluster) cutOff(name string) (restore func()) {
	c.execute("ALTER DATABASE " + c.name + " ALLOW_CONNECTIONS false")
	c.execute(`SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
		WHERE datname = '` + c.name + `' AND application_name = '` + name + `'`)
	return func() { c.execute("ALTER DATABASE " + c.name + " ALLOW_CONNECTIONS true") }
}

// listen returns, once p is listening, a check of what it hears next.
func (c cluster) listen(p *postgres) (expect func(game.ID)) {
	heard := make(chan game.ID, 2*maxPendingNews)
	var listener sync.WaitGroup
	listener.Go(func() { p.listen(c.Context(), func(id game.ID) { heard <- id }) })
	c.Cleanup(listener.Wait)
	expect = func(want game.ID) {
		c.Helper()
		select {
		case id := <-heard:
			if id != want {
				c.Fatalf("heard of %q, not of %q", id, want)
			}
		case <-time.After(30 * time.Second):
			c.Fatalf("never heard of %q", want)
		}
	}
	expect(Anything)
	return expect
}

func TestAListenerThatWasCutOffIsToldThatAnythingMayHaveChanged(t *testing.T) {
	c := newCluster(t)
	sender := c.open("sender", toWrite)
	expect := c.listen(c.open("listener", toWrite))
	sender.news.post("before")
	expect("before")
	c.cutOff("listener")()
	expect(Anything)
	sender.news.post("after")
	expect("after")
}

func TestANotificationThatMeetsDeadConnectionsIsSentAgain(t *testing.T) {
	c := newCluster(t)
	sender := c.open("sender", toWrite)
	expect := c.listen(c.open("listener", toWrite))
	sender.news.post("before")
	expect("before")
	restore := c.cutOff("sender")
	sender.news.post("during")
	for sender.db.Stats().OpenConnections > 0 { // the pool drops a connection when a send has failed on it
		time.Sleep(time.Millisecond)
	}
	restore()
	expect("during")
}

func TestAFullNewsdeskSaysThatAnythingMayHaveChanged(t *testing.T) {
	c := newCluster(t)
	sender := c.open("sender", toWrite)
	expect := c.listen(c.open("listener", toWrite))
	sender.news.post(slices.Repeat([]game.ID{"many"}, maxPendingNews+1)...)
	expect(Anything)
}

func TestAProcessThatStartsMakesUpForOneThatDiedBeforeNotifying(t *testing.T) {
	c := newCluster(t)
	expect := c.listen(c.open("listener", toWrite))
	c.open("successor", toServe)
	expect(Anything)
}

// deafening is a connection that drops all that it receives once it is told to, and reports no error.
type deafening struct {
	net.Conn
	deaf *atomic.Bool
}

func (d deafening) Read(into []byte) (int, error) {
	for {
		n, err := d.Conn.Read(into)
		if err != nil || !d.deaf.Load() {
			return n, err
		}
	}
}

func TestAListenerThatGoesDeafWithoutAnErrorReconnects(t *testing.T) {
	c := newCluster(t)
	sender, listener := c.open("sender", toWrite), c.open("listener", toWrite)
	var deaf atomic.Bool
	dial := listener.config.DialFunc
	listener.config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err == nil && !deaf.Load() {
			conn = deafening{conn, &deaf}
		}
		return conn, err
	}
	expect := c.listen(listener)
	deaf.Store(true)
	sender.news.post("lost")
	expect(Anything)
	sender.news.post("after")
	expect("after")
}

func TestAQuietConnectionIsKept(t *testing.T) {
	c := newCluster(t)
	sender := c.open("sender", toWrite)
	conn, err := pgx.Connect(t.Context(), c.url)
	must(t, err)
	defer func() { _ = conn.Close(t.Context()) }()
	_, err = conn.Exec(t.Context(), `LISTEN matches`)
	must(t, err)
	var heard []game.ID
	hear := func(id game.ID) { heard = append(heard, id) }
	must(t, relayNext(t.Context(), conn, hear))
	sender.news.post("later")
	for len(heard) == 0 {
		must(t, relayNext(t.Context(), conn, hear))
	}
}

func TestAListenerThatNeverHearsPollsInstead(t *testing.T) {
	c := newCluster(t)
	sender, listener := c.open("sender", toWrite), c.open("listener", toWrite)
	listener.config.OnNotification = func(*pgconn.PgConn, *pgconn.Notification) {} // as behind a proxy that drops them
	expect := c.listen(listener)
	sender.news.post("first", "second")
	expect("first")
	expect("second")
}
