// Goir-translate translates between MLIR and other formats, with the command line of mlir-translate.
//
// Usage:
//
//	goir-translate --TRANSLATION [flags] [input] [-o output]
//
// Run it with --help for the translations and flags.
package main

import (
	_ "github.com/goir-dev/goir/cmd/goir-translate/internal/firstpage" // for a quicker start
	"github.com/goir-dev/goir/translate/standard"
	"github.com/goir-dev/goir/translate/tool"
)

func main() { tool.Main(standard.Registry()) }
