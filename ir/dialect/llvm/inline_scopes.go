package llvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
)

// The lists that an access to memory has, in this dialect and in those of the GPUs.
const (
	aliasScopesName   = "alias_scopes"
	noAliasScopesName = "noalias_scopes"
	accessGroupsName  = "access_groups"
)

// argumentMark is the attribute of the copy that stands for a pointer argument while a call is inlined. It says whether the
// argument is noalias.
const argumentMark = "goir.noalias_argument"

// extendList appends to a list of op, if that is among its inherent attributes.
func extendList(op *ir.Operation, name string, more []ir.Attribute) {
	if len(more) == 0 {
		return
	}
	if slot := op.Info().Def.Slot(name); slot >= 0 {
		op.SetSlot(slot, op.Context().Array(slices.Concat(ods.Elems(op.Slot(slot)), more)...))
	}
}

// inheritLists puts the inlined accesses in the scopes and groups of the call.
func inheritLists(call *ir.Operation, blocks []*ir.Block) {
	for _, name := range [...]string{aliasScopesName, noAliasScopesName, accessGroupsName} {
		if list := ods.Elems(call.Attr(name)); len(list) > 0 {
			for op := range opsIn(blocks) {
				extendList(op, name, list)
			}
		}
	}
}

func freshID(c *ir.Context) ir.Attribute { return ir.NewDistinct(c.Unit()) }

// renewScopes gives the inlined operations alias scopes of their own: what holds within one call does not hold between two.
func renewScopes(c *ir.Context, blocks []*ir.Block) {
	renewed := map[ir.Attribute]ir.Attribute{}
	renew := func(a ir.Attribute) ir.Attribute {
		if renewed[a] == nil {
			scope, _ := AsAliasScopeAttr(a)
			domain := scope.DomainAttr()
			if renewed[domain] == nil {
				renewed[domain] = NewAliasScopeDomainAttr(c, freshID(c), scope.Domain().DescriptionAttr())
			}
			renewed[a] = NewAliasScopeAttr(c, freshID(c), renewed[domain], scope.DescriptionAttr())
		}
		return renewed[a]
	}
	for op := range opsIn(blocks) {
		for slot, a := range op.Slots() {
			if ods.IsRecord(a, AliasScopeAttrDef) {
				op.SetSlot(slot, renew(a))
			} else if name := op.Info().Def.Attrs[slot].Name; a != nil && (name == aliasScopesName || name == noAliasScopesName) {
				scopes := slices.Clone(ods.Elems(a))
				for i, scope := range scopes {
					scopes[i] = renew(scope)
				}
				op.SetSlot(slot, c.Array(scopes...))
			}
		}
	}
}

// A scopedArgument is a noalias argument of an inlined call, with the scope that keeps that promise.
type scopedArgument struct {
	pointer *ir.Value
	scope   ir.Attribute
}

// scopeNoAliasArguments turns the noalias arguments of a call into alias scopes, and removes the marks on its arguments.
func scopeNoAliasArguments(b *ir.Builder, call CallOp, blocks []*ir.Block) {
	marks, c := argumentMarks(call), b.Context()
	var arguments []scopedArgument
	var domain ir.Attribute
	b.Before(call.Operation)
	for _, mark := range marks {
		if !ods.Bool(mark.Attr(argumentMark)) {
			continue
		}
		if domain == nil {
			domain = NewAliasScopeDomainAttr(c, freshID(c), c.Str(call.Callee().Root()))
		}
		scope := NewAliasScopeAttr(c, freshID(c), domain, nil)
		BuildNoAliasScopeDecl(b, call.Operation.Loc(), AliasScopeAttr{scope})
		arguments = append(arguments, scopedArgument{mark.Result(0), scope})
	}
	if len(arguments) > 0 {
		for op := range opsIn(blocks) {
			if op.Info().Def.Slot(aliasScopesName) >= 0 {
				scopeAccess(op, arguments)
			}
		}
	}
	for _, mark := range marks {
		mark.Result(0).ReplaceAllUsesWith(mark.Operand(0))
		mark.Erase()
	}
}

func isArgumentMark(op *ir.Operation) bool {
	return KindOf(op) == KindSSACopy && op.Attr(argumentMark) != nil
}

func argumentMarks(call CallOp) (marks []*ir.Operation) {
	for _, v := range call.CalleeOperands().All() {
		if !ir.Is[*PointerType](v.Type()) {
			continue
		}
		for use := range v.Uses() {
			if isArgumentMark(use.Owner()) && !slices.Contains(marks, use.Owner()) {
				marks = append(marks, use.Owner())
			}
		}
	}
	return marks
}

// scopeAccess says which of the arguments an access is based on and which it is not, if all its objects are known.
func scopeAccess(op *ir.Operation, arguments []scopedArgument) {
	objects, ok := underlyingObjects(accessedPointers(op))
	if !ok {
		return
	}
	// A callee may reach more than its operands point to.
	onlyArguments := KindOf(op) != KindCall
	for _, object := range objects {
		switch def := object.DefiningOp(); {
		case def.Has(ir.ConstantLike), isArgumentMark(def) && ods.Bool(def.Attr(argumentMark)):
		case KindOf(def) == KindAlloca, isArgumentMark(def):
			onlyArguments = false
		default:
			return
		}
	}
	var inside, outside []ir.Attribute
	for _, argument := range arguments {
		if slices.Contains(objects, argument.pointer) {
			inside = append(inside, argument.scope)
		} else {
			outside = append(outside, argument.scope)
		}
	}
	if extendList(op, noAliasScopesName, outside); onlyArguments {
		extendList(op, aliasScopesName, inside)
	}
}

func accessedPointers(op *ir.Operation) []*ir.Value {
	switch KindOf(op) {
	case KindStore:
		return []*ir.Value{StoreOp{op}.Addr()}
	case KindAtomicRMW, KindAtomicCmpXchg:
		return []*ir.Value{op.Operand(0)}
	}
	operands := op.Operands()
	if KindOf(op) == KindCall {
		_, operands = calleeAndArguments(CallOp{op}.Callee(), CallOp{op}.CalleeOperands())
	}
	return slices.DeleteFunc(operands.Values(), func(v *ir.Value) bool { return !ir.Is[*PointerType](v.Type()) })
}

// underlyingObjects returns the results that pointers come from, through offsets, casts, choices and branches. It fails at
// an argument of a block whose sources are not known.
func underlyingObjects(pointers []*ir.Value) (objects []*ir.Value, ok bool) {
	seen := map[*ir.Value]bool{}
	for ; len(pointers) > 0; pointers = pointers[1:] {
		v := pointers[0]
		if seen[v] {
			continue
		}
		seen[v] = true
		switch def := v.DefiningOp(); {
		case def == nil && v.Block().IsEntry():
			return nil, false
		case def == nil:
			for branch, i := range v.Block().Uses() {
				passed := branch.Info().SuccessorOperands
				if passed == nil || len(passed(branch, i)) != len(v.Block().Args()) {
					return nil, false
				}
				pointers = append(pointers, passed(branch, i).At(v.Index()))
			}
		case KindOf(def) == KindGEP, KindOf(def) == KindAddrSpaceCast:
			pointers = append(pointers, def.Operand(0))
		case KindOf(def) == KindSelect, def.Name() == "arith.select":
			pointers = append(pointers, def.Operand(1), def.Operand(2))
		default:
			objects = append(objects, v)
		}
	}
	return objects, true
}
