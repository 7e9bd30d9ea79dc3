package standard_test

import (
	"bytes"
	"context"
	"flag"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/pass"
	bitcode "github.com/goir-dev/goir/targets/llvm-bitcode"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
)

var (
	seedDir      = flag.String("seeds", "", "a directory tree of more seeds for the fuzz targets")
	fuzzRegistry = sync.OnceValue(standard.Registry)
)

// A format is a kind of input, and the translations that it must survive.
type format struct {
	seeds   func(testing.TB) [][]byte
	mutate  mutator
	survive func(t require.TestingT, data []byte, variant uint64)
}

var (
	mlirFormat     = format{mlirSeeds, mutateText, surviveMLIR}
	llFormat       = format{llSeeds, mutateText, surviveLLVM}
	bitcodeFormat  = format{bitcodeSeeds, mutateBitcode, surviveLLVM}
	spirvFormat    = format{spirvSeeds, mutateSPIRV, surviveSPIRV}
	pipelineFormat = format{pipelineSeeds, mutatePipeline, survivePipeline}
)

func FuzzMLIR(f *testing.F)     { mlirFormat.fuzz(f) }
func FuzzLL(f *testing.F)       { llFormat.fuzz(f) }
func FuzzBitcode(f *testing.F)  { bitcodeFormat.fuzz(f) }
func FuzzSPIRV(f *testing.F)    { spirvFormat.fuzz(f) }
func FuzzPipeline(f *testing.F) { pipelineFormat.fuzz(f) }

func (k format) fuzz(f *testing.F) {
	seeds := k.seeds(f)
	require.NotEmpty(f, seeds)
	for _, seed := range seeds {
		f.Add(seed, uint64(0))
		f.Add(seed, uint64(1))
	}
	f.Fuzz(func(t *testing.T, data []byte, variant uint64) { k.survive(t, k.vary(data, variant, seeds), variant) })
}

// vary returns one of many mutations of data. Variant zero is data itself.
func (k format) vary(data []byte, variant uint64, donors [][]byte) []byte {
	r := rand.New(rand.NewPCG(variant, uint64(len(data))))
	for more := variant != 0; more; more = r.IntN(3) == 0 {
		data = k.mutate(r, data, pick(r, donors))
	}
	return data
}

// attempt returns the output of a translation, or false if it refuses the input in good order.
func attempt(t require.TestingT, name string, data []byte, o translate.Options) ([]byte, bool) {
	var out bytes.Buffer
	o.AllowUnregistered, o.Threads = true, 1
	err := translate.Run(&out, ir.NewSource("in", data), &o, fuzzRegistry().Lookup(name))
	for _, d := range ir.Diagnostics(err) {
		require.NotEmpty(t, d.Message)
		if strings.Contains(d.Message, "' panicked on '") && len(d.Notes) > 0 {
			require.Fail(t, d.Message, d.Notes[0].Message)
		}
	}
	return out.Bytes(), err == nil
}

func requireReadsBack(t require.TestingT, text []byte) {
	if bytes.Contains(text, []byte("@<<INVALID EMPTY SYMBOL>>")) { // as MLIR prints it
		return
	}
	o := translate.Options{AllowUnregistered: true, Threads: 1}
	require.NoError(t, translate.Run(new(bytes.Buffer), ir.NewSource("printed", text), &o, fuzzRegistry().Lookup("mlir-to-mlir")))
}

func surviveMLIR(t require.TestingT, text []byte, variant uint64) {
	printing := asm.PrintOptions{Generic: variant&2 != 0, DebugInfo: variant&4 != 0}
	printed, ok := attempt(t, "mlir-to-mlir", text, translate.Options{Print: printing})
	if !ok {
		return
	}
	if bytes.Contains(text, []byte("spirv.module")) {
		attempt(t, "test-spirv-roundtrip", text, translate.Options{Root: "spirv.module"})
	} else if bytes.Contains(text, []byte("llvm.")) {
		attempt(t, []string{"mlir-to-llvmir", "mlir-to-llvm-bitcode"}[variant&1], text, translate.Options{})
	}
	requireReadsBack(t, printed)
}

// readOptions turns on some of the switches of a translation.
func readOptions(name string, variant uint64) (o translate.Options) {
	for _, f := range fuzzRegistry().Lookup(name).Flags() {
		if f, ok := f.(*translate.Flag[bool]); ok {
			f.Set(&o, f.Default != (variant&3 == 3))
			variant >>= 2
		}
	}
	return o
}

func surviveLLVM(t require.TestingT, data []byte, variant uint64) {
	if text, ok := attempt(t, "import-llvm", data, readOptions("import-llvm", variant)); ok {
		if _, ok := attempt(t, "mlir-to-llvmir", text, translate.Options{}); !ok {
			requireReadsBack(t, text)
		}
	}
}

func surviveSPIRV(t require.TestingT, data []byte, variant uint64) {
	if text, ok := attempt(t, "deserialize-spirv", data, readOptions("deserialize-spirv", variant)); ok {
		if _, ok := attempt(t, "serialize-spirv", text, translate.Options{}); !ok {
			requireReadsBack(t, text)
		}
	}
}

