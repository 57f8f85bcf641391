package sandbox

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The types of option.
const (
	subcommand    = 1
	booleanOption = 5
	userOption    = 6
	channelOption = 7
	roleOption    = 8
)

// The ways in which an app is installed.
const (
	serverInstall = 0
	userInstall   = 1
)

// entryPoint is the type of the command that opens an app's Activity.
const entryPoint = 4

// command is a registered command, or one of its options.
type command struct {
	Type         int               `json:"type"`
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
	Required     bool              `json:"required"`
	Autocomplete bool              `json:"autocomplete"`
	MaxLength    int               `json:"max_length"`
	Choices      []Choice          `json:"choices"`
	Options      []command         `json:"options"`
	Contexts     []int             `json:"contexts"`
	Installs     []int             `json:"integration_types"`
	Handler      int               `json:"handler,omitempty"`
	Permissions  string            `json:"default_member_permissions"`
}

// Choice is a value that an option offers.
type Choice struct {
	Name  string            `json:"name"`
	Names map[string]string `json:"name_localizations,omitempty"`
	Value string            `json:"value"`
}

var (
	commandName = regexp.MustCompile(`^[-_\p{Ll}\pN]{1,32}$`)
	locales     = strings.Fields("id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl " +
		"pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko")
)

func isEntryPoint(c command) bool { return c.Type == entryPoint }

func (s *Sandbox) addEntryPoint() {
	const discordHandlesIt = 2
	if !slices.ContainsFunc(s.commands, isEntryPoint) {
		launch := command{Type: entryPoint, Name: "launch", Description: "Launch an activity", Handler: discordHandlesIt}
		s.commands = append(s.commands, launch)
	}
}

func (s *Sandbox) listCommands(*http.Request, *request) ([]byte, *refusal) {
	return marshal(append([]command{}, s.commands...)), nil
}

func (s *Sandbox) register(_ *http.Request, req *request) ([]byte, *refusal) {
	if s.commandsRefused {
		refused := invalid("0.description", "this rule is newer than the bot")
		refused.violation, refused.injected = false, true
		return nil, refused
	}
	if slices.ContainsFunc(s.commands, isEntryPoint) && !slices.ContainsFunc(req.commands, isEntryPoint) {
		return nil, entryPointLeftOut
	}
	var r rules
	for i, c := range req.commands {
		r.field = strconv.Itoa(i)
		r.need(r.command(c) <= 8000, "a command has at most 8,000 characters: "+c.Name)
		r.field += ".integration_types"
		r.need(s.UserInstall || !slices.Contains(c.Installs, userInstall), "the app does not allow user installs")
	}
	if r.broken != nil {
		return nil, r.broken
	}
	s.commands = req.commands
	return marshal(s.commands), nil
}

// localized checks a text in all its locales and returns the longest one's length.
func (r *rules) localized(what, text string, others map[string]string) int {
	r.length(what, text, 1, 100)
	longest := utf8.RuneCountInString(text)
	for locale, other := range others {
		r.need(slices.Contains(locales, locale), "not a locale: "+locale)
		r.length(what, other, 1, 100)
		longest = max(longest, utf8.RuneCountInString(other))
	}
	return longest
}

func (r *rules) choices(choices []Choice) (size int) {
	r.need(len(choices) <= 25, "at most 25 choices")
	for _, c := range choices {
		r.length("a choice's value", c.Value, 1, 100)
		size += r.localized("a choice's name", c.Name, c.Names) + len(c.Value)
	}
	return size
}

func (r *rules) command(c command) (size int) {
	r.need(commandName.MatchString(c.Name), "a name has 1 to 32 lower-case characters: "+c.Name)
	r.need(len(c.Options) <= 25 && (!c.Autocomplete || c.Choices == nil), "at most 25 options, and no choices with autocomplete: "+c.Name)
	size = len(c.Name) + r.localized("a description", c.Description, c.Descriptions) + r.choices(c.Choices)
	for i, o := range c.Options {
		r.need(i == 0 || !o.Required || c.Options[i-1].Required, "required options come first: "+c.Name)
		r.need(find(c.Options[:i], o.Name) == nil, "an option is there twice: "+o.Name)
		r.attachmentOption(o)
		size += r.command(o)
	}
	return size
}

func find(commands []command, name string) *command {
	for i := range commands {
		if strings.EqualFold(commands[i].Name, name) {
			return &commands[i]
		}
	}
	return nil
}

func (s *Sandbox) offers(c command, u *User, in *Channel) bool {
	installed := s.installedIn(in) || slices.Contains(c.Installs, userInstall)
	permitted := !s.overridden(in) && (c.Permissions == "" || u.Admin)
	return installed && permitted && !isEntryPoint(c) && slices.Contains(c.Contexts, in.context())
}

// wireOption is an option's value as Discord sends it. The data of a command has the same form.
type wireOption struct {
	Name    string          `json:"name,omitempty"`
	Type    int             `json:"type,omitempty"`
	Value   json.RawMessage `json:"value,omitempty"`
	Focused bool            `json:"focused,omitempty"`
	Options []wireOption    `json:"options,omitempty"`
}

var optionName = regexp.MustCompile(`(?:^|\s)([\w-]+):`)

