package spirv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
)

// Passes returns the dialect's passes, for a [pass.Registry].
func Passes() []pass.Factory { return []pass.Factory{LowerABIAttrs, UpdateVCE} }

// LowerABIAttrs returns the pass that turns the ABI attributes of a module's functions into global variables, entry points
// and execution modes.
func LowerABIAttrs() *pass.Pass {
	return modulePass("spirv-lower-abi-attrs", "SPIRVLowerABIAttributesPass",
		"turn ABI attributes into variables, entry points and execution modes", lowerABI)
}

// UpdateVCE returns the pass that makes a module require the least version, capabilities and extensions that it needs,
// chosen from those of its target environment.
func UpdateVCE() *pass.Pass {
	return modulePass("spirv-update-vce", "SPIRVUpdateVCEPass",
		"deduce the version, capabilities and extensions that a spirv.module requires", updateVCE)
}

func modulePass(name, title, summary string, run func(module *ir.Operation) error) *pass.Pass {
	return &pass.Pass{
		Name: name, Title: title, Summary: summary, Op: ModuleOp{}.OpName(),
		Run: func(s *pass.State) error { return run(s.Op()) },
	}
}
