package web

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"kickabout/game"
	"kickabout/game/weights"
	"kickabout/render"
	"kickabout/text"
)

// file is one that the page is made of. Its address is page/STAMP/NAME.
type file struct {
	data  []byte
	stamp string
}

// contents says what a browser keeps for play with no network. Its addresses are relative to the home page.
type contents struct {
	Stamp string `json:"stamp"`
	// Files holds the page, and Module. Size is all that they take to download, in bytes.
	Files  []string `json:"files"`
	Module string   `json:"module"`
	Size   int      `json:"size"`
	// Weights are fetched when they are first needed.
	Weights []weightsFile `json:"weights"`
}

type weightsFile struct {
	Name    string    `json:"name"`
	Game    game.Kind `json:"game"`
	Address string    `json:"address"`
	Size    int       `json:"size"`
	// Usual says that it is the one for the game's usual options.
	Usual bool `json:"usual"`
}

// stock is the setup for a page with no server. Its texts are the phrasebook's.
type stock struct {
	Setup      setup           `json:"setup"`
	Phrasebook text.Phrasebook `json:"phrasebook"`
}

// moduleTexts holds the leads of the keys that the module needs besides the page's.
var moduleTexts = strings.Fields(`refusal. record.at-turn player. screen. cheer. tip. lesson. miss. drawn. time. common.
	puzzle. theme. clue. fault. review.`)

// Phrasebook returns the texts of a page with no server, and of its module.
func Phrasebook(l text.Language, library game.Library) text.Phrasebook {
	return l.Phrasebook(append(pageLeads(library), moduleTexts...))
}

const (
	moduleName, contentsName, serviceWorkerName = "rules.wasm", "contents.json", "sw.js"
	servicePrefix, weightsPrefix                = "service/", "weights/"
)

// ownFiles are the same for every site: the page's sources, its icons, the module and the weights.
var ownFiles = sync.OnceValue(func() map[string]file {
	files := map[string]file{moduleName: {module, stampOf(module)}}
	eachFile(pageFiles, func(name string, data []byte) {
		if name = strings.TrimPrefix(name, "page/"); name == "index.html" {
			data = bytes.ReplaceAll(data, []byte(`"page/`), []byte(`"page/`+releaseStamp()+"/"))
		}
		files[name] = file{data, releaseStamp()}
	})
	eachFile(weights.Files, func(name string, data []byte) { files[weightsPrefix+name] = file{data, stampOf(data)} })
	return files
})

var icons = sync.OnceValue(func() map[string]file {
	files := map[string]file{}
	for _, side := range iconSides {
		var picture bytes.Buffer
		_ = render.WriteIcon(&picture, side) // a buffer takes all
		files[iconName(side)] = file{picture.Bytes(), releaseStamp()}
	}
	return files
})

var iconSides = []int{180, 192, 512}

func iconName(side int) string { return fmt.Sprintf("icon-%d.png", side) }

// offlineFiles makes those that depend on the games: the stock of each language, the contents, and the service worker.
func (s *Site) offlineFiles() map[string]file {
	files := map[string]file{}
	for _, l := range text.Languages {
		one := stock{s.standingSetup(l), Phrasebook(l, s.Service.Library)}
		files["stock/"+string(l)+".json"] = file{mustEncode(one), releaseStamp()}
	}
	listed := mustEncode(s.listContents(files))
	worker := fmt.Appendf(nil, "const release = %s;\n", listed)
	for _, name := range slices.Sorted(maps.Keys(ownFiles())) {
		if strings.HasPrefix(name, servicePrefix) {
			worker = append(worker, ownFiles()[name].data...)
		}
	}
	files[contentsName], files[serviceWorkerName] = file{listed, releaseStamp()}, file{worker, releaseStamp()}
	return files
}

func (s *Site) listContents(stocks map[string]file) contents {
	all := maps.Clone(ownFiles())
	maps.Copy(all, stocks)
	address := func(name string) string { return path.Join("page", all[name].stamp, name) }
	c := contents{Stamp: releaseStamp(), Module: address(moduleName), Files: []string{path.Join("page", releaseStamp(), contentsName)}}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		switch network, isWeights := strings.CutPrefix(name, weightsPrefix); {
		case isWeights:
			rules, err := s.Service.Library.Find(game.Kind(path.Dir(network)))
			if err == nil {
				usual := network == game.WeightsOf(rules, nil)
				c.Weights = append(c.Weights, weightsFile{network, rules.Spec().Kind, address(name), len(all[name].data), usual})
			}
		case name == moduleName:
			c.Files, c.Size = append(c.Files, address(name)), c.Size+len(module)
		case !strings.HasPrefix(name, servicePrefix):
			c.Files, c.Size = append(c.Files, address(name)), c.Size+gzippedSize(all[name].data)
		}
	}
	return c
}

func gzippedSize(data []byte) int {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a buffer takes all
	_ = w.Close()
	return packed.Len()
}

func mustEncode[T stock | contents](value T) []byte {
	data, _ := json.Marshal(value) // plain values always encode
	return data
}
