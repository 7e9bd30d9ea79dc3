// Package translate names and runs translations between IR and other formats.
//
// A translation takes or returns a root operation of any kind. [FromIR] makes one that writes IR in some format, [ToIR] one
// that reads a format into IR, and [FileToFile] one that goes from bytes to bytes. [Run] runs one or several in a row, and
// a [Registry] holds them by name, for a command line to offer as flags. [Options.Root] picks the operation to work on, and
// [Options.Transform] runs passes on it between reading and writing.
//
// The package knows no target, and of the dialects only builtin, which every translation gets.
package translate
