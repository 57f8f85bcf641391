package api

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"iter"
	"net/http"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
)

type moveLog struct {
	Moves []logEntry `json:"moves"`
}

type logEntry struct {
	Index   int       `json:"index"`
	Seat    game.Seat `json:"seat" doc:"-1 when a round's time ran out, and for an agreed draw."`
	Move    game.Move `json:"move,omitempty" doc:"Absent while it is a secret order. There are also resign, time, flag and draw."`
	Number  string    `json:"number,omitempty" doc:"Quoridor: the same move in numbers."`
	Turn    int       `json:"turn"`
	Version int       `json:"version" doc:"The version that it led to."`
	At      int64     `json:"at_ms" doc:"When it was made, since the match started and without the server's downtime."`
	Die     int       `json:"die,omitempty" doc:"What a roll showed."`
}

func (a *API) routeLog(spec huma.API) {
	schema := spec.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[moveLog](), true, "")
	register(a, spec, huma.Operation{
		Method: http.MethodGet, Path: "/games/{id}/moves", OperationID: "log", Security: tokenOptional, Summary: "Get the move log.",
		Responses: okOrProblem("OK", "application/json", schema),
	}, a.log)
}

func (a *API) log(ctx context.Context, in *Address) (*huma.StreamResponse, error) {
	m, err := a.Service.Matches.Get(ctx, askerOf(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(stream huma.Context) {
		stream.SetHeader("Content-Type", "application/json")
		_ = writeMoves(stream.BodyWriter(), `{"moves":`, logAfter(m.Match, 0), "}\n") // the client has gone
	}}, nil
}

// logAfter yields the moves made after a version, and the orders that they have revealed.
func logAfter(m *game.Match, version int) iter.Seq[logEntry] {
	return func(yield func(logEntry) bool) {
		first := slices.IndexFunc(m.Log, func(e game.Entry) bool { return e.Version > version })
		if first < 0 {
			return
		}
		for m.Simultaneous() && first > 0 && m.Log[first-1].Turn == m.Log[first].Turn {
			first--
		}
		for i, e := range m.Log[first:] {
			entry := logEntry{first + i, e.Seat, e.Move, alias(m, e.Move), e.Turn, e.Version, e.At.Milliseconds(), 0}
			if dice, ok := m.State.(game.Rolled); ok {
				entry.Die = dice.DieOf(e)
			}
			if !yield(entry) {
				return
			}
		}
	}
}

// writeMoves writes a JSON array between two texts, and holds only a buffer's worth for a slow reader.
func writeMoves(w io.Writer, before string, entries iter.Seq[logEntry], after string) error {
	out, separator := bufio.NewWriter(w), ""
	_, _ = out.WriteString(before + "[") // the writer keeps its first error
	for entry := range entries {
		data, err := json.Marshal(entry)
		if err != nil {
			return err
		}
		_, _ = out.WriteString(separator)
		if _, err := out.Write(data); err != nil {
			return err
		}
		separator = ","
	}
	_, _ = out.WriteString("]" + after)
	return out.Flush()
}
