package translate

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// Root is what a translation takes or returns: *ir.Operation for an operation of any kind, or a typed view for one kind.
// A view must have a method OpName() string that gives the full name of that kind, even on the zero view.
type Root interface {
	*ir.Operation | ~struct{ Operation *ir.Operation } | ~struct{ *ir.Operation }
}

// rootName returns the name of the operations that V stands for, or "" for all.
func rootName[V Root]() (string, error) {
	var zero V
	switch view := any(zero).(type) {
	case *ir.Operation:
		return "", nil
	case interface{ OpName() string }:
		return view.OpName(), nil
	}
	return "", fmt.Errorf("its root type %T has no method OpName", zero)
}

// viewOf and operationOf use reflection because no one conversion suits all the terms of Root.

func viewOf[V Root](op *ir.Operation) V {
	view, ok := any(op).(V)
	if !ok {
		reflect.ValueOf(&view).Elem().Field(0).Set(reflect.ValueOf(op))
	}
	return view
}

func operationOf[V Root](view V) *ir.Operation {
	if op, ok := any(view).(*ir.Operation); ok {
		return op
	}
	return reflect.ValueOf(view).Field(0).Interface().(*ir.Operation)
}

// findRoot returns top if it has the wanted name, or else the one such operation in the module top.
func findRoot(top *ir.Operation, name string) (*ir.Operation, error) {
	if name == "" || top.Name() == name {
		return top, nil
	}
	if top.Name() != "builtin.module" {
		return nil, wrongRoot(top, name)
	}
	var found []*ir.Operation
	top.Walk(func(op *ir.Operation) bool {
		if op.Name() == name {
			found = append(found, op)
		}
		return op.Name() != name
	})
	switch len(found) {
	case 0:
		return nil, wrongRoot(top, name).Notef(top.Loc(), "the module holds no '%s' either", name)
	case 1:
		return found[0], nil
	}
	return nil, withCandidates(ir.Errorf(top.Loc(), "expected one '%s' op in the module, found %d", name, len(found)), found)
}

func withCandidates(err *ir.Diagnostic, found []*ir.Operation) error {
	for i, op := range found {
		if op.SymbolName() != nil {
			err = err.Notef(op.Loc(), "candidate %d is %s", i+1, symbolPath(op))
		} else {
			err = err.Notef(op.Loc(), "candidate %d has no name", i+1)
		}
	}
	return err
}

// symbolPath returns the name of a symbol after those of the symbols around it.
func symbolPath(op *ir.Operation) string {
	var names []string
	for at := op; at != nil && at.SymbolName() != nil; at = at.Parent() {
		names = append(names, at.SymbolName().Value())
	}
	slices.Reverse(names)
	return op.Context().SymbolRef(names[0], names[1:]...).String()
}

// pickRoot returns the one operation, top or within it, that [Options.Root] describes.
func pickRoot(top *ir.Operation, pick string) (*ir.Operation, error) {
	matches := func(op *ir.Operation) bool { return op.Name() == pick }
	if symbol, fromTop := strings.CutPrefix(pick, "::"); strings.HasPrefix(symbol, "@") {
		path := strings.Split(symbol[1:], "::@")
		matches = func(op *ir.Operation) bool {
			outer, ok := matchPath(op, path)
			return ok && (!fromTop || outer == top)
		}
	}
	var found []*ir.Operation
	for op := range top.PreOrder() {
		if matches(op) {
			found = append(found, op)
		}
	}
	switch len(found) {
	case 0:
		return nil, ir.Errorf(top.Loc(), "no operation matches the root '%s'", pick)
	case 1:
		return found[0], nil
	}
	return nil, withCandidates(ir.Errorf(top.Loc(), "%d operations match the root '%s'", len(found), pick), found)
}

// matchPath reports whether op has the last name of a path, and the operations around it the others. It returns the
// operation around them all. A name may be quoted.
func matchPath(op *ir.Operation, path []string) (outer *ir.Operation, ok bool) {
	for _, want := range slices.Backward(path) {
		if op == nil || op.SymbolName() == nil {
			return nil, false
		}
		if name := op.SymbolName(); name.Value() != want && (!strings.HasPrefix(want, `"`) || name.String() != want) {
			return nil, false
		}
		op = op.Parent()
	}
	return op, true
}

func wrongRoot(op *ir.Operation, want string) *ir.Diagnostic {
	return ir.Errorf(op.Loc(), "expected a '%s' op, got '%s'", want, op.Name())
}
