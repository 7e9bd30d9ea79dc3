package llvmir

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// fewestSideBySide is the fewest operations at the top of a module that are worth starting goroutines for.
const fewestSideBySide = 256

// A definition is the outcome of defining a global ahead of its turn.
type definition struct {
	done bool
	init *lir.Constant // of a variable
	err  error
}

// startGlobals declares each global, and then defines, side by side, those that neither see nor change another. Meanwhile
// one goroutine converts the subprograms, which must be done in order but needs no global.
func (e *Exporter) startGlobals() error {
	threads := e.options.Threads
	if len(e.top) < fewestSideBySide {
		threads = 1
	}
	var errs [2]error
	parallel.For(len(errs), threads, func(_, task int) {
		if task > 0 {
			errs[task] = e.debug.convertSubprograms(e.top, threads)
		} else if errs[task] = e.eachOp(e.declare)(); errs[task] == nil {
			e.ahead = make([]definition, len(e.top))
			e.share(len(e.top), threads, func(worker *Exporter, i int) { e.ahead[i] = worker.defineAhead(&e.top[i]) })
		}
	})
	return cmp.Or(errs[:]...)
}

// defineGlobals completes each global, short of a function's body. A variable that was defined ahead still gets its
// initializer in turn, since folding asks whether it has one yet.
func (e *Exporter) defineGlobals() error {
	for i, d := range e.ahead {
		t := &e.top[i]
		if !d.done {
			d.err = e.define(t)
		} else if t.kind == llvm.KindGlobal {
			t.global.AsVariable().Init = d.init
		}
		if d.err != nil {
			return locate(t.op, d.err)
		}
	}
	return nil
}

func (e *Exporter) defineAhead(t *topLevel) (d definition) {
	function, variable := llvm.FuncOp{Operation: t.op}, llvm.GlobalOp{Operation: t.op}
	switch {
	case t.kind == llvm.KindFunc && !hasKernelMetadata(function) && !hasForeignArgAttrs(function):
		d.done, d.err = true, e.defineFunction(function, t.global.AsFunction())
	case t.kind == llvm.KindGlobal && isLiteral(variable.Initializer()):
		d.done = true
		d.init, d.err = e.initializer(variable, t.global)
	}
	return d
}

func (e *Exporter) define(t *topLevel) (err error) {
	switch t.kind {
	case llvm.KindFunc:
		op := llvm.FuncOp{Operation: t.op}
		if err = e.defineFunction(op, t.global.AsFunction()); err == nil {
			err = e.applyArgAttrs(op)
		}
	case llvm.KindGlobal:
		t.global.AsVariable().Init, err = e.initializer(llvm.GlobalOp{Operation: t.op}, t.global)
	case llvm.KindAlias:
		t.global.AsAlias().Target, err = e.evaluate(llvm.AliasOp{Operation: t.op}.Initializer())
	case llvm.KindIFunc:
		err = e.defineIFunc(llvm.IFuncOp{Operation: t.op}, t.global.AsAlias())
	}
	return err
}

// hasForeignArgAttrs reports whether an argument has an attribute that is not the llvm dialect's, so may be a hook's.
func hasForeignArgAttrs(op llvm.FuncOp) bool {
	return slices.ContainsFunc(op.ArgAttrs(), func(a ir.Attribute) bool {
		dict, _ := a.(*ir.DictAttr)
		return slices.ContainsFunc(dict.Entries(), func(entry ir.NamedAttr) bool {
			return !strings.HasPrefix(entry.Name, "llvm.")
		})
	})
}

// isLiteral reports whether an initializer, which may be empty, only puts constants and addresses together.
func isLiteral(initializer *ir.Region) bool {
	for op := range initializer.Ops() {
		switch llvm.KindOf(op) {
		case llvm.KindConstant, llvm.KindZero, llvm.KindUndef, llvm.KindPoison, llvm.KindAddressOf, llvm.KindGEP,
			llvm.KindInsertValue, llvm.KindReturn:
			if op.Discardable() == nil {
				continue
			}
		}
		return false
	}
	return true
}
