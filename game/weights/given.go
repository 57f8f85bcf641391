//go:build offline

package weights

import "io/fs"

var given = map[string][]byte{}

// Give makes a network's file known.
func Give(name string, file []byte) { given[name] = file }

// Read returns a network's file, if it has been given.
func Read(name string) ([]byte, error) {
	if given[name] == nil {
		return nil, fs.ErrNotExist
	}
	return given[name], nil
}

// Has reports that Read would find a file.
func Has(name string) bool { return given[name] != nil }
