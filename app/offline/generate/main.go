// Generate builds the rules and the AI for the browser, as one compressed WebAssembly module. Run it with `go generate ./app/offline`.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/andybalholm/brotli"

	"kickabout/app/offline/generate/wasm"
)

func main() {
	quick := flag.Bool("quick", false, "for development: do not optimise, and compress lightly")
	pkg := flag.String("package", "kickabout/app/offline", "the main package to build")
	out := flag.String("out", "../../web/offline/rules.wasm.br", "the file to write; the default is right in app/offline")
	flag.Parse()
	if err := generate(*pkg, *out, *quick); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(pkg, out string, quick bool) error {
	module, err := wasm.Builder{Quick: quick}.Library(pkg)
	if err != nil {
		return err
	}
	options := brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24} // the largest window that browsers take
	if quick {
		options.Quality = 4
	}
	var compressed bytes.Buffer
	w := brotli.NewWriterOptions(&compressed, options)
	_, err = w.Write(module)
	if err := errors.Join(err, w.Close()); err != nil {
		return err
	}
	fmt.Printf("%s: %d bytes, from %d\n", out, compressed.Len(), len(module))
	return os.WriteFile(out, compressed.Bytes(), 0o644)
}
