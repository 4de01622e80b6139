package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"reflect"
	"strings"
	"testing"
)

// declared is one exported thing: a name, or a field or method of the type owner.
type declared struct{ owner, text string }

// goPackage is what a folder's source declares. Parsing alone is enough, and
// far quicker than checking types.
type goPackage struct {
	names   []declared
	aliases map[string][2]string // to a folder and a name there
}

// goPromises lists what the packages outside internal folders export, with the
// members of the internal types that they hand out under an alias.
func goPromises(t *testing.T) (promises []string) {
	packages := parsePackages(t, os.DirFS("../.."))
	for dir, p := range packages {
		if strings.Contains("/"+dir+"/", "/internal/") {
			continue
		}
		for _, d := range p.names {
			promises = append(promises, "go "+dir+"."+d.owner+d.text)
		}
		for alias, to := range p.aliases {
			for _, d := range packages[to[0]].names {
				if d.owner == to[1] && strings.Contains(to[0], "/internal/") {
					promises = append(promises, "go "+dir+"."+alias+d.text)
				}
			}
		}
	}
	return promises
}

func parsePackages(t *testing.T, module fs.FS) map[string]*goPackage {
	packages := map[string]*goPackage{}
	err := fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && (name == "cmd" || name == "node_modules" || name == ".git") && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		if packages[path.Dir(name)] == nil {
			packages[path.Dir(name)] = &goPackage{aliases: map[string][2]string{}}
		}
		packages[path.Dir(name)].addFile(file)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

func (p *goPackage) add(owner string, name *ast.Ident, rest string) {
	switch {
	case !name.IsExported():
	case owner == "":
		p.names = append(p.names, declared{"", name.Name + rest})
	case ast.IsExported(owner):
		p.names = append(p.names, declared{owner, "." + name.Name + rest})
	}
}

func (p *goPackage) addFile(file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			owner := ""
			if node.Recv != nil {
				owner = strings.TrimPrefix(typeText(node.Recv.List[0].Type), "*")
			}
			p.add(owner, node.Name, " "+typeText(node.Type))
		case *ast.ValueSpec:
			for _, name := range node.Names {
				p.add("", name, "")
			}
		case *ast.TypeSpec:
			p.addType(file, node)
		default:
			return true
		}
		return false
	})
}

func (p *goPackage) addType(file *ast.File, spec *ast.TypeSpec) {
	p.add("", spec.Name, "")
	var members []*ast.Field
	switch definition := spec.Type.(type) {
	case *ast.StructType:
		members = definition.Fields.List
	case *ast.InterfaceType:
		members = definition.Methods.List
	case *ast.SelectorExpr:
		for _, imported := range file.Imports {
			dir, ours := strings.CutPrefix(strings.Trim(imported.Path.Value, `"`), "github.com/pupil-chess/pupil/")
			if ours && spec.Assign.IsValid() && spec.Name.IsExported() && path.Base(dir) == typeText(definition.X) {
				p.aliases[spec.Name.Name] = [2]string{dir, definition.Sel.Name}
			}
		}
	}
	for _, member := range members {
		rest := " " + typeText(member.Type)
		if member.Names == nil { // embedded
			p.add(spec.Name.Name, ast.NewIdent(rest[strings.LastIndexAny(rest, " *.")+1:]), rest)
		}
		if member.Tag != nil {
			key, _, _ := strings.Cut(reflect.StructTag(strings.Trim(member.Tag.Value, "`")).Get("json"), ",")
			rest += " json:" + key
		}
		for _, name := range member.Names {
			p.add(spec.Name.Name, name, rest)
		}
	}
}

// typeText writes a type without its parameters' names, which callers can't depend on.
func typeText(expr ast.Expr) string {
	function, ok := expr.(*ast.FuncType)
	if !ok {
		return types.ExprString(expr)
	}
	list := func(fields *ast.FieldList) string {
		var parts []string
		for _, field := range fields.List {
			for range max(1, len(field.Names)) {
				parts = append(parts, typeText(field.Type))
			}
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	if function.Results == nil {
		return "func" + list(function.Params)
	}
	return "func" + list(function.Params) + " " + list(function.Results)
}
