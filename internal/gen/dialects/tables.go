package main

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	number     = regexp.MustCompile(`\d+`)
	quotedName = regexp.MustCompile(`"\w+"`)
	caseName   = regexp.MustCompile(`\w+::\w+::\w+`)
)

// intrinsicsFile writes how each intrinsic operation maps to a call.
func (g *generator) intrinsicsFile() *source {
	var entries []string
	for _, o := range g.ops {
		if !o.def.isA("LLVM_IntrOpBase") {
			continue
		}
		var l literal
		l.setText("Name", "llvm."+enumToIntrinsic.Replace(o.def.text("llvmEnumName")))
		l.set("Regular", strings.Contains(o.def.text("llvmBuilder"), "createIntrinsicCall"))
		for _, f := range [][2]string{
			{"OverloadedResults", "overloadedResultsCpp"}, {"OverloadedOperands", "overloadedOperandsCpp"},
		} {
			l.set(f[0], shortSliceOf("int", number.FindAllString(o.def.text(f[1]), -1)))
		}
		l.set("Immediates", shortSliceOf("Immediate", g.immediates(o)))
		if m := resultCount.FindStringSubmatch(o.def.text("baseLlvmBuilder")); m != nil {
			l.set("NumResults", m[1])
		}
		l.set("Fastmath", o.has("FastmathFlagsInterface"))
		l.set("AliasAnalysis", o.has("AliasAnalysisOpInterface"))
		l.set("AccessGroups", o.has("AccessGroupOpInterface"))
		l.set("ArgAttrs", o.slot("arg_attrs") >= 0)
		l.set("OpBundles", o.slot("op_bundle_sizes") >= 0)
		entries = append(entries, fmt.Sprintf("Kind%s: %s", o.stem, l))
	}
	s := new(source)
	s.line("var intrinsicOps = [%d]%s", len(g.ops), strings.TrimPrefix(sliceOf("*Intrinsic", entries), "[]"))
	return s
}

// enumToIntrinsic turns LLVM's C++ name for an intrinsic into its name in IR. The variadic ones do not follow the rule.
var enumToIntrinsic = strings.NewReplacer("_", ".", "vastart", "va_start", "vacopy", "va_copy", "vaend", "va_end")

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

// encodingsFile writes how each SPIR-V operation maps to an instruction, and what operations and enum cases require.
func (g *generator) encodingsFile() *source {
	var entries []string
	for _, o := range g.ops {
		var l literal
		if o.def.flag("hasOpcode") {
			opcode, ok := g.enumCase("Opcode::" + o.def.text("spirvOpName"))
			if !ok {
				g.errorf(o.def, "unknown opcode %s", o.def.text("spirvOpName"))
			}
			l.set("HasOpcode", true)
			l.set("Opcode", opcode.name)
		}
		l.setText("Set", o.def.text("extendedInstSetName"))
		l.set("Number", o.def.number("extendedInstOpcode"))
		l.set("Regular", o.def.flag("autogenSerialization"))
		l.set("Arguments", g.shareSlice("argumentOrder", sliceOf("ir.Field", o.arguments)))
		l.set("Availability", g.availability(o.def))
		l.set("signed", o.has("SignedOp"))
		l.set("unsigned", o.has("UnsignedOp"))
		l.set("specConstant", o.has("UsableInSpecConstantOp"))
		entries = append(entries, fmt.Sprintf("Kind%s: %s", o.stem, l))
	}
	s := new(source)
	s.line("var opEncodings = %s\n", sliceOf("Encoding", entries))
	for _, e := range g.enums {
		g.writeCaseAvailability(s, e)
	}
	return s
}

func (g *generator) writeCaseAvailability(s *source, e *enum) {
	var cases []string
	for _, c := range e.cases {
		if len(c.def.list("availability")) > 0 {
			cases = append(cases, fmt.Sprintf("{%d, %s}", c.value, g.availability(c.def)))
		}
	}
	if len(cases) > 0 {
		s.line("// Availability returns what a module needs in order to use a case, or nil if it needs nothing.")
		s.line("func (e %s) Availability() *Availability { return availabilityIn(casesOf%[1]s, uint32(e)) }\n", e.name)
		s.line("var casesOf%s = %s\n", e.name, sliceOf("caseAvailability", cases))
	}
}

// availability returns the code of the *Availability of an operation or an enum case.
func (g *generator) availability(r *record) string {
	codes := map[string][]string{"MinVersion": {"VersionV1_0"}, "MaxVersion": {"latestVersion"}}
	for _, a := range r.refs("availability") {
		class := a.classes[len(a.classes)-1]
		codes[class] = nil
		for _, name := range caseName.FindAllString(plain(a.text("instance")+" "+a.text("instancePreparation")), -1) {
			codes[class] = append(codes[class], g.translate(r, name, nil).code)
		}
	}
	var l literal
	l.set("MinVersion", codes["MinVersion"][0])
	l.set("MaxVersion", codes["MaxVersion"][0])
	l.set("Extensions", shortSliceOf("Extension", codes["Extension"]))
	l.set("Capabilities", shortSliceOf("Capability", codes["Capability"]))
	return "&" + g.share("availability", "Availability"+l.String())
}
