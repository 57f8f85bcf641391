package discord

import "net/http"

// lane says which of Discord's limits a request falls under.
type lane uint8

const (
	// asBot is inside the global limit.
	asBot lane = iota
	// byToken uses an interaction's token, and has only that token's limits.
	byToken
	// firstAnswer is an interaction's callback. It is due within 3 s and has no rate limit.
	firstAnswer
)

// route is where a request goes.
type route struct {
	lane   lane
	method string
	path   string
	// name is the same for all requests of one kind, and holds no ID or token.
	name string
	// resource is the channel or webhook whose requests Discord counts apart.
	resource string
	// authorization takes the place of the bot's token.
	authorization string
}

// The kinds of request in a channel.
const (
	postMessage   = "post a message"
	editInChannel = "edit a message"
	deleteMessage = "delete a message"
	startThread   = "start a thread"
	readChannel   = "read a channel"
	readMessage   = "read a message"
)

var channelMethods = map[string]string{
	postMessage:   http.MethodPost,
	editInChannel: http.MethodPatch,
	deleteMessage: http.MethodDelete,
	startThread:   http.MethodPost,
	readChannel:   http.MethodGet,
	readMessage:   http.MethodGet,
}

func channelRoute(name, channel, rest string) route {
	return route{method: channelMethods[name], path: "channels/" + channel + rest, name: name, resource: channel}
}

func serverRoute(method, server, rest, name string) route {
	return route{method: method, path: "guilds/" + server + rest, name: name, resource: server}
}

func botRoute(method, path, name string) route { return route{method: method, path: path, name: name} }

func webhookRoute(method, webhook, rest string) route {
	name := method + " by token"
	return route{lane: byToken, method: method, path: "webhooks/" + webhook + rest, name: name, resource: webhook}
}
