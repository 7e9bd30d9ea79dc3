package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// mergeLocations returns a location that is true of both a and b, or nil if either is nil. It keeps the inlined frames
// that they have in common, and in each the innermost common scope, with the line and the column if those agree.
func mergeLocations(c *lir.Context, a, b *lir.MDNode) *lir.MDNode {
	if a == b {
		return a
	}
	if a == nil || b == nil {
		return nil
	}
	left, right := frames(a), frames(b)
	var merged *lir.MDNode
	for i := range min(len(left), len(right)) {
		x, y := left[i], right[i]
		if x == y {
			merged = x
			continue
		}
		xs, ys := enclosingScopes(x), enclosingScopes(y)
		if xs[len(xs)-1].scope != ys[len(ys)-1].scope {
			break
		}
		merged = mergeFrame(c, x, y, xs, ys, merged)
	}
	if merged == nil {
		return c.Location(0, 0, a.Node(lir.FieldScope), nil)
	}
	return merged
}

// frames returns the places that loc was inlined at, outermost first, and then loc.
func frames(loc *lir.MDNode) (list []*lir.MDNode) {
	for ; loc != nil; loc = loc.Node(lir.FieldInlinedAt) {
		list = append(list, loc)
	}
	slices.Reverse(list)
	return list
}

type sourcePoint struct {
	file         *lir.MDNode
	line, column uint32
}

// A placedScope is a scope with its start. One that only changes the file takes the line and column of what it holds.
type placedScope struct {
	scope *lir.MDNode
	sourcePoint
}

func lineColumn(n *lir.MDNode) (line, column uint32) {
	return uint32(n.Uint(lir.FieldLine)), uint32(n.Uint(lir.FieldColumn))
}

// enclosingScopes returns the scopes around a location, from the innermost to the subprogram.
func enclosingScopes(loc *lir.MDNode) (list []placedScope) {
	line, column := lineColumn(loc)
	for scope := loc.Node(lir.FieldScope); scope != nil; scope = scope.Node(lir.FieldScope) {
		if scope.Kind() != lir.DILexicalBlockFile {
			line, column = lineColumn(scope)
		}
		list = append(list, placedScope{scope, sourcePoint{scope.Node(lir.FieldFile), line, column}})
		if scope.Kind() == lir.DISubprogram {
			break
		}
	}
	return list
}

// mergeFrame merges two locations of one subprogram, given the scopes around each.
func mergeFrame(c *lir.Context, x, y *lir.MDNode, xs, ys []placedScope, inlinedAt *lir.MDNode) *lir.MDNode {
	shared := 1
	for shared < min(len(xs), len(ys)) && xs[len(xs)-1-shared].scope == ys[len(ys)-1-shared].scope {
		shared++
	}
	common, file := xs[len(xs)-shared], xs[0].file
	scope := common.scope
	if file != ys[0].file || file != common.file {
		// A line means nothing in another file, so use the innermost scope that starts at the same point for both.
		twin := twinScope(xs, ys)
		if twin.scope != scope {
			scope = reparent(c, twin.scope, scope)
		}
		if file != ys[0].file || file != twin.file {
			return c.Location(twin.line, twin.column, scope, inlinedAt)
		}
	}
	line, column := lineColumn(x)
	if otherLine, otherColumn := lineColumn(y); line != otherLine {
		line, column = 0, 0
	} else if column != otherColumn {
		column = 0
	}
	return c.Location(line, column, scope, inlinedAt)
}

// twinScope returns the innermost of ys that is in xs, or else stands in xs for one with the same start.
func twinScope(xs, ys []placedScope) placedScope {
	byPoint := map[sourcePoint]placedScope{}
	for _, x := range slices.Backward(xs) {
		byPoint[x.sourcePoint] = x
	}
	for _, y := range ys {
		if x, ok := byPoint[y.sourcePoint]; ok && slices.Contains(xs, y) {
			return y
		} else if ok {
			return x
		}
	}
	return xs[len(xs)-1]
}

// reparent returns a uniqued copy of a lexical block inside parent. It returns any other scope as it is.
func reparent(c *lir.Context, block, parent *lir.MDNode) *lir.MDNode {
	fields := []lir.FieldInit{lir.FieldScope.Ref(parent), lir.FieldFile.Ref(block.Ref(lir.FieldFile))}
	for _, spec := range block.Kind().Fields() {
		if !spec.IsOperand() {
			fields = append(fields, spec.Field.Uint(block.Uint(spec.Field)))
		}
	}
	if isKind(block, lir.DILexicalBlock) || isKind(block, lir.DILexicalBlockFile) {
		return c.DI(block.Kind(), false, fields...)
	}
	return block
}
