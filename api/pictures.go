package api

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/text"
)

func (a *API) routePictures(spec huma.API) {
	responses := func(kind string) map[string]*huma.Response {
		all := okOrProblem("The picture", kind, &huma.Schema{Type: "string", Format: "binary"})
		all["304"] = &huma.Response{Description: "It has not changed"}
		return all
	}
	register(a, spec, huma.Operation{Method: http.MethodGet, Path: "/games/{id}/board.png", OperationID: "board", Security: tokenOptional,
		Summary: "Get the board as a picture.", Responses: responses("image/png")}, a.picture("image/png", a.board))
	register(a, spec, huma.Operation{Method: http.MethodGet, Path: "/games/{id}/replay.gif", OperationID: "replay", Security: tokenOptional,
		Summary: "Get the match so far as an animation.", Responses: responses("image/gif")}, a.picture("image/gif", a.replay))
}

type pictureQuery struct {
	Address
	Known string `header:"If-None-Match"`
}

type pictureAnswer struct {
	Status  int
	Kind    string `header:"Content-Type"`
	ETag    string `header:"ETag"`
	Caching string `header:"Cache-Control"`
	Body    []byte
}

type artist func(context.Context, *access.View, *render.Scene) ([]byte, error)

func (a *API) picture(kind string, draw artist) func(context.Context, *pictureQuery) (*pictureAnswer, error) {
	return func(ctx context.Context, in *pictureQuery) (*pictureAnswer, error) {
		m, err := a.Service.Matches.Get(ctx, askerOf(ctx), in.ID)
		if err != nil {
			return nil, err
		}
		scene := render.NewScene(m.Match, text.English)
		// The ETag cannot use the revision, which would reveal changes to secret drafts.
		look := access.HashSecret(fmt.Sprint(scene.Shirts, m.Players.With(game.Forgotten)))[:8]
		tag := fmt.Sprintf(`"%d-%s"`, m.Version, look)
		out := &pictureAnswer{Status: http.StatusNotModified, Kind: kind, ETag: tag, Caching: "private, no-cache"}
		if !strings.Contains(in.Known, out.ETag) {
			out.Status = http.StatusOK
			out.Body, err = draw(ctx, m, scene)
		}
		return out, err
	}
}

func (a *API) board(ctx context.Context, m *access.View, scene *render.Scene) ([]byte, error) {
	return spending(ctx, a.guard.pictures, "pictures", func() ([]byte, error) {
		return render.PNG(scene.Still(a.Painters[m.Kind]).Paint), nil
	})
}

// replay draws one at a time for all clients, so that it takes no more than a core.
func (a *API) replay(ctx context.Context, m *access.View, _ *render.Scene) ([]byte, error) {
	return spending(ctx, a.guard.replays, "replays", func() ([]byte, error) {
		if !a.guard.filming.TryLock() {
			return nil, game.ErrBusy
		}
		defer a.guard.filming.Unlock()
		m, positions, err := a.Service.Matches.Replay(ctx, askerOf(ctx), m.ID)
		if err != nil {
			return nil, err
		}
		return render.ReplayFrom(render.NewScene(m.Match, text.English), a.Painters[m.Kind], positions)
	})
}
