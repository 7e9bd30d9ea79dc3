package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Masks of lir.MemoryEffects: two bits, read and write, for each location.
const (
	anyMemory          = 0xFFF
	readsOnly          = 0x555
	writesOnly         = 0xAAA
	argumentMemory     = 0x003
	inaccessibleMemory = 0x00C
)

var (
	memoryMasks = map[string]int64{
		"IntrNoMem": 0, "IntrReadMem": readsOnly, "IntrWriteMem": writesOnly, "IntrArgMemOnly": argumentMemory,
		"IntrInaccessibleMemOnly": inaccessibleMemory, "IntrInaccessibleMemOrArgMemOnly": argumentMemory | inaccessibleMemory,
	}
	// These properties are "Intr" and the name of an attribute.
	functionFlags = []string{
		"IntrNoReturn", "IntrNoCallback", "IntrNoSync", "IntrNoFree", "IntrWillReturn", "IntrCold", "IntrNoDuplicate",
		"IntrNoMerge", "IntrConvergent", "IntrSpeculatable", "IntrStrictFP", "IntrNoCreateUndefOrPoison",
	}
	// These classes have the name of an attribute.
	argumentFlags = []string{"NoAlias", "NoUndef", "NonNull", "Returned", "ImmArg", "ReadOnly", "WriteOnly", "ReadNone"}
)

// attribute mirrors lir's intrinsicAttr.
type attribute struct {
	index     int
	kind      string
	low, high int64
}

// attributes returns the elements of an intrinsic's list of attributes.
func (g *generator) attributes(r *record) (string, error) {
	properties := r.IntrProperties
	if r.DisableDefaultAttributes == 0 {
		properties = slices.Concat(properties, g.defaults)
	}
	has := func(name string) bool { return slices.Contains(properties, ref{name}) }
	var attrs []attribute
	memory := int64(anyMemory)
	for _, property := range properties {
		p := g.records[property.Def]
		mask, limitsMemory := memoryMasks[p.Name]
		switch {
		case limitsMemory:
			memory &= mask
		case p.Name == "IntrWillReturn" && has("IntrNoReturn"):
		case slices.Contains(functionFlags, p.Name):
			attrs = append(attrs, attribute{kind: strings.TrimPrefix(p.Name, "Intr")})
		case p.Name == "Commutative" || p.Name == "Throws" || p.Name == "IntrHasSideEffects":
		case p.is("ArgInfo"):
			g.addNote(r, p)
		default:
			a, err := argumentAttribute(p)
			if err != nil {
				return "", err
			}
			attrs = append(attrs, a)
		}
	}
	if !has("Throws") {
		attrs = append(attrs, attribute{kind: "NoUnwind"})
	}
	if memory != anyMemory && (memory != 0 || !has("IntrHasSideEffects")) {
		attrs = append(attrs, attribute{kind: "Memory", low: memory})
	}
	slices.SortFunc(attrs, func(a, b attribute) int { return cmp.Or(cmp.Compare(a.index, b.index), cmp.Compare(a.kind, b.kind)) })
	var elements []string
	for _, a := range slices.Compact(attrs) {
		elements = append(elements, fmt.Sprintf("{%d, Attr%s, %d, %d}", a.index, a.kind, a.low, a.high))
	}
	return strings.Join(elements, ", "), nil
}

func argumentAttribute(p *record) (attribute, error) {
	a := attribute{index: p.ArgNo + 1, kind: p.class()}
	switch a.kind {
	case "NoCapture":
		a.kind = "Captures"
	case "Align":
		a.kind, a.low = "Alignment", p.Align
	case "Dereferenceable":
		a.low = p.Bytes
	case "Range":
		a.low, a.high = p.Lower, p.Upper
	default:
		if !slices.Contains(argumentFlags, a.kind) {
			return a, fmt.Errorf("unknown property %s of class %s", p.Name, a.kind)
		}
	}
	return a, nil
}

func (g *generator) addNote(intrinsic, info *record) {
	var name, printer string
	for _, property := range info.Properties {
		p := g.records[property.Def]
		name, printer = cmp.Or(p.ArgName, name), cmp.Or(p.FuncName, printer)
	}
	g.notes.add(fmt.Sprintf("%q, %d, %q, %q", intrinsic.LLVMName, info.ArgNo-1, name, printer))
}
