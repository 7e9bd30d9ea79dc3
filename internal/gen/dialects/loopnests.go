package main

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	iteratorType = regexp.MustCompile(`IteratorType::(parallel|reduction),?`)
	indexingMap  = regexp.MustCompile(`"affine_map<.* -> \((.*)\)>"`)
	boundSymbol  = regexp.MustCompile(`cst(\d+) = self\.get(\w+)\(\)\.getValues<int64_t>\(\)\[(\d)\]`)
	loopIndex    = regexp.MustCompile(`^d(\d)(?: \* s(\d+))?(?: \+ d([1-9])(?: \* s(\d+))?)?$`)
)

// loopNestsFile writes the loops and the indexing maps of linalg's named operations, where they do not depend on ranks.
func (g *generator) loopNestsFile() *source {
	var entries []string
	for _, o := range g.ops {
		_, text, _ := strings.Cut(g.facts, " "+className(o.def)+"::getIteratorTypesArray")
		text, _, _ = strings.Cut(text, "::getNumRegionArgs")
		var loops string
		for _, m := range iteratorType.FindAllStringSubmatch(text, -1) {
			loops += m[1][:1]
		}
		symbols := map[string]string{}
		for _, m := range boundSymbol.FindAllStringSubmatch(text, -1) {
			symbols[m[1]] = m[2] + m[3]
		}
		var operands []string
		for _, m := range indexingMap.FindAllStringSubmatch(text, -1) {
			var indices []string
			for index := range strings.FieldsFuncSeq(m[1], func(r rune) bool { return r == ',' }) {
				indices = append(indices, g.subscript(o, strings.TrimSpace(index), symbols).String())
			}
			operands = append(operands, "{"+strings.Join(indices, ", ")+"}")
		}
		if operands != nil {
			entries = append(entries, fmt.Sprintf("Kind%s: {%q, %s}", o.stem, loops, shortSliceOf("[]subscript", operands)))
		}
	}
	s := new(source)
	s.line("var loopNests = [%d]%s", len(g.ops), strings.TrimPrefix(sliceOf("loopNest", entries), "[]"))
	return s
}

// subscript translates one result of an indexing map. symbols says which stride or dilation each symbol is.
func (g *generator) subscript(o *op, text string, symbols map[string]string) (l literal) {
	m := loopIndex.FindStringSubmatch(text)
	if m == nil {
		g.errorf(o.def, "cannot translate the subscript %s", text)
		return nil
	}
	axis := strings.TrimPrefix(symbols[m[2]], "Strides")
	if m[2]+m[4] != "" && symbols[m[4]] != "Dilations"+axis {
		g.errorf(o.def, "the subscript %s does not pair a stride with its dilation", text)
	}
	l.set("loop", m[1])
	l.set("window", m[3])
	l.set("axis", axis)
	return l
}