// parse does what Discord's client does with a line such as "/play quoridor level:hard".
// Text before any name goes to the first option. When suggesting, the last option is the focused one.
func (s *Sandbox) parse(u *User, in *Channel, line string, suggesting bool) (data wireData, err error) {
	word, rest, _ := strings.Cut(strings.TrimLeft(line, "/ \t"), " ")
	c := find(s.commands, word)
	if c == nil || !s.offers(*c, u, in) {
		return data, fmt.Errorf("there is no command /%s for you here", word)
	}
	data.Name, data.Type = c.Name, 1
	into := &data.Options
	if len(c.Options) > 0 && c.Options[0].Type == subcommand {
		word, rest, _ = strings.Cut(strings.TrimLeft(rest, " \t"), " ")
		if c = find(c.Options, word); c == nil {
			return data, fmt.Errorf("/%s needs one of its subcommands", data.Name)
		}
		data.Options = []wireOption{{Name: c.Name, Type: subcommand}}
		into = &data.Options[0].Options
	}
	for option, typed := range c.split(rest) {
		if option == nil {
			return data, fmt.Errorf("/%s has no place for %q", c.Name, typed)
		}
		value, err := s.value(option, typed, &data, in)
		if err != nil {
			return data, err
		}
		*into = append(*into, wireOption{Name: option.Name, Type: option.Type, Value: value})
	}
	if suggesting && len(*into) > 0 && find(c.Options, (*into)[len(*into)-1].Name).Autocomplete {
		(*into)[len(*into)-1].Focused = true
	} else if suggesting {
		return data, fmt.Errorf("/%s suggests nothing here", c.Name)
	}
	for _, o := range c.Options {
		if o.Required && !suggesting && !slices.ContainsFunc(*into, func(given wireOption) bool { return given.Name == o.Name }) {
			return data, fmt.Errorf("/%s needs %s", c.Name, o.Name)
		}
	}
	return data, nil
}

// split yields each option with the text that was typed for it.
func (c *command) split(text string) func(yield func(*command, string) bool) {
	return func(yield func(*command, string) bool) {
		var current *command
		if len(c.Options) > 0 {
			current = &c.Options[0]
		}
		from := 0
		for _, at := range append(optionName.FindAllStringSubmatchIndex(text, -1), []int{len(text), len(text), 0, 0}) {
			next := find(c.Options, text[at[2]:at[3]])
			if next == nil && at[0] < len(text) {
				continue
			}
			if typed := strings.TrimSpace(text[from:at[0]]); (typed != "" || from > 0) && !yield(current, typed) {
				return
			}
			current, from = next, at[1]
		}
	}
}

// resolve adds what Discord tells of a user whom an option names.
func (data *wireData) resolve(u *User, in *Channel) {
	if data.Resolved.Users == nil {
		data.Resolved.Users, data.Resolved.Members = map[string]*User{}, map[string]wireMember{}
	}
	data.Resolved.Users[u.ID] = u
	permissions := ViewChannel
	if u.Admin {
		permissions |= manageServer
	}
	if in.Server != "" {
		data.Resolved.Members[u.ID] = wireMember{Permissions: permissions.wire(), Roles: strings.Fields(u.Role)}
	}
}

func (s *Sandbox) value(option *command, typed string, data *wireData, in *Channel) (json.RawMessage, error) {
	switch {
	case option.Type == booleanOption:
		yes, err := strconv.ParseBool(typed)
		if err != nil {
			return nil, fmt.Errorf("%s is true or false", option.Name)
		}
		return json.Marshal(yes)
	case option.Type == userOption:
		name := strings.TrimPrefix(typed, "@")
		i := slices.IndexFunc(s.users, func(u *User) bool { return strings.EqualFold(u.Name, name) || u.ID == typed })
		if i < 0 {
			return nil, fmt.Errorf("there is no user %q", typed)
		}
		typed = s.users[i].ID
		data.resolve(s.users[i], in)
	case option.Type == roleOption:
		named := func(r Role) bool { return strings.EqualFold(r.Name, strings.TrimPrefix(typed, "@")) }
		roles := append([]Role{{ID: in.Server, Name: "everyone"}}, s.roles...)
		i := slices.IndexFunc(roles, named)
		if i < 0 {
			return nil, fmt.Errorf("%s is @Moderators, @Champion or @everyone", option.Name)
		}
		typed = roles[i].ID
	case option.Type == channelOption:
		named := s.channelNamed(in.Server, strings.TrimPrefix(typed, "#"))
		if named == nil {
			return nil, fmt.Errorf("this server has no channel %q", typed)
		}
		typed = named.ID
	case option.Choices != nil:
		meant := func(c Choice) bool { return strings.EqualFold(c.Value, typed) || strings.EqualFold(c.Name, typed) }
		i := slices.IndexFunc(option.Choices, meant)
		if i < 0 {
			return nil, fmt.Errorf("%q is not among the choices for %s", typed, option.Name)
		}
		typed = option.Choices[i].Value
	case utf8.RuneCountInString(typed) > cmp.Or(option.MaxLength, 6000):
		return nil, fmt.Errorf("%s has at most %d characters", option.Name, option.MaxLength)
	}
	return json.Marshal(typed)
}