// pipelineMark starts the first line of an input, which names the passes to run on the rest.
const pipelineMark = "// PIPELINE: "

func mutatePipeline(r *rand.Rand, data, donor []byte) []byte {
	first, text, _ := bytes.Cut(data, []byte("\n"))
	otherFirst, otherText, _ := bytes.Cut(donor, []byte("\n"))
	switch r.IntN(6) {
	case 0:
		first = otherFirst
	case 1, 2:
		first = mutateText(r, bytes.TrimPrefix(first, []byte(pipelineMark)), otherFirst)
	default:
		text = mutateText(r, text, otherText)
	}
	return bytes.Join([][]byte{first, text}, []byte("\n"))
}

func survivePipeline(t require.TestingT, data []byte, _ uint64) {
	first, text, _ := bytes.Cut(bytes.TrimPrefix(data, []byte(pipelineMark)), []byte("\n"))
	pipeline, err := fuzzRegistry().Passes().Parse(string(first))
	if err != nil {
		return
	}
	again, err := fuzzRegistry().Passes().Parse(pipeline.String())
	require.NoError(t, err)
	require.Equal(t, pipeline.String(), again.String())
	attempt(t, "mlir-to-mlir", text, translate.Options{Transform: func(root *ir.Operation, _ *translate.Options) error {
		return (&pass.Manager{Pipeline: pipeline, Output: new(bytes.Buffer)}).Run(context.Background(), root)
	}})
}

// seedFiles returns the small files with an extension among the test data and under -seeds.
func seedFiles(t testing.TB, extension string) (files [][]byte) {
	dirs := []string{
		"../../testdata", "testdata", "../../ir/lower/testdata", "../../ir/dialect/linalg/testdata", "../../ir/dialect/vector/testdata",
		*seedDir,
	}
	for _, dir := range dirs {
		if dir == "" {
			continue
		}
		require.NoError(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != extension {
				return err
			}
			data, err := os.ReadFile(path)
			if len(data) < 12<<10 {
				files = append(files, data)
			}
			return err
		}))
	}
	return files
}

// translated returns what a translation makes of those inputs that it accepts.
func translated(t testing.TB, name string, inputs [][]byte, o translate.Options) (outputs [][]byte) {
	for _, input := range inputs {
		if output, ok := attempt(t, name, input, o); ok {
			outputs = append(outputs, output)
		}
	}
	return outputs
}

func sampleSeeds() (texts [][]byte) {
	for _, text := range samples {
		texts = append(texts, []byte(text))
	}
	return texts
}

// mlirSeeds includes generic forms, which can say much that the custom parsers rule out.
func mlirSeeds(t testing.TB) [][]byte {
	texts := append(seedFiles(t, ".mlir"), sampleSeeds()...)
	return append(texts, translated(t, "mlir-to-mlir", texts, translate.Options{Print: asm.PrintOptions{Generic: true}})...)
}

func llSeeds(t testing.TB) [][]byte {
	return append(seedFiles(t, ".ll"), translated(t, "mlir-to-llvmir", sampleSeeds(), translate.Options{})...)
}

func bitcodeSeeds(t testing.TB) [][]byte {
	files := seedFiles(t, ".bc")
	for _, text := range llSeeds(t) {
		if m, err := lltext.Parse(ir.NewSource("in", text), lltext.ParseOptions{}); err == nil {
			var file bytes.Buffer
			require.NoError(t, bitcode.Write(&file, m, bitcode.WriteOptions{}))
			files = append(files, file.Bytes())
		}
	}
	return files
}

func spirvSeeds(t testing.TB) [][]byte {
	return append(seedFiles(t, ".spv"), translated(t, "serialize-spirv", seedFiles(t, ".mlir"), translate.Options{})...)
}

// pipelineSeeds includes each pass with all its options spelled out.
func pipelineSeeds(t testing.TB) (seeds [][]byte) {
	for _, text := range seedFiles(t, ".mlir") {
		if bytes.HasPrefix(text, []byte(pipelineMark)) {
			seeds = append(seeds, text)
		} else if rest, ok := bytes.CutPrefix(text, []byte("// builtin.module(")); ok { // a case of the lowerings
			seeds = append(seeds, append([]byte(pipelineMark+"builtin.module("), rest...))
		} else if bytes.Contains(text, []byte("linalg.")) || bytes.Contains(text, []byte("vector.")) {
			seeds = append(seeds, append([]byte(pipelineMark+"builtin.module(canonicalize,lower-to-llvm)\n"), text...))
		}
	}
	for i, name := range fuzzRegistry().Passes().Names() {
		p, err := fuzzRegistry().Passes().New(name, "")
		require.NoError(t, err)
		seeds = append(seeds, []byte(pipelineMark+"builtin.module("+p.String()+",any(cse))\n"+samples[i%len(samples)]))
	}
	return seeds
}
