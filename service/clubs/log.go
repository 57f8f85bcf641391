package clubs

import (
	"context"
	"errors"
	"strconv"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/store"
)

// Act is something that was done with authority.
type Act = store.Act

// The kinds of act whose Detail is the name of a Switch.
const (
	TurnedOn  = "turned-on"
	TurnedOff = "turned-off"
)

// Line is an act with its subject as that stands now, so that an erasure or a private match is respected.
// The Target is empty if the act has no subject, or that is damaged or no longer stored.
type Line struct {
	Act
	Target
}

// Log returns a part of the community's log, the latest first.
func (t Clubs) Log(ctx context.Context, who access.Asker, offset, limit int) ([]Line, error) {
	if err := checkModerator(ctx, &t.core.Store.Reader, who); err != nil {
		return nil, err
	}
	acts, err := t.core.Store.Acts(ctx, who.Place.Community, offset, limit)
	if err != nil {
		return nil, err
	}
	lines := make([]Line, len(acts))
	for i, act := range acts {
		if lines[i].Act = act; act.Subject == "" {
			continue
		}
		if lines[i].Target, err = t.examine(ctx, who.Place.Community, act.Subject); err != nil && !errors.Is(err, game.ErrNotFound) {
			return nil, err
		}
	}
	return lines, nil
}

// Switch is a setting that is on or off.
type Switch struct {
	Name string
	// Stored is its field, which holds the opposite if it is Inverted.
	Stored   *bool
	Inverted bool
}

// Switches returns all of a club's.
func Switches(club *game.Club) []Switch {
	return []Switch{
		{"threads", &club.Threads, false}, {"open-tournaments", &club.AdminTournaments, true}, {"custom-names", &club.NoCustomNames, true},
		{"roaming-seeks", &club.SeeksStayHome, true}, {"limit-buttons", &club.LimitButtons, false},
	}
}

// changesBetween returns an act for each setting that differs.
func changesBetween(before, after game.Club) (acts []Act) {
	note := func(changed bool, kind, detail string) {
		if changed {
			acts = append(acts, Act{Kind: kind, Detail: detail})
		}
	}
	earlier := Switches(&before)
	for i, s := range Switches(&after) {
		kind := TurnedOff
		if *s.Stored != s.Inverted {
			kind = TurnedOn
		}
		note(*s.Stored != *earlier[i].Stored, kind, s.Name)
	}
	before.Results.Refused = after.Results.Refused // that is no choice of an admin's
	note(before.Season != after.Season, "season", strconv.Itoa(after.Season+1))
	note(before.Zone != after.Zone, "time-zone", after.Zone.String())
	note(before.Moderators != after.Moderators, "moderators", after.Moderators)
	note(before.ChampionRole != after.ChampionRole, "champion", after.ChampionRole)
	note(before.Results != after.Results, "results", string(after.Results.Room))
	note(before.Reports != after.Reports, "reports", string(after.Reports.Room))
	note(before.Panel != after.Panel, "panel", string(after.Panel.Room))
	note(before.Daily != after.Daily, "daily", string(after.Daily.Room))
	return acts
}
