package api

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
	"kickabout/service/people"
	"kickabout/text"
)

// problem is an error as RFC 9457 has it.
type problem struct {
	Status int    `json:"status"`
	Title  string `json:"title"`
	Code   string `json:"code" doc:"Stable, for programs."`
	Detail string `json:"detail" doc:"The cause, for people."`

	retryAfter time.Duration
}

const problemType = "application/problem+json"

func newProblem(status int, code, detail string) *problem {
	return &problem{Status: status, Title: http.StatusText(status), Code: code, Detail: detail}
}

func (p *problem) Error() string             { return p.Detail }
func (p *problem) GetStatus() int            { return p.Status }
func (p *problem) ContentType(string) string { return problemType }

func (p *problem) GetHeaders() http.Header {
	switch p.Status {
	case http.StatusTooManyRequests:
		return http.Header{"Retry-After": {strconv.Itoa(max(int(math.Ceil(p.retryAfter.Seconds())), 1))}}
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	}
	return nil
}

func (p *problem) write(w http.ResponseWriter) {
	maps.Copy(w.Header(), p.GetHeaders())
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // the client has gone
}

func init() {
	// huma builds its own errors, such as those of validation, through this variable.
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		parts := []string{message}
		for _, cause := range causes {
			if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok { // without the value, which could be a token
				parts = append(parts, detail.Location+": "+detail.Message)
			}
		}
		code := "invalid-request"
		if status == http.StatusRequestEntityTooLarge {
			code = "body-too-large"
		}
		return newProblem(status, code, strings.Join(parts, "; "))
	}
}

var statuses = map[game.Class]int{
	game.Invalid:   http.StatusUnprocessableEntity,
	game.Conflict:  http.StatusConflict,
	game.Missing:   http.StatusNotFound,
	game.Forbidden: http.StatusForbidden,
	game.Limited:   http.StatusTooManyRequests,
}

var errToken = newProblem(http.StatusUnauthorized, "bad-token", "Send a token that holds a seat here as Authorization: Bearer TOKEN.")

func (a *API) problem(ctx context.Context, err error) *problem {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	refusal, ok := errors.AsType[*game.Refusal](err)
	if !ok {
		if ctx.Err() == nil {
			a.Log.Error("a request failed", "error", err)
		}
		return newProblem(http.StatusServiceUnavailable, "unavailable", "The server failed, perhaps after the request had taken effect. "+
			"A move can be sent again. Creating or joining again may take a second seat.")
	}
	p := newProblem(statuses[refusal.Class], refusal.Code, text.English.Refusal(refusal, func(typed string) string { return typed }))
	switch {
	case errors.Is(refusal, game.ErrGuessing):
		p.retryAfter = time.Minute
	case errors.Is(refusal, people.ErrBadToken):
		return newProblem(http.StatusUnauthorized, p.Code, p.Detail)
	}
	return p
}
