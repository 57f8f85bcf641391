package wasm_test

import (
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"kickabout/app/offline/generate/wasm"
	"kickabout/e2e/fixture"
)

// Each package holds its kernels equal to their portable twins. Here those tests run as WebAssembly.
func TestTheKernelsAgreeWithTheirPortableTwins(t *testing.T) {
	if err := wasm.FindBinaryen(); err != nil {
		t.Skip(err)
	}
	for pkg, names := range map[string][]string{
		"game/internal/nnue":       {"TestTheAssemblyAgreesWithThePortableCode"},
		"game/papersoccer/pitch":   {"TestFloodsAgreeWithTheirPortableTwins"},
		"game/papersoccer/network": {"TestTheKernelsListWhatThePortableCodeDoes", "TestTheKernelsFindTheFlipsThatThePortableCodeDoes"},
	} {
		t.Run(pkg, func(t *testing.T) {
			module, err := wasm.Builder{}.Tests("kickabout/" + pkg)
			fixture.Must(t, err)
			runtime := wazero.NewRuntime(t.Context())
			defer func() { fixture.Must(t, runtime.Close(t.Context())) }()
			wasi_snapshot_preview1.MustInstantiate(t.Context(), runtime)

			var printed strings.Builder
			config := wazero.NewModuleConfig().WithStdout(&printed).WithStderr(&printed).
				WithArgs("tests", "-test.v", "-test.run="+strings.Join(names, "|"))
			_, err = runtime.InstantiateWithConfig(t.Context(), module, config)
			for _, name := range names {
				if !strings.Contains(printed.String(), "--- PASS: "+name) {
					t.Fatalf("%s did not pass: %v\n%s", name, err, &printed)
				}
			}
		})
	}
}
