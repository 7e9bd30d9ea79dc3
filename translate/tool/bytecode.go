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

// checkBytecode refuses the flags about bytecode where they would have no effect.
func (c *command) checkBytecode() {
	switch o := &c.options; {
	case !o.EmitBytecode && o.Bytecode.Version != nil:
		c.lookup("emit-bytecode-version").misuse("requires --emit-bytecode")
	case !o.EmitBytecode && o.Bytecode.ElideResources:
		c.lookup("elide-resource-data-from-bytecode").misuse("requires --emit-bytecode")
	case o.EmitBytecode && len(c.chain) > 0:
		if last := c.chain[len(c.chain)-1]; last.Extension() != ".mlir" {
			c.lookup("emit-bytecode").misuse("requires a translation that writes MLIR, and --" + last.Name() + " does not")
		}
	}
}
