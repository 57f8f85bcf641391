package game

import "cmp"

// Preferences are the settings that follow a person into their matches.
type Preferences struct {
	Shirt       string `json:"shirt,omitempty"`
	AutoRoll    bool   `json:"auto_roll,omitempty"`
	FastAI      bool   `json:"fast_ai,omitempty"`
	NoReminders bool   `json:"no_reminders,omitempty"`
	Notice      Notice `json:"notice,omitempty"`
}

// Profile is a person's stored settings. The zero value holds the defaults.
type Profile struct {
	Name     string `json:"name,omitempty"`
	Language string `json:"language,omitempty"`
	NoHints  bool   `json:"no_hints,omitempty"`
	Preferences
}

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
}

// ResultsRoom is where a server is told of results and champions. The zero value is nowhere.
type ResultsRoom struct {
	Room     Room   `json:"room"`
	Language string `json:"language"`
	// Refused says that the latest result could not be posted.
	Refused bool `json:"refused,omitempty"`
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

// AsSecond returns the second of two on one device, who has a name of their own if the server allows one, and no chosen shirt.
func (p Player) AsSecond(name string, club Club) Player {
	p.Name, p.Username, p.Preferences.Shirt = name, "", ""
	if club.NoCustomNames {
		p.Name = ""
	}
	return p
}
