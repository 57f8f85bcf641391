package store_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"kickabout/e2e/fixture"
)

// statement is SQL that the store can run, and the file and function that put it together.
type statement struct{ sql, file, function string }

// While a statement is worked out, unknownPart stands for what cannot be told from the source, and a placeholder for a parameter.
const unknownPart = "«?»"

var placeholder = regexp.MustCompile(`«\d+»`)

func placeholderOf(parameter types.Object) string {
	return "«" + strconv.Itoa(int(parameter.Pos())) + "»"
}

// source is the store's code. Reading the statements from it finds those too that no test happens to run.
type source struct {
	files       *token.FileSet
	info        types.Info
	functions   map[types.Object]*ast.FuncDecl
	calls       []call
	assignments map[types.Object][]assignment
	parameters  map[types.Object]bool
	// known holds each variable's values so far, which ends the recursion of x = x + y.
	known map[types.Object][]string
}

type call struct {
	*ast.CallExpr
	in *ast.FuncDecl
}

type assignment struct {
	value   ast.Expr
	appends bool
}

// allStatements returns every text that can reach a Reader's runner.
func allStatements(t testing.TB) (all []statement) {
	s := readSource(t)
	for _, c := range s.calls {
		name := types.ExprString(c.Fun)
		if strings.HasSuffix(name, ".runner.ExecContext") || strings.HasSuffix(name, ".runner.QueryContext") {
			for _, text := range s.values(c.Args[1]) {
				all = append(all, s.complete(text, c.in)...)
			}
		}
	}
	slices.SortFunc(all, func(a, b statement) int { return strings.Compare(a.function+a.sql, b.function+b.sql) })
	return slices.Compact(all)
}

func readSource(t testing.TB) *source {
	s := &source{
		files: token.NewFileSet(), info: types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
		functions: map[types.Object]*ast.FuncDecl{}, assignments: map[types.Object][]assignment{},
		parameters: map[types.Object]bool{}, known: map[types.Object][]string{},
	}
	names, err := filepath.Glob("*.go")
	fixture.Must(t, err)
	var files []*ast.File
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(s.files, name, nil, 0)
		fixture.Must(t, err)
		files = append(files, file)
	}
	// Only the package's own names matter, so imports are left unresolved.
	_, _ = (&types.Config{Error: func(error) {}}).Check("store", s.files, files, &s.info)
	for _, file := range files {
		for _, declaration := range file.Decls {
			s.index(declaration)
		}
	}
	return s
}

func (s *source) index(declaration ast.Decl) {
	function, _ := declaration.(*ast.FuncDecl)
	if function != nil {
		s.functions[s.info.Defs[function.Name]] = function
		for _, parameter := range s.parametersOf(function) {
			s.parameters[parameter] = true
		}
	}
	assign := func(to, value ast.Expr, appends bool) {
		if name, ok := to.(*ast.Ident); ok && s.info.ObjectOf(name) != nil {
			s.assignments[s.info.ObjectOf(name)] = append(s.assignments[s.info.ObjectOf(name)], assignment{value, appends})
		}
	}
	ast.Inspect(declaration, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.CallExpr:
			s.calls = append(s.calls, call{n, function})
		case *ast.RangeStmt:
			assign(n.Value, n.X, false)
		case *ast.ValueSpec:
			for i, value := range n.Values {
				assign(n.Names[i], value, false)
			}
		case *ast.AssignStmt:
			for i, value := range n.Rhs {
				assign(n.Lhs[i], value, n.Tok == token.ADD_ASSIGN)
			}
		}
		return true
	})
}

func (s *source) parametersOf(function *ast.FuncDecl) (parameters []types.Object) {
	for _, field := range function.Type.Params.List {
		for _, name := range field.Names {
			parameters = append(parameters, s.info.Defs[name])
		}
	}
	return parameters
}

func (s *source) callee(c *ast.CallExpr) *ast.FuncDecl {
	name, _ := c.Fun.(*ast.Ident)
	if selector, ok := c.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	return s.functions[s.info.Uses[name]]
}

// complete fills in a function's parameters from each call of it.
func (s *source) complete(text string, in *ast.FuncDecl) (all []statement) {
	if !placeholder.MatchString(text) {
		return []statement{{text, s.files.Position(in.Pos()).Filename, in.Name.Name}}
	}
	for _, c := range s.calls {
		if s.callee(c.CallExpr) != in || c.in == in {
			continue
		}
		for _, filled := range s.withArguments(text, c.CallExpr) {
			all = append(all, s.complete(filled, c.in)...)
		}
	}
	return all
}

func (s *source) withArguments(text string, c *ast.CallExpr) []string {
	texts := []string{text}
	for i, parameter := range s.parametersOf(s.callee(c)) {
		if name := placeholderOf(parameter); strings.Contains(text, name) && i < len(c.Args) {
			texts = combine(texts, s.values(c.Args[i]), func(text, value string) string { return strings.ReplaceAll(text, name, value) })
		}
	}
	return texts
}

// values returns the texts that an expression can have. For a list or a map, those are its elements'.
func (s *source) values(expression ast.Expr) (texts []string) {
	switch e := ast.Unparen(expression).(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return []string{text}
	case *ast.BinaryExpr:
		return combine(s.values(e.X), s.values(e.Y), concatenate)
	case *ast.KeyValueExpr:
		return s.values(e.Value)
	case *ast.IndexExpr:
		return s.values(e.X)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			texts = append(texts, s.values(element)...)
		}
	case *ast.Ident:
		texts = s.variable(s.info.ObjectOf(e))
	case *ast.CallExpr:
		texts = s.results(e)
	}
	if len(texts) == 0 {
		return []string{unknownPart}
	}
	return texts
}

func (s *source) variable(object types.Object) []string {
	if _, begun := s.known[object]; begun {
		return s.known[object]
	}
	if s.known[object] = nil; s.parameters[object] {
		s.known[object] = []string{placeholderOf(object)}
	}
	for _, a := range s.assignments[object] {
		more := s.values(a.value)
		if a.appends {
			more = combine(s.known[object], more, concatenate)
		}
		s.known[object] = append(s.known[object], more...)
	}
	return s.known[object]
}

func (s *source) results(c *ast.CallExpr) (texts []string) {
	if function := s.callee(c); function != nil {
		ast.Inspect(function.Body, func(node ast.Node) bool {
			if returned, ok := node.(*ast.ReturnStmt); ok && len(returned.Results) == 1 {
				for _, text := range s.values(returned.Results[0]) {
					texts = append(texts, s.withArguments(text, c)...)
				}
			}
			return true
		})
	}
	return texts
}

func concatenate(a, b string) string { return a + b }

func combine(lefts, rights []string, join func(a, b string) string) []string {
	all := map[string]bool{}
	for _, left := range lefts {
		for _, right := range rights {
			all[join(left, right)] = true
		}
	}
	return slices.Sorted(maps.Keys(all))
}
