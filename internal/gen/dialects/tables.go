package main

import (
	"fmt"
	"regexp"
	"slices"
)

var caseName = regexp.MustCompile(`\w+::\w+::\w+`)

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
		l.set("enums", g.shareSlice("enumSlots", sliceOf("enumSlot", g.enumSlots(o))))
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
	s.line("// implies returns the capabilities that declaring this one declares directly.")
	s.line("func (e Capability) implies() []Capability {\nswitch e {")
	for _, c := range g.enumNamed("Capability").cases {
		var names []string
		for _, implied := range c.def.refs("implies") {
			names = append(names, "Capability"+exported(implied.text("symbol")))
		}
		if len(names) > 0 {
			s.line("case %s:\nreturn %s", c.name, shortSliceOf("Capability", names))
		}
	}
	s.line("}\nreturn nil\n}")
	return s
}

// enumSlots returns the attributes of an operation whose cases add to what it requires. As in MLIR, optional ones do not.
func (g *generator) enumSlots(o *op) (slots []literal) {
	for i, arg := range o.def.dag("arguments") {
		bits := arg.def.isA("SPIRV_BitEnumAttr")
		if !bits && !arg.def.isA("SPIRV_I32EnumAttr") {
			continue
		}
		e := g.enumOfClass(plain(arg.def.text("storageType")))
		if slices.ContainsFunc(e.cases, func(c enumCase) bool { return len(c.def.list("availability")) > 0 }) {
			var l literal
			l.set("slot", o.arguments[i].index)
			l.set("cases", "casesOf"+e.name)
			l.set("bits", bits)
			slots = append(slots, l)
		}
	}
	return slots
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
