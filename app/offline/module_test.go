//go:build !wasip1

package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"kickabout/e2e/fixture"
	"kickabout/game/weights"
	"kickabout/text"
	"kickabout/web/offline"
)

const shipped = "../../web/offline/rules.wasm.br"

// module is the one that the page gets, run as its worker runs it.
type module struct {
	t        *testing.T
	instance api.Module
	reply    []byte
}

func startModule(t *testing.T) *module {
	file, err := os.Open(shipped)
	fixture.Must(t, err)
	defer func() { _ = file.Close() }()
	code, err := io.ReadAll(brotli.NewReader(file))
	fixture.Must(t, err)
	ctx, m := t.Context(), &module{t: t}
	runtime := wazero.NewRuntime(ctx)
	t.Cleanup(func() { _ = runtime.Close(context.WithoutCancel(ctx)) })
	wasi_snapshot_preview1.MustInstantiate(ctx, runtime)
	reply := func(at, size uint32) { m.reply, _ = m.instance.Memory().Read(at, size) }
	_, err = runtime.NewHostModuleBuilder("page").NewFunctionBuilder().WithFunc(reply).Export("reply").Instantiate(ctx)
	fixture.Must(t, err)
	config := wazero.NewModuleConfig().WithStartFunctions("_initialize").WithStderr(t.Output()).WithSysNanotime().WithSysWalltime()
	m.instance, err = runtime.InstantiateWithConfig(ctx, code, config)
	fixture.Must(t, err)
	return m
}

func (m *module) run(export string, input []byte, args ...uint64) {
	at, err := m.instance.ExportedFunction("room").Call(m.t.Context(), uint64(len(input)))
	fixture.Must(m.t, err)
	m.instance.Memory().Write(uint32(at[0]), input)
	_, err = m.instance.ExportedFunction(export).Call(m.t.Context(), args...)
	fixture.Must(m.t, err)
}

func (m *module) giveTexts(book text.Phrasebook) {
	input, err := json.Marshal(book)
	fixture.Must(m.t, err)
	m.run("giveTexts", input)
}

// answer gives the module the weights that it asks for, and returns its result as JSON.
func (m *module) answer(call offline.Call) string {
	input, err := json.Marshal(call)
	fixture.Must(m.t, err)
	m.run("call", input)
	var result offline.Result
	if fixture.Must(m.t, json.Unmarshal(m.reply, &result)); result.Need != "" {
		unpacked, err := weights.Open(result.Need)
		fixture.Must(m.t, err)
		file, err := io.ReadAll(unpacked)
		fixture.Must(m.t, err)
		m.run("giveWeights", append([]byte(result.Need), file...), uint64(len(result.Need)))
		m.run("call", input)
	}
	return string(m.reply)
}

func TestTheModuleIsSmall(t *testing.T) {
	file, err := os.Stat(shipped)
	fixture.Must(t, err)
	if t.Logf("it takes %.0f KB", float64(file.Size())/1000); file.Size() > 1_500_000 {
		t.Error("that is too much")
	}
}
