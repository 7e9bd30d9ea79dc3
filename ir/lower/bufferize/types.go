package bufferize

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/reshape"
	"github.com/goir-dev/goir/ir/internal/strided"
)

// bufferTypes holds the memref type of each tensor.
type bufferTypes struct {
	types map[*ir.Value]*ir.MemRefType
	// opaque holds the tensors that were needed before they had a type. Their users take them through a to_buffer.
	opaque map[*ir.Value]bool
	// widened says that a type has changed which others may have followed from.
	widened bool
}

// of returns the type with this layout, in a memory space, for a shaped type.
func (l Layout) of(t ir.ShapedType, space ir.Attribute) *ir.MemRefType {
	switch {
	case !t.Ranked():
		return ir.NewUnrankedMemRefType(t.Elem(), space)
	case l == IdentityLayout:
		return ir.NewMemRefType(t.Shape(), t.Elem(), nil, space)
	}
	strides := slices.Repeat([]int64{ir.Dynamic}, len(t.Shape()))
	return ir.NewMemRefType(t.Shape(), t.Elem(), t.Context().StridedLayout(ir.Dynamic, strides), space)
}

func tensorTypeOf(v *ir.Value) *ir.TensorType { return v.Type().(*ir.TensorType) }

func memRefTypeOf(v *ir.Value) *ir.MemRefType { return v.Type().(*ir.MemRefType) }

// typeOf returns the type in which the users of a tensor get its buffer.
func (u *unit) typeOf(v *ir.Value) *ir.MemRefType {
	if op := v.DefiningOp(); bufferization.KindOf(op) == bufferization.KindToTensor && !u.opaque[v] {
		return memRefTypeOf(op.Operand(0))
	}
	if t := u.types[v]; t != nil && !u.opaque[v] {
		return t
	}
	u.opaque[v] = true
	return u.UnknownLayout.of(tensorTypeOf(v), nil)
}

