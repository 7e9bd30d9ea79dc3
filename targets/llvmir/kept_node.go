package llvmir

import (
	"slices"
	"sync"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// Kept metadata has this form:
//
//	!{a, b}                    [a, b]
//	distinct !{!0, a}, as !0   distinct[0]<[{self}, a]>
//	null                       unit
//	a string, a number         the same
//	ptr @g                     @g
//	an access group, a scope   its attribute in the llvm dialect
//	T zeroinitializer          {zero, type = T}; likewise undef and poison
//	T [a, b]                   {elements = [a, b], type = T}
//	T sub (a, b)               {sub = [a, b], type = T}; likewise the other keptOpcodes

var keptOpcodes = [...]lir.Opcode{lir.Add, lir.Sub, lir.Trunc, lir.PtrToInt, lir.IntToPtr, lir.AddrSpaceCast}

// restoredNodes holds what each kept attribute became, so that all functions share the distinct nodes.
type restoredNodes struct {
	mu    sync.Mutex
	known map[ir.Attribute]lir.Metadata
	depth stackDepth
}

func (e *Exporter) restoreNode(a ir.Attribute) (*lir.MDNode, error) {
	return restoreAs[*lir.MDNode](e, a)
}

func (e *Exporter) restoreConstant(a ir.Attribute) (*lir.Constant, error) {
	return restoreAs[*lir.Constant](e, a)
}

func restoreAs[T lir.Metadata](e *Exporter, a ir.Attribute) (T, error) {
	shared := &e.metadata.restored
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if shared.known == nil {
		shared.known = map[ir.Attribute]lir.Metadata{}
	}
	md, err := e.restoreMetadata(a)
	result, ok := md.(T)
	if err == nil && !ok {
		err = errKeptValue
	}
	return result, err
}

func (e *Exporter) restoreMetadata(a ir.Attribute) (md lir.Metadata, err error) {
	if known, ok := e.metadata.restored.known[a]; ok {
		return known, nil
	}
	switch a := a.(type) {
	case *ir.UnitAttr:
		return nil, nil
	case *ir.StringAttr:
		return lir.MDString(a.Value()), nil
	case *ir.IntegerAttr, *ir.FloatAttr:
		var t *lir.Type
		if t, err = e.Type(a.(ir.TypedAttr).Type()); err == nil {
			md, err = e.Constant(a, t)
		}
	case *ir.SymbolRefAttr:
		var g *lir.Global
		if g, err = e.resolve(a); err == nil {
			md = g.Addr()
		}
	case *ir.RecordAttr:
		b := e.nodeBuilder()
		md = b.node(a)
		err = b.err
	case *ir.ArrayAttr:
		var operands []lir.Metadata
		operands, err = e.restoreOperands(a.Elems())
		md = e.ctx.Tuple(operands...)
	case *ir.DistinctAttr:
		md, err = e.restoreDistinct(a)
	case *ir.DictAttr:
		md, err = e.restoreComposite(a)
	default:
		err = errKeptValue
	}
	if err != nil {
		return nil, err
	}
	e.metadata.restored.known[a] = md
	return md, nil
}

func (e *Exporter) restoreOperands(elems []ir.Attribute) (operands []lir.Metadata, err error) {
	operands = make([]lir.Metadata, len(elems))
	for i := 0; err == nil && i < len(elems); i++ {
		e.metadata.restored.depth.descend(func() { operands[i], err = e.restoreMetadata(elems[i]) })
	}
	return operands, err
}

func (e *Exporter) restoreDistinct(a *ir.DistinctAttr) (*lir.MDNode, error) {
	list, ok := a.Referenced().(*ir.ArrayAttr)
	if !ok {
		return nil, errKeptValue
	}
	elems, tuple := list.Elems(), e.ctx.DistinctTuple
	if len(elems) > 0 {
		if first, _ := elems[0].(*ir.DictAttr); first.Get("self") != nil {
			elems, tuple = elems[1:], e.ctx.SelfTuple
		}
	}
	operands, err := e.restoreOperands(elems)
	return tuple(operands...), err
}

// restoreComposite returns a constant that is given with its type.
func (e *Exporter) restoreComposite(a *ir.DictAttr) (*lir.Constant, error) {
	typeAttr, ok := a.Get("type").(*ir.TypeAttr)
	if !ok || a.Len() != 2 {
		return nil, errKeptValue
	}
	t, err := e.Type(typeAttr.Value())
	if err != nil {
		return nil, err
	}
	if t.Kind() < lir.TokenKind || t.Kind() == lir.FuncKind {
		return nil, mismatch(t)
	}
	form := a.Entries()[slices.IndexFunc(a.Entries(), func(entry ir.NamedAttr) bool { return entry.Name != "type" })]
	list, _ := form.Value.(*ir.ArrayAttr)
	parts, err := e.restoreOperands(list.Elems())
	if err != nil {
		return nil, err
	}
	operands := make([]*lir.Constant, len(parts))
	for i, part := range parts {
		if operands[i], ok = part.(*lir.Constant); !ok {
			return nil, errKeptValue
		}
	}
	switch form.Name {
	case "zero":
		return e.ctx.Zero(t), nil
	case "undef":
		return e.ctx.Undef(t), nil
	case "poison":
		return e.ctx.Poison(t), nil
	case "elements":
		if fillsAggregate(t, operands) {
			return e.ctx.Aggregate(t, operands), nil
		}
	}
	for _, op := range keptOpcodes {
		if op.String() == form.Name && fitsExpr(op, t, operands) {
			return e.ctx.Expr(op, 0, t, operands...), nil
		}
	}
	return nil, mismatch(t)
}

func fillsAggregate(t *lir.Type, elems []*lir.Constant) bool {
	if !isSequence(t) && t.Kind() != lir.StructKind || t.IsScalable() || t.Len() != uint64(len(elems)) {
		return false
	}
	for i, elem := range elems {
		if elem.Type() != t.At(uint64(i)) {
			return false
		}
	}
	return true
}

// fitsExpr reports whether one of keptOpcodes makes a scalar of type t from the operands.
func fitsExpr(op lir.Opcode, t *lir.Type, operands []*lir.Constant) bool {
	if op.IsBinary() {
		return len(operands) == 2 && t.Kind() == lir.IntKind && operands[0].Type() == t && operands[1].Type() == t
	}
	if len(operands) != 1 {
		return false
	}
	from := operands[0].Type()
	switch [2]lir.TypeKind{from.Kind(), t.Kind()} {
	case [2]lir.TypeKind{lir.IntKind, lir.IntKind}:
		return op == lir.Trunc && t.Width() < from.Width()
	case [2]lir.TypeKind{lir.PointerKind, lir.IntKind}:
		return op == lir.PtrToInt
	case [2]lir.TypeKind{lir.IntKind, lir.PointerKind}:
		return op == lir.IntToPtr
	case [2]lir.TypeKind{lir.PointerKind, lir.PointerKind}:
		return op == lir.AddrSpaceCast && from != t
	}
	return false
}

// splitPair returns the parts of an array of a string and anything.
func splitPair(a ir.Attribute) (key string, value ir.Attribute, ok bool) {
	if pair, _ := a.(*ir.ArrayAttr); len(pair.Elems()) == 2 {
		if name, isString := pair.Elems()[0].(*ir.StringAttr); isString {
			return name.Value(), pair.Elems()[1], true
		}
	}
	return "", nil, false
}

// eachPair visits an array of pairs, each with a key that is not empty.
func eachPair(a ir.Attribute, visit func(key string, value ir.Attribute) error) error {
	pairs, ok := a.(*ir.ArrayAttr)
	if !ok {
		return errKeptValue
	}
	for _, pair := range pairs.Elems() {
		key, value, _ := splitPair(pair)
		if key == "" {
			return errKeptValue
		}
		if err := visit(key, value); err != nil {
			return err
		}
	}
	return nil
}

// eachString visits an array of strings, all of which must be accepted.
func eachString(a ir.Attribute, accept func(string) bool) error {
	list, isList := a.(*ir.ArrayAttr)
	values, ok := stringValues(list.Elems())
	if !isList || !ok || slices.ContainsFunc(values, func(s string) bool { return !accept(s) }) {
		return errKeptValue
	}
	return nil
}

func setString(field *string, a ir.Attribute) error {
	text, ok := a.(*ir.StringAttr)
	if !ok {
		return errKeptValue
	}
	*field = text.Value()
	return nil
}

// setKeyword sets a field to the value, up to last, that a names.
func setKeyword[T ~uint8](field *T, a ir.Attribute, last T, name func(T) string) error {
	text, _ := a.(*ir.StringAttr)
	for value := range last + 1 {
		if name(value) != "" && name(value) == text.Value() {
			*field = value
			return nil
		}
	}
	return errKeptValue
}
