// Command offline is the page's module: the rules and the AI as WebAssembly, for play with no server.
// It is built for wasip1 with the tag "offline", which leaves out the texts, the weights and all that is Discord's.
package main

//go:generate go run ./generate

// A module is only ever called into.
func main() {}