// inferTypes gives each tensor the most precise layout that it is sure to have. Where control brings together buffers of
// different layouts the result is dynamic, and what was inferred from it is gone over again.
func (u *unit) inferTypes() error {
	u.types, u.opaque = map[*ir.Value]*ir.MemRefType{}, map[*ir.Value]bool{}
	if f := u.function; f != nil && !f.op.Region(0).Empty() {
		for i, arg := range f.op.Region(0).Entry().Args() {
			if isTensor(arg) {
				u.types[arg] = f.converted.Inputs()[i].(*ir.MemRefType)
			}
		}
	}
	for u.widened = true; u.widened; {
		u.widened = false
		for _, s := range u.steps {
			if err := u.inferStep(s.op, s.role); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *unit) inferStep(op *ir.Operation, r role) error {
	for use := range tensorOperands(op) {
		if to := receiver(use, r); to != nil {
			if err := u.flow(use, to); err != nil {
				return err
			}
			// What the last region of a loop receives is also what the loop may end with.
			if loop := to.Block().Parent(); to.DefiningOp() == nil && r != branchOp &&
				to.Block().Region() == loop.Region(len(loop.Regions())-1) {
				u.types[loop.Result(laneOf(use))] = u.types[to]
			}
		}
	}
	for _, v := range tensorResults(op) {
		switch r {
		case tensorOp:
			t, err := u.inferTensorOp(op)
			if err != nil {
				return err
			}
			u.types[v] = t
		case borderOp:
			u.types[v] = u.inferBorderOp(op)
		case constantOp:
			u.types[v] = IdentityLayout.of(tensorTypeOf(v), nil)
		case indexCast:
			u.types[v] = u.typeOf(op.Operand(0)).WithElem(tensorTypeOf(v).Elem()).(*ir.MemRefType)
		case computeOp:
			u.types[v] = u.typeOf(destinations(op).At(v.Index()))
		case callOp:
			callee := u.callees[op]
			callee.fixed, u.types[v] = true, callee.converted.Results()[v.Index()].(*ir.MemRefType)
		}
	}
	return nil
}

// flow makes the type of a receiver fit an operand that is passed to it.
func (u *unit) flow(use *ir.Operand, to *ir.Value) error {
	t, known := u.typeOf(use.Value()), u.types[to]
	switch {
	case known == nil:
		u.types[to] = t
	case known.MemorySpace() != t.MemorySpace():
		return use.Owner().Errorf("passes operand #%d to a value that is also given a buffer in another memory space", use.Index())
	case known != t:
		u.types[to] = DynamicLayout.of(t, t.MemorySpace())
		u.widened = u.widened || u.types[to] != known
	}
	return nil
}

func (u *unit) inferBorderOp(op *ir.Operation) *ir.MemRefType {
	switch bufferization.KindOf(op) {
	case bufferization.KindToTensor:
		return memRefTypeOf(op.Operand(0))
	case bufferization.KindMaterializeInDestination:
		return u.typeOf(op.Operand(1))
	}
	alloc := bufferization.AllocTensorOp{Operation: op}
	space := alloc.MemorySpace()
	if like := cmp.Or(alloc.Copy(), u.scratch[op]); space == nil && like != nil {
		space = u.typeOf(like).MemorySpace()
	}
	return IdentityLayout.of(tensorTypeOf(alloc.Result()), space)
}

func (u *unit) inferTensorOp(op *ir.Operation) (*ir.MemRefType, error) {
	kind, result := tensor.KindOf(op), tensorTypeOf(op.Result(0))
	switch kind {
	case tensor.KindEmpty, tensor.KindFromElements, tensor.KindGenerate, tensor.KindSplat:
		return IdentityLayout.of(result, nil), nil
	case tensor.KindInsert, tensor.KindInsertSlice:
		return u.typeOf(op.Operand(1)), nil
	}
	source := u.typeOf(op.Operand(0))
	switch {
	case kind == tensor.KindCast && source.Ranked() && result.Ranked():
		return ir.NewMemRefType(result.Shape(), result.Elem(), source.Layout(), source.MemorySpace()), nil
	case kind == tensor.KindCast:
		return DynamicLayout.of(result, source.MemorySpace()), nil
	case kind == tensor.KindCollapseShape && isCollapsible(source, groupsOf(op)):
		return strided.Collapsed(source, groupsOf(op)), nil
	case kind == tensor.KindExtractSlice:
		return sliceType(op, source, sliceOf(op), result.Shape())
	case kind == tensor.KindExpandShape && !strided.Is(source):
		return nil, notStrided(op, source)
	case kind == tensor.KindExpandShape:
		return strided.Expanded(source, groupsOf(op), result.Shape()), nil
	}
	return IdentityLayout.of(result, source.MemorySpace()), nil
}

func groupsOf(op *ir.Operation) reshape.Groups { return reshape.GroupsOf(reassociationOf(op)) }

func reassociationOf(op *ir.Operation) []ir.Attribute {
	if tensor.KindOf(op) == tensor.KindExpandShape {
		return tensor.ExpandShapeOp{Operation: op}.Reassociation()
	}
	return tensor.CollapseShapeOp{Operation: op}.Reassociation()
}

// isCollapsible reports whether the dimensions of each group are sure to be contiguous.
func isCollapsible(t *ir.MemRefType, groups reshape.Groups) bool {
	layout, ok := strided.Of(t)
	if !ok || strided.IsIdentity(t) {
		return ok
	}
	for i, group := range groups {
		// The strides of outer dimensions of size 1 do not matter.
		joins := slices.ContainsFunc(groups.Sizes(i, t.Shape())[:len(group)-1], func(size int64) bool { return size != 1 })
		if _, ok := layout.Collapse([][]int{group}, t.Shape(), joins); !ok {
			return false
		}
	}
	return true
}

// sliceType returns the type of the slice that op takes of a buffer, once it is reduced to a shape.
func sliceType(op *ir.Operation, whole *ir.MemRefType, s mixed.Slice, shape []int64) (*ir.MemRefType, error) {
	layout, ok := strided.Of(whole)
	if !ok {
		return nil, notStrided(op, whole)
	}
	layout = layout.Slice(s.Offsets.Static(), s.Strides.Static())
	layout.Strides = strided.Without(layout.Strides, mixed.DroppedDims(s.Sizes.Static(), shape))
	return layout.Type(shape, whole), nil
}

func notStrided(op *ir.Operation, t *ir.MemRefType) error {
	return op.Errorf("was not bufferized: the layout of '%s' has no strides", t)
}
