package llvmir

import (
	"cmp"
	"errors"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// debugImport is what the importers of a module share about debug information and intrinsics.
//
// Where a cycle of debug nodes is cut depends on where it is entered first. So prepareDebugImport converts them all, on
// one goroutine, and the importers only look them up.
type debugImport struct {
	nodes      idCache[debugNode]
	intrinsics map[lir.Intrinsic]IntrinsicImporter // those that the module declares and that have an operation
}

// debugImportCache is what each importer keeps about debug information.
type debugImportCache struct {
	arena       *ir.Arena
	locations   idCache[ir.LocationAttr]
	expressions idCache[ir.RecordAttr]
	frames      []*lir.MDNode
	filter      recordFilter
	records     []*lir.Instruction // of the variables in the body at hand
}

// prepareDebugImport runs on one goroutine, before anything else is imported.
func (im *Importer) prepareDebugImport() error {
	im.findIntrinsics()
	roots := im.debugRoots()
	g := im.convertDebugNodes(roots, im.options.DropCompositeElements)
	if g.exhausted() && !im.options.DropCompositeElements && !im.options.Lossless {
		im.warnf("dropped the members of composite types, whose debug information has too many cycles to write out")
		g = im.convertDebugNodes(roots, true)
	}
	if g.exhausted() {
		return ir.Errorf(im.position(), "the debug information has too many cycles to write out")
	}
	if g.unnamed != nil {
		return ir.Errorf(im.position(), "%v", g.unnamed)
	}
	for _, kind := range g.lost {
		im.dropped(nil, "!"+kind.String())
	}
	im.debug.nodes = g.nodes
	return nil
}

func (im *Importer) convertDebugNodes(roots []*lir.MDNode, dropElements bool) *debugGraph {
	g := &debugGraph{ctx: im.ctx, dropElements: dropElements, lossless: im.options.Lossless}
	for _, n := range roots {
		g.attr(n)
	}
	return g
}

// scopeAndCaller returns the scope and the inlinedAt of a DILocation.
func scopeAndCaller(loc *lir.MDNode) (scope, caller *lir.MDNode) {
	scope, _ = loc.Operands()[0].(*lir.MDNode)
	caller, _ = loc.Operands()[1].(*lir.MDNode)
	return scope, caller
}

// debugNode returns what prepareDebugImport has made of a node.
func (im *Importer) debugNode(n *lir.MDNode) *debugNode {
	if n != nil {
		if node := im.debug.nodes.get(uint32(n.Resolved().ID())); node != nil && node.closed {
			return node
		}
	}
	im.fail(errors.New("the debug information here belongs to no compile unit of the module"))
	return &debugNode{}
}

// variableDebugInfo adds dbg_exprs to the state of an llvm.mlir.global.
func (im *Importer) variableDebugInfo(s *ir.OpState, v *lir.Variable) {
	var attrs []ir.Attribute
	for _, n := range descriptions(v, im.module.Context()) {
		if a := im.debugNode(n).attr; a != nil {
			attrs = append(attrs, a)
		}
	}
	if len(attrs) > 0 {
		s.SetAttr("dbg_exprs", im.ctx.Array(attrs...))
	}
}

// functionLocation returns the location of a function.
func (im *Importer) functionLocation(f *lir.Function) ir.Location {
	subprogram := f.Metadata(lir.KindDbg)
	if subprogram == nil {
		return ir.Location{}
	}
	node := im.debugNode(subprogram)
	return im.ctx.FusedLoc(node.attr, im.ctx.FileLoc(node.filename, uint32(subprogram.Uint(lir.FieldLine)), 0)).Loc()
}

// frameLocation returns what a DILocation becomes without its inlinedAt.
func (im *Importer) frameLocation(loc *lir.MDNode) *ir.LocationAttr {
	scope, _ := scopeAndCaller(loc)
	node, line, column := im.debugNode(scope), uint32(loc.Uint(lir.FieldLine)), uint32(loc.Uint(lir.FieldColumn))
	arena, file := im.debugCache.arena, cmp.Or(node.filename, "-")
	span := ir.FileRange{File: file, Line: line, Column: column, EndLine: line, EndColumn: column}
	return arena.FusedLoc(node.attr, arena.FileRangeLoc(span))
}

// location returns what a DILocation, which may be nil, becomes.
func (im *Importer) location(loc *lir.MDNode) ir.Location {
	cache := &im.debugCache
	var result *ir.LocationAttr
	frames := cache.frames[:0]
	for loc = loc.Resolved(); isKind(loc, lir.DILocation); _, loc = scopeAndCaller(loc) {
		if result = cache.locations.get(uint32(loc.ID())); result != nil {
			break
		}
		if len(frames) > 0 && loc == frames[len(frames)/2] { // as in Floyd's search for a cycle
			im.fail(errors.New("a location is inlined at itself"))
			break
		}
		frames = append(frames, loc)
	}
	for _, frame := range slices.Backward(frames) {
		callee := im.frameLocation(frame)
		if result != nil {
			callee = cache.arena.CallSiteLoc(callee, result)
		}
		result = callee
		cache.locations.set(uint32(frame.ID()), result)
	}
	if cache.frames = frames; result == nil {
		return ir.Location{}
	}
	return result.Loc()
}
