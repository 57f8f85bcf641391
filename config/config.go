// Package config reads the settings, and checks them once at start.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Settings are the checked settings. docs/operations.md explains each.
type Settings struct {
	Token    string
	Database string
	// DatabaseConnections is the size of PostgreSQL's pool, or 0 for the default.
	DatabaseConnections int
	DiscordAPI          *url.URL
	RateLimit           int
	ShardCount          int
	Shards              []int

	InteractionsAddr, HTTPAddr, OpsAddr string
	Origins                             []string
	PublicURL, ClientSecret             string
	ClientHeader                        string
	// Contact is how players reach the host, or "".
	Contact string

	// BackupDir is "" unless the host has named a folder.
	BackupDir     string
	NoBackups     bool
	BackupKeep    int
	RetentionDays int

	AICores  int
	LogLevel slog.Level
}

type parser struct {
	file     envFile
	problems []error
}

// Read takes the settings from the environment, and then from a .env file, which need not exist.
// It reports all that are wrong. An empty one takes its default.
func Read(path string) (Settings, error) {
	file, err := readEnvFile(path)
	if err != nil {
		return Settings{}, err
	}
	r := &parser{file: file}
	s := Settings{
		Token:      strings.TrimSpace(strings.TrimPrefix(strings.Trim(r.text("DISCORD_TOKEN"), `"'`), "Bot ")),
		Database:   cmp.Or(r.text("DATABASE_URL"), "kickabout.db"),
		DiscordAPI: r.origin("DISCORD_API_URL", cmp.Or(r.text("DISCORD_API_URL"), "https://discord.com")),
		RateLimit:  r.number("DISCORD_RATE_LIMIT", 50, 2), ShardCount: r.number("SHARD_COUNT", 0, 1),
		InteractionsAddr: r.address("INTERACTIONS_ADDR"), HTTPAddr: r.address("HTTP_ADDR"), OpsAddr: r.address("OPS_ADDR"),
		ClientHeader: r.text("HTTP_CLIENT_HEADER"), AICores: r.number("AI_CORES", max(runtime.GOMAXPROCS(0)-1, 1), 1),
	}
	s.PublicURL, s.ClientSecret = r.site("PUBLIC_URL"), strings.Trim(r.text("DISCORD_CLIENT_SECRET"), `"'`)
	r.need(s.PublicURL == "" || s.HTTPAddr != "", "PUBLIC_URL", "needs HTTP_ADDR, where the touch board is served")
	r.need(s.ClientSecret == "" || s.PublicURL != "", "DISCORD_CLIENT_SECRET", "needs PUBLIC_URL, where Discord finds the touch board")
	s.BackupDir, s.BackupKeep = r.text("BACKUP_DIR"), r.number("BACKUP_KEEP", 7, 1)
	if slices.Contains([]string{"off", "no", "none", "false", "0"}, strings.ToLower(s.BackupDir)) {
		s.BackupDir, s.NoBackups = "", true
	}
	s.Contact = r.contact("CONTACT")
	s.DatabaseConnections = r.number("DATABASE_CONNECTIONS", 0, 2)
	s.RetentionDays = r.number("RETENTION_DAYS", 0, 1)
	s.Shards = r.shards(s.ShardCount)
	for _, origin := range list(r.text("HTTP_ORIGINS")) {
		if origin != "*" {
			origin = r.origin("HTTP_ORIGINS", origin).String()
		}
		s.Origins = append(s.Origins, origin)
	}
	r.need(s.LogLevel.UnmarshalText([]byte(cmp.Or(r.text("LOG_LEVEL"), "info"))) == nil, "LOG_LEVEL", "must be debug, info, warn or error")
	foreign := func(c rune) bool { return c <= ' ' || c > '~' }
	r.need(!strings.ContainsFunc(s.Token, foreign), "DISCORD_TOKEN", "holds a space or a sign that no token has; copy it again")
	r.need(s.InteractionsAddr == "" || s.ShardCount == 0, "SHARD_COUNT",
		"is for the gateway, which INTERACTIONS_ADDR replaces; set only one")
	return s, errors.Join(r.problems...)
}

