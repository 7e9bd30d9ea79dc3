// Package spvtest assembles SPIR-V binaries for tests, without checking them.
package spvtest

import (
	"iter"
	"strconv"
	"strings"
	"testing"

	"github.com/goir-dev/goir/internal/spv"
)

// Assemble encodes a module of version 1.minor. A semicolon or a new line ends each instruction, which is an opcode's name
// without "Op", or its number, and then its words in the order of the binary: numbers, %ids, "strings" without spaces, and
// enumerants with their kind, as in Scope.Device. Ids are numbered in the order of their first mention.
func Assemble(t testing.TB, minor uint8, text string) []byte {
	t.Helper()
	var out spv.Section
	ids := map[string]spv.ID{}
	for fields := range Instructions(text) {
		var words []uint32
		for _, field := range fields[1:] {
			switch field[0] {
			case '%':
				if ids[field] == 0 {
					ids[field] = spv.ID(len(ids) + 1)
				}
				words = append(words, ids[field])
			case '"':
				words = spv.AppendString(words, strings.Trim(field, `"`))
			default:
				words = append(words, wordNamed(t, field))
			}
		}
		if def := spv.Core().Lookup("Op" + fields[0]); def != nil {
			out.Add(spv.Op(def.Opcode), words...)
		} else {
			out.Add(spv.Op(wordNamed(t, fields[0])), words...)
		}
	}
	return spv.AppendModule(nil, spv.Header{Major: 1, Minor: minor, Bound: spv.ID(len(ids) + 1)}, out)
}

// Instructions yields the fields of each instruction of a text.
func Instructions(text string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '\n' }) {
			if fields := strings.Fields(line); len(fields) > 0 && !yield(fields) {
				return
			}
		}
	}
}

func wordNamed(t testing.TB, text string) uint32 {
	t.Helper()
	if n, err := strconv.ParseUint(text, 0, 32); err == nil {
		return uint32(n)
	}
	kindName, name, _ := strings.Cut(text, ".")
	for kind := spv.KindRaw; kind <= spv.KindTensorOperands; kind++ {
		if kind.String() == kindName && kind.Lookup(name) != nil {
			return kind.Lookup(name).Value
		}
	}
	t.Fatalf("unknown word %s", text)
	return 0
}
