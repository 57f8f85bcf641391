package sandbox

import (
	"slices"
	"strings"
)

// Channel is a server's channel or thread, a DM with the bot, or a chat between people.
type Channel struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Server  string `json:"-"`
	Parent  string `json:"parent,omitempty"`
	owner   *User
	members []*User
	state   ChannelState
	denied  Permission
	order   []string
}

// ChannelState is what has become of a channel.
type ChannelState int

// The states of a channel.
const (
	Normal    ChannelState = iota
	Deleted                // for good
	Archived               // until something is posted or clicked in it
	Closed                 // a DM that takes no new messages
	Forbidden              // the bot may only look
	Locked                 // a thread in which nothing can be posted, edited or clicked
)

// Permission is a set of permissions, as Discord numbers them.
type Permission int64

// The permissions that the sandbox checks.
const (
	ViewChannel   Permission = 1 << 10
	SendMessages  Permission = 1 << 11
	AttachFiles   Permission = 1 << 15
	CreateThreads Permission = 1 << 35
	SendInThreads Permission = 1 << 38

	manageServer    Permission = 1 << 5
	readHistory     Permission = 1 << 16
	useActivities   Permission = 1 << 39
	useExternalApps Permission = 1 << 50

	// invited is what the bot has unless it is denied something.
	invited = ViewChannel | SendMessages | AttachFiles | readHistory | CreateThreads | SendInThreads
)

// Channel adds a channel to the server with that number.
func (s *Sandbox) Channel(server int, name string) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addChannel(&Channel{Name: name, Server: fixedID(2<<20 + server)})
}

// DM adds a user's DM with the bot. The bot finds the latest one.
func (s *Sandbox) DM(u *User) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addDM(u)
}

// Group adds a DM between people, which the bot is not in.
func (s *Sandbox) Group(name string, members ...*User) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addChannel(&Channel{Name: name, members: members})
}

// OpenThread adds a thread to a channel, as a member would.
func (s *Sandbox) OpenThread(in *Channel, name string) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addThread(in, s.newID(), name)
}

// Thread returns the thread on a message, or nil.
func (s *Sandbox) Thread(m *Message) *Channel { return s.FindChannel(m.ID) }

// FindChannel returns the channel with an ID, or nil.
func (s *Sandbox) FindChannel(id string) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.channels[id]
}

func (s *Sandbox) channelNamed(server, name string) *Channel {
	for _, c := range s.channels {
		if c.Server == server && c.Parent == "" && c.state != Deleted && strings.EqualFold(c.Name, name) {
			return c
		}
	}
	return nil
}

func (s *Sandbox) addDM(u *User) *Channel {
	s.dms[u] = s.addChannel(&Channel{Name: s.Bot.Name, owner: u})
	return s.dms[u]
}

func (s *Sandbox) addChannel(c *Channel) *Channel {
	c.ID = fixedID(1<<20 + len(s.channels))
	s.channels[c.ID] = c
	return c
}

func (s *Sandbox) addThread(in *Channel, id, name string) *Channel {
	s.channels[id] = &Channel{ID: id, Name: name, Server: in.Server, Parent: in.ID}
	s.placesChanged()
	return s.channels[id]
}

// SetState changes a channel.
func (s *Sandbox) SetState(c *Channel, state ChannelState) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c.state = state
	s.placesChanged()
}

// Deny takes permissions from the bot in a server's channel and its threads, and gives back all others.
func (s *Sandbox) Deny(c *Channel, denied Permission) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.governing(c).denied = denied
	s.placesChanged()
}

// governing returns the channel whose permissions hold in c.
func (s *Sandbox) governing(c *Channel) *Channel {
	if c.Parent != "" {
		return s.channels[c.Parent]
	}
	return c
}

func (s *Sandbox) granted(c *Channel) Permission {
	switch {
	case !s.installedIn(c): // a server with only the commands reports what @everyone may, which gives nothing away
		return AttachFiles
	case c.state == Forbidden:
		return ViewChannel
	}
	return invited &^ s.governing(c).denied
}

func (s *Sandbox) may(c *Channel, p Permission) bool { return s.granted(c)&p != 0 }

func (c *Channel) opensTo(u *User) bool {
	return c.state != Deleted && (c.Server != "" || c.owner == u || slices.Contains(c.members, u))
}

// Where an interaction comes from.
const (
	inServer = iota
	inBotDM
	inOtherChat
)

func (c *Channel) context() int {
	switch {
	case c.Server != "":
		return inServer
	case c.members != nil:
		return inOtherChat
	}
	return inBotDM
}

type wireChannel struct {
	ID     string `json:"id"`
	Type   int    `json:"type"`
	Name   string `json:"name"`
	Server string `json:"guild_id,omitempty"`
	Parent string `json:"parent_id,omitempty"`
}

func (c *Channel) wire() wireChannel {
	const text, dm, group, thread = 0, 1, 3, 11
	w := wireChannel{c.ID, text, c.Name, c.Server, c.Parent}
	switch {
	case c.Parent != "":
		w.Type = thread
	case len(c.members) > 2:
		w.Type = group
	case c.Server == "":
		w.Type = dm
	}
	return w
}
