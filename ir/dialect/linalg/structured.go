package linalg

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/ir"
)

// Structured is a view of a valid operation that stands for a perfect loop nest: linalg.generic, map, reduce, transpose,
// broadcast or a named one. Its operands are its inputs and then its inits. Each iteration passes one element of each
// operand to the body, and stores what that yields in the inits or, if they are tensors, in the results.
type Structured struct{ Operation *ir.Operation }

// AsStructured returns the view of op, which may be nil, and whether it is structured.
func AsStructured(op *ir.Operation) (Structured, bool) {
	return Structured{op}, KindOf(op) != KindNone && len(op.Regions()) == 1
}

// Inputs returns the operands that are only read. They may be scalars.
func (s Structured) Inputs() ir.Operands { return s.Operation.OperandGroup(0) }

// Inits returns the operands that are written. Result i, if there are results, is the new value of init i.
func (s Structured) Inits() ir.Operands { return s.Operation.OperandGroup(1) }

// Body returns the block that each iteration runs. It has an argument for each operand.
func (s Structured) Body() *ir.Block { return s.Operation.Region(0).Entry() }

// Reads reports whether the body uses the elements of operand i.
func (s Structured) Reads(i int) bool { return s.Body().Args()[i].HasUses() }

// OnTensors reports whether some operands are tensors and none is a memref.
func (s Structured) OnTensors() bool {
	return hasOperand[*ir.TensorType](s.Operation) && !hasOperand[*ir.MemRefType](s.Operation)
}

// OnMemRefs reports whether some operands are memrefs and none is a tensor.
func (s Structured) OnMemRefs() bool {
	return hasOperand[*ir.MemRefType](s.Operation) && !hasOperand[*ir.TensorType](s.Operation)
}

func hasOperand[T ir.Type](op *ir.Operation) bool {
	for _, v := range op.Operands().All() {
		if ir.Is[T](v.Type()) {
			return true
		}
	}
	return false
}

// Iterators returns the type of each loop, from the outermost on.
func (s Structured) Iterators() []IteratorType {
	op := s.Operation
	k := KindOf(op)
	var iterators []IteratorType
	switch loops := nestOf(k).loops; {
	case loops != "":
		iterators = make([]IteratorType, len(loops))
		for i := range loops {
			if loops[i] == 'r' {
				iterators[i] = IteratorTypeReduction
			}
		}
	case k == KindGeneric:
		for _, a := range (GenericOp{op}).IteratorTypes() {
			iterators = append(iterators, IteratorType(ir.EnumValue(a)))
		}
	case k == KindContract:
		result := s.IndexingMaps()[2]
		iterators = slices.Repeat([]IteratorType{IteratorTypeReduction}, result.NumDims())
		for _, e := range result.Results() {
			iterators[e.Position()] = IteratorTypeParallel
		}
	case k == KindReduce:
		iterators = make([]IteratorType, len(shapeOf(op.Operand(0))))
		for _, dim := range (ReduceOp{op}).Dimensions().Int64s() {
			iterators[dim] = IteratorTypeReduction
		}
	case len(s.Inits()) > 0:
		iterators = make([]IteratorType, len(shapeOf(s.Inits().At(0))))
	}
	return iterators
}

// IndexingMaps returns, for each operand, the map from the loops' counters to its subscripts.
func (s Structured) IndexingMaps() []*ir.AffineMap {
	op, c := s.Operation, s.Operation.Context()
	k := KindOf(op)
	if slot := op.Info().Def.Slot("indexing_maps"); slot >= 0 {
		return asMaps(cmp.Or(op.Slot(slot), op.Info().Default(slot)))
	}
	if nest := nestOf(k); nest.loops != "" {
		return nest.maps(c, op.Attr("strides"), op.Attr("dilations"))
	}
	loops := len(s.Iterators())
	maps := slices.Repeat([]*ir.AffineMap{projection(c, loops, nil)}, op.NumOperands())
	switch k {
	case KindMap:
	case KindReduce:
		for i := len(s.Inputs()); i < len(maps); i++ {
			maps[i] = projection(c, loops, ReduceOp{op}.Dimensions().Int64s())
		}
	case KindBroadcast:
		maps[0] = projection(c, loops, BroadcastOp{op}.Dimensions().Int64s())
	case KindTranspose:
		results := make([]*ir.AffineExpr, loops)
		for i, from := range (TransposeOp{op}).Permutation().Int64s() {
			results[from] = c.AffineDim(i)
		}
		maps[0] = c.AffineMap(loops, 0, results...)
	default:
		for i, v := range op.Operands().All() {
			if len(shapeOf(v)) == 0 {
				maps[i] = c.AffineMap(loops, 0)
			}
		}
	}
	return maps
}

// An Extent names the dimension of an operand whose size is how often a loop runs.
type Extent struct{ Operand, Dim int }

// Extents returns, for each loop, the first dimension that its counter alone subscripts.
func (s Structured) Extents() []Extent { return extents(s.IndexingMaps(), len(s.Iterators())) }

// extents gives a loop that has no such dimension the operand -1.
func extents(maps []*ir.AffineMap, loops int) []Extent {
	list := slices.Repeat([]Extent{{Operand: -1}}, loops)
	for i, m := range maps {
		for dim, e := range m.Results() {
			if e.Kind() == ir.AffineDim && list[e.Position()].Operand < 0 {
				list[e.Position()] = Extent{i, dim}
			}
		}
	}
	return list
}

// size returns the size that the operand's type gives the dimension.
func (e Extent) size(op *ir.Operation) int64 { return shapeOf(op.Operand(e.Operand))[e.Dim] }

// isArray reports whether a structured operation subscripts values of type t. To it, a vector is a scalar.
func isArray(t ir.Type) bool { return ir.Is[*ir.TensorType](t) || ir.Is[*ir.MemRefType](t) }

// shapeOf returns the shape of an array, and nil for a scalar.
func shapeOf(v *ir.Value) []int64 {
	if !isArray(v.Type()) {
		return nil
	}
	return v.Type().(ir.ShapedType).Shape()
}

// elemOf returns the type of the body's argument for an operand.
func elemOf(v *ir.Value) ir.Type {
	if !isArray(v.Type()) {
		return v.Type()
	}
	return ir.ElemOrSelf(v.Type())
}
