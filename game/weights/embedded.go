//go:build !offline

// Package weights holds the engines' networks, each under its game's name.
// The page's module leaves them out, and is given one when it needs it.
package weights

import (
	"compress/gzip"
	"embed"
	"io"
	"io/fs"
)

// Files holds them all.
//
//go:embed */*.net
var Files embed.FS

// Open returns a network's file, unpacked.
func Open(name string) (io.Reader, error) {
	file, err := Files.Open(name)
	if err != nil {
		return nil, err
	}
	return gzip.NewReader(file)
}

// Has reports that Open would find a file.
func Has(name string) bool {
	_, err := fs.Stat(Files, name)
	return err == nil
}
