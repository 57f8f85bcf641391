//go:build offline

package weights

import (
	"bytes"
	"io"
	"io/fs"
)

var given = map[string][]byte{}

// Give makes a network's file known. It is unpacked, which a browser does faster than WebAssembly would.
func Give(name string, file []byte) { given[name] = file }

// Open returns a network's file, if it has been given.
func Open(name string) (io.Reader, error) {
	if !Has(name) {
		return nil, fs.ErrNotExist
	}
	return bytes.NewReader(given[name]), nil
}

// Has reports that Open would find a file.
func Has(name string) bool { return given[name] != nil }
