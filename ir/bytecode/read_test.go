package bytecode_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/bytecode"
)

// referenceFile returns a file of testdata/reference. Each NAME.vN.mlirbc there is the output of
//
//	mlir-opt --allow-unregistered-dialect --emit-bytecode --emit-bytecode-version=N < NAME.mlir
func referenceFile(t *testing.T, name string) []byte {
	data, err := os.ReadFile("testdata/reference/" + name)
	require.NoError(t, err)
	return data
}

type readFunc func(*ir.Context, *ir.Source, asm.ParseOptions) (*ir.Operation, error)

func textAfter(t *testing.T, read readFunc, data []byte) string {
	opts := asm.PrintOptions{DebugInfo: true}
	root, err := read(readerContext(), ir.NewSource("<stdin>", data), asm.ParseOptions{ExternalResources: &opts.ExternalResources})
	require.NoError(t, err)
	return string(asm.Append(nil, root, opts))
}

func TestReadGivesWhatTheTextGives(t *testing.T) {
	for _, name := range []string{"builtin", "dialects"} {
		for version := range bytecode.Version + 1 {
			text := referenceFile(t, name+".mlir")
			if version < 5 {
				// These versions have no place for properties that are not attributes of a definition.
				for _, lost := range []string{"<{kept = 1}>", "inbounds", "overflow<nsw>", "disjoint"} {
					text = bytes.ReplaceAll(text, []byte(lost), bytes.Repeat([]byte(" "), len(lost)))
				}
			}
			file := fmt.Sprintf("%s.v%d.mlirbc", name, version)
			assert.Equal(t, textAfter(t, asm.Parse, text), textAfter(t, bytecode.Read, referenceFile(t, file)), file)
		}
	}
}

func TestReadSurvivesDamage(t *testing.T) {
	for _, name := range []string{"builtin.v6.mlirbc", "dialects.v6.mlirbc"} {
		data := referenceFile(t, name)
		for i := 0; i < len(data); i += 3 {
			require.False(t, readAnything(t, data[:i]), "%s cut at %d", name, i)
			changed := slices.Clone(data)
			changed[i] ^= 1 << (i % 8)
			readAnything(t, changed)
		}
	}
}

func TestReadErrors(t *testing.T) {
	whole := string(referenceFile(t, "dialects.v6.mlirbc"))
	for data, want := range map[string]string{
		"module {}":                   "at byte 0: the input is not MLIR bytecode",
		"ML\xefR\x0fx\x00":            "at byte 4: version 7 is newer than 6",
		"ML\xefR\x0d\x00":             "at byte 6: the section of strings is missing",
		"ML\xefR\x0d\x00\x20":         "at byte 6: unknown section 32",
		"ML\xefR\x0d\x00\x80\x01\x07": "at byte 9: the alignment 3 is not a power of 2",
		"ML\xefR\x0d\x00\x00\x03\xff": "at byte 9: the data ends early: 127 items are announced",
		whole + "\x00\x01":            fmt.Sprintf("at byte %d: a second section of strings", len(whole)),
	} {
		_, err := bytecode.Read(readerContext(), ir.NewSource("in", []byte(data)), asm.ParseOptions{})
		assert.ErrorContains(t, err, "in:0:0: error: cannot read the bytecode "+want)
	}
}

func TestReadHonoursTheContext(t *testing.T) {
	source := ir.NewSource("in", referenceFile(t, "builtin.v6.mlirbc"))
	for want, restrict := range map[string]func(*ir.Context){
		"--allow-unregistered-dialect": func(c *ir.Context) { c.AllowUnregistered = false },
		"--max-nesting":                func(c *ir.Context) { require.NoError(t, c.Limits.Set(ir.LimitNesting, 2)) },
		"--max-integer-width":          func(c *ir.Context) { require.NoError(t, c.Limits.Set(ir.LimitIntegerWidth, 200)) },
	} {
		ctx := readerContext()
		restrict(ctx)
		_, err := bytecode.Read(ctx, source, asm.ParseOptions{})
		assert.ErrorContains(t, err, want)
	}
}

func TestReadLongChainOfLocations(t *testing.T) {
	const length = 100_000
	ctx := readerContext()
	loc := ctx.FileLoc("f", 1, 1)
	for range length {
		loc = ctx.NameLoc("n", loc)
	}
	var data bytes.Buffer
	op := ir.NewBuilder(ctx).Create(&ir.OpState{Info: ctx.OpInfo("x.op"), Loc: loc.Loc()})
	require.NoError(t, bytecode.Write(&data, op, bytecode.WriteOptions{}))
	read, err := bytecode.Read(ctx, ir.NewSource("in", data.Bytes()), asm.ParseOptions{NoImplicitModule: true})
	require.NoError(t, err)
	assert.True(t, read.Loc().Attr(ctx) == loc)
}
