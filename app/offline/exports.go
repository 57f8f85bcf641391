//go:build wasip1 && offline

package main

import (
	"encoding/json"
	"unsafe"

	"kickabout/app/games"
	"kickabout/game/weights"
	"kickabout/text"
	"kickabout/web/offline"
)

var (
	list   = games.All()
	device = offline.Device{Library: list.Library(), Books: list.Books(), Sketchers: list.Sketchers()}
	// input is what the page has written for its next call.
	input []byte
)

// room returns where the page is to write so many bytes.
//
//go:wasmexport room
func room(size int32) unsafe.Pointer {
	input = make([]byte, size)
	return unsafe.Pointer(unsafe.SliceData(input))
}

// giveTexts reads a text.Phrasebook.
//
//go:wasmexport giveTexts
func giveTexts() {
	var book text.Phrasebook
	must(json.Unmarshal(input, &book))
	text.Give(book)
}

// giveWeights reads a name of so many bytes, and then its file, unpacked.
//
//go:wasmexport giveWeights
func giveWeights(nameSize int32) { weights.Give(string(input[:nameSize]), input[nameSize:]) }

// call reads an offline.Call, and replies with an offline.Result.
//
//go:wasmexport call
func call() {
	var c offline.Call
	must(json.Unmarshal(input, &c))
	result, err := json.Marshal(device.Answer(c))
	must(err)
	reply(string(result))
}

//go:wasmimport page reply
func reply(json string)

// must ends the module, and the page starts another.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
