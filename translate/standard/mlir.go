package standard

import (
	"io"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/translate"
)

func mlirTranslations() []*translate.Translation {
	return []*translate.Translation{
		translate.FromIR("mlir-to-mlir", "parse, verify and print MLIR, as mlir-opt does", printMLIR,
			allDialects(), translate.WithSplitMarker("// -----"), translate.WithExtension(".mlir")),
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
