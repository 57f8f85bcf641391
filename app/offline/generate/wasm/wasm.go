// Package wasm builds Go programs as WebAssembly, with the vector kernels that Go's assembler cannot express.
//
// A kernel is a function in a .wat file in its package's folder. Under the build tag "kernels", Go declares it with
// "//go:wasmimport PACKAGE/FILE.wat NAME", and the file imports Go's memory as "go" "memory".
package wasm

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// goFlags leave out all that differs between checkouts, so that the same source gives the same module.
var goFlags = []string{"-tags=kernels,offline", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid="}

// features are those that Go's code uses, and SIMD. Safari has them all since 16.4.
var features = []string{"--enable-bulk-memory", "--enable-nontrapping-float-to-int", "--enable-sign-ext", "--enable-simd"}

// Builder makes self-contained modules.
type Builder struct {
	Quick bool // leave out wasm-opt
}

// Library builds a main package as a module whose exports the host calls.
func (b Builder) Library(pkg string) ([]byte, error) {
	return b.build(pkg, "build", "-buildmode=c-shared")
}

// Tests builds a package's tests and benchmarks as a WASI command.
func (b Builder) Tests(pkg string) ([]byte, error) { return b.build(pkg, "test", "-c", "-vet=off") }

func (b Builder) build(pkg string, verb ...string) ([]byte, error) {
	if err := FindBinaryen(); err != nil {
		return nil, err
	}
	work, err := os.MkdirTemp("", "wasm")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(work) }()

	module := filepath.Join(work, "module.wasm")
	if _, err := run("go", slices.Concat(verb, goFlags, []string{"-o", module, pkg})...); err != nil {
		return nil, err
	}
	if err := mergeKernels(module, pkg); err != nil {
		return nil, err
	}
	if !b.Quick {
		if _, err := run("wasm-opt", append([]string{module, "-O2", "--strip-producers", "-o", module}, features...)...); err != nil {
			return nil, err
		}
	}
	return os.ReadFile(module)
}

// mergeKernels puts the kernels of a package, and of all that it imports, into its module.
func mergeKernels(module, pkg string) error {
	folders, err := run("go", "list", "-tags=kernels,offline", "-deps", "-f", "{{if and .Module .Module.Main}}{{.Dir}}{{end}}", pkg)
	if err != nil {
		return err
	}
	args := []string{module, "go"}
	for folder := range strings.Lines(folders) {
		folder = strings.TrimSpace(folder)
		files, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		for _, file := range files {
			if filepath.Ext(file.Name()) == ".wat" {
				args = append(args, filepath.Join(folder, file.Name()), filepath.Base(folder)+"/"+file.Name())
			}
		}
	}
	_, err = run("wasm-merge", slices.Concat(args, features, []string{"-o", module})...)
	return err
}

// FindBinaryen says what to install if binaryen's programs are not on the PATH.
func FindBinaryen() error {
	for _, program := range []string{"wasm-merge", "wasm-opt"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%s is not on the PATH. Install binaryen 121 or later, for example with "+
				"`micromamba create -p DIR -c conda-forge binaryen=121`, and add DIR/bin to the PATH", program)
		}
	}
	return nil
}

func run(program string, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "GOWASM=", "GOFLAGS=", "CGO_ENABLED=0"), &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, args[0], err, &complaints)
	}
	return string(out), nil
}
