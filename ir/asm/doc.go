// Package asm reads and writes MLIR text, in its custom and generic forms.
//
// [Parse] and [Print] work on any root operation. A dialect's syntax comes from the declarative formats in its
// definitions, which are compiled on first use and interpreted in both directions, and from the hooks that it attaches with
// [SetOpSyntax] and [SetDialectSyntax]. Those hooks work with a [Parser] and a [Printer].
package asm
