package main

import (
	"errors"
	"fmt"
	"strings"
)

// A generator turns the records of one dialect into Go files.
type generator struct {
	*config
	db    *database
	enums []*enum
	errs  []error
}

// generate returns a dialect's files by name.
func generate(in installation, c *config) (map[string][]byte, error) {
	var includes strings.Builder
	for _, path := range c.includes {
		fmt.Fprintf(&includes, "include %q\n", path)
	}
	db, err := in.load(includes.String())
	if err != nil {
		return nil, err
	}
	g := &generator{config: c, db: db}
	g.readEnums()
	if c.dwarf {
		if err := g.readDwarfEnums(in); err != nil {
			return nil, err
		}
	}
	files := map[string][]byte{}
	if s := g.enumsFile(); s.Len() > 0 {
		files["enums_gen.go"], err = s.finish(c.pkg)
	}
	return files, errors.Join(append(g.errs, err)...)
}

// owns reports whether a C++ namespace is the dialect's, or within it.
func (g *generator) owns(namespace string) bool {
	return g.namespace != "" && strings.HasPrefix(plain(namespace)+"::", g.namespace+"::")
}
