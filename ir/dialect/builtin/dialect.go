// Package builtin is MLIR's dialect of the module and the unrealized cast. The builtin types and attributes are in
// package ir.
package builtin

import (
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	// With a syntax, even an empty one, the context can spell its types, attributes and operations.
	asm.SetDialectSyntax(info, &asm.DialectSyntax{})
	info.OpAt(int(KindModule)).Verify = verifyModule
	info.OpAt(int(KindUnrealizedConversionCast)).Verify = verifyCast
	rewrite.Attach(info, func(h *rewrite.DialectHooks) { h.Op(int(KindUnrealizedConversionCast)).FoldAll = foldCast })
}

func verifyModule(op *ir.Operation) error {
	attrs := op.Discardable().Entries()
	for _, attr := range attrs {
		if !strings.Contains(attr.Name, ".") {
			return op.Errorf("can only contain attributes with dialect-prefixed names, found: '%s'", attr.Name)
		}
	}
	layout := ""
	for _, attr := range attrs {
		if !isLayoutSpec(attr.Value) {
			continue
		}
		if layout != "" {
			return op.Errorf("expects at most one data layout attribute").
				Notef(op.Loc(), "'%s' is a data layout attribute", layout).
				Notef(op.Loc(), "'%s' is a data layout attribute", attr.Name)
		}
		layout = attr.Name
	}
	return nil
}

func isLayoutSpec(a ir.Attribute) bool {
	r, ok := a.(*ir.RecordAttr)
	return ok && r.Def().Dialect == "dlti" && r.Def().Mnemonic == "dl_spec"
}

func verifyCast(op *ir.Operation) error {
	if op.NumResults() == 0 {
		return op.Errorf("expected at least one result for cast operation")
	}
	return nil
}

// foldCast folds a cast that keeps its types, and one that undoes the cast before it.
func foldCast(op *ir.Operation, _ []ir.Attribute, results []rewrite.Folded) bool {
	if forward(op.Operands(), op, results) {
		return true
	}
	if op.NumOperands() == 0 {
		return false
	}
	previous := op.Operand(0).DefiningOp()
	if KindOf(previous) != KindUnrealizedConversionCast || previous.NumResults() != op.NumOperands() {
		return false
	}
	for i, v := range op.Operands().All() {
		if v != previous.Result(i) {
			return false
		}
	}
	return forward(previous.Operands(), op, results)
}

// forward folds the results of op to values, if those have their types.
func forward(values ir.Operands, op *ir.Operation, results []rewrite.Folded) bool {
	if len(values) != op.NumResults() {
		return false
	}
	for i, v := range values.All() {
		if v.Type() != op.Result(i).Type() {
			return false
		}
	}
	for i, v := range values.All() {
		results[i] = rewrite.ToValue(v)
	}
	return true
}
