package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// debugName is the kind of the decoration that stands for a name which is to be kept exactly.
const debugName = spirv.Decoration(spirvx.DebugName)

// maxGroupDecorations limits how many decorations all groups together may hand out, for each instruction of the binary.
const maxGroupDecorations = 1024

// annotations files names and decorations under their targets.
func (r *reader) annotations() {
	var groupUses []*spv.Instruction
	for i := range r.outside {
		in := &r.outside[i]
		switch r.at = in; in.Op {
		case spv.OpName:
			// Tools that drop an instruction sometimes leave its name behind.
			if id := in.Operands[0].Word(); r.place(id) >= 0 {
				r.own(id).name = in.Operands[1].Text()
				r.keepName(in, wholeTarget)
			}
		case spv.OpMemberName:
			if r.place(in.Operands[0].Word()) >= 0 {
				r.keepName(in, int(in.Operands[1].Word()))
			}
		case spv.OpDecorate, spv.OpDecorateId, spv.OpDecorateString:
			r.file(in, wholeTarget, in.Operands[1:])
		case spv.OpMemberDecorate, spv.OpMemberDecorateString, spv.OpMemberDecorateIdEXT:
			r.file(in, int(in.Operands[1].Word()), in.Operands[2:])
		case spv.OpGroupDecorate, spv.OpGroupMemberDecorate:
			groupUses = append(groupUses, in)
		}
	}
	budget := maxGroupDecorations * r.binary.All().Count
	for _, in := range groupUses {
		r.at = in
		if budget -= len(in.Operands) * len(r.entity(in.Operands[0].Word()).decorations); budget < 0 {
			r.failf("the groups give too many decorations")
		}
		if r.err == nil {
			r.applyGroup(in)
		}
	}
}

func (r *reader) keepName(in *spv.Instruction, member int) {
	if r.opts.Lossless {
		e := r.own(in.Operands[0].Word())
		e.decorations = append(e.decorations, decoration{in, member, debugName, in.Operands[len(in.Operands)-1:]})
	}
}

// file adds the decoration that in gives to its target. The operands start with the kind.
func (r *reader) file(in *spv.Instruction, member int, operands []spv.Operand) {
	d := decoration{in, member, spirv.Decoration(operands[0].Word()), operands[1:]}
	if d.kind == debugName {
		r.failf("unknown decoration %d", operands[0].Word())
	}
	e := r.own(in.Operands[0].Word())
	if n := len(e.decorations); n == 0 || !e.decorations[n-1].repeats(d) {
		e.decorations = append(e.decorations, d)
	}
}

func (d decoration) repeats(other decoration) bool {
	return d.member == other.member && d.kind == other.kind &&
		slices.EqualFunc(d.operands, other.operands, func(a, b spv.Operand) bool { return slices.Equal(a.Words, b.Words) })
}

func (r *reader) applyGroup(in *spv.Instruction) {
	isGroup := func(id spv.ID) bool { return r.binary.Head(id).Op == spv.OpDecorationGroup }
	group := in.Operands[0].Word()
	if !isGroup(group) {
		r.failf("%%%d is not a decoration group", group)
		return
	}
	for rest := in.Operands[1:]; len(rest) > 0; rest = rest[1:] {
		if isGroup(rest[0].Word()) {
			r.failf("a group cannot decorate the group %%%d", rest[0].Word())
			return
		}
		target, member := r.own(rest[0].Word()), wholeTarget
		if in.Op == spv.OpGroupDecorate && r.needsGroup(rest[0].Word(), group) {
			target.groups = append(target.groups, group)
			r.keptGroups = append(r.keptGroups, group)
			continue
		}
		if in.Op == spv.OpGroupMemberDecorate {
			rest = rest[1:]
			member = int(rest[0].Word())
		}
		for _, d := range r.entity(group).decorations {
			if d.member = member; d.kind != debugName {
				target.decorations = append(target.decorations, d)
			}
		}
	}
}

