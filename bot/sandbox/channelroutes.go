package sandbox

import (
	"net/http"
	"slices"
)

func (s *Sandbox) inChannel(next func(*Channel, *Message, *request) ([]byte, *refusal)) route {
	return func(r *http.Request, req *request) ([]byte, *refusal) {
		if r.Method == http.MethodPatch {
			s.sabotage(r.PathValue("message"))
		}
		c, m := s.channels[r.PathValue("channel")], s.messages[r.PathValue("message")]
		switch {
		case c == nil || c.state == Deleted:
			return nil, unknownChannel
		case s.absentFrom(c) || !s.may(c, ViewChannel):
			return nil, noAccess
		case c.state == Forbidden || len(req.uploads) > 0 && !s.may(c, AttachFiles):
			return nil, noPermission
		case c.state == Locked && r.Method != http.MethodGet:
			return nil, lockedThread
		case r.PathValue("message") != "" && (m == nil || m.Channel != c || m.Only != ""):
			return nil, unknownMessage
		}
		return next(c, m, req)
	}
}

func (s *Sandbox) answerWith(m *Message, refused *refusal) ([]byte, *refusal) {
	if refused != nil {
		return nil, refused
	}
	return marshal(s.wire(m)), nil
}

func (s *Sandbox) describe(c *Channel, _ *Message, _ *request) ([]byte, *refusal) {
	return marshal(c.wire()), nil
}

func (s *Sandbox) readMessage(c *Channel, m *Message, _ *request) ([]byte, *refusal) {
	if !s.may(c, readHistory) {
		return nil, noAccess
	}
	return s.answerWith(m, nil)
}

func (s *Sandbox) openDM(_ *http.Request, req *request) ([]byte, *refusal) {
	i := slices.IndexFunc(s.users, func(u *User) bool { return u.ID == req.Recipient })
	if i < 0 {
		return nil, invalid("recipient_id", "there is no such user")
	}
	if s.dms[s.users[i]] == nil {
		s.addDM(s.users[i])
	}
	return marshal(s.dms[s.users[i]].wire()), nil
}

func (s *Sandbox) post(c *Channel, _ *Message, req *request) ([]byte, *refusal) {
	switch {
	case c.state == Closed:
		return nil, closedDM
	case c.Parent == "" && !s.may(c, SendMessages) || c.Parent != "" && !s.may(c, SendInThreads):
		return nil, noPermission
	}
	if earlier := s.messages[s.nonces[req.Nonce]]; earlier != nil && req.EnforceNonce {
		return s.answerWith(earlier, nil)
	}
	c.state = Normal // a new message wakes a thread
	m, refused := s.create(c, "", &req.draft, req.uploads)
	if refused == nil && req.Nonce != "" {
		s.nonces[req.Nonce] = m.ID
	}
	return s.answerWith(m, refused)
}

func (s *Sandbox) patch(c *Channel, m *Message, req *request) ([]byte, *refusal) {
	if c.state == Archived {
		return nil, archivedThread
	}
	return s.answerWith(s.edit(m.ID, &req.draft, req.uploads))
}

func (s *Sandbox) remove(_ *Channel, m *Message, _ *request) ([]byte, *refusal) {
	s.deleteMessage(m.ID)
	return nil, nil
}

func (s *Sandbox) startThread(c *Channel, m *Message, req *request) ([]byte, *refusal) {
	switch length := len([]rune(req.Name)); {
	case c.Server == "" || c.Parent != "":
		return nil, wrongChannelType
	case !s.may(c, CreateThreads):
		return nil, noPermission
	case s.channels[m.ID] != nil:
		return nil, threadExists
	case length < 1 || length > 100:
		return nil, invalid("name", "a thread's name has 1 to 100 characters")
	}
	return marshal(s.addThread(c, m.ID, req.Name).wire()), nil
}