func (r *parser) text(name string) string {
	if value := os.Getenv(name); value != "" {
		return strings.TrimSpace(value)
	}
	entry := r.file.entries[name]
	if doubt := entry.doubt; doubt != "" {
		r.need(false, name, doubt)
		delete(r.file.entries, name) // so that it is reported once
		return ""
	}
	return strings.TrimSpace(entry.value)
}

func (r *parser) need(holds bool, name, otherwise string) {
	if holds {
		return
	}
	if entry, inFile := r.file.entries[name]; inFile && os.Getenv(name) == "" {
		otherwise += fmt.Sprintf(" (line %d of %s)", entry.line, r.file.path)
	}
	r.problems = append(r.problems, errors.New(name+" "+otherwise))
}

func (r *parser) number(name string, fallback, least int) int {
	if r.text(name) == "" {
		return fallback
	}
	const most = 1_000_000
	n, err := strconv.Atoi(r.text(name))
	r.need(err == nil && n >= least && n <= most, name,
		fmt.Sprintf("must be a whole number from %d to %d, not %q", least, most, r.text(name)))
	return min(n, most)
}

func (r *parser) address(name string) string {
	address := r.text(name)
	_, port, err := net.SplitHostPort(address)
	_, badPort := strconv.ParseUint(port, 10, 16)
	r.need(address == "" || err == nil && badPort == nil, name, fmt.Sprintf("must be like 127.0.0.1:8080 or :8080, not %q", address))
	return address
}

func (r *parser) origin(name, text string) *url.URL {
	u, err := url.Parse(strings.ToLower(strings.TrimRight(text, "/")))
	good := err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && u.Path == "" && u.User == nil
	r.need(good, name, "takes a scheme and a host only, like https://example.org")
	return cmp.Or(u, &url.URL{})
}

// site reads an address that may have a path, and returns it without a slash at the end.
func (r *parser) site(name string) string {
	if r.text(name) == "" {
		return ""
	}
	u, err := url.Parse(strings.TrimRight(r.text(name), "/"))
	good := err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && u.User == nil && u.RawQuery+u.Fragment == ""
	if r.need(good, name, "must be like https://games.example.org"); !good {
		return ""
	}
	u.Host = strings.ToLower(u.Host)
	return u.String()
}

// contact reads a short text that can be shown as it is in any markup.
func (r *parser) contact(name string) string {
	const longest = 200
	contact := strings.Join(strings.Fields(r.text(name)), " ")
	plain := !strings.ContainsAny(contact, "`<>") && !strings.ContainsFunc(contact, unicode.IsControl)
	r.need(plain && utf8.RuneCountInString(contact) <= longest, name,
		fmt.Sprintf("takes an address or a username of up to %d characters, without `, < or >", longest))
	return contact
}

func list(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(", ;\t", c) })
}

// shards reads a list of numbers and ranges, such as "0-3, 8".
func (r *parser) shards(count int) (shards []int) {
	taken := map[int]bool{}
	for _, part := range list(strings.NewReplacer(" - ", "-", "–", "-").Replace(r.text("SHARDS"))) {
		from, to, _ := strings.Cut(part, "-")
		first, badFirst := strconv.Atoi(from)
		last, badLast := strconv.Atoi(cmp.Or(to, from))
		if badFirst != nil || badLast != nil || first > last || last >= count {
			r.need(false, "SHARDS", fmt.Sprintf("takes numbers and ranges like 0-3 below SHARD_COUNT (%d), not %q", count, part))
			return nil
		}
		for id := first; id <= last; id++ {
			if !taken[id] {
				shards, taken[id] = append(shards, id), true
			}
		}
	}
	return shards
}
