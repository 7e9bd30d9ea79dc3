package asm

import (
	"math"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// Printers give each location an alias, and write it as loc("file":1:2), loc(fused<#scope>[#position]) or
// loc(callsite(#callee at #caller)). Those are read here, straight from the bytes. Anything else, and anything wrong, is left
// to parse_location.go.

// flatLocation returns the location at offset start and its end, or nil.
func (p *Parser) flatLocation(start int) (loc *ir.LocationAttr, end int) {
	const levels = 2 // that the general reader would enter
	rest := p.src[start:]
	if p.depth+levels > p.maxDepth {
		return nil, 0
	}
	switch {
	case strings.HasPrefix(rest, `loc("`):
		loc, end = p.flatPosition(start + len("loc("))
	case strings.HasPrefix(rest, "loc(fused<"):
		metadata, i := p.flatAlias(start + len("loc(fused<"))
		var part *ir.LocationAttr
		if part, end = p.flatLocAlias(i, ">["); metadata != nil && part != nil && byteAt(p.src, end) == ']' {
			loc, end = p.arena.FusedLoc(metadata, part), end+1
		}
	case strings.HasPrefix(rest, "loc(callsite("):
		callee, i := p.flatLocAlias(start, "loc(callsite(")
		var caller *ir.LocationAttr
		if caller, end = p.flatLocAlias(i, " at "); callee != nil && caller != nil && byteAt(p.src, end) == ')' {
			loc, end = p.arena.CallSiteLoc(callee, caller), end+1
		}
	}
	if loc == nil || byteAt(p.src, end) != ')' {
		return nil, 0
	}
	return loc, end + 1
}

// flatPosition returns the "file":line:column at offset i and its end, or nil.
func (p *Parser) flatPosition(i int) (loc *ir.LocationAttr, end int) {
	file, end := flatString(p.src, i)
	var numbers [2]uint32
	for n := range numbers {
		if end == 0 || byteAt(p.src, end) != ':' {
			return nil, 0
		}
		var value uint64
		if value, end = flatNumber(p.src, end+1); end == 0 || value > math.MaxUint32 {
			return nil, 0
		}
		numbers[n] = uint32(value)
	}
	line, column := numbers[0], numbers[1]
	return p.arena.FileRangeLoc(ir.FileRange{File: file, Line: line, Column: column, EndLine: line, EndColumn: column}), end
}

// flatLocAlias returns the location whose alias follows the text at offset i, and its end, or nil.
func (p *Parser) flatLocAlias(i int, text string) (loc *ir.LocationAttr, end int) {
	if !strings.HasPrefix(p.src[i:], text) {
		return nil, 0
	}
	a, end := p.flatAlias(i + len(text))
	loc, _ = a.(*ir.LocationAttr)
	return loc, end
}