// needsGroup reports whether a target must stay in its group. The validator lets a group give a parameter decorations that
// are meant for variables, and refuses the same when they are given directly.
func (r *reader) needsGroup(target, group spv.ID) bool {
	if r.binary.Head(target).Op != spv.OpFunctionParameter || r.isOutside(target) {
		return false
	}
	op, next := r.binary.At(r.binary.Offset(target))
	for op == spv.OpFunctionParameter {
		op, next = r.binary.At(next)
	}
	return op != spv.OpFunctionEnd && slices.ContainsFunc(r.entity(group).decorations, func(d decoration) bool {
		switch d.kind {
		case spirv.DecorationConstant, spirv.DecorationInvariant, spirv.DecorationLocation, spirv.DecorationIndex,
			spirv.DecorationBinding, spirv.DecorationDescriptorSet, spirv.DecorationInputAttachmentIndex:
			return true
		}
		return false
	})
}

// declareGroups gives a symbol to each group that is kept.
func (r *reader) declareGroups() {
	for _, group := range r.keptGroups {
		r.declare(r.definition(group))
	}
}

// joinGroups puts the parameters of the function that has been read in the groups that are kept.
func (f *functionReader) joinGroups(function *ir.Operation) {
	if len(f.keptGroups) == 0 || f.err != nil || function.Region(0).Empty() {
		return
	}
	entry := function.Region(0).Entry()
	f.b.AtStart(entry)
	if first := entry.First(); spirvx.KindOf(first) == spirvx.KindLabel {
		f.b.After(first)
	}
	for _, in := range f.instructions {
		for _, group := range f.entity(in.Result).groups {
			(&spirvx.Instruction{
				Kind:   spirvx.CoreKind(uint16(spv.OpGroupDecorate)),
				List:   []ir.Attribute{f.entity(group).symbol, spirvx.NextValue(f.ctx)},
				Values: []*ir.Value{f.local(in.Result)},
			}).Create(f.b, f.loc)
		}
	}
}

// settleDecorationOperands prepares the ids that decorations name, since reading a function cannot change the module.
func (r *reader) settleDecorationOperands() {
	for i := range r.outside {
		if in := &r.outside[i]; in.Op == spv.OpDecorateId {
			r.at = in
			r.outerList(in.Operands[2:])
		}
	}
}

// appendDecorations appends the attributes that stand for an id's decorations: MLIR's own where they keep the meaning,
// and one attribute of the spirvx dialect for the rest.
func (r *reader) appendDecorations(attrs []ir.NamedAttr, id spv.ID) []ir.NamedAttr {
	var rest []decoration
	first := len(attrs)
	for _, d := range r.entity(id).decorations {
		a := r.ownAttribute(d)
		earlier := slices.IndexFunc(attrs[first:], func(b ir.NamedAttr) bool { return b.Name == a.Name })
		switch list, isList := a.Value.(*ir.ArrayAttr); {
		case a.Value != nil && earlier < 0:
			attrs = append(attrs, a)
		case isList:
			held := &attrs[first+earlier].Value
			*held = r.ctx.Array(slices.Concat((*held).(*ir.ArrayAttr).Elems(), list.Elems())...)
		case a.Value == nil || a.Value != attrs[first+earlier].Value:
			rest = append(rest, d)
		}
	}
	if len(rest) > 0 {
		if a := r.extendedDecorations(rest); a.Value != nil {
			attrs = append(attrs, a)
		}
	}
	return attrs
}

// ownAttribute returns the attribute that MLIR has for a decoration. Its value is nil if there is none.
func (m *moduleState) ownAttribute(d decoration) ir.NamedAttr {
	name := attributeName(d.kind)
	if name == "" || d.member != wholeTarget {
		return ir.NamedAttr{}
	}
	if len(d.operands) == 0 {
		return ir.NamedAttr{Name: name, Value: m.ctx.Unit()}
	}
	var value ir.Attribute
	first, last := d.operands[0].Word(), d.operands[len(d.operands)-1].Word()
	switch d.kind {
	case spirv.DecorationBuiltIn:
		if builtIn := spirv.BuiltIn(first); isCase(builtIn) && spv.KindBuiltIn.Lookup(builtIn.String()) != nil {
			value = m.ctx.Str(builtIn.String())
		}
	case spirv.DecorationFPFastMathMode:
		if mode := spirv.FPFastMathMode(first); isCase(mode) {
			value = spirv.NewFPFastMathModeAttr(m.ctx, mode)
		}
	case spirv.DecorationFPRoundingMode:
		if mode := spirv.FPRoundingMode(first); isCase(mode) {
			value = spirv.NewFPRoundingModeAttr(m.ctx, mode)
		}
	case spirv.DecorationLinkageAttributes:
		if linkage := spirv.LinkageType(last); isCase(linkage) && len(d.operands) == 2 {
			text := m.ctx.Str(d.operands[0].Text())
			value = spirv.NewLinkageAttributesAttr(m.ctx, text, spirv.NewLinkageTypeAttr(m.ctx, linkage))
		}
	case spirv.DecorationCacheControlLoadINTEL:
		if control := spirv.LoadCacheControl(last); isCase(control) && len(d.operands) == 2 {
			value = m.ctx.Array(spirv.NewCacheControlLoadINTELAttr(m.ctx, uint64(first), control))
		}
	case spirv.DecorationCacheControlStoreINTEL:
		if control := spirv.StoreCacheControl(last); isCase(control) && len(d.operands) == 2 {
			value = m.ctx.Array(spirv.NewCacheControlStoreINTELAttr(m.ctx, uint64(first), control))
		}
	default:
		value = m.ctx.I32(int32(first))
	}
	return ir.NamedAttr{Name: name, Value: value}
}

