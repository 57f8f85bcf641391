package sandbox

import (
	"net/http"
	"slices"
	"strconv"
	"time"
)

// Traffic counts what the bot has sent.
type Traffic struct {
	Requests int `json:"requests"`
	// Answers are the requests that were first answers to interactions.
	Answers int `json:"answers"`
	// Injected counts the errors that the bot could not have avoided: faults, and the first of each mishap. Refused counts the rest.
	Injected int `json:"injected"`
	Refused  int `json:"refused"`
	// Invalid counts the answers of 401, 403 and 429 in the last ten minutes, and Logins those of the last day.
	Invalid int `json:"invalid"`
	Logins  int `json:"logins"`
	Resumes int `json:"resumes"`
}

type traffic struct {
	Traffic
	invalid, logins moments
	shards          []int
	// reported holds the mishaps that the bot has been told of, and lost the requests whose answers it never got.
	reported, lost map[string]bool
}

// moments are the times at which something happened, oldest first.
type moments []time.Time

func (m *moments) within(window time.Duration) int {
	old, _ := slices.BinarySearchFunc(*m, time.Now().Add(-window), time.Time.Compare)
	*m = (*m)[old:]
	return len(*m)
}

// Traffic returns the counts so far.
func (s *Sandbox) Traffic() Traffic {
	s.mu.Lock()
	defer s.mu.Unlock()
	counts := s.traffic.Traffic
	counts.Invalid, counts.Logins = s.traffic.invalid.within(s.paces(invalidWindow)), s.traffic.logins.within(s.paces(loginWindow))
	return counts
}

// LoginOrder returns the shards in the order in which they first logged in.
func (s *Sandbox) LoginOrder() []int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.traffic.shards)
}

// SpendLogins uses up some of the day's logins, as another program with the token would.
func (s *Sandbox) SpendLogins(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.traffic.logins = append(s.traffic.logins, slices.Repeat(moments{time.Now()}, n)...)
}

// count notes a request and its refusal, if any.
func (s *Sandbox) count(r *http.Request, refused *refusal) {
	t := &s.traffic
	if t.Requests++; r.PathValue("id") != "" {
		t.Answers++
	}
	if refused == nil || refused == unknownServer && r.PathValue("user") == s.Bot.ID { // that is how a bot asks whether it is a member
		return
	}
	news := r.Method + r.URL.Path + strconv.Itoa(refused.Code)
	if refused.injected || t.lost[r.URL.Path] || refused.mishap && !t.reported[news] {
		t.Injected++
	} else {
		t.Refused++
	}
	if delete(t.lost, r.URL.Path); refused.mishap {
		t.reported[news] = true
	}
	if refused.violation {
		s.violate(r.Pattern + ": " + refused.Message + " " + string(refused.Fields))
	}
	if slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests}, refused.status) {
		if t.invalid = append(t.invalid, time.Now()); t.invalid.within(s.paces(invalidWindow)) == mostInvalid {
			s.violate("10,000 invalid requests in ten minutes: the address is banned")
		}
	}
}
