// Bits is goir-translate with a dialect, a pass, an export hook and a translation of its own.
package main

import (
	"log"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
	"github.com/goir-dev/goir/translate/tool"
)

func main() {
	registry, err := standard.Extend(standard.Extension{
		Dialects:     []*ir.Dialect{dialect},
		Passes:       []pass.Factory{simplify},
		ExportHooks:  []llvmir.Hooks{exportHooks},
		Translations: []*translate.Translation{report},
	})
	if err != nil {
		log.Fatal(err)
	}
	tool.Main(registry)
}
