package llvmir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// Hooks export one dialect. Any of the functions may be nil. An error without a location is put at the operation.
type Hooks struct {
	// Dialect is the dialect's name, which is also the prefix of its attributes.
	Dialect string
	// Op exports an operation, and records each of its results with [Exporter.SetValue]. Operations at the top of the
	// module are exported after the globals and before the function bodies.
	Op func(e *Exporter, op *ir.Operation) error
	// Attr applies a discardable attribute of any operation, once that has become the given instructions. Those of the
	// module are applied first of all, and those of functions after all bodies.
	Attr func(e *Exporter, op *ir.Operation, attr ir.NamedAttr, instructions []*lir.Instruction) error
	// ArgAttr applies an attribute of a function's argument, once every global is declared.
	ArgAttr func(e *Exporter, fn llvm.FuncOp, index int, attr ir.NamedAttr) error
	// Concurrent lets function bodies be exported side by side. It promises that within a body the hooks change only that
	// body, and declare functions only through the builder. Without it, all bodies are exported on one goroutine.
	Concurrent bool
}

// targetDialects are the dialects whose attributes change the LLVM IR. Without hooks they are refused, whereas the
// attributes of other dialects are notes for other tools.
var targetDialects = []string{"nvvm", "omp", "rocdl", "xevm"}

func (e *Exporter) hooksOf(dialect string) Hooks {
	for _, hooks := range e.options.Hooks {
		if hooks.Dialect == dialect {
			return hooks
		}
	}
	return Hooks{}
}

func (e *Exporter) hooksAreConcurrent() bool {
	return !slices.ContainsFunc(e.options.Hooks, func(h Hooks) bool { return !h.Concurrent })
}

// exportForeignOp exports an operation that is not of the llvm dialect.
func (e *Exporter) exportForeignOp(op *ir.Operation) error {
	hook := e.hooksOf(op.Info().DialectName()).Op
	if hook == nil {
		return refuse(op)
	}
	if err := hook(e, op); err != nil {
		return err
	}
	for i, result := range op.Results().All() {
		if e.Value(result) == nil {
			return op.Errorf("was exported without a value for result #%d", i)
		}
	}
	return nil
}

// applyAttrs hands the discardable attributes of op to their dialects.
func (e *Exporter) applyAttrs(op *ir.Operation, instructions []*lir.Instruction) error {
	for _, attr := range op.Discardable().Entries() {
		var err error
		dialect := dialectOf(attr)
		if dialect == "llvm" {
			err = e.exportDialectAttr(op, attr, instructions)
		} else if dialect == keptDialect {
			err = e.restore(op, attr, instructions)
		} else if hook := e.hooksOf(dialect).Attr; hook != nil {
			err = hook(e, op, attr, instructions)
		} else {
			err = checkIgnorable(attr)
		}
		if err != nil {
			return locate(op, err)
		}
	}
	return nil
}

// applyArgAttrs hands the attributes of a function's arguments to the dialects other than llvm.
func (e *Exporter) applyArgAttrs(fn llvm.FuncOp) error {
	for i, attrs := range fn.ArgAttrs() {
		dict, _ := attrs.(*ir.DictAttr)
		for _, attr := range dict.Entries() {
			var err error
			if hook := e.hooksOf(dialectOf(attr)).ArgAttr; hook != nil {
				err = hook(e, fn, i, attr)
			} else {
				err = checkIgnorable(attr)
			}
			if err != nil {
				return locate(fn.Operation, err)
			}
		}
	}
	return nil
}

func dialectOf(attr ir.NamedAttr) string {
	if dialect, _, ok := strings.Cut(attr.Name, "."); ok {
		return dialect
	}
	return ""
}

func checkIgnorable(attr ir.NamedAttr) error {
	if dialect := dialectOf(attr); slices.Contains(targetDialects, dialect) {
		return fmt.Errorf("attribute '%s' cannot be converted to LLVM IR: nothing exports the %s dialect", attr.Name, dialect)
	}
	return nil
}
