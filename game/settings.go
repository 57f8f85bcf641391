package game

import (
	"cmp"
	"maps"
	"time"

	"kickabout/game/calendar"
)

// Preferences are the settings that follow a person into their matches.
type Preferences struct {
	Shirt       string `json:"shirt,omitempty"`
	AutoRoll    bool   `json:"auto_roll,omitempty"`
	FastAI      bool   `json:"fast_ai,omitempty"`
	NoReminders bool   `json:"no_reminders,omitempty"`
	Notice      Notice `json:"notice,omitempty"`
}

// Profile is a person's stored settings.
type Profile struct {
	Name     string `json:"name,omitempty"`
	Language string `json:"language,omitempty"`
	NoHints  bool   `json:"no_hints,omitempty"`
	Preferences
}

// DefaultProfile holds the settings of whoever has stored none. A stored profile without a Notice wants none.
var DefaultProfile = Profile{Preferences: Preferences{Notice: NoticeInRoom}}

// Club is a server's stored settings. The zero value holds the defaults.
type Club struct {
	Threads          bool `json:"threads,omitempty"`
	AdminTournaments bool `json:"admin_tournaments,omitempty"`
	NoCustomNames    bool `json:"no_custom_names,omitempty"`
	Season           int  `json:"season,omitempty"`
	SeeksStayHome    bool `json:"seeks_stay_home,omitempty"`
	// Moderators is the role that may moderate, or "".
	Moderators string `json:"moderators,omitempty"`
	// ChampionRole is the role of whoever won the latest tournament, or "".
	ChampionRole string `json:"champion_role,omitempty"`
	// LimitButtons lets a button post a board only where the server allows the commands.
	LimitButtons bool        `json:"limit_buttons,omitempty"`
	Results      ResultsRoom `json:"results,omitzero"`
	Reports      ReportsRoom `json:"reports,omitzero"`
	Panel        PanelRoom   `json:"panel,omitzero"`
	Daily        DailyRoom   `json:"daily,omitzero"`
	// Zone is the time zone in which the server's times are read.
	Zone calendar.Zone `json:"zone,omitempty"`
}

// ErrBadZone refuses a time zone that is not known.
var ErrBadZone = Refuse("bad-zone")

// Location returns the server's time zone, which is UTC until an admin sets one.
func (c Club) Location() *time.Location { return c.Zone.Location() }

// ResultsRoom is where a server is told of results and champions. The zero value is nowhere.
type ResultsRoom struct {
	Room     Room   `json:"room"`
	Language string `json:"language"`
	// Refused says that the latest result could not be posted.
	Refused bool `json:"refused,omitempty"`
}

// ReportsRoom is where a server's moderators are told that a match has been reported. The zero value is nowhere.
type ReportsRoom struct {
	Room     Room   `json:"room"`
	Language string `json:"language"`
}

// WithProfile returns a person with their settings, under the rules on names of the match's community and of their own.
func (p Player) WithProfile(profile Profile, community Community, host, home Club) Player {
	p.Preferences, p.Language = profile.Preferences, cmp.Or(profile.Language, p.Locale)
	switch {
	case host.NoCustomNames && p.Home != community: // a nickname from another server is a custom name too
		p.Name = p.Username
	case home.NoCustomNames:
		p.Name = cmp.Or(p.Display, p.Username)
	default:
		p.Name = cmp.Or(profile.Name, p.Display, p.Name)
	}
	return p
}

// Adopt takes from latest the settings that differ between before and after. The others may have been chosen for this match.
func (p *Player) Adopt(latest Player, before, after Profile) {
	if before.Name != after.Name {
		p.Name = latest.Name
	}
	if before.Language != after.Language {
		p.Language = latest.Language
	}
	if before.Shirt != after.Shirt {
		p.Preferences.Shirt = latest.Preferences.Shirt
	}
	if before.AutoRoll != after.AutoRoll {
		p.Preferences.AutoRoll = latest.Preferences.AutoRoll
	}
	if before.FastAI != after.FastAI {
		p.Preferences.FastAI = latest.Preferences.FastAI
	}
	p.Preferences.NoReminders, p.Preferences.Notice = latest.Preferences.NoReminders, latest.Preferences.Notice
}

// FollowProfile carries a change of a person's settings into what the match has derived from them:
// the options of a challenge that they host, and the notice of a turn that waits for them.
func (e *Edit) FollowProfile(a Actor, before, after Profile) error {
	own := e.Players.Of(a)
	if e.Status == Open && own.Has(e.Host) {
		return e.followDefaults(before, after)
	}
	notified := e.ToNotice
	switch {
	case after.Notice == "":
		e.ToNotice &^= own
	case before.Notice == "" && e.Timed() && e.Allowance() >= slowTurn:
		e.ToNotice |= own & e.Waiting() &^ e.Call.Seats
	}
	if e.ToNotice == notified {
		return ErrUnchanged
	}
	e.NoticeAt, e.quiet = cmp.Or(e.NoticeAt, e.now.Add(noticeAfter)), true
	return nil
}

func (e *Edit) followDefaults(before, after Profile) error {
	spec := e.Rules.Spec()
	old, oldErr := spec.Complete(DefaultsFor(e.Rules, before))
	latest, latestErr := spec.Complete(DefaultsFor(e.Rules, after))
	options := maps.Clone(e.Options)
	for name := range options {
		if old[name] != latest[name] {
			options[name] = latest[name]
		}
	}
	if maps.Equal(options, e.Options) || e.Given > 0 {
		return ErrUnchanged
	}
	e.Options = options
	return cmp.Or(oldErr, latestErr)
}

// AsSecond returns the second of two on one device, who has a name of their own if the server allows one, and no chosen shirt.
func (p Player) AsSecond(name string, club Club) Player {
	p.Name, p.Username, p.Preferences.Shirt = name, "", ""
	if club.NoCustomNames {
		p.Name = ""
	}
	return p
}
