package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// A generator turns the records of one dialect into Go files.
type generator struct {
	*config
	db      *database
	enums   []*enum
	records []*attrRecord
	ops     []*op
	errs    []error
	// intrinsicNames maps LLVM's C++ name for an intrinsic to its name in IR.
	intrinsicNames map[string]string
	// facts is the text of the file that tableFacts names.
	facts string

	// shared declares the values that tables refer to, and sharedNames finds them by their code.
	shared      source
	sharedNames map[string]string
	sharedCount map[string]int
}

func newGenerator(c *config, db *database) *generator {
	return &generator{config: c, db: db, sharedNames: map[string]string{}, sharedCount: map[string]int{}}
}

// generate returns a dialect's files by name.
func generate(in installation, c *config) (map[string][]byte, error) {
	var includes strings.Builder
	for _, path := range c.includes {
		fmt.Fprintf(&includes, "include %q\n", path)
	}
	db, err := in.load(includes.String() + c.definitions)
	if err != nil {
		return nil, err
	}
	g := newGenerator(c, db)
	g.readEnums()
	if c.dwarf {
		if err := g.readDwarfEnums(in); err != nil {
			return nil, err
		}
	}
	if c.intrinsics != "" {
		if err := g.readIntrinsicNames(in); err != nil {
			return nil, err
		}
	}
	if c.tableFacts != "" {
		facts, err := os.ReadFile(filepath.Join(in.include, c.tableFacts))
		if err != nil {
			return nil, err
		}
		g.facts = string(facts)
	}
	return g.files()
}

func (g *generator) files() (map[string][]byte, error) {
	g.readRecords()
	g.readOps()
	sources := map[string]*source{
		"attrs_gen.go":   g.recordsFile(),
		"dialect_gen.go": g.dialectFile(),
		"ops_gen.go":     g.viewsFile(),
		"enums_gen.go":   g.enumsFile(),
		"shared_gen.go":  &g.shared,
	}
	sources["build_gen.go"] = g.buildFile() // last, so that it finds the shared functions of the tables
	if g.table != nil {
		sources["table_gen.go"] = g.table(g)
	}
	if len(g.errs) > 0 {
		return nil, errors.Join(g.errs...)
	}
	files := map[string][]byte{}
	for name, s := range sources {
		if s.Len() == 0 {
			continue
		}
		var err error
		if files[name], err = s.finish(g.config); err != nil {
			return nil, fmt.Errorf("%s/%s: %w", g.pkg, name, err)
		}
	}
	return files, nil
}

func (g *generator) errorf(at *record, format string, args ...any) {
	g.errs = append(g.errs, fmt.Errorf("%s: %s", at.where(), fmt.Sprintf(format, args...)))
}

// share declares a variable with a value, unless an equal one exists, and returns its name.
func (g *generator) share(stem, value string) string {
	return g.declare(stem, "var %s = %s\n", value)
}

// shareFunc is like share for a function, given from its parameters on.
func (g *generator) shareFunc(stem, format string, args ...any) string {
	return g.declare(stem, "func %s%s\n", fmt.Sprintf(format, args...))
}

func (g *generator) declare(stem, format, code string) string {
	name, ok := g.sharedNames[code]
	if !ok {
		g.sharedCount[stem]++
		name = fmt.Sprint(stem, g.sharedCount[stem])
		g.sharedNames[code] = name
		g.shared.line(format, name, code)
	}
	return name
}

// owns reports whether a C++ name is the dialect's namespace, or within it.
func (g *generator) owns(name string) bool {
	return g.namespace != "" && strings.HasPrefix(plain(name)+"::", g.namespace+"::")
}

// goName returns the Go name of one of the dialect's C++ classes.
func (g *generator) goName(class string) string {
	return exported(strings.TrimPrefix(class, g.namespace))
}

// unprefixed drops the dialect's name from the start of the name of an enum or attribute, where the package says it.
func (g *generator) unprefixed(name string) string {
	if n := len(g.name); len(name) > n && strings.EqualFold(name[:n], g.name) && unicode.IsUpper(rune(name[n])) {
		return name[n:]
	}
	return name
}

// defines reports whether a record belongs to the dialect, going by a field that names one.
func (g *generator) defines(r *record, field string) bool { return r.ref(field).text("name") == g.name }
