package standard

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/goir-dev/goir/ir"
	dialect "github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
	"github.com/goir-dev/goir/targets/spirv"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/internal/verified"
)

var (
	validationPrefix = &translate.Flag[string]{
		Name:        "spirv-save-validation-files-with-prefix",
		Description: "also save each SPIR-V binary under this prefix, six random characters and .spv",
	}
	structurize = &translate.Flag[bool]{
		Name:        "spirv-structurize-control-flow",
		Description: "read control flow as spirv.mlir.selection and spirv.mlir.loop; =false keeps plain blocks",
		Default:     true,
	}
	strictSPIRV = &translate.Flag[bool]{
		Name:        "spirv-strict",
		Description: "refuse SPIR-V whose text MLIR itself could not parse",
	}
)

func spirvTranslations() []*translate.Translation {
	readFlags := translate.WithFlags(structurize, strictSPIRV, lossless)
	return []*translate.Translation{
		translate.FromIR("serialize-spirv", "write a spirv.module as a SPIR-V binary", serializeSPIRV,
			allDialects(), translate.WithFlags(validationPrefix), translate.WithExtension(".spv")),
		translate.ToIR("deserialize-spirv", "read a SPIR-V binary as a spirv.module", deserializeSPIRV,
			allDialects(), readFlags),
		translate.FromIR("test-spirv-roundtrip", "serialize a spirv.module, read it back and print it", printRoundTrip,
			allDialects(), readFlags, translate.WithExtension(".mlir")),
		translate.FromIR("test-spirv-roundtrip-debug", "as --test-spirv-roundtrip, but keep the locations",
			printDebugRoundTrip, allDialects(), readFlags, translate.WithExtension(".mlir")),
		translate.FileToFile("check-spirv-roundtrip", "check that a SPIR-V binary or a spirv.module survives a round trip",
			checkRoundTrip, allDialects(), readFlags, translate.WithExtension(".ok")),
	}
}

func deserializeOptions(filename string, o *translate.Options) spirv.DeserializeOptions {
	return spirv.DeserializeOptions{
		Filename:     filename,
		Strict:       strictSPIRV.Get(o),
		Lossless:     lossless.Get(o),
		Unstructured: !structurize.Get(o),
	}
}

func deserializeSPIRV(ctx *ir.Context, src *ir.Source, o *translate.Options) (verified.Root, error) {
	m, err := spirv.Deserialize(ctx, src.Data(), deserializeOptions(src.Name(), o))
	if err == nil && hasLines(m) {
		o.Print.DebugInfo = true
	}
	return verified.Root(m), err
}

// hasLines reports whether the text of a module would lose line information if it were printed without locations.
func hasLines(m dialect.ModuleOp) bool {
	return m.Operation.Attr(spirvx.LinesAttrName) != nil
}

func printRoundTrip(m dialect.ModuleOp, w io.Writer, o *translate.Options) error {
	return roundTrip(m, w, o, spirv.Options{})
}

func printDebugRoundTrip(m dialect.ModuleOp, w io.Writer, o *translate.Options) error {
	// OpLine needs no extension, but scripts expect mlir-translate's refusal.
	const needed = dialect.ExtensionSPVKHRNonSemanticInfo
	if vce, ok := m.Operation.Slot(dialect.SlotModuleVceTriple).(*dialect.VCEAttr); ok && !slices.Contains(vce.Extensions(), needed) {
		return m.Operation.PlainErrorf("%s extension not available", needed)
	}
	return roundTrip(m, w, o, spirv.Options{Lines: true})
}

func roundTrip(m dialect.ModuleOp, w io.Writer, o *translate.Options, opts spirv.Options) error {
	binary, err := spirv.Serialize(nil, m, opts)
	if err != nil {
		return err
	}
	// The old context has given the names of identified structures their bodies already.
	ctx := ir.NewContext()
	ctx.Threads, ctx.OnDiagnostic = o.Threads, o.OnDiagnostic
	again, err := spirv.Deserialize(ctx, binary, deserializeOptions("<serialized module>", o))
	if err != nil {
		return err
	}
	options := *o
	options.Print.DebugInfo = o.Print.DebugInfo || hasLines(again)
	return translate.PrintMLIR(again.Operation, w, &options)
}

// checkRoundTrip writes nothing. It starts MLIR text on its way by serializing it.
func checkRoundTrip(ctx *ir.Context, src *ir.Source, _ io.Writer, o *translate.Options) error {
	name, data := src.Name(), src.Data()
	// Every version's header has a zero byte, and so a binary with a broken magic number is not taken for text.
	if bytes.IndexByte(data[:min(len(data), 8)], 0) < 0 {
		var binary bytes.Buffer
		serialize := translate.FromIR("serialize-spirv", "", serializeSPIRV, allDialects())
		if err := translate.Run(&binary, src, o, serialize); err != nil {
			return err
		}
		name, data = "<serialized "+name+">", binary.Bytes()
	}
	return spirv.CheckRoundTrip(ctx, data, deserializeOptions(name, o))
}

func serializeSPIRV(m dialect.ModuleOp, w io.Writer, o *translate.Options) error {
	prefix := validationPrefix.Get(o)
	if prefix == "" {
		return spirv.Write(w, m, spirv.Options{})
	}
	binary, err := spirv.Serialize(nil, m, spirv.Options{})
	if err != nil {
		return err
	}
	if err := saveUnderNewName(prefix, binary); err != nil {
		return ir.Errorf(m.Operation.Loc(), "cannot save the validation file: %v", err)
	}
	_, err = w.Write(binary)
	return err
}

// saveUnderNewName writes binary to a file that did not exist, whose name is prefix, six random characters and ".spv".
func saveUnderNewName(prefix string, binary []byte) error {
	for triesLeft := 128; ; triesLeft-- {
		name := fmt.Sprintf("%s%06x.spv", prefix, rand.N(1<<24))
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) && triesLeft > 0 {
			continue
		}
		if err != nil {
			return err
		}
		_, err = file.Write(binary)
		if err = errors.Join(err, file.Close()); err != nil {
			return errors.Join(err, os.Remove(name))
		}
		return nil
	}
}
