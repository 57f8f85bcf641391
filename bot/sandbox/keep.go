package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
)

const placesFile, messageSuffix = "places.json", ".message.json"

type keptMessage struct {
	Message *Message
	Channel string
	Files   [][]byte
}

type keptPlaces struct {
	Channels             []keptChannel
	Absent, CommandsOnly map[string]bool
	Roles                []Role
}

type keptChannel struct {
	ID, Name, Server, Parent string
	State                    ChannelState
	Denied                   Permission
}

// Keep brings back the messages and threads in a folder, and keeps them there from now on. Add the channels first.
func (s *Sandbox) Keep(folder string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	if err := s.restorePlaces(filepath.Join(folder, placesFile)); err != nil {
		return err
	}
	names, err := fs.Glob(os.DirFS(folder), "*"+messageSuffix) // sorted, and so oldest first
	for i := 0; i < len(names) && err == nil; i++ {
		err = s.restoreMessage(filepath.Join(folder, names[i]))
	}
	s.folder = folder
	return err
}

func readKept[T keptMessage | keptPlaces](path string) (kept T, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return kept, err
	}
	if err := json.Unmarshal(data, &kept); err != nil {
		return kept, fmt.Errorf("%s is damaged; delete it: %w", path, err)
	}
	return kept, nil
}

func (s *Sandbox) restorePlaces(path string) error {
	kept, err := readKept[keptPlaces](path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, c := range kept.Channels {
		if c.Parent != "" {
			s.channels[c.ID] = &Channel{ID: c.ID, Name: c.Name, Server: c.Server, Parent: c.Parent}
		}
		if known := s.channels[c.ID]; known != nil {
			known.state, known.denied = c.State, c.Denied
		}
	}
	for _, role := range kept.Roles {
		if s.role(role.ID) == nil { // the bot has made it
			s.roles = append(s.roles, role)
		}
	}
	maps.Copy(s.absent, kept.Absent)
	maps.Copy(s.commandsOnly, kept.CommandsOnly)
	return err
}

func (s *Sandbox) restoreMessage(path string) error {
	kept, err := readKept[keptMessage](path)
	m, in := kept.Message, s.channels[kept.Channel]
	if err != nil || m == nil || in == nil {
		return err
	}
	for i := range min(len(m.Files), len(kept.Files)) {
		m.Files[i].Data, m.Files[i].Size = kept.Files[i], len(kept.Files[i])
	}
	m.Channel = in
	s.add(m)
	return nil
}

// put sets a message, new or changed.
func (s *Sandbox) put(m *Message) {
	s.messages[m.ID] = m
	if s.announce(); s.folder == "" {
		return
	}
	kept := keptMessage{Message: m, Channel: m.Channel.ID}
	for _, file := range m.Files {
		kept.Files = append(kept.Files, file.Data)
	}
	s.write(m.ID+messageSuffix, marshal(kept))
}

func (s *Sandbox) deleteMessage(id string) {
	if s.messages[id] == nil {
		return
	}
	delete(s.messages, id)
	if s.announce(); s.folder != "" {
		s.unkept = os.Remove(filepath.Join(s.folder, id+messageSuffix))
	}
}

func (s *Sandbox) placesChanged() {
	if s.announce(); s.folder == "" {
		return
	}
	kept := keptPlaces{Absent: s.absent, CommandsOnly: s.commandsOnly, Roles: s.roles}
	for _, c := range s.channels {
		kept.Channels = append(kept.Channels, keptChannel{c.ID, c.Name, c.Server, c.Parent, c.state, c.denied})
	}
	s.write(placesFile, marshal(kept))
}

// write renames a temporary file, so that a kill leaves no partial one.
func (s *Sandbox) write(name string, data []byte) {
	draft := filepath.Join(s.folder, "draft")
	if s.unkept = os.WriteFile(draft, data, 0o600); s.unkept == nil {
		s.unkept = os.Rename(draft, filepath.Join(s.folder, name))
	}
}
