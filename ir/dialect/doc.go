// Package dialect is the home of the dialects, one to a package, and of the tests that all of them must pass.
//
// In each package the files named *_gen.go hold the tables, enums and typed views, and the others what tables cannot
// say: verifiers and syntax. The documentation of internal/gen/dialects says how to add a dialect.
package dialect
