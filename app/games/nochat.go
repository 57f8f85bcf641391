//go:build offline

package games

import "kickabout/game"

// Chat is empty in the page's module, which has no pictures or buttons.
type Chat struct{}

func chatOf(game.Kind) Chat { return Chat{} }
