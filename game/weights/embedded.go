//go:build !offline

// Package weights holds the engines' networks, each under its game's name.
// The page's module leaves them out, and is given one when it needs it.
package weights

import (
	"embed"
	"io/fs"
)

// Files holds them all.
//
//go:embed */*.net
var Files embed.FS

// Read returns a network's file.
func Read(name string) ([]byte, error) { return Files.ReadFile(name) }

// Has reports that Read would find a file.
func Has(name string) bool {
	_, err := fs.Stat(Files, name)
	return err == nil
}
