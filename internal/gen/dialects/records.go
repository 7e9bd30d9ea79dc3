package main

import (
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// An attrRecord is an attribute that TableGen defines by its parameters.
type attrRecord struct {
	name   string
	def    *record
	params []*param
}

func (r *attrRecord) variable() string { return r.name + "Def" }
func (r *attrRecord) mnemonic() string { return r.def.text("mnemonic") }

// wrapped returns the enum that is the record's only parameter, or nil.
func (r *attrRecord) wrapped() *enum {
	if len(r.params) != 1 || r.params[0].list {
		return nil
	}
	return r.params[0].enum
}

// A param is a parameter of a record.
type param struct {
	name string
	// def is nil if the parameter is given as a C++ type alone.
	def *record
	// class is the C++ type, or that of the elements of a list.
	class                    string
	list, optional, keepZero bool
	scalar
	enum *enum
}

// A scalar is how a kind of parameter is stored: its ir.ParamKind and width, its Go type, and the patterns that convert
// $0 from and to an attribute.
type scalar struct {
	kind                string
	bits                int
	goType, read, write string
}

func signed(bits int) scalar { return scalar{"IntParam", bits, "int64", "ods.Int($0)", "c.I64($0)"} }

func unsigned(bits int) scalar {
	return scalar{"UintParam", bits, "uint64", "ir.EnumValue($0)", "c.I64(int64($0))"}
}

var scalars = map[string]scalar{
	"StringRef": {"StringParam", 0, "string", "ods.Str($0)", "c.Str($0)"},
	"Type":      {"TypeParam", 0, "ir.Type", "ods.Type($0)", "ir.NewTypeAttr($0)"},
	"bool":      {"BoolParam", 0, "bool", "ods.Bool($0)", "c.Bool($0)"},
	"int":       signed(32),
	"int32_t":   signed(32),
	"int64_t":   signed(0),
	"uint32_t":  unsigned(32),
	"uint64_t":  unsigned(0),
	"unsigned":  unsigned(32),
}

// recordOfClass returns the record that is a C++ class, or nil. A name without a namespace is taken as the dialect's.
func (g *generator) recordOfClass(class string) *attrRecord {
	for _, r := range g.records {
		if name := r.def.text("cppClassName"); class == name || class == g.namespace+"::"+name {
			return r
		}
	}
	return nil
}

func (g *generator) readRecords() {
	for _, def := range g.db.instances("AttrDef", "cppClassName") {
		if !g.defines(def, "dialect") || g.name == "builtin" {
			continue
		}
		r := &attrRecord{name: g.unprefixed(exported(def.text("cppClassName"))), def: def}
		for _, arg := range def.dag("parameters") {
			r.params = append(r.params, g.readParam(arg))
		}
		if e := r.wrapped(); e != nil {
			e.attr = fmt.Sprintf("New%s(c, e)", r.name)
		}
		g.records = append(g.records, r)
	}
}

var container = regexp.MustCompile(`^(ArrayRef|std::optional)<(.*)>$`)

func (g *generator) readParam(arg argument) *param {
	p := &param{name: arg.name, def: arg.def, class: plain(arg.text)}
	if p.def != nil {
		p.class, p.optional = plain(p.def.text("cppType")), p.def.text("defaultValue") != ""
	}
	if m := container.FindStringSubmatch(p.class); m != nil {
		p.class, p.list, p.keepZero = m[2], m[1] == "ArrayRef", m[1] != "ArrayRef"
	}
	p.enum, p.scalar = g.enumNamed(p.class), scalars[p.class]
	for _, family := range dwarfEnums {
		if p.def != nil && strings.Contains(p.def.text("parser"), "dwarf::"+family.lookup+"(") {
			p.enum = g.enumNamed(family.name)
		}
	}
	switch {
	case p.enum != nil:
		p.scalar = scalar{"EnumParam", 0, p.enum.name, p.enum.name + "(ir.EnumValue($0))", "c.I64(int64($0))"}
	case p.class == "APInt":
		p.class = "IntegerAttr"
	}
	return p
}

// reaches reports whether a record's definition refers to another's, through parameters that are not links.
func (g *generator) reaches(from, to *attrRecord, links map[*param]bool) bool {
	return from == to || slices.ContainsFunc(from.params, func(p *param) bool {
		linked, seen := links[p]
		return seen && linked && g.reaches(g.recordOfClass(p.class), to, links)
	})
}

func (g *generator) recordsFile() *source {
	s := new(source)
	// Go allows no cycle among initializers, so a parameter that would close one is linked when the program starts.
	linked, late := map[*param]bool{}, map[string]string{}
	for _, r := range g.records {
		var params []literal
		for _, p := range r.params {
			target := g.recordOfClass(p.class)
			cyclic := target != nil && g.reaches(target, r, linked)
			linked[p] = target != nil && !cyclic
			constraint := ""
			if p.kind == "" {
				constraint = g.classConstraint(r.def, p.class, !cyclic)
			}
			if cyclic {
				late[constraint[1:]] = target.variable()
			}
			params = append(params, g.paramDef(p, constraint))
		}
		g.writeRecordDef(s, r, params)
		g.writeRecordView(s, r)
	}
	if len(late) > 0 {
		s.line("// These definitions refer to themselves, which an initializer cannot.\nfunc init() {")
		for _, constraint := range slices.Sorted(maps.Keys(late)) {
			s.line("%s.Record = %s", constraint, late[constraint])
		}
		s.line("}")
	}
	return s
}

func (g *generator) writeRecordDef(s *source, r *attrRecord, params []literal) {
	var l literal
	l.setText("Dialect", g.name)
	l.setText("Mnemonic", r.mnemonic())
	l.setText("Format", r.def.text("assemblyFormat"))
	var needs []string
	if r.def.flag("genVerifyDecl") {
		needs = append(needs, "VerifyHook")
	}
	if r.def.flag("hasCustomAssemblyFormat") {
		needs = append(needs, "SyntaxHook")
	}
	l.set("Needs", setOf(needs))
	l.set("Params", sliceOf("ir.ParamDef", params))
	s.line("// %s defines #%s.%s.\nvar %[1]s = &ir.RecordDef%[4]s\n", r.variable(), g.name, r.mnemonic(), l)
}

func (g *generator) paramDef(p *param, constraint string) literal {
	var l literal
	l.setText("Name", p.name)
	l.set("Kind", when(p.kind != "", "ir."+p.kind))
	l.set("List", p.list)
	l.set("Optional", p.optional)
	l.set("Default", g.paramDefault(p))
	l.set("KeepZero", p.keepZero)
	l.set("Bits", p.bits)
	l.set("Constraint", constraint)
	if p.enum != nil {
		l.set("Enum", "&"+p.enum.variable())
		l.set("Bare", p.def != nil && p.def.text("printer") != "")
	}
	return l
}

// paramDefault returns the function that builds a parameter's default, or "" if that is its zero value.
func (g *generator) paramDefault(p *param) string {
	if !p.optional {
		return ""
	}
	value := plain(p.def.text("defaultValue"))
	if slices.Contains([]string{"0", "false", "nullptr", "{}", `""`, plain(p.def.text("cppStorageType")) + "()"}, value) {
		return ""
	}
	code := value
	if !strings.HasPrefix(value, `"`) {
		code = g.translate(p.def, value, builderScope).code
	}
	if p.write != "" {
		code = strings.ReplaceAll(p.write, "$0", code)
	}
	return g.attrFunc(code)
}

func (g *generator) writeRecordView(s *source, r *attrRecord) {
	full := "#" + g.name + "." + r.mnemonic()
	if e := r.wrapped(); e != nil {
		s.line("// As%s returns the value of a, and whether it is a %s.", r.name, full)
		s.line("func As%s(a ir.Attribute) (%s, bool) { return ods.AsEnum[%[2]s](a, %s) }\n", r.name, e.name, r.variable())
	} else {
		s.line("// %s is a view of a %s.\ntype %[1]s struct{ RecordAttr *ir.RecordAttr }\n", r.name, full)
		s.line("// As%s returns a view of a, and whether it is a %s.", r.name, full)
		s.line("func As%s(a ir.Attribute) (%[1]s, bool) {\nr := ods.AsRecord(a, %s)\nreturn %[1]s{r}, r != nil\n}\n", r.name, r.variable())
		for i, p := range r.params {
			raw := fmt.Sprintf("a.RecordAttr.Param(%d)", i)
			if build := g.paramDefault(p); build != "" {
				raw = fmt.Sprintf("ods.Or(%s, a.RecordAttr.Context(), %s)", raw, build)
			}
			g.writeAttrAccessors(s, "a "+r.name, p.name, raw, g.paramClass(p), p.optional, p.kind == "" || p.keepZero || p.list)
		}
	}
	var formals, actuals strings.Builder
	for _, p := range r.params {
		name := exported(p.name)
		if name = strings.ToLower(name[:1]) + name[1:]; token.IsKeyword(name) {
			name += "_"
		}
		goType, write := p.goType, p.write
		switch {
		case p.list && p.kind == "UintParam":
			goType, write = "[]uint64", "ods.UintList(c, $0)"
		case p.list:
			goType, write = "[]ir.Attribute", "c.Array($0...)"
		case p.kind == "" || p.keepZero:
			goType, write = "ir.Attribute", "$0"
		}
		fmt.Fprintf(&formals, ", %s %s", name, goType)
		actuals.WriteString(", " + strings.ReplaceAll(write, "$0", name))
	}
	s.line("// New%s returns the %s with the given parameters.", r.name, full)
	s.line("func New%s(c *ir.Context%s) *ir.RecordAttr {\nreturn ods.NewRecord(c, %s%s)\n}\n", r.name, &formals, r.variable(), &actuals)
}

func (g *generator) paramClass(p *param) attrClass {
	switch {
	case p.list && p.kind == "UintParam":
		return attrClass{goType: "[]uint64", read: "ods.Uints($0)"}
	case p.list:
		return attrClasses["ArrayAttr"]
	case p.kind != "":
		return attrClass{goType: p.goType, read: p.read}
	}
	return g.classOf(p.class)
}
