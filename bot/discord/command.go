package discord

import "github.com/bwmarrin/discordgo"

// OptionType is the type of a command's option.
type OptionType int

// The option types in use.
const (
	Subcommand    OptionType = 1
	String        OptionType = 3
	Boolean       OptionType = 5
	UserOption    OptionType = 6
	ChannelOption OptionType = 7
	RoleOption    OptionType = 8
	// Attachment is a file. Its value in an interaction is the address for Reply.Download.
	Attachment OptionType = 11
)

// Where a command can be used.
const (
	InServer = 0
	InDM     = 1
	// InOtherChat is a DM between people, or a group's.
	InOtherChat = 2
)

// Installation is a way in which an application is added.
type Installation int

// The ways.
const (
	ServerInstall Installation = 0
	UserInstall   Installation = 1
)

// Localized holds a text by Discord locale.
type Localized map[string]string

// Command is a slash command, or one of its options.
type Command struct {
	Type         OptionType              `json:"type,omitempty"`
	Name         string                  `json:"name"`
	Description  string                  `json:"description"`
	Descriptions Localized               `json:"description_localizations,omitempty"`
	Required     bool                    `json:"required,omitempty"`
	Autocomplete bool                    `json:"autocomplete,omitempty"`
	MaxLength    int                     `json:"max_length,omitempty"`
	ChannelTypes []discordgo.ChannelType `json:"channel_types,omitempty"`
	Choices      []Choice                `json:"choices,omitempty"`
	Options      []Command               `json:"options,omitempty"`
	Contexts     []int                   `json:"contexts,omitempty"`
	Installs     []Installation          `json:"integration_types,omitempty"`
	Permissions  int64                   `json:"default_member_permissions,omitempty,string"`
}

// Choice is a value that an option offers.
type Choice struct {
	Name  string    `json:"name"`
	Names Localized `json:"name_localizations,omitempty"`
	Value string    `json:"value"`
}
