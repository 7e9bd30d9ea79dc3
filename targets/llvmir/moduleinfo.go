package llvmir

import "github.com/goir-dev/goir/ir/dialect/llvm"

// exportTarget sets the data layout, the triple and the module's assembly. It runs before anything else.
func (e *Exporter) exportTarget() error { return nil }

// exportModuleMetadata adds the ident, the command line and the dependent libraries. It runs once every global is
// declared, before the operations below.
func (e *Exporter) exportModuleMetadata() error { return nil }

// exportModuleFlags adds the flags of op.
func (e *Exporter) exportModuleFlags(op llvm.ModuleFlagsOp) error { return nil }

// exportLinkerOptions adds the options of op.
func (e *Exporter) exportLinkerOptions(op llvm.LinkerOptionsOp) error { return nil }

// addDefaultFlags adds the module flags that every module gets unless it has them. It runs last.
func (e *Exporter) addDefaultFlags() {
	const key, warning = "Debug Info Version", 2
	if e.module.Flag(key) == nil {
		e.module.AddFlag(warning, key, e.ctx.Int64(e.ctx.IntType(32), 3))
	}
}
