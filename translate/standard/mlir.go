package standard

import (
	"io"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/dot"
	"github.com/goir-dev/goir/translate"
)

var dataFlow = &translate.Flag[bool]{Name: "dot-data-flow", Description: "draw an edge for each use of a value", Default: true}

func mlirTranslations() []*translate.Translation {
	return []*translate.Translation{
		translate.FromIR("mlir-to-mlir", "parse, verify and print MLIR, as mlir-opt does", printMLIR,
			allDialects(), translate.WithSplitMarker("// -----"), translate.WithExtension(".mlir")),
		translate.FromIR("mlir-to-dot", "draw control flow and data flow, for Graphviz", writeDot,
			allDialects(), translate.WithFlags(dataFlow), translate.WithExtension(".dot")),
	}
}

// printMLIR ends the text with the extra newline that mlir-opt writes.
func printMLIR(root *ir.Operation, w io.Writer, o *translate.Options) error {
	if err := translate.PrintMLIR(root, w, o); err != nil || o.EmitBytecode {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

func writeDot(root *ir.Operation, w io.Writer, o *translate.Options) error {
	options := dot.Options{Print: o.Print, NoDataFlow: !dataFlow.Get(o)}
	options.Print.Verified = true
	return dot.Write(w, root, options)
}
