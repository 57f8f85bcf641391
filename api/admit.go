package api

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kickabout/kit/address"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/service/coach"
	"kickabout/service/people"
)

type askerKey struct{}

func askerOf(ctx context.Context) access.Asker { return ctx.Value(askerKey{}).(access.Asker) }

type siteKey struct{}

// admit bounds concurrent requests. One counts from when its body has been read until its response begins,
// so a client that sends or reads slowly cannot use up the limit.
func (a *API) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		decoded := transform.NewReader(r.Body, unicode.BOMOverride(transform.Nop)) // curl -d @file sends a file as it was saved
		body, err := io.ReadAll(io.LimitReader(decoded, maxBody+1))
		if err != nil {
			newProblem(http.StatusRequestTimeout, "invalid-request", "The request's body did not arrive in full.").write(w)
			return
		}
		release := sync.OnceFunc(func() { a.guard.requests.Add(-1) })
		defer release()
		if a.guard.requests.Add(1) > maxRequests {
			tooMany("requests at once", time.Second).write(w)
			return
		}
		who, err := a.identify(r)
		if err != nil {
			a.problem(r.Context(), err).write(w)
			return
		}
		ctx := context.WithValue(r.Context(), askerKey{}, who)
		r = r.WithContext(context.WithValue(ctx, siteKey{}, cmp.Or(a.PublicURL, "http://"+r.Host)))
		r.Body = io.NopCloser(bytes.NewReader(body))
		r.Header.Set("Content-Type", "application/json") // whatever curl -d claims
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(releasing{w, release}, r)
	})
}

func bearerOf(authorization string) string {
	if words := strings.Fields(authorization); len(words) == 2 && strings.EqualFold(words[0], "bearer") {
		return words[1]
	}
	return ""
}

func (a *API) identify(r *http.Request) (access.Asker, error) {
	token := bearerOf(r.Header.Get("Authorization"))
	if people.IsProgramToken(token) {
		return a.Service.Programs.Open(r.Context(), token)
	}
	var who access.Asker
	if token != "" {
		who.TokenHash = access.HashSecret(token)
	}
	who.Visitor = throttle.Caller{Person: who.TokenHash, Address: address.Of(r, a.ClientHeader)}
	return who, nil
}

// waitsForCoach is for an operation that may queue for minutes. The coach's queue bounds those.
func waitsForCoach(ctx huma.Context, next func(huma.Context)) {
	_, w := humago.Unwrap(ctx)
	w.(releasing).release()
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(coach.Patience)) // a server connection always can
	next(ctx)
}

// releasing stops counting a request at the first write of its response.
type releasing struct {
	http.ResponseWriter
	release func()
}

func (w releasing) Write(data []byte) (int, error) {
	w.release()
	return w.ResponseWriter.Write(data)
}

func (w releasing) Unwrap() http.ResponseWriter { return w.ResponseWriter }
