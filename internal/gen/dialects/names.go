package main

import (
	"regexp"
	"strings"
	"unicode"
)

// exported turns a TableGen name into an exported Go name. An underscore survives only between digits.
func exported(name string) string {
	var b strings.Builder
	last := ' '
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if unicode.IsDigit(last) && unicode.IsDigit(rune(word[0])) {
			b.WriteByte('_')
		}
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
		last = rune(word[len(word)-1])
	}
	return b.String()
}

var namespaceNoise = regexp.MustCompile(`(::)?\b(mlir|llvm)::`)

// plain strips from C++ text the namespaces that tell nothing, and normalises its white space.
func plain(cpp string) string {
	return strings.Join(strings.Fields(namespaceNoise.ReplaceAllString(cpp, "")), " ")
}

// baseName returns a C++ name without its namespaces.
func baseName(cpp string) string { return cpp[strings.LastIndexByte(cpp, ':')+1:] }
