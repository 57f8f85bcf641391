package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// envFile is a .env file. It is read here because the libraries cut a value at a $ without a word, and name no line.
// No error quotes the file, since it holds the token.
type envFile struct {
	path    string
	entries map[string]entry // by name, in capitals
}

type entry struct {
	value string
	line  int
	// doubt says why the value can be read in two ways. It is an error only for a setting, since other programs share the file.
	doubt string
}

var (
	blankLine  = regexp.MustCompile(`^[\t\pZ]*(#.*)?\n`)
	assignment = regexp.MustCompile(`^[\t\pZ]*(?:export[\t\pZ]+)?([\pL\d_.]+)[\t\pZ]*[=:]`)
	// The groups of quotedValue are a text in single, double and typographic quotes.
	quotedValue  = regexp.MustCompile(`^[\t\pZ]*(?:'([^']*)'|"((?:[^"\\]|\\[\s\S])*\\?)"|[“„‘]([^\n]*?)[”“’])[\t\pZ]*(?:#.*)?\n`)
	openingQuote = regexp.MustCompile(`^[\t\pZ]*['"]`)
	comment      = regexp.MustCompile(`[\t\pZ]#|^# `)
	escapeOrName = regexp.MustCompile(`\\[\\"$]|\$\{[^}]*\}|\$[A-Z_][A-Z0-9_]*`)
)

const useSingleQuotes = "; put the value in single quotes to have it taken as written"

func readEnvFile(path string) (envFile, error) {
	f := envFile{path: path, entries: map[string]entry{}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return f, err
	}
	rest := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)) + "\n"
	for line := 1; rest != ""; {
		length, err := f.readEntry(rest, line)
		if err != nil {
			return f, fmt.Errorf("line %d of %s: %w", line, path, err)
		}
		line, rest = line+strings.Count(rest[:length], "\n"), rest[length:]
	}
	return f, nil
}

// readEntry reads the first line of a text, or more if a quote goes on, and returns how many bytes that was.
func (f envFile) readEntry(text string, line int) (length int, err error) {
	if blank := blankLine.FindString(text); blank != "" {
		return len(blank), nil
	}
	head := assignment.FindStringSubmatch(text)
	if head == nil {
		return 0, errors.New("it is not NAME=value")
	}
	name, rest, e := strings.ToUpper(head[1]), text[len(head[0]):], entry{line: line}
	switch quoted := quotedValue.FindStringSubmatch(rest); {
	case quoted != nil:
		length, e.value = len(quoted[0]), quoted[1]+quoted[3]
		if quoted[2] != "" {
			f.expand(&e, quoted[2], true)
		}
		if strings.Contains(strings.TrimSpace(e.value), "\n") {
			e.doubt = "has a quote that is not closed on its line"
		}
	case openingQuote.MatchString(rest):
		return 0, errors.New(name + " has a quote that is not closed, or text after its closing quote")
	default:
		length = strings.Index(rest, "\n") + 1
		f.expand(&e, withoutComment(&e, name, rest[:length-1]), false)
	}
	f.entries[name] = e
	return len(head[0]) + length, nil
}

// withoutComment cuts at a # that follows a space. In a path, such as "club #2.db", only "# " clearly begins a comment.
func withoutComment(e *entry, name, text string) string {
	at := comment.FindStringIndex(text)
	if at == nil {
		return strings.TrimSpace(text)
	}
	value := strings.TrimSpace(text[:at[0]])
	_, after, _ := strings.Cut(text[at[0]:], "#")
	if (name == "DATABASE_URL" || name == "BACKUP_DIR") && value != "" && after != "" && after == strings.TrimLeft(after, " \t") {
		e.doubt = "has a # that may begin a comment; put a space after it if so, or else the value in single quotes"
	}
	return value
}

// expand fills in the names that the file has set above. Any other $ stays, unless it looks as if it was meant to be filled in.
func (f envFile) expand(e *entry, text string, inDoubleQuotes bool) {
	e.value = escapeOrName.ReplaceAllStringFunc(text, func(found string) string {
		name := strings.Trim(found, "${}")
		earlier, isSet := f.entries[strings.ToUpper(name)]
		switch {
		case found[0] == '\\' && inDoubleQuotes:
			return found[1:]
		case found == `\$`:
			e.doubt = `has \$, which may mean $` + useSingleQuotes
		case found[0] == '\\':
		case isSet:
			e.doubt = cmp.Or(e.doubt, earlier.doubt)
			return earlier.value
		case strings.HasPrefix(found, "${") || os.Getenv(name) != "":
			e.doubt = "has a $ before a name that no line above sets" + useSingleQuotes
		}
		return found
	})
}

// Environment returns a lookup in the environment and then in a .env file, for names that are not among the Settings.
func Environment(path string) (func(name string) string, error) {
	file, err := readEnvFile(path)
	return func(name string) string { return cmp.Or(os.Getenv(name), file.entries[name].value) }, err
}
