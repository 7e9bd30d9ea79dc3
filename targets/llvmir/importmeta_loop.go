package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A loopReader takes the properties of a loop one by one. Its methods return nil for one that is absent or malformed.
//
// As in the reference, a malformed property costs the record that it belongs in, and an unknown one the whole
// annotation.
type loopReader struct {
	*Importer
	properties map[lir.MDString][]lir.Metadata // the values by name
	malformed  bool                            // in the record at hand
	partial    bool                            // something is lost
}

func (im *Importer) loopAnnotation(loop *lir.MDNode) importedNode {
	operands := loop.Operands()
	if len(operands) == 0 || operands[0] != lir.Metadata(loop) {
		return importedNode{}
	}
	properties, memos := operands[1:], &im.attrCache.loops
	memo := &memos[loopHash(properties)%uint32(len(memos))]
	if memo.imported.whole && slices.Equal(memo.properties, properties) {
		return memo.imported
	}
	imported := im.loopProperties(properties)
	*memo = loopMemo{properties, imported}
	return imported
}

func (im *Importer) loopProperties(properties []lir.Metadata) importedNode {
	r := loopReader{Importer: im, properties: make(map[lir.MDString][]lir.Metadata, 4)}
	var locations [2]ir.Attribute
	numLocations := 0
	for _, operand := range properties {
		if node, ok := operand.(*lir.MDNode); ok && node.Kind() == lir.DILocation && numLocations < len(locations) {
			if loc := im.location(node); loc.Kind() == ir.FusedLoc {
				locations[numLocations] = loc.Attr(im.ctx)
			}
			numLocations++
		} else if !r.add(operand) {
			return importedNode{}
		}
	}
	attr := r.annotation(locations)
	if len(r.properties) > 0 {
		return importedNode{}
	}
	return importedNode{attr, !r.partial}
}

// add reports whether md is a property, and the first of its name.
func (r *loopReader) add(md lir.Metadata) bool {
	operands, _ := mdTuple(md)
	if len(operands) == 0 {
		return false
	}
	name, named := operands[0].(lir.MDString)
	_, repeated := r.properties[name]
	r.properties[name] = operands[1:]
	return named && !repeated
}

func (r *loopReader) annotation(locations [2]ir.Attribute) ir.Attribute {
	var vectorize, interleave, unroll, jam, licm, distribute, pipeline, peeled, unswitch ir.Attribute
	mustProgress := r.mark("llvm.loop.mustprogress")
	// Most loops have no other property.
	if len(r.properties) > 0 {
		malformed := r.malformed
		r.malformed = false
		const v, d = "llvm.loop.vectorize.", "llvm.loop.distribute."
		const u, j = "llvm.loop.unroll.", "llvm.loop.unroll_and_jam."
		vectorize = r.record(llvm.LoopVectorizeAttrDef, r.negated(r.boolean(v+"enable", 1)),
			r.boolean(v+"predicate.enable", 1), r.boolean(v+"scalable.enable", 1), r.number(v+"width"),
			r.followup(v+"followup_vectorized"), r.followup(v+"followup_epilogue"), r.followup(v+"followup_all"))
		interleave = r.record(llvm.LoopInterleaveAttrDef, r.number("llvm.loop.interleave.count"))
		unroll = r.record(llvm.LoopUnrollAttrDef, r.disabled(u+"enable", u+"disable"), r.number(u+"count"),
			r.mark(u+"runtime.disable"), r.mark(u+"full"),
			r.followup(u+"followup_unrolled"), r.followup(u+"followup_remainder"), r.followup(u+"followup_all"))
		jam = r.record(llvm.LoopUnrollAndJamAttrDef, r.disabled(j+"enable", j+"disable"), r.number(j+"count"),
			r.followup(j+"followup_outer"), r.followup(j+"followup_inner"), r.followup(j+"followup_remainder_outer"),
			r.followup(j+"followup_remainder_inner"), r.followup(j+"followup_all"))
		licm = r.record(llvm.LoopLICMAttrDef, r.mark("llvm.licm.disable"), r.mark("llvm.loop.licm_versioning.disable"))
		distribute = r.record(llvm.LoopDistributeAttrDef, r.negated(r.boolean(d+"enable", 1)),
			r.followup(d+"followup_coincident"), r.followup(d+"followup_sequential"), r.followup(d+"followup_fallback"),
			r.followup(d+"followup_all"))
		pipeline = r.record(llvm.LoopPipelineAttrDef, r.boolean("llvm.loop.pipeline.disable", 1),
			r.number("llvm.loop.pipeline.initiationinterval"))
		peeled = r.record(llvm.LoopPeeledAttrDef, r.number("llvm.loop.peeled.count"))
		unswitch = r.record(llvm.LoopUnswitchAttrDef, r.mark("llvm.loop.unswitch.partial.disable"))
		r.malformed = malformed
	}
	return r.record(llvm.LoopAnnotationAttrDef, r.mark("llvm.loop.disable_nonforced"), vectorize, interleave, unroll,
		jam, licm, distribute, pipeline, peeled, unswitch, mustProgress, r.boolean("llvm.loop.isvectorized", 32),
		locations[0], locations[1], r.parallelAccesses())
}

