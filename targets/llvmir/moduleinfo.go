package llvmir

import (
	"fmt"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// exportTarget sets the data layout, the triple and the module's assembly. It runs before anything else.
func (e *Exporter) exportTarget() error {
	layout, err := e.dataLayoutText()
	if err != nil {
		return err
	}
	parsed, err := e.ctx.ParseDataLayout(layout)
	if err != nil {
		return err
	}
	e.module.Layout = parsed
	if e.module.Triple, _, err = e.rootString("llvm.target_triple"); err != nil {
		return err
	}
	lines, _, err := rootStrings(e.root.Attr("llvm.module_asm"), "llvm.module_asm")
	var asm strings.Builder
	for _, line := range lines {
		asm.WriteString(line)
		if line != "" && !strings.HasSuffix(line, "\n") {
			asm.WriteByte('\n')
		}
	}
	e.module.InlineAsm = asm.String()
	return err
}

// rootString returns the value of an attribute of the module, which must be a string if it is present.
func (e *Exporter) rootString(name string) (value string, present bool, err error) {
	switch a := e.root.Attr(name).(type) {
	case nil:
		return "", false, nil
	case *ir.StringAttr:
		return a.Value(), true, nil
	default:
		return "", false, fmt.Errorf("expected '%s' to be a string, but it is %s", name, a)
	}
}

// rootStrings returns the values of a, the module's attribute with the given name. It must be an array of strings if
// it is present.
func rootStrings(a ir.Attribute, name string) (values []string, present bool, err error) {
	if a == nil {
		return nil, false, nil
	}
	if array, ok := a.(*ir.ArrayAttr); ok {
		if values, ok := stringValues(array.Elems()); ok {
			return values, true, nil
		}
	}
	return nil, false, fmt.Errorf("expected '%s' to be an array of strings, but it is %s", name, a)
}

// exportModuleMetadata adds the ident, the command line and the dependent libraries. It runs once every global is
// declared, before the operations below.
func (e *Exporter) exportModuleMetadata() error {
	for _, name := range [...]string{"llvm.ident", "llvm.commandline"} {
		text, present, err := e.rootString(name)
		if err != nil {
			return err
		}
		if present {
			e.module.AddNamedMetadata(name, e.ctx.Tuple(lir.MDString(text)))
		}
	}
	const name = "llvm.dependent_libraries"
	list := e.root.Attr(name)
	if wrapped, ok := llvm.AsDependentLibrariesAttr(list); ok {
		list = e.root.Context().Array(wrapped.Libs()...)
	}
	libraries, present, err := rootStrings(list, name)
	if present {
		nodes := make([]*lir.MDNode, len(libraries))
		for i, library := range libraries {
			nodes[i] = e.ctx.Tuple(lir.MDString(library))
		}
		e.module.AddNamedMetadata("llvm.dependent-libraries", nodes...)
	}
	return err
}

// exportLinkerOptions adds the options of op.
func (e *Exporter) exportLinkerOptions(op llvm.LinkerOptionsOp) error {
	options, ok := stringValues(op.Options())
	if !ok {
		return op.Operation.Errorf("options must be strings")
	}
	operands := make([]lir.Metadata, len(options))
	for i, option := range options {
		operands[i] = lir.MDString(option)
	}
	e.module.AddNamedMetadata("llvm.linker.options", e.ctx.Tuple(operands...))
	return nil
}
