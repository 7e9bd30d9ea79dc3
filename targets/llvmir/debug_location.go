package llvmir

import (
	"cmp"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// maxLocationSteps bounds the work on one location. Call sites that share their parts can stand for an exponential
// number of frames.
const maxLocationSteps = 1 << 21

type locationKey struct {
	loc              *ir.LocationAttr
	scope, inlinedAt *lir.MDNode
}

type scopeQuery struct {
	loc            *ir.LocationAttr
	onlySubprogram bool
}

// compound returns loc if it is made of other locations, and else nil.
func compound(loc ir.Location) *ir.LocationAttr {
	if kind := loc.Kind(); kind == ir.UnknownLoc || kind == ir.FileLoc {
		return nil
	}
	return loc.Attr(nil) // only a position and the unknown location need a context
}

// ownScope returns the subprogram or lexical block that loc is fused with, or nil.
func ownScope(loc *ir.LocationAttr) *ir.RecordAttr {
	if a, ok := loc.Metadata().(*ir.RecordAttr); ok {
		switch a.Def() {
		case llvm.DISubprogramAttrDef, llvm.DILexicalBlockAttrDef, llvm.DILexicalBlockFileAttrDef:
			return a
		}
	}
	return nil
}

// plainParts takes apart the usual location, one position fused with a scope. For any other it returns nil.
func plainParts(loc *ir.LocationAttr) (scope *ir.RecordAttr, position *ir.LocationAttr) {
	if parts := loc.Children(); len(parts) == 1 && parts[0].Kind() == ir.FileLoc {
		return ownScope(loc), parts[0]
	}
	return nil, nil
}

// firstScope returns the first scope that loc, which may be nil, is fused with at any depth, or nil.
func (d *debugInfo) firstScope(loc *ir.LocationAttr, onlySubprogram bool) *ir.RecordAttr {
	if loc == nil || len(loc.Children()) == 0 {
		return nil
	}
	if scope := ownScope(loc); scope != nil && (!onlySubprogram || scope.Def() == llvm.DISubprogramAttrDef) {
		return scope
	}
	query := scopeQuery{loc, onlySubprogram}
	scope, known := d.firstScopes[query]
	if !known {
		d.depth.descend(func() {
			for _, part := range loc.Children() {
				if scope = d.firstScope(part, onlySubprogram); scope != nil {
					break
				}
			}
		})
		d.firstScopes[query] = scope
	}
	return scope
}

// recordScope returns the scope in which the location of a debug record is read.
func (d *debugInfo) recordScope(loc ir.Location, subprogram *lir.MDNode) *lir.MDNode {
	if scope := d.firstScope(compound(loc), false); scope != nil {
		return d.node(scope)
	}
	return subprogram
}

// prepareLocation makes what preparedLocation looks up, and reports whether that will return a node.
func (d *debugInfo) prepareLocation(loc ir.Location, scope *lir.MDNode) bool {
	a := compound(loc)
	if a == nil {
		return scope != nil && loc.Kind() == ir.FileLoc
	}
	return d.prepareCompound(a, scope)
}

func (d *debugInfo) prepareCompound(loc *ir.LocationAttr, scope *lir.MDNode) bool {
	d.steps = 0
	return d.location(loc, scope, nil) != nil
}

// scopedLocation returns the DILocation of loc if that is a chain whose scopes d can convert, and else nil.
func (e *Exporter) scopedLocation(d *debugInfo, loc ir.Location) *lir.MDNode {
	a := compound(loc)
	if a == nil {
		return nil
	}
	node := e.locations.get(a.ID())
	if node != nil {
		return node
	}
	if own, position := plainParts(a); own != nil {
		node = e.positionIn(d.node(own), position.Range(), nil)
	} else {
		node = e.chains.fold(a, func(scope *ir.RecordAttr, position *ir.LocationAttr, caller *lir.MDNode) *lir.MDNode {
			return e.positionIn(d.node(scope), position.Range(), caller)
		})
	}
	e.locations.set(a.ID(), node)
	return node
}

// positionIn returns the DILocation of a position, or nil if there is no scope.
func (e *Exporter) positionIn(scope *lir.MDNode, r ir.FileRange, inlinedAt *lir.MDNode) *lir.MDNode {
	if scope == nil {
		return nil
	}
	return e.arena.Location(r.Line, r.Column, scope, inlinedAt)
}

// preparedLocation returns the DILocation, or nil, of a location in the body at hand that scopedLocation does not take. It
// changes nothing in the debugInfo, which other goroutines are reading.
func (e *Exporter) preparedLocation(loc ir.Location, scope *lir.MDNode) *lir.MDNode {
	if a := compound(loc); a != nil {
		return e.located.debug.location(a, scope, nil)
	}
	if loc.Kind() == ir.UnknownLoc || scope == nil {
		return nil
	}
	r, _ := loc.Position()
	return e.positionIn(scope, r, nil)
}

// location returns the DILocation of loc, or nil if it has no position with a scope. A position that is not fused with
// a scope takes the given one, which may be nil.
func (d *debugInfo) location(loc *ir.LocationAttr, scope, inlinedAt *lir.MDNode) *lir.MDNode {
	if own, position := plainParts(loc); own != nil {
		loc, scope = position, d.node(own)
	}
	switch {
	case loc.Kind() == ir.FileLoc && scope != nil:
		r := loc.Range()
		return d.arena.Location(r.Line, r.Column, scope, inlinedAt)
	case len(loc.Children()) == 0 || d.err != nil:
		return nil
	}
	key := locationKey{loc, scope, inlinedAt}
	node, known := d.locations[key]
	if !known {
		if d.refused[loc] {
			return d.refuse(loc)
		}
		if d.steps++; d.steps > maxLocationSteps {
			return d.failf("the location has more than %d parts", maxLocationSteps)
		}
		d.depth.descend(func() { node = d.newLocation(loc, scope, inlinedAt) })
		if d.err != nil && d.isFork() {
			return d.refuse(loc)
		}
		d.locations[key] = node
	}
	return node
}

func (d *debugInfo) newLocation(loc *ir.LocationAttr, scope, inlinedAt *lir.MDNode) *lir.MDNode {
	parts := loc.Children()
	if loc.Kind() == ir.CallSiteLoc {
		caller := cmp.Or(d.location(parts[1], scope, inlinedAt), inlinedAt)
		if caller == nil {
			return nil // the callee's scope alone would belong to another function
		}
		return cmp.Or(d.location(parts[0], nil, caller), caller)
	}
	if own := ownScope(loc); own != nil {
		scope = d.node(own)
	}
	merged := d.location(parts[0], scope, inlinedAt)
	for _, part := range parts[1:] {
		merged = mergeLocations(d.ctx, merged, d.location(part, scope, inlinedAt))
	}
	return merged
}

// loopLocations returns the start and the end of a loop, each only if it is fused with a scope.
func (d *debugInfo) loopLocations(loop llvm.LoopAnnotationAttr) (locations []lir.Metadata) {
	for _, loc := range [...]*ir.LocationAttr{loop.StartLoc(), loop.EndLoc()} {
		if loc != nil && ownScope(loc) != nil {
			d.steps = 0
			locations = append(locations, d.location(loc, nil, nil))
		}
	}
	return locations
}