// record ends the record at hand. It returns nil if that is malformed or empty.
func (r *loopReader) record(def *ir.RecordDef, params ...ir.Attribute) ir.Attribute {
	malformed := r.malformed
	r.malformed, r.partial = false, r.partial || malformed
	if malformed || !slices.ContainsFunc(params, func(a ir.Attribute) bool { return a != nil }) {
		return nil
	}
	return r.ctx.RecordAttr(def, params...)
}

func (r *loopReader) take(name lir.MDString) ([]lir.Metadata, bool) {
	values, present := r.properties[name]
	delete(r.properties, name)
	return values, present
}

// check reports whether a property is present and well formed, and notes if it is only the former.
func (r *loopReader) check(present, wellFormed bool) bool {
	r.malformed = r.malformed || present && !wellFormed
	return present && wellFormed
}

// mark takes a property that has no value.
func (r *loopReader) mark(name lir.MDString) ir.Attribute {
	if values, present := r.take(name); r.check(present, len(values) == 0) {
		return r.ctx.Bool(true)
	}
	return nil
}

// integer takes a property whose value has one of the widths from least to most.
func (r *loopReader) integer(name lir.MDString, least, most int) (uint64, bool) {
	values, present := r.take(name)
	n, ok := onlyInt(values)
	if ok {
		width := values[0].(*lir.Constant).Int().Width()
		ok = least <= width && width <= most
	}
	return n, r.check(present, ok)
}

func (r *loopReader) boolean(name lir.MDString, width int) ir.Attribute {
	if n, ok := r.integer(name, width, width); ok {
		return r.ctx.Bool(n != 0)
	}
	return nil
}

func (r *loopReader) number(name lir.MDString) ir.Attribute {
	if n, ok := r.integer(name, 1, 32); ok {
		return r.ctx.I32(int32(n))
	}
	return nil
}

func (r *loopReader) negated(a ir.Attribute) ir.Attribute {
	if value, ok := a.(*ir.IntegerAttr); ok {
		return r.ctx.Bool(!value.Bool())
	}
	return nil
}

// disabled takes two marks that exclude each other, and returns whether it was the second.
func (r *loopReader) disabled(enable, disable lir.MDString) ir.Attribute {
	on, off := r.mark(enable) != nil, r.mark(disable) != nil
	if r.check(on || off, on != off) {
		return r.ctx.Bool(off)
	}
	return nil
}

func (r *loopReader) followup(name lir.MDString) ir.Attribute {
	values, present := r.take(name)
	if !r.check(present, len(values) == 1) {
		return nil
	}
	_, isNode := values[0].(*lir.MDNode)
	r.check(true, isNode)
	loop := r.node(loopRole, values[0])
	r.partial = r.partial || !loop.whole
	return loop.attr
}

// parallelAccesses leaves out the groups that have no members, which say nothing.
func (r *loopReader) parallelAccesses() ir.Attribute {
	values, present := r.take("llvm.loop.parallel_accesses")
	r.check(present, len(values) > 0)
	var groups []ir.Attribute
	for _, value := range values {
		node, isNode := value.(*lir.MDNode)
		if !r.check(true, isNode) {
			continue
		}
		if group := r.accessGroup(node); group != nil && (r.options.Lossless || r.hasMembers(node)) {
			groups = append(groups, group)
		}
	}
	if len(groups) == 0 {
		return nil
	}
	return r.ctx.Array(groups...)
}
