package sandbox

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
)

// The IDs of the roles that every server has besides @everyone.
const (
	Moderators = "1152921504606846990"
	Champion   = "1152921504606846991"
	// BotRole came with the bot. Nobody else can have it.
	BotRole = "1152921504606846992"
)

// ManageRoles lets the bot give out the roles below its own. It is not invited with it.
const ManageRoles Permission = 1 << 28

// Role is the same in every server.
type Role struct {
	ID          string     `json:"id"`
	Name        string     `json:"name"`
	Position    int        `json:"position"`
	Permissions Permission `json:"permissions,string"`
	Managed     bool       `json:"managed"`
	// Opens is a channel that the role lets its holders see, or nil.
	Opens *Channel `json:"-"`
}

// membership is a role that the bot has given someone.
type membership struct{ server, user, role string }

func firstRoles() []Role {
	return []Role{
		{ID: Champion, Name: "Champion", Position: 1},
		{ID: Moderators, Name: "Moderators", Position: 2},
		{ID: BotRole, Name: "Kickabout", Position: 3, Managed: true, Permissions: ViewChannel | SendMessages},
	}
}

// EditRole changes a role, as an admin would.
func (s *Sandbox) EditRole(id string, edit func(*Role)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit(s.role(id))
}

// Roles returns all but @everyone, the latest last.
func (s *Sandbox) Roles() []Role {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.roles)
}

// Holds reports that the bot has given a user a role in a channel's server.
func (s *Sandbox) Holds(u *User, role string, in *Channel) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.given[membership{in.Server, u.ID, role}]
}

func (s *Sandbox) role(id string) *Role {
	if i := slices.IndexFunc(s.roles, func(r Role) bool { return r.ID == id }); i >= 0 {
		return &s.roles[i]
	}
	return nil
}

func (s *Sandbox) inServer(next route) route {
	return func(r *http.Request, req *request) ([]byte, *refusal) {
		isUser := func(u *User) bool { return u.ID == r.PathValue("user") }
		switch {
		case s.absent[r.PathValue("server")]:
			return nil, unknownServer
		case r.PathValue("user") != "" && !slices.ContainsFunc(s.users, isUser):
			return nil, unknownMember
		}
		return next(r, req)
	}
}

func (s *Sandbox) listRoles(r *http.Request, _ *request) ([]byte, *refusal) {
	return marshal(append([]Role{{ID: r.PathValue("server"), Name: "@everyone", Permissions: ViewChannel}}, s.roles...)), nil
}

// createRole puts a role at the bottom. Unless its permissions are given, it gets those of @everyone.
func (s *Sandbox) createRole(_ *http.Request, req *request) ([]byte, *refusal) {
	r := rules{field: "name"}
	if r.length("a role's name", req.Name, 1, 100); r.broken != nil {
		return nil, r.broken
	}
	if s.role(BotRole).Permissions&ManageRoles == 0 {
		return nil, noPermission
	}
	role := Role{ID: s.newID(), Name: req.Name, Position: 1, Permissions: ViewChannel}
	if req.Permissions != nil {
		role.Permissions = *req.Permissions
	}
	s.roles = append(s.roles, role)
	s.placesChanged()
	return marshal(role), nil
}

func (s *Sandbox) deleteRole(r *http.Request, _ *request) ([]byte, *refusal) {
	id := r.PathValue("role")
	if refused := s.mayManage(s.role(id)); refused != nil {
		return nil, refused
	}
	s.roles = slices.DeleteFunc(s.roles, func(role Role) bool { return role.ID == id })
	s.placesChanged()
	return nil, nil
}

func (s *Sandbox) mayManage(role *Role) *refusal {
	switch own := s.role(BotRole); {
	case role == nil:
		return unknownRole
	case own.Permissions&ManageRoles == 0 || role.Position >= own.Position || role.Managed:
		return noPermission
	}
	return nil
}

type wireOverwrites struct {
	wireChannel
	Overwrites []wireOverwrite `json:"permission_overwrites"`
}

type wireOverwrite struct {
	Role  string     `json:"id"`
	Allow Permission `json:"allow,string"`
	Deny  Permission `json:"deny,string"`
}

// listChannels leaves out those that the bot cannot view.
func (s *Sandbox) listChannels(r *http.Request, _ *request) ([]byte, *refusal) {
	listed := []wireOverwrites{}
	for _, c := range s.channels {
		if c.Server != r.PathValue("server") || c.Parent != "" || !s.may(c, ViewChannel) {
			continue
		}
		w := wireOverwrites{c.wire(), []wireOverwrite{}}
		for _, role := range s.roles {
			if role.Opens == c {
				w.Overwrites = append(w.Overwrites, wireOverwrite{Role: role.ID, Allow: ViewChannel})
			}
		}
		listed = append(listed, w)
	}
	return marshal(listed), nil
}

func (s *Sandbox) describeMember(r *http.Request, _ *request) ([]byte, *refusal) {
	held := []string{}
	for _, role := range s.roles {
		ownRole := role.ID == BotRole && r.PathValue("user") == s.Bot.ID
		if ownRole || s.given[membership{r.PathValue("server"), r.PathValue("user"), role.ID}] {
			held = append(held, role.ID)
		}
	}
	return marshal(wireMember{Permissions: "0", Roles: held}), nil
}

func (s *Sandbox) changeRole(r *http.Request, _ *request) ([]byte, *refusal) {
	role := s.role(r.PathValue("role"))
	if refused := s.mayManage(role); refused != nil {
		return nil, refused
	}
	s.given[membership{r.PathValue("server"), r.PathValue("user"), role.ID}] = r.Method == http.MethodPut
	s.announce()
	return nil, nil
}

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
