package store

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// IsPostgres reports whether a DATABASE_URL names PostgreSQL rather than a SQLite file.
func IsPostgres(url string) bool {
	name, rest := splitScheme(url)
	return (name == "postgres" || name == "postgresql") && strings.HasPrefix(rest, "//")
}

// scheme needs two letters or more, so that a Windows drive letter does not match.
var scheme = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]+):`)

// splitScheme returns the scheme in lower case, or "".
func splitScheme(url string) (name, rest string) {
	found := scheme.FindStringSubmatch(url)
	if found == nil {
		return "", url
	}
	return strings.ToLower(found[1]), url[len(found[0]):]
}

// SQLiteFile returns the file that a DATABASE_URL means: a path, which may start with ~, or a sqlite: or file: URL.
func SQLiteFile(address string) (string, error) {
	// The first release read even a URL as a plain file name, and a database that it made that way must still open.
	if info, err := os.Stat(address); err == nil && info.Mode().IsRegular() {
		return address, nil
	}
	path, err := pathIn(address)
	switch {
	case err != nil:
		return "", err
	case path == "" || path == ":memory:":
		return "", errors.New("DATABASE_URL names no file, and matches kept in memory would be lost; write it like sqlite:games.db")
	case strings.HasPrefix(filepath.ToSlash(path), "~/"):
		home, err := os.UserHomeDir()
		return filepath.Join(home, path[2:]), err
	}
	return path, nil
}

// drive matches the start of a Windows path in a URL, such as /C:/.
var drive = regexp.MustCompile(`^/[a-zA-Z]:/`)

func pathIn(address string) (string, error) {
	name, rest := splitScheme(address)
	switch name {
	case "":
		return address, nil
	case "sqlite", "sqlite3", "file":
	default:
		return "", fmt.Errorf("DATABASE_URL has the scheme %q, which is not known; give a file, a sqlite: URL or a postgres:// URL", name)
	}
	rest, _, _ = strings.Cut(rest, "?") // a driver's options; the store sets its own
	if hosted, ok := strings.CutPrefix(rest, "//"); ok {
		rest = strings.TrimPrefix(hosted, "localhost/")
		if rest != hosted {
			rest = "/" + rest
		}
	}
	if drive.MatchString(rest) {
		rest = rest[1:]
	}
	path, err := url.PathUnescape(rest)
	if err != nil {
		return "", fmt.Errorf("DATABASE_URL: %w", err)
	}
	if strings.HasPrefix(path, "//") { // some libraries write an absolute path with four slashes
		path = path[1:]
	}
	return path, nil
}
