package sandbox

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"time"
)

const (
	attachmentOption = 11
	largestUpload    = 10 << 20
	// uploadsKept bounds the memory. Discord keeps a command's files for a while only, too.
	uploadsKept = 8
	addressLife = 24 * time.Hour
)

// userFile is a file that a user has picked for a command.
type userFile struct {
	wireUserFile
	owner     *User
	data      []byte
	signature string
	expires   time.Time // zero until a command has carried it
}

type wireUserFile struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Size        int    `json:"size"`
	URL         string `json:"url"`
	ProxyURL    string `json:"proxy_url"`
	ContentType string `json:"content_type"`
	Ephemeral   bool   `json:"ephemeral"`
}

var unsafeInFilename = regexp.MustCompile(`[^\w.-]|^\.|^$`)

// Upload picks a file for a user's next command. It returns the name to give the option, as in "/record file:NAME".
func (s *Sandbox) Upload(u *User, name string, data []byte) (string, error) {
	switch {
	case len(data) == 0:
		return "", errors.New("an empty file cannot be sent")
	case len(data) > largestUpload:
		return "", errors.New("a file has at most 10 MiB")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	file := &userFile{owner: u, data: data, signature: rand.Text()}
	file.ID, file.Filename, file.Size = s.newID(), unsafeInFilename.ReplaceAllString(fmt.Sprintf("%.100s", name), "_"), len(data)
	file.ContentType, file.Ephemeral = http.DetectContentType(data), true
	s.userFiles = slices.Insert(s.userFiles[:min(len(s.userFiles), uploadsKept-1)], 0, file)
	return file.Filename, nil
}

// attach replaces the name in each attachment option with the ID of the user's file, and resolves that.
func (s *Sandbox) attach(u *User, in *Channel, options []wireOption, data *wireData) error {
	for i, option := range options {
		if err := s.attach(u, in, option.Options, data); err != nil {
			return err
		}
		if option.Type != attachmentOption {
			continue
		}
		var name string
		_ = json.Unmarshal(option.Value, &name) // parse has written a string
		n := slices.IndexFunc(s.userFiles, func(f *userFile) bool { return f.owner == u && f.Filename == name })
		if n < 0 {
			return fmt.Errorf("%s takes a file: pick one with 📎", option.Name)
		}
		file := s.userFiles[n]
		file.expires = time.Now().Add(addressLife)
		query := url.Values{"ex": {strconv.FormatInt(file.expires.Unix(), 16)}, "hm": {file.signature}}
		file.URL = s.URL + "/ephemeral-attachments/" + in.ID + "/" + file.ID + "/" + file.Filename + "?" + query.Encode()
		file.ProxyURL = file.URL
		if data.Resolved.Attachments == nil {
			data.Resolved.Attachments = map[string]wireUserFile{}
		}
		data.Resolved.Attachments[file.ID], options[i].Value = file.wireUserFile, json.RawMessage(strconv.Quote(file.ID))
	}
	return nil
}

// attachmentOption checks an option that is being registered.
func (r *rules) attachmentOption(o command) {
	r.need(o.Type != attachmentOption || o.MaxLength == 0 && o.Choices == nil && !o.Autocomplete,
		"an attachment option has no length, choices or autocomplete: "+o.Name)
}

// serveUserFile stands in for Discord's file hosts, which serve a signed address until it expires.
func (s *Sandbox) serveUserFile(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	if r.Header.Get("Authorization") != "" {
		s.violate("a token was sent to the host of attachments")
	}
	var found userFile
	for _, file := range s.userFiles {
		if file.ID == r.PathValue("id") && file.signature == r.FormValue("hm") && time.Now().Before(file.expires) {
			found = *file
		}
	}
	s.mu.Unlock()
	if found.data == nil {
		http.Error(w, "This content is no longer available.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", found.ContentType)
	w.Header().Set("Content-Disposition", "attachment")
	_, _ = w.Write(found.data) // the bot stops reading a file that is too large
}

// serveUpload takes the file that is picked on the page, and answers with its name.
func (s *Sandbox) serveUpload(w http.ResponseWriter, r *http.Request) {
	data, err := io.ReadAll(io.LimitReader(r.Body, largestUpload+1))
	_, u, _ := s.seat(r)
	var name string
	if err == nil {
		name, err = s.Upload(u, r.FormValue("name"), data)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	_, _ = io.WriteString(w, name) // the browser has gone
}
