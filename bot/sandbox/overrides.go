package sandbox

import (
	"fmt"
	"net/http"
	"strconv"
)

// KeepCommandsTo allows the commands in a server only in one of its channels and its threads, as Integrations overrides do.
func (s *Sandbox) KeepCommandsTo(c *Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keptTo[c.Server] = c
	s.announce()
}

func (s *Sandbox) overridden(in *Channel) bool {
	only := s.keptTo[in.Server]
	return only != nil && only != s.governing(in)
}

func (s *Sandbox) listOverrides(r *http.Request, _ *request) ([]byte, *refusal) {
	only := s.keptTo[r.PathValue("server")]
	if only == nil {
		return []byte("[]"), nil
	}
	server, _ := strconv.ParseInt(only.Server, 10, 64) // the sandbox made it
	allChannels := server - 1
	return fmt.Appendf(nil, `[{"id":%[1]q,"application_id":%[1]q,"guild_id":%[2]q,"permissions":[`+
		`{"id":"%[3]d","type":3,"permission":false},{"id":%[4]q,"type":3,"permission":true}]}]`,
		s.Bot.ID, only.Server, allChannels, only.ID), nil
}
