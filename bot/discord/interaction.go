package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Kind is what an interaction is.
type Kind string

// The kinds.
const (
	Slash        Kind = "command"
	Click        Kind = "click"
	Autocomplete Kind = "autocomplete"
)

// User is a person or a bot.
type User struct {
	ID, Name, Username string
	Bot                bool
	// Member says that they belong to the server.
	Member bool
	// Admin says that they manage it.
	Admin bool
}

// Interaction is a command, a click or a request for suggestions.
type Interaction struct {
	ID, Application, Token string
	Kind                   Kind
	Received               time.Time
	User                   User
	Server, Channel        string
	Locale                 string
	Permissions            int64 // the user's
	Roles                  []string
	AppPermissions         int64
	InThread               bool
	// Parent is the channel that the thread is in.
	Parent string
	// TokenOnly says that the bot is not in the channel, and has just this token.
	// Discord tells that if only a user has installed the app, but not if a server has the commands without the bot.
	TokenOnly bool
	// ByUserOnly says that only a user has installed the app.
	ByUserOnly bool

	// EntryPoint says that the command is the one that opens the Activity.
	EntryPoint          bool
	Command, Subcommand string
	Options             map[string]string
	Focused             string          // the option being typed
	Users               map[string]User // those that options name

	Message  string
	CustomID string
	Values   []string
	Shown    string // the custom ID of the message's first control, as Discord has it now
	Spot     Spot
}

func newUser(u *discordgo.User, member *discordgo.Member) User {
	user := User{ID: u.ID, Name: cmp.Or(u.GlobalName, u.Username), Username: u.Username, Bot: u.Bot, Member: member != nil}
	if member != nil {
		user.Name = cmp.Or(member.Nick, user.Name)
		user.Admin = member.Permissions&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) != 0
	}
	return user
}

// surroundings are the fields of an interaction that discordgo does not know.
type surroundings struct {
	Data    struct{ Type int }      `json:"data"`
	Context int                     `json:"context"`
	Owners  map[Installation]string `json:"authorizing_integration_owners"`
	Channel struct {
		Type   discordgo.ChannelType
		Parent string `json:"parent_id"`
	} `json:"channel"`
}

func (s surroundings) byUserOnly() bool {
	onlyByUser := s.Owners[UserInstall] != "" && s.Owners[ServerInstall] == ""
	return s.Context == InOtherChat || s.Context == InServer && onlyByUser
}

// readInteraction returns nil for an interaction that the bot has no use for.
func readInteraction(data []byte) *Interaction {
	var raw discordgo.Interaction
	var around surroundings
	if raw.UnmarshalJSON(data) != nil || json.Unmarshal(data, &around) != nil {
		return nil
	}
	i := &Interaction{
		ID: raw.ID, Application: raw.AppID, Token: raw.Token, Received: time.Now(),
		Server: raw.GuildID, Channel: raw.ChannelID, Locale: string(raw.Locale), AppPermissions: raw.AppPermissions,
		InThread:  (&discordgo.Channel{Type: around.Channel.Type}).IsThread(),
		TokenOnly: around.byUserOnly(), ByUserOnly: around.byUserOnly(),
	}
	if i.InThread { // a channel's own parent is its category
		i.Parent = around.Channel.Parent
	}
	switch {
	case raw.Member != nil && raw.Member.User != nil:
		i.User, i.Permissions, i.Roles = newUser(raw.Member.User, raw.Member), raw.Member.Permissions, raw.Member.Roles
	case raw.User != nil:
		i.User = newUser(raw.User, nil)
	default:
		return nil
	}
	switch data := raw.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		if i.Kind = Slash; raw.Type == discordgo.InteractionApplicationCommandAutocomplete {
			i.Kind = Autocomplete
		}
		i.EntryPoint = around.Data.Type == entryPointCommand
		i.readCommand(data)
	case discordgo.MessageComponentInteractionData:
		if raw.Message == nil {
			return nil
		}
		i.Kind, i.CustomID, i.Values = Click, data.CustomID, data.Values
		i.Message, i.Shown = raw.Message.ID, firstControl(raw.Message.Components)
		i.Spot = spotOf(raw.Message.Components, data.CustomID)
	default:
		return nil
	}
	return i
}

func (i *Interaction) readCommand(data discordgo.ApplicationCommandInteractionData) {
	i.Command, i.Options, i.Users = data.Name, map[string]string{}, map[string]User{}
	options := data.Options
	if len(options) == 1 && options[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		i.Subcommand, options = options[0].Name, options[0].Options
	}
	for _, option := range options {
		if i.Options[option.Name] = fmt.Sprint(option.Value); option.Focused {
			i.Focused = option.Name
		}
	}
	if data.Resolved != nil {
		i.resolveAttachments(data.Resolved)
		for id, user := range data.Resolved.Users {
			i.Users[id] = newUser(user, data.Resolved.Members[id])
		}
	}
}

func firstControl(components []discordgo.MessageComponent) string {
	if len(components) > 0 {
		switch first := components[0].(type) {
		case *discordgo.ActionsRow:
			return firstControl(first.Components)
		case *discordgo.Button:
			return first.CustomID
		case *discordgo.SelectMenu:
			return first.CustomID
		}
	}
	return ""
}

// Handle edits a message through an interaction's token, outside the global rate limit.
type Handle struct {
	webhook, message string
	expires          time.Time
}

// tokenLife is a little under Discord's 15 minutes.
const tokenLife = 14 * time.Minute

// Usable reports that the token should still be good.
func (h Handle) Usable() bool { return time.Now().Before(h.expires) }

func (h Handle) route(method string) route {
	return webhookRoute(method, h.webhook, "/messages/"+h.message)
}

func (i *Interaction) webhook() string { return i.Application + "/" + i.Token }

func (i *Interaction) handle(message string) Handle {
	return Handle{i.webhook(), message, i.Received.Add(tokenLife)}
}

// Original returns the handle of the clicked message, or of the one that the first answer made.
func (i *Interaction) Original() Handle { return i.handle("@original") }

// EditBy replaces a message through a handle.
func (c *Client) EditBy(ctx context.Context, h Handle, m Message) error {
	_, err := c.send(ctx, h.route(http.MethodPatch), m.body(0))
	return err
}

// DeleteBy removes a message through a handle.
func (c *Client) DeleteBy(ctx context.Context, h Handle) error {
	_, err := c.send(ctx, h.route(http.MethodDelete), body{})
	return err
}

// PostBy sends a further message through a handle's token, and returns that message's ID and handle.
func (c *Client) PostBy(ctx context.Context, h Handle, m Message) (string, Handle, error) {
	m.Nonce = "" // only a channel takes one
	made, err := decode[created](c.sendWhenClear(ctx, webhookRoute(http.MethodPost, h.webhook, ""), m.body(0)))
	h.message = made.ID
	return made.ID, h, err
}
