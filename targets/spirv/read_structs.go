package spirv

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// ownStruct returns the structure of the spirv dialect, or nil if that cannot hold its decorations.
func (r *reader) ownStruct(in *spv.Instruction, e *entity) ir.Type {
	body, ok := r.structLayout(in, e)
	if body.Members = r.types(in.Operands); !ok || r.err != nil {
		return nil
	}
	if e.name == "" {
		return spirv.NewStructType(r.ctx, body)
	}
	// The context may know the name already, from this module or another, with other members.
	for {
		if t := spirv.IdentifiedStructType(r.ctx, r.typeName(in, e)); t.SetBody(body) {
			return t
		}
	}
}

// structLayout returns the body of a structure less its members, and whether that holds all its decorations.
func (r *reader) structLayout(in *spv.Instruction, e *entity) (body spirv.StructBody, ok bool) {
	var hasOffset []bool
	for _, d := range e.decorations {
		value, ok := r.layoutValue(d)
		switch {
		case d.member >= len(in.Operands):
			r.at = d.in
			r.failf("%%%d has no member %d", in.Result, d.member)
			return body, false
		case !ok:
			return body, false
		case d.member == wholeTarget:
			body.Decorations = append(body.Decorations, spirv.StructDecoration{Decoration: d.kind, Value: value})
		case d.kind != spirv.DecorationOffset:
			body.MemberDecorations = append(body.MemberDecorations,
				spirv.MemberDecoration{Member: d.member, Decoration: d.kind, Value: value})
		case hasOffset != nil && hasOffset[d.member]:
			return body, false
		default:
			if hasOffset == nil {
				hasOffset, body.Offsets = make([]bool, len(in.Operands)), make([]uint32, len(in.Operands))
			}
			hasOffset[d.member], body.Offsets[d.member] = true, d.operands[0].Word()
		}
	}
	// MLIR lists a member's decorations in the order of its hash table.
	bucket := func(d spirv.MemberDecoration) uint32 { return uint32(d.Decoration) * 37 % 64 }
	slices.SortStableFunc(body.MemberDecorations, func(a, b spirv.MemberDecoration) int {
		return cmp.Or(cmp.Compare(a.Member, b.Member), cmp.Compare(bucket(a), bucket(b)))
	})
	return body, !slices.Contains(hasOffset, false)
}

// layoutValue returns what a structure holds as the value of a decoration, and whether it can hold the decoration.
func (r *reader) layoutValue(d decoration) (ir.Attribute, bool) {
	if !isCase(d.kind) || len(d.operands) > 1 {
		return nil, false
	}
	if len(d.operands) == 0 {
		return nil, true
	}
	switch operand := d.operands[0]; operand.Kind {
	case spv.KindLiteralString:
		return r.ctx.Str(operand.Text()), true
	case spv.KindLiteralInteger, spv.KindBuiltIn:
		return r.ctx.I32(int32(operand.Word())), true
	}
	return nil, false
}

// typeName returns a name for an identified type, which is a bare identifier and has not been returned before.
func (r *reader) typeName(in *spv.Instruction, e *entity) string {
	name := []byte(e.name)
	for i, c := range name {
		if fits := 'a' <= c|0x20 && c|0x20 <= 'z' || i > 0 && ('0' <= c && c <= '9' || c == '.' || c == '$'); !fits {
			name[i] = '_'
		}
	}
	if len(name) == 0 {
		name = strconv.AppendUint([]byte("spirv_type_"), uint64(in.Result), 10)
	}
	return takeName(r.typeNames, string(name))
}

// newIdentifiedType returns a type of the spirvx dialect that has no body yet.
func (r *reader) newIdentifiedType(in *spv.Instruction, e *entity) ir.Type {
	for {
		if t := spirvx.IdentifiedType(r.ctx, uint16(in.Op), r.typeName(in, e)); len(t.List()) == 0 {
			return t
		}
	}
}

// forwardPointer makes a pointer usable before what it points to is read. One of the two is an identified type, which
// gets its body when its turn comes.
func (r *reader) forwardPointer(id spv.ID) {
	in, pointer := r.definition(id), r.own(id)
	if in == nil || in.Op != spv.OpTypePointer && in.Op != spv.OpTypeUntypedPointerKHR || !r.isOutside(id) {
		r.failf("%%%d is not a pointer type", id)
	}
	if r.err != nil || pointer.typ != nil {
		return
	}
	if in.Op == spv.OpTypePointer && len(in.Operands) == 2 {
		target := in.Operands[1].Word()
		pointee := r.definition(target)
		if pointee != nil && pointee.Op == spv.OpTypeStruct && r.isOutside(target) {
			r.forwardStruct(pointee, r.own(target))
			r.declare(in)
			return
		}
	}
	if r.extend("this forward pointer") {
		pointer.typ = r.newIdentifiedType(in, pointer)
	}
}

func (r *reader) forwardStruct(in *spv.Instruction, e *entity) {
	if e.typ != nil {
		return
	}
	if _, ok := r.structLayout(in, e); !ok {
		if r.extend("this type") {
			e.typ = r.newIdentifiedType(in, e)
		}
		return
	}
	for e.typ == nil {
		if t := spirv.IdentifiedStructType(r.ctx, r.typeName(in, e)); t.Len() == 0 {
			e.typ = t
		}
	}
}

// completeType gives an identified type its body.
func (r *reader) completeType(in *spv.Instruction, e *entity) {
	var ok bool
	switch t := e.typ.(type) {
	case *spirv.StructType:
		body, _ := r.structLayout(in, e)
		body.Members = r.types(in.Operands)
		ok = r.err == nil && t.SetBody(body)
	case *spirvx.Type:
		list, decorations := r.outerList(in.Operands), r.decorationsAttr(e.decorations)
		ok = r.err == nil && t.SetBody(list, decorations)
	}
	if !ok {
		r.failf("the context already has another type of this name")
	}
}
