package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"
)

// EventStatus is how far a scheduled event has come. It only goes from scheduled to active or cancelled, and from active to completed.
type EventStatus int

// The statuses.
const (
	EventScheduled EventStatus = iota + 1
	EventActive
	EventCompleted
	EventCancelled
)

// ScheduledEvent is an entry in a server's list of events. In a change, the zero fields stay as they are.
type ScheduledEvent struct {
	ID          string      `json:"id,omitempty"`
	Creator     string      `json:"creator_id,omitempty"`
	Name        string      `json:"name,omitempty"`
	Description string      `json:"description,omitempty"`
	Starts      time.Time   `json:"scheduled_start_time,omitzero"`
	Ends        time.Time   `json:"scheduled_end_time,omitzero"`
	Status      EventStatus `json:"status,omitempty"`
	Place       EventPlace  `json:"entity_metadata,omitzero"`
}

// EventPlace is where an event is held that is in no voice channel.
type EventPlace struct {
	Location string `json:"location"`
}

type eventRequest struct {
	ScheduledEvent
	Privacy discordgo.GuildScheduledEventPrivacyLevel `json:"privacy_level,omitempty"`
	Kind    discordgo.GuildScheduledEventEntityType   `json:"entity_type,omitempty"`
}

func (r eventRequest) body() body {
	data, _ := json.Marshal(r) // it always marshals
	return body{kind: "application/json", data: data}
}

// createEvents lets a member make events, and change their own. discordgo does not know it.
const createEvents = 1 << 44

// askServer forgets an earlier refusal, since these requests are rare and an admin may have mended the cause.
func (c *Client) askServer(ctx context.Context, method, server, rest, name string, b body) ([]byte, error) {
	r := serverRoute(method, server, rest, name)
	c.forbidden.Remove(waitName(r))
	return c.send(ctx, r, b)
}

// MayCreateEvents asks whether the bot, given by its user ID, has the permission. Trying without it would count toward a ban.
func (c *Client) MayCreateEvents(ctx context.Context, server, bot string) (bool, error) {
	roles, err := decode[[]discordgo.Role](c.askServer(ctx, http.MethodGet, server, "/roles", "read the roles", body{}))
	if err != nil {
		return false, err
	}
	member, err := decode[discordgo.Member](c.askServer(ctx, http.MethodGet, server, "/members/"+bot, "read a member", body{}))
	grants := func(r discordgo.Role) bool {
		held := r.ID == server || slices.Contains(member.Roles, r.ID) // the server's ID is that of @everyone
		return held && r.Permissions&(createEvents|discordgo.PermissionAdministrator) != 0
	}
	return err == nil && slices.ContainsFunc(roles, grants), err
}

// ScheduledEvents returns a server's.
func (c *Client) ScheduledEvents(ctx context.Context, server string) ([]ScheduledEvent, error) {
	return decode[[]ScheduledEvent](c.askServer(ctx, http.MethodGet, server, "/scheduled-events", "list the events", body{}))
}

// ScheduleEvent adds one. Its start must be in the future.
func (c *Client) ScheduleEvent(ctx context.Context, server string, e ScheduledEvent) error {
	request := eventRequest{e, discordgo.GuildScheduledEventPrivacyLevelGuildOnly, discordgo.GuildScheduledEventEntityTypeExternal}
	_, err := c.askServer(ctx, http.MethodPost, server, "/scheduled-events", "schedule an event", request.body())
	return err
}

// ChangeEvent changes one that the bot has made.
func (c *Client) ChangeEvent(ctx context.Context, server, id string, change ScheduledEvent) error {
	request := eventRequest{ScheduledEvent: change}
	_, err := c.askServer(ctx, http.MethodPatch, server, "/scheduled-events/"+id, "change an event", request.body())
	return err
}
