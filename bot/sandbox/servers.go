package sandbox

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
)

// SetInstalled adds the bot to a channel's server, or takes it out with its commands. Members' own installs still work there.
func (s *Sandbox) SetInstalled(c *Channel, installed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.absent[c.Server] = !installed && c.Server != ""
	delete(s.commandsOnly, c.Server)
	s.placesChanged()
}

// SetCommandsOnly gives a channel's server the commands and no bot member, as an install without the scope bot does.
func (s *Sandbox) SetCommandsOnly(c *Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.absent[c.Server], s.commandsOnly[c.Server] = true, true
	s.placesChanged()
}

func (s *Sandbox) absentFrom(c *Channel) bool { return c.members != nil || s.absent[c.Server] }

// installedIn reports that a channel has the commands whatever its users have installed.
func (s *Sandbox) installedIn(c *Channel) bool { return !s.absentFrom(c) || s.commandsOnly[c.Server] }

type wireServer struct {
	ID string `json:"id"`
}

// listServers gives a page of those that the bot is a member of.
func (s *Sandbox) listServers(r *http.Request, _ *request) ([]byte, *refusal) {
	const most = 200
	limit, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("limit"), strconv.Itoa(most)))
	if err != nil || limit < 1 || limit > most {
		return nil, invalid("limit", "a page has 1 to 200 servers")
	}
	listed := []wireServer{}
	for _, c := range s.channels {
		if c.Server > r.URL.Query().Get("after") && !s.absent[c.Server] { // the sandbox's IDs have one length
			listed = append(listed, wireServer{c.Server})
		}
	}
	slices.SortFunc(listed, func(a, b wireServer) int { return cmp.Compare(a.ID, b.ID) })
	listed = slices.Compact(listed)
	return marshal(listed[:min(len(listed), limit)]), nil
}

// listServerCommands needs the commands to be installed, and no member. The app has none that are a server's own.
func (s *Sandbox) listServerCommands(r *http.Request, _ *request) ([]byte, *refusal) {
	if server := r.PathValue("server"); s.absent[server] && !s.commandsOnly[server] {
		return nil, noAccess
	}
	return []byte("[]"), nil
}
