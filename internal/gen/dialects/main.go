// Dialects generates the tables, enums and typed views of the packages under ir/dialect.
//
// It reads the records that llvm-tblgen makes of MLIR's installed TableGen files, and takes facts alone from them: names,
// constraints, traits, formats and numbers. Whatever it cannot translate is an error that names the record.
//
// Usage:
//
//	go run ./internal/gen/dialects [-check] [-llvm-config PROGRAM] [-out FOLDER] [DIALECT...]
//
// Each operation gets a constructor, BuildNAME, and its view gets setters. The constructor's parameters are the result
// types that cannot be inferred, then the operands and the attributes that have no default in the order of their
// declaration, then the successors, and the number of variadic regions.
//
// With -check it writes nothing, and fails if a generated file differs from what it would write.
//
// # Adding a dialect
//
//  1. Add a config to config.go, with the dialect's name, its package and its TableGen files.
//  2. Run the generator with that name. Each error names a C++ class, function or trait that it does not know. Give that
//     a Go form in the config, or in vocabulary.go if other dialects share it. The Go functions behind such forms go in
//     the package's constraints.go or in ir/dialect/internal/ods, and must accept any element, even nil.
//  3. Write the package's dialect.go, with a func setup(*ir.DialectInfo) that attaches the hand-written verifiers and
//     syntax.
//  4. List the dialect in ir/dialect/dialect_test.go. Its tests name every hook and directive that is still missing.
//  5. Name the dialect in the translations that accept it.
//
// A dialect needs no generator: an ir.Dialect that is written by hand works the same way.
package main

//go:generate go run . -out ../../../ir/dialect

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	check := flag.Bool("check", false, "fail if a generated file is stale, and write nothing")
	program := flag.String("llvm-config", "llvm-config", "the `program` that locates LLVM")
	out := flag.String("out", "ir/dialect", "the `folder` of the dialects' packages")
	flag.Parse()
	in, err := findInstallation(*program)
	if err == nil {
		err = run(in, *out, flag.Args(), *check)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run generates the named dialects, or all if none is named.
func run(in installation, out string, names []string, check bool) error {
	for _, name := range names {
		if !slices.ContainsFunc(configs, func(c *config) bool { return c.name == name }) {
			return fmt.Errorf("no dialect is named %q", name)
		}
	}
	var errs []error
	for _, c := range configs {
		if len(names) > 0 && !slices.Contains(names, c.name) {
			continue
		}
		files, err := generate(in, c)
		errs = append(errs, err)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			errs = append(errs, update(filepath.Join(out, c.pkg, name), files[name], check))
		}
	}
	return errors.Join(errs...)
}

func update(path string, content []byte, check bool) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if check {
		return fmt.Errorf("%s is stale: run go generate ./internal/gen/dialects", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
