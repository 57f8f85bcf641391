package discord

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

type created struct {
	ID          string `json:"id"`
	Flags       int    `json:"flags"`
	Interaction struct {
		MessageID string `json:"response_message_id"`
	} `json:"interaction"`
}

// decode parses the answer to a request, unless the request failed.
func decode[T any](data []byte, err error) (value T, _ error) {
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	return value, err
}

// Post sends a message to a channel and returns its ID.
func (c *Client) Post(ctx context.Context, channel string, m Message) (string, error) {
	made, err := decode[created](c.send(ctx, channelRoute(postMessage, channel, "/messages"), m.body(0)))
	return made.ID, err
}

// Edit replaces a message in a channel.
func (c *Client) Edit(ctx context.Context, channel, message string, m Message) error {
	_, err := c.send(ctx, channelRoute(editInChannel, channel, "/messages/"+message), m.body(0))
	return err
}

// Delete removes a message from a channel.
func (c *Client) Delete(ctx context.Context, channel, message string) error {
	_, err := c.send(ctx, channelRoute(deleteMessage, channel, "/messages/"+message), body{})
	return err
}

// StartThread opens a thread on a message. The thread gets the message's ID.
func (c *Client) StartThread(ctx context.Context, channel, message, name string) error {
	_, err := c.send(ctx, channelRoute(startThread, channel, "/messages/"+message+"/threads"), encode(thread{Cut(name, 100)}))
	if Failure(err).Code == ThreadExists {
		return nil
	}
	return err
}

// Parent returns the channel that a public thread is in. For any other channel it returns "".
func (c *Client) Parent(ctx context.Context, channel string) (string, error) {
	found, err := decode[discordgo.Channel](c.send(ctx, channelRoute(readChannel, channel, ""), body{}))
	if !found.IsThread() || found.Type == discordgo.ChannelTypeGuildPrivateThread {
		return "", err
	}
	return found.ParentID, err
}

// ServerOf returns the server that a channel is in, or "" for a DM.
func (c *Client) ServerOf(ctx context.Context, channel string) (string, error) {
	found, err := decode[discordgo.Channel](c.sendWhenClear(ctx, channelRoute(readChannel, channel, ""), body{}))
	return found.GuildID, err
}

// HasControls reports that a message still has buttons.
func (c *Client) HasControls(ctx context.Context, channel, message string) (bool, error) {
	r := channelRoute(readMessage, channel, "/messages/"+message)
	found, err := decode[struct{ Components []json.RawMessage }](c.sendWithRetries(ctx, r, body{}))
	return len(found.Components) > 0, err
}

// OpenDM returns the channel of a user's DM with the bot.
func (c *Client) OpenDM(ctx context.Context, user string) (string, error) {
	r := botRoute(http.MethodPost, "users/@me/channels", "open a DM")
	made, err := decode[created](c.send(ctx, r, encode(recipient{user})))
	return made.ID, err
}
