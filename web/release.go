package web

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"kickabout/game/weights"
	"kickabout/text"
)

//go:embed page/*.html page/*.css page/*.js page/*.svg page/*.webmanifest
//go:embed page/boards/*.js page/coach/* page/offline/*.js page/service/*.js
var pageFiles embed.FS

// module is made by "go generate ./app/offline".
//
//go:embed offline/rules.wasm.br
var module []byte

// stampLength is in hexadecimal digits.
const stampLength = 12

func stampOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data))[:stampLength] }

// releaseStamp changes with anything that a browser keeps. It is a part of the page's addresses,
// so a page that is open goes on getting its own release's files from its cache.
var releaseStamp = sync.OnceValue(func() string {
	stamps := []byte(stampOf(module))
	for _, files := range []fs.FS{pageFiles, text.Catalog(), weights.Files} {
		eachFile(files, func(name string, data []byte) { stamps = fmt.Append(stamps, name, stampOf(data)) })
	}
	return stampOf(stamps)
})

// eachFile visits files that are compiled in, and so can be read.
func eachFile(files fs.FS, visit func(name string, data []byte)) {
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			data, _ := fs.ReadFile(files, name)
			visit(name, data)
		}
		return nil
	})
}
