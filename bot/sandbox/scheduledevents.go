package sandbox

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"time"
	"unicode/utf8"
)

// CreateEvents lets the bot make scheduled events, and change its own. It is not invited with it.
const CreateEvents Permission = 1 << 44

// EventStatus is how far a scheduled event has come.
type EventStatus int

// The statuses.
const (
	EventScheduled EventStatus = iota + 1
	EventActive
	EventCompleted
	EventCancelled
)

// ScheduledEvent is an entry in a server's list of events. The sandbox has only those outside voice channels.
type ScheduledEvent struct {
	ID      string `json:"id"`
	Server  string `json:"guild_id"`
	Creator string `json:"creator_id"`
	Name    string `json:"name"`
	eventFields
}

type eventFields struct {
	Description string      `json:"description"`
	Starts      time.Time   `json:"scheduled_start_time"`
	Ends        time.Time   `json:"scheduled_end_time"`
	Status      EventStatus `json:"status"`
	Privacy     int         `json:"privacy_level"`
	Kind        int         `json:"entity_type"`
	Place       struct {
		Location string `json:"location"`
	} `json:"entity_metadata"`
}

const mostEvents, membersOnly, external = 100, 2, 3

var (
	unknownEvent  = &refusal{status: 404, mishap: true, Code: 10070, Message: "Unknown Guild Scheduled Event"}
	tooManyEvents = &refusal{status: 400, mishap: true, Code: 30038, Message: "Maximum number of uncompleted scheduled events reached"}
	finishedEvent = &refusal{status: 400, mishap: true, Code: 180000, Message: "Cannot update a finished event"}

	eventSteps = map[EventStatus][]EventStatus{EventScheduled: {EventActive, EventCancelled}, EventActive: {EventCompleted}}
)

// ScheduledEvents returns all that a channel's server has had, oldest first.
func (s *Sandbox) ScheduledEvents(in *Channel) (all []ScheduledEvent) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.eventsOf(in.Server) {
		all = append(all, *e)
	}
	return all
}

// SetScheduledEvents replaces the events of a channel's server, as its admins could.
func (s *Sandbox) SetScheduledEvents(in *Channel, events ...ScheduledEvent) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.events = slices.DeleteFunc(s.events, func(e *ScheduledEvent) bool { return e.Server == in.Server })
	for _, e := range events {
		e.ID, e.Server = s.newID(), in.Server
		s.events = append(s.events, &e)
	}
}

// eventsOf also starts and ends events at their times, as Discord does.
func (s *Sandbox) eventsOf(server string) (events []*ScheduledEvent) {
	for _, e := range s.events {
		if e.Status == EventScheduled && time.Now().After(e.Starts) {
			e.Status = EventActive
		}
		if e.Status == EventActive && time.Now().After(e.Ends) {
			e.Status = EventCompleted
		}
		if e.Server == server {
			events = append(events, e)
		}
	}
	return events
}

func (s *Sandbox) unfinishedEvents(server string) []*ScheduledEvent {
	return slices.DeleteFunc(s.eventsOf(server), func(e *ScheduledEvent) bool { return e.Status >= EventCompleted })
}

func marshalEvents[T *ScheduledEvent | []*ScheduledEvent](value T) ([]byte, *refusal) {
	data, _ := json.Marshal(value) // these types always marshal
	return data, nil
}

func (s *Sandbox) listEvents(r *http.Request, _ *request) ([]byte, *refusal) {
	return marshalEvents(append([]*ScheduledEvent{}, s.unfinishedEvents(r.PathValue("server"))...))
}

func (s *Sandbox) createEvent(r *http.Request, req *request) ([]byte, *refusal) {
	e := &ScheduledEvent{ID: s.newID(), Server: r.PathValue("server"), Creator: s.Bot.ID, Name: req.Name, eventFields: req.eventFields}
	e.Status = EventScheduled
	switch refused := e.check(req.Starts); {
	case s.role(BotRole).Permissions&CreateEvents == 0:
		return nil, noPermission
	case refused != nil:
		return nil, refused
	case len(s.unfinishedEvents(e.Server)) >= mostEvents:
		return nil, tooManyEvents
	}
	s.events = append(s.events, e)
	return marshalEvents(e)
}

func (s *Sandbox) changeEvent(r *http.Request, req *request) ([]byte, *refusal) {
	events := s.eventsOf(r.PathValue("server"))
	at := slices.IndexFunc(events, func(e *ScheduledEvent) bool { return e.ID == r.PathValue("event") })
	if at < 0 {
		return nil, unknownEvent
	}
	e := *events[at]
	switch {
	case s.role(BotRole).Permissions&CreateEvents == 0 || e.Creator != s.Bot.ID:
		return nil, noPermission
	case e.Status >= EventCompleted:
		return nil, finishedEvent
	case req.Status != 0 && req.Status != e.Status && !slices.Contains(eventSteps[e.Status], req.Status):
		return nil, invalid("status", "no such transition")
	case e.Status == EventActive && !req.Starts.IsZero():
		return nil, invalid("scheduled_start_time", "the event has started")
	}
	e.Name, e.Description, e.Place = cmp.Or(req.Name, e.Name), cmp.Or(req.Description, e.Description), cmp.Or(req.Place, e.Place)
	e.Starts, e.Ends, e.Status = cmp.Or(req.Starts, e.Starts), cmp.Or(req.Ends, e.Ends), cmp.Or(req.Status, e.Status)
	if refused := e.check(req.Starts); refused != nil {
		return nil, refused
	}
	*events[at] = e
	return marshalEvents(&e)
}

// check takes the start that the request has given, if any.
func (e *ScheduledEvent) check(newStart time.Time) *refusal {
	length := utf8.RuneCountInString
	switch {
	case e.Name == "" || length(e.Name) > 100:
		return invalid("name", "1 to 100 characters")
	case length(e.Description) > 1000:
		return invalid("description", "at most 1,000 characters")
	case e.Privacy != membersOnly || e.Kind != external:
		return invalid("entity_type", "only an external event for members needs no voice channel")
	case e.Place.Location == "" || length(e.Place.Location) > 100:
		return invalid("entity_metadata.location", "1 to 100 characters")
	case e.Starts.IsZero() || !newStart.IsZero() && newStart.Before(time.Now()):
		return invalid("scheduled_start_time", "Cannot schedule event in the past.")
	case !e.Ends.After(e.Starts):
		return invalid("scheduled_end_time", "an event must end after it starts")
	}
	return nil
}
