package tool

import "github.com/goir-dev/goir/translate"

func bytecodeOptions(o *translate.Options) []*option {
	return []*option{
		boolOption("emit-bytecode", "write MLIR as bytecode", into(&o.EmitBytecode)),
		intOption("emit-bytecode-version", "write version N of it, from 0 to 6 (default: 6)",
			func(n int) { o.Bytecode.Version = &n }),
		boolOption("elide-resource-data-from-bytecode", "leave out the data of its resources", into(&o.Bytecode.ElideResources)),
	}
}
