package discord

import (
	"context"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// RoleFlaw is why the bot cannot or must not give a role out. The values are names in the catalog.
type RoleFlaw string

// The flaws, and "" for none.
const (
	RoleGone       RoleFlaw = "role-gone"
	RoleManaged    RoleFlaw = "role-managed"
	RolePowerful   RoleFlaw = "role-powerful"
	RoleOpensRooms RoleFlaw = "role-opens-channels"
	NoManageRoles  RoleFlaw = "no-manage-roles"
	RoleTooHigh    RoleFlaw = "role-too-high"
)

// OfTheBot reports that the role is fine, and the bot lacks something.
func (f RoleFlaw) OfTheBot() bool { return f == NoManageRoles || f == RoleTooHigh }

// overwrites are a channel's permission overwrites.
type overwrites struct {
	All []discordgo.PermissionOverwrite `json:"permission_overwrites"`
}

// CheckRole asks Discord whether the bot, given by its user ID, can assign a role, and whether the role grants no permissions.
// Discord does not list the channels that the bot cannot view, so what the role grants in those is not known.
func (c *Client) CheckRole(ctx context.Context, server, bot, id string) (RoleFlaw, error) {
	read := func(rest, name string) ([]byte, error) {
		r := serverRoute(http.MethodGet, server, rest, name)
		c.forbidden.Remove(waitName(r)) // the bot may have been invited since
		return c.sendWhenClear(ctx, r, body{})
	}
	roles, err := decode[[]discordgo.Role](read("/roles", "read the roles"))
	if err != nil {
		return "", err
	}
	at := slices.IndexFunc(roles, func(r discordgo.Role) bool { return r.ID == id })
	switch {
	case at < 0:
		return RoleGone, nil
	case roles[at].Managed:
		return RoleManaged, nil
	case roles[at].Permissions != 0:
		return RolePowerful, nil
	}
	channels, err := decode[[]overwrites](read("/channels", "read the channels"))
	if err != nil {
		return "", err
	}
	allows := func(o discordgo.PermissionOverwrite) bool { return o.ID == id && o.Allow != 0 }
	if slices.ContainsFunc(channels, func(channel overwrites) bool { return slices.ContainsFunc(channel.All, allows) }) {
		return RoleOpensRooms, nil
	}
	member, err := decode[discordgo.Member](read("/members/"+bot, "read a member"))
	return reach(roles, append(member.Roles, server), roles[at]), err // the server's ID is that of @everyone
}

// reach returns why a member with the held roles cannot assign the wanted one, or "".
func reach(roles []discordgo.Role, held []string, wanted discordgo.Role) RoleFlaw {
	var permissions int64
	above := false
	for _, r := range roles {
		if slices.Contains(held, r.ID) {
			permissions |= r.Permissions
			above = above || r.Position > wanted.Position || r.Position == wanted.Position && Newer(wanted.ID, r.ID)
		}
	}
	switch {
	case permissions&(discordgo.PermissionManageRoles|discordgo.PermissionAdministrator) == 0:
		return NoManageRoles
	case !above:
		return RoleTooHigh
	}
	return ""
}

// GiveRole adds a role to a member's.
func (c *Client) GiveRole(ctx context.Context, server, user, role string) error {
	return c.changeRole(ctx, http.MethodPut, server, user, role)
}

// TakeRole removes a role from a member.
func (c *Client) TakeRole(ctx context.Context, server, user, role string) error {
	return c.changeRole(ctx, http.MethodDelete, server, user, role)
}

func (c *Client) changeRole(ctx context.Context, method, server, user, role string) error {
	r := serverRoute(method, server, "/members/"+user+"/roles/"+role, method+" a member's role")
	c.forbidden.Remove(waitName(r)) // this is rare, and an admin may just have mended the cause
	_, err := c.sendWhenClear(ctx, r, body{})
	return err
}

type newRole struct {
	Name  string `json:"name"`
	Color int    `json:"color"`
	// Permissions must be sent, or the role gets a copy of those of @everyone.
	Permissions int64 `json:"permissions,string"`
}

// CreateRole makes a role without permissions, below all others, and returns its ID.
func (c *Client) CreateRole(ctx context.Context, server, name string, color int) (string, error) {
	r := serverRoute(http.MethodPost, server, "/roles", "make a role")
	c.forbidden.Remove(waitName(r)) // an admin may just have mended the cause
	made, err := decode[created](c.sendWhenClear(ctx, r, encode(newRole{Name: name, Color: color})))
	return made.ID, err
}

// DeleteRole removes a role from a server.
func (c *Client) DeleteRole(ctx context.Context, server, role string) error {
	_, err := c.sendWithRetries(ctx, serverRoute(http.MethodDelete, server, "/roles/"+role, "delete a role"), body{})
	return err
}
