package web

import (
	"context"
	"strconv"

	"kickabout/game"
	"kickabout/game/rating"
	"kickabout/service/people"
	"kickabout/text"
)

// ladders holds one game's: the server's, if the page is in one, and that of programs.
type ladders []ladder

type ladder struct {
	Title       string `json:"title"`
	Established []rung `json:"established"`
	Provisional []rung `json:"provisional"`
	// These say how many more there are below each list, and what provisional means. They may be empty.
	MoreEstablished string `json:"moreEstablished"`
	MoreProvisional string `json:"moreProvisional"`
	Footnote        string `json:"footnote"`
}

type rung struct {
	Name   string `json:"name"`
	Rating string `json:"rating"`
}

const rungsShown = 20

func (s *Site) ladders(ctx context.Context, f *form) (all ladders, err error) {
	who, err := s.reader(ctx, f)
	if err != nil {
		return nil, err
	}
	l, kinds := f.language(), []game.Kind{f.Game}
	programs, err := s.Service.Ladder.OfPrograms(ctx, who, kinds, rungsShown)
	if err != nil {
		return nil, err
	}
	if who.Place.Community != "" {
		people, err := s.Service.Ladder.Leaders(ctx, who, kinds, rungsShown)
		if err != nil {
			return nil, err
		}
		all = append(all, encodeLadder(l, l.T("stats.leaderboard", "Season", strconv.Itoa(people.Season+1)), people))
	}
	return append(all, encodeLadder(l, l.T("program.ladder"), programs)), nil
}

func encodeLadder(l text.Language, title string, board people.Leaderboard) ladder {
	rungs := func(standings []rating.Standing) []rung {
		all := make([]rung, len(standings))
		for i, s := range standings {
			switch all[i] = (rung{s.Name, text.LadderRating(s.Form)}); {
			case s.User == "":
				all[i].Name = l.Player(game.Player{Role: game.AI, Level: s.BestLevel})
			case !board.ByName: // the name that they chose is not allowed, and a page has no mentions
				all[i].Name = l.T("player.person")
			}
		}
		return all
	}
	established, provisional := board.Rankings[0].Established, board.Rankings[0].Provisional
	encoded := ladder{
		Title: title, Established: rungs(established.Top), Provisional: rungs(provisional.Top),
		MoreEstablished: l.MoreRanked(established.More, established.AtLeast),
		MoreProvisional: l.MoreRanked(provisional.More, provisional.AtLeast),
	}
	if len(provisional.Top) > 0 {
		encoded.Footnote = l.HowToEstablish()
	}
	return encoded
}
