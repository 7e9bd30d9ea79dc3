package bytecode_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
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

func TestReadAttributesKeptAsText(t *testing.T) {
	got := textAfter(t, bytecode.Read, referenceFile(t, "spelled.v6.mlirbc"))
	assert.Equal(t, textAfter(t, asm.Parse, referenceFile(t, "spelled.mlir")), got)
	assert.Contains(t, got, "distinct[1]")
	assert.Contains(t, got, `blob: "0x0400000007000000"`)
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

func encoded(t testing.TB, text string) []byte {
	root, err := asm.Parse(readerContext(), ir.NewSource("<stdin>", []byte(text)), asm.ParseOptions{})
	require.NoError(t, err)
	var data bytes.Buffer
	require.NoError(t, bytecode.Write(&data, root, bytecode.WriteOptions{}))
	return data.Bytes()
}

func TestFlagPropertySurvivesWriting(t *testing.T) {
	got := textAfter(t, bytecode.Read, encoded(t, `func.func @f(%i: index, %j: index) {
  %a = affine.linearize_index disjoint [%i, %j] by (3, 5) : index
  %b = affine.linearize_index [%j, %i] by (3, 5) : index
  return
}`))
	assert.Contains(t, got, "linearize_index disjoint [%arg0, %arg1]")
	assert.Contains(t, got, "linearize_index [%arg1, %arg0]")
}

// mixedModule has runs of functions, which are read side by side, among operations that are not.
func mixedModule(functions int) string {
	var text strings.Builder
	for i := range functions {
		fmt.Fprintf(&text, `func.func @f%[1]d(%%a: i32) -> i32 {
  %%c = arith.constant %[1]d : i32
  %%s = arith.addi %%a, %%c : i32
  return %%s : i32
}
`, i)
		if i%3 == 1 {
			fmt.Fprintf(&text, "%%v%d = \"x.y\"() ({ module { func.func private @g() } }) : () -> i1\n", i)
		}
	}
	return text.String()
}

func TestReadKeepsTheOrderOfOperations(t *testing.T) {
	text := mixedModule(3000)
	assert.Equal(t, textAfter(t, asm.Parse, []byte(text)), textAfter(t, bytecode.Read, encoded(t, text)))
}

// linkedAttrs has operations whose attributes and locations share parts, far apart in the table.
func linkedAttrs(ops int) string {
	var text strings.Builder
	for i := range ops {
		fmt.Fprintf(&text, `"x.y"() {a = [%[1]d, @s%[2]d, distinct[%[2]d]<>, tuple<i%[1]d>, affine_map<(d) -> (d + %[2]d)>]}`+
			` : () -> () loc(callsite("f%[2]d":%[1]d:1 at "n"("g":%[2]d:2)))`+"\n", i+1, i%97)
	}
	return text.String()
}

func TestReadIsTheSameForAnyNumberOfThreads(t *testing.T) {
	outcome := func(data []byte, threads int) string {
		ctx := readerContext()
		ctx.Threads = threads
		root, err := bytecode.Read(ctx, ir.NewSource("in", data), asm.ParseOptions{})
		if err != nil {
			return err.Error()
		}
		return string(asm.Append(nil, root, asm.PrintOptions{DebugInfo: true}))
	}
	text := linkedAttrs(600) + mixedModule(100)
	whole := encoded(t, text)
	require.Equal(t, textAfter(t, asm.Parse, []byte(text)), outcome(whole, 4))
	random, errors := rand.New(rand.NewPCG(3, 4)), map[string]bool{}
	for range 100 {
		// Several faults, so that goroutines meet different ones.
		data, start := slices.Clone(whole), random.IntN(len(whole)*3/4)
		for range 4 {
			data[start+random.IntN(len(whole)/4)] ^= 0x80
		}
		want := outcome(data, 1)
		require.Equal(t, want, outcome(data, 4))
		errors[want] = true
	}
	assert.Greater(t, len(errors), 50)
}

func TestPositionsSurviveWritingAgain(t *testing.T) {
	text := mixedModule(3) + `"x.y"() : () -> () loc("other":7:5000)
"x.y"() : () -> () loc("":0:0)
"x.y"() : () -> () loc("range":1:2 to 3:4)
"x.y"() : () -> () loc("name"("inner":1:2))`
	var again bytes.Buffer
	require.NoError(t, bytecode.Write(&again, rootAfter(t, bytecode.Read, encoded(t, text)), bytecode.WriteOptions{}))
	assert.Equal(t, textAfter(t, asm.Parse, []byte(text)), textAfter(t, bytecode.Read, again.Bytes()))
}

func BenchmarkWrite(b *testing.B) {
	data := encoded(b, mixedModule(20000))
	root, err := bytecode.Read(readerContext(), ir.NewSource("in", data), asm.ParseOptions{})
	require.NoError(b, err)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		require.NoError(b, bytecode.Write(io.Discard, root, bytecode.WriteOptions{}))
	}
}

func BenchmarkRead(b *testing.B) {
	source := ir.NewSource("in", encoded(b, mixedModule(20000)))
	b.SetBytes(int64(len(source.Data())))
	for b.Loop() {
		_, err := bytecode.Read(readerContext(), source, asm.ParseOptions{NoVerify: true})
		require.NoError(b, err)
	}
}
