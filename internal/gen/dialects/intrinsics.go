package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	number         = regexp.MustCompile(`\d+`)
	quotedName     = regexp.MustCompile(`"\w+"`)
	intrinsicEntry = regexp.MustCompile(`(?m)^\s*(\w+)(?: = \d+)?,\s*// (llvm\.[\w.]+)`)
)

func (g *generator) readIntrinsicNames(in installation) error {
	header, err := os.ReadFile(filepath.Join(in.include, "llvm", "IR", g.intrinsics))
	if err != nil {
		return err
	}
	g.intrinsicNames = map[string]string{}
	for _, m := range intrinsicEntry.FindAllStringSubmatch(string(header), -1) {
		g.intrinsicNames[m[1]] = m[2]
	}
	return nil
}

// intrinsicsFile writes how each intrinsic operation maps to a call.
func (g *generator) intrinsicsFile() *source {
	qualifier := when(g.name != "llvm", "llvm.")
	var entries []string
	for _, o := range g.ops {
		if !o.def.isA("LLVM_IntrOpBase") {
			continue
		}
		var l literal
		l.setText("Name", g.intrinsicName(o))
		l.set("Regular", strings.Contains(o.def.text("llvmBuilder"), "createIntrinsicCall"))
		for _, f := range [][2]string{
			{"OverloadedResults", "overloadedResultsCpp"}, {"OverloadedOperands", "overloadedOperandsCpp"},
		} {
			l.set(f[0], shortSliceOf("int", number.FindAllString(o.def.text(f[1]), -1)))
		}
		l.set("Immediates", shortSliceOf(qualifier+"Immediate", g.immediates(o)))
		if m := resultCount.FindStringSubmatch(o.def.text("baseLlvmBuilder")); m != nil {
			l.set("NumResults", m[1])
		}
		l.set("Fastmath", o.has("FastmathFlagsInterface"))
		l.set("AliasAnalysis", o.has("AliasAnalysisOpInterface"))
		l.set("AccessGroups", o.has("AccessGroupOpInterface"))
		l.set("ArgAttrs", o.slot("arg_attrs") >= 0)
		l.set("Range", strings.Contains(o.def.text("llvmBuilder"), "addRangeRetAttr"))
		l.set("OpBundles", o.slot("op_bundle_sizes") >= 0)
		entries = append(entries, fmt.Sprintf("Kind%s: %s", o.stem, l))
	}
	s := new(source)
	entryType := "*" + qualifier + "Intrinsic"
	s.line("var intrinsicOps = [%d]%s", len(g.ops), strings.TrimPrefix(sliceOf(entryType, entries), "[]"))
	s.line("\n// Intrinsic returns the intrinsic that operations of this kind call, or nil. It must not be changed.")
	s.line("func (k Kind) Intrinsic() %s {", entryType)
	s.line("if k == KindNone {\nreturn nil\n}\nreturn intrinsicOps[k]\n}")
	return s
}

func (g *generator) intrinsicName(o *op) string {
	enum := o.def.text("llvmEnumName")
	name, ok := g.intrinsicNames[enum]
	if !ok {
		g.errorf(o.def, "unknown intrinsic %s", enum)
	}
	return name
}

var resultCount = regexp.MustCompile(`Intrinsic::\w+,(\d+),`)

func (g *generator) immediates(o *op) (list []string) {
	names := quotedName.FindAllString(o.def.text("immArgAttrNamesCpp"), -1)
	for i, position := range number.FindAllString(o.def.text("immArgPositionsCpp"), -1) {
		slot := o.slot(strings.Trim(names[i], `"`))
		if slot < 0 {
			g.errorf(o.def, "the immediate argument %s is no attribute", names[i])
		}
		list = append(list, fmt.Sprintf("{Position: %s, Attr: %s, Slot: %d}", position, names[i], slot))
	}
	return list
}
