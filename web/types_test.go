package web

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"kickabout/render/sketch/bounceout"
	"kickabout/render/sketch/dicesoccer"
	"kickabout/render/sketch/papersoccer"
	"kickabout/render/sketch/quoridor"
	"kickabout/web/offline"
	"kickabout/web/screen"
)

var update = flag.Bool("update", false, "write the page's types")

const typesFile = "page/server.d.ts"

func TestThePagesTypesAreTheServers(t *testing.T) {
	d := declarations{}
	answers := ""
	for _, r := range new(Site).formRoutes() {
		answers += fmt.Sprintf("  '%s': %s;\n", r.name, d.typeOf(r.answer))
	}
	d["Routes"] = answers
	for _, root := range []reflect.Type{
		reflect.TypeFor[form](), reflect.TypeFor[screen.Hello](), reflect.TypeFor[screen.Request](), reflect.TypeFor[screen.Message](),
		reflect.TypeFor[offline.Call](), reflect.TypeFor[offline.Result](), reflect.TypeFor[contents](), reflect.TypeFor[stock](),
		reflect.TypeFor[papersoccer.Sketch](), reflect.TypeFor[dicesoccer.Sketch](),
		reflect.TypeFor[quoridor.Sketch](), reflect.TypeFor[bounceout.Sketch](),
		reflect.TypeFor[pushPayload](),
	} {
		d.typeOf(root)
	}
	want := "// Code generated from the Go types by \"go generate ./web\". DO NOT EDIT.\n"
	for _, name := range slices.Sorted(maps.Keys(d)) {
		want += "\nexport interface " + name + " {\n" + d[name] + "}\n"
	}
	if *update {
		if err := os.WriteFile(typesFile, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(typesFile); string(got) != want {
		t.Errorf("%s is outdated; run go generate ./web (%v)", typesFile, err)
	}
}

// declarations holds the body of each TypeScript interface, by its name.
type declarations map[string]string

// gameNames lead the names of each game's own types.
var gameNames = map[string]string{
	"kickabout/render/sketch/papersoccer": "PaperSoccer", "kickabout/render/sketch/dicesoccer": "DiceSoccer",
	"kickabout/render/sketch/quoridor": "Quoridor", "kickabout/render/sketch/bounceout": "BounceOut",
}

// typeOf returns what encoding/json makes of a type, and declares the structs in it. It takes a slice never to be nil.
func (d declarations) typeOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[json.RawMessage]():
		return "unknown"
	case kind == reflect.String:
		return "string"
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.Pointer:
		return "(" + d.typeOf(t.Elem()) + " | null)"
	case kind == reflect.Slice:
		return d.typeOf(t.Elem()) + "[]"
	case kind == reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{d.typeOf(t.Elem())}, t.Len()), ", ") + "]"
	case kind == reflect.Map:
		return "Record<string, " + d.typeOf(t.Elem()) + ">"
	case kind == reflect.Struct && t.NumField() == 0:
		return "object"
	case kind == reflect.Struct:
		return d.declare(t)
	}
	return "number"
}

func (d declarations) declare(t reflect.Type) string {
	name := gameNames[t.PkgPath()] + strings.ToUpper(t.Name()[:1]) + t.Name()[1:]
	if _, known := d[name]; known {
		return name
	}
	d[name] = ""
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() && !field.Anonymous {
			member := d.member(field)
			d[name] += member
		}
	}
	return name
}

// member takes a field without a tag for one that the page may send.
func (d declarations) member(field reflect.StructField) string {
	key, omitted, _ := strings.Cut(field.Tag.Get("json"), ",")
	mark, t := "", field.Type
	if key == "" || omitted != "" {
		if mark = "?"; t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
	}
	return fmt.Sprintf("  %s%s: %s;\n", cmp.Or(key, strings.ToLower(field.Name[:1])+field.Name[1:]), mark, d.typeOf(t))
}