// attributeName returns the name of the attribute for a decoration that MLIR can both read and write, or "".
func attributeName(kind spirv.Decoration) string {
	switch kind {
	case spirv.DecorationAliased:
		return "aliased"
	case spirv.DecorationAliasedPointer:
		return "aliased_pointer"
	case spirv.DecorationBinding:
		return "binding"
	case spirv.DecorationBuiltIn:
		return "built_in"
	case spirv.DecorationCacheControlLoadINTEL:
		return "cache_control_load_intel"
	case spirv.DecorationCacheControlStoreINTEL:
		return "cache_control_store_intel"
	case spirv.DecorationCoherent:
		return "coherent"
	case spirv.DecorationConstant:
		return "constant"
	case spirv.DecorationDescriptorSet:
		return "descriptor_set"
	case spirv.DecorationFlat:
		return "flat"
	case spirv.DecorationFPFastMathMode:
		return "fp_fast_math_mode"
	case spirv.DecorationFPRoundingMode:
		return "fp_rounding_mode"
	case spirv.DecorationIndex:
		return "index"
	case spirv.DecorationInvariant:
		return "invariant"
	case spirv.DecorationLinkageAttributes:
		return "linkage_attributes"
	case spirv.DecorationLocation:
		return "location"
	case spirv.DecorationNoContraction:
		return "no_contraction"
	case spirv.DecorationNoPerspective:
		return "no_perspective"
	case spirv.DecorationNoSignedWrap:
		return "no_signed_wrap"
	case spirv.DecorationNoUnsignedWrap:
		return "no_unsigned_wrap"
	case spirv.DecorationNonReadable:
		return "non_readable"
	case spirv.DecorationNonWritable:
		return "non_writable"
	case spirv.DecorationPatch:
		return "patch"
	case spirv.DecorationRelaxedPrecision:
		return "relaxed_precision"
	case spirv.DecorationRestrict:
		return "restrict"
	case spirv.DecorationRestrictPointer:
		return "restrict_pointer"
	}
	return ""
}

// extendedDecorations returns the attribute of the spirvx dialect that holds a list of decorations, which is not empty.
// Its value is nil after an error.
func (r *reader) extendedDecorations(list []decoration) ir.NamedAttr {
	if a := r.decorationsAttr(list); a != nil {
		return ir.NamedAttr{Name: spirvx.DecorationsAttrName, Value: a}
	}
	return ir.NamedAttr{}
}

// decorationsAttr returns a list of decorations in the form of the spirvx dialect, which is nil if it is empty.
func (r *reader) decorationsAttr(list []decoration) *spirvx.DecorationsAttr {
	if len(list) == 0 {
		return nil
	}
	user := r.at
	defer func() { r.at = user }()
	all := make([]spirvx.Decoration, len(list))
	for i, d := range list {
		if r.at = d.in; r.opts.Strict {
			r.extend("the decoration " + spv.Operand{Kind: spv.KindDecoration, Words: []uint32{uint32(d.kind)}}.String())
		}
		all[i] = spirvx.Decoration{Member: d.member, Kind: uint32(d.kind), List: r.outerList(d.operands)}
	}
	if r.err != nil {
		return nil
	}
	return spirvx.NewDecorations(r.ctx, all...)
}
