package main

import (
	"fmt"
	"strconv"
	"strings"
)

var builderScope = scope{"$_builder": {code: "c", class: "Builder"}}

// typeConstraint returns the code of the *ir.TypeConstraint for a record, or "" if it admits any type.
func (g *generator) typeConstraint(r *record) string {
	match := g.translate(r, condition(r.ref("predicate")), scope{"$_self": {code: "t"}}).code
	if match == "true" {
		return ""
	}
	if r.name == "SPIRV_Type" { // whatever takes any SPIR-V type takes those of the spirvx dialect
		match += " || isExtensionType(t)"
	}
	var l literal
	l.setText("Summary", r.text("summary"))
	l.set("Match", g.shareFunc("matchType", "(t ir.Type) bool { return %s }", match))
	l.set("Build", g.typeBuilder(r))
	for _, def := range g.db.instances("TypeDef", "mnemonic") {
		if plain(def.text("cppType")) == plain(r.text("cppType")) && def.text("mnemonic") != "" && def.ref("dialect").text("name") != "builtin" {
			l.setText("Dialect", def.ref("dialect").text("name"))
			l.setText("Mnemonic", def.text("mnemonic"))
		}
	}
	return "&" + g.share("typeConstraint", "ir.TypeConstraint"+l.String())
}

// typeBuilder returns the function that builds the one member of a type constraint, or "".
func (g *generator) typeBuilder(r *record) string {
	if r == nil || r.name == "NoneType" || r.text("builderCall") == "" {
		return ""
	}
	return g.typeFunc(g.translate(r, r.text("builderCall"), builderScope).code)
}

func (g *generator) typeFunc(code string) string {
	return g.shareFunc("buildType", "(c *ir.Context) ir.Type { return %s }", code)
}

func (g *generator) attrFunc(code string) string {
	return g.shareFunc("buildAttr", "(c *ir.Context) ir.Attribute { return %s }", code)
}

func (g *generator) matchAttr(code string) string {
	return g.shareFunc("matchAttr", "(a ir.Attribute) bool { return %s }", code)
}

// An attrClass is what the generator knows of a class of attributes.
type attrClass struct {
	// kind is the ir.AttrKind, and elemType the code of a dense array's element type.
	kind, elemType string
	// goType is what an accessor returns, and read the pattern that converts the attribute $0 to it. If that is "", the
	// attribute is returned as it is.
	goType, read string
}

var attrClasses = map[string]attrClass{
	"AffineMapAttr":        {goType: "*ir.AffineMap"},
	"ArrayAttr":            {kind: "ArrayAttrKind", goType: "[]ir.Attribute", read: "ods.Elems($0)"},
	"BoolAttr":             {kind: "IntegerAttrKind", goType: "bool", read: "ods.Bool($0)"},
	"DenseI32ArrayAttr":    {kind: "DenseArrayKind", goType: "*ir.DenseArrayAttr", elemType: "c.Int(32)"},
	"DenseI64ArrayAttr":    {kind: "DenseArrayKind", goType: "*ir.DenseArrayAttr", elemType: "c.Int(64)"},
	"DenseIntElementsAttr": {kind: "ElementsKind", goType: "*ir.DenseAttr"},
	"DictionaryAttr":       {kind: "DictAttrKind", goType: "*ir.DictAttr"},
	"DistinctAttr":         {goType: "*ir.DistinctAttr"},
	"ElementsAttr":         {kind: "ElementsKind", goType: "ir.ElementsAttr"},
	"FlatSymbolRefAttr":    {kind: "SymbolRefKind", goType: "*ir.SymbolRefAttr"},
	"FloatAttr":            {kind: "FloatAttrKind", goType: "*ir.FloatAttr"},
	"FusedLoc":             {goType: "*ir.LocationAttr"},
	"IntegerAttr":          {kind: "IntegerAttrKind", goType: "int64", read: "ods.Int($0)"},
	"IntegerSetAttr":       {goType: "*ir.IntegerSet"},
	"StringAttr":           {kind: "StringAttrKind", goType: "string", read: "ods.Str($0)"},
	"SymbolRefAttr":        {kind: "SymbolRefKind", goType: "*ir.SymbolRefAttr"},
	"TypeAttr":             {kind: "TypeAttrKind", goType: "ir.Type", read: "ods.Type($0)"},
	"TypedAttr":            {goType: "ir.TypedAttr"},
	"UnitAttr":             {kind: "UnitAttrKind", goType: "bool", read: "$0 != nil"},
}

// classOf describes a C++ attribute class. One that it does not know is read as a plain attribute.
func (g *generator) classOf(class string) attrClass {
	r := g.recordOfClass(class)
	switch e := g.enumOfClass(class); {
	case e != nil && r != nil:
		return enumClass(e, "RecordKind")
	case e != nil:
		return enumClass(e, "IntegerAttrKind")
	case r != nil:
		return attrClass{kind: "RecordKind", goType: r.name, read: r.name + "{ods.As[*ir.RecordAttr]($0)}"}
	}
	if name, ok := g.foreignEnums[class]; ok {
		return enumClass(&enum{name: name}, "IntegerAttrKind")
	}
	if _, ok := g.foreignRecords[class]; ok {
		return attrClass{kind: "RecordKind", goType: "*ir.RecordAttr"}
	}
	if c, ok := attrClasses[class]; ok {
		return c
	}
	return attrClass{goType: "ir.Attribute"}
}

func enumClass(e *enum, kind string) attrClass {
	return attrClass{kind: kind, goType: e.name, read: e.name + "(ir.EnumValue($0))"}
}

// fields adds what an ir.AttrConstraint says of the class.
func (c attrClass) fields(g *generator, l *literal) {
	l.set("Kind", when(c.kind != "", "ir."+c.kind))
	if c.elemType != "" {
		l.set("ValueType", g.typeFunc(c.elemType))
	}
}

// An attr is an inherent attribute of an operation.
type attr struct {
	name string
	// constraint and build are the code of its ir.AttrConstraint and of the function that builds its default.
	constraint, build string
	optional, native  bool
	keyword           string
	class             attrClass
}

func (a *attr) String() string {
	var l literal
	l.setText("Name", a.name)
	l.set("Constraint", a.constraint)
	l.set("Optional", a.optional)
	l.set("Default", a.build)
	l.set("Native", a.native)
	l.setText("Keyword", a.keyword)
	return l.String()
}

func (g *generator) readAttr(name string, r *record) *attr {
	class := plain(r.text("storageType"))
	a := &attr{name: name, optional: r.flag("isOptional"), class: g.classOf(class)}
	base := r
	for base.ref("baseAttr") != nil {
		base = base.ref("baseAttr")
	}
	switch base.name {
	case "SymbolNameAttr":
		a.class.kind = "SymbolNameKind"
	case "I1Attr":
		a.class = attrClasses["BoolAttr"]
	}
	if value := plain(r.text("defaultValue")); value != "" && class != "UnitAttr" {
		a.build = g.attrFunc(g.defaultAttr(r, class, value))
	}
	match := g.byHand[r.text("summary")] + "(a)"
	if g.byHand[r.text("summary")] == "" {
		match = g.translate(r, condition(r.ref("predicate")), scope{"$_self": {code: "a"}}).code
	}
	if match == "true" {
		return a
	}
	var l literal
	l.setText("Summary", r.text("summary"))
	l.set("Match", g.matchAttr(match))
	a.class.fields(g, &l)
	l.set("ValueType", g.typeBuilder(r.ref("valueType")))
	if rec := g.recordOfClass(class); rec != nil {
		l.set("Record", rec.variable())
	} else if foreign := g.foreignRecords[class]; foreign != "" {
		l.set("Record", foreign)
	} else if foreign := g.foreignEnums[class]; foreign != "" {
		l.set("Enum", foreign+"(0).Def()")
	} else if e := g.enumOfClass(class); e != nil {
		e.holdInInteger()
		l.set("Enum", "&"+e.variable())
	}
	a.constraint = "&" + g.share("attrConstraint", "ir.AttrConstraint"+l.String())
	return a
}

// holdInInteger notes that operations hold the enum in a plain integer attribute.
func (e *enum) holdInInteger() { e.attr = fmt.Sprintf("ir.NewInteger(c.Int(%d), int64(e))", e.width) }

// defaultAttr returns the code that makes an attribute of a class from a C++ value.
func (g *generator) defaultAttr(r *record, class, value string) string {
	rec, e := g.recordOfClass(class), g.enumOfClass(class)
	_, notNumber := strconv.ParseInt(value, 0, 64)
	switch {
	case g.foreignDefaults[value] != "":
		return g.foreignDefaults[value]
	case e != nil && value == "{}":
		return e.name + "(0).Attr(c)"
	case e != nil:
		return "(" + g.translate(r, value, nil).code + ").Attr(c)"
	case rec != nil && value == "{}":
		return fmt.Sprintf("c.RecordAttr(%s%s)", rec.variable(), strings.Repeat(", nil", len(rec.params)))
	case class == "ub::PoisonAttrInterface" && value == "{}":
		return "c.RecordAttr(PoisonAttrDef)"
	case class == "ArrayAttr" && value == "{}":
		return "c.Array()"
	case class == "DenseI64ArrayAttr" && value == "{}":
		return "c.I64Array()"
	case class == "BoolAttr" && (value == "true" || value == "false"):
		return "c.Bool(" + value + ")"
	case class == "IntegerAttr" && notNumber == nil && r.ref("valueType") != nil:
		return fmt.Sprintf("ir.NewInteger(%s(c), %s)", g.typeBuilder(r.ref("valueType")), value)
	}
	g.errorf(r, "cannot build the default %s of a %s", value, class)
	return ""
}

// readProperty reads a native property, which is held as the integer attribute that the generic form shows.
func (g *generator) readProperty(name string, r *record) *attr {
	if r.name == "UnitProp" {
		return g.flagProperty(name, r)
	}
	a := &attr{name: name, native: true, keyword: r.text("mnemonic")}
	e := g.enumNamed(r.text("interfaceType"))
	if e == nil || r.flag("storeInCustomAttribute") || r.text("defaultValue") == "" {
		g.errorf(r, "a property must be an enum that is stored as an integer, and have a default")
		return a
	}
	e.holdInInteger()
	a.class = enumClass(e, "IntegerAttrKind")
	a.build = g.attrFunc(g.translate(r, r.text("defaultValue"), nil).code + ".Attr(c)")
	var l literal
	l.setText("Summary", r.text("summary"))
	l.set("Match", g.matchAttr(fmt.Sprintf("ods.IsEnum(a, &%s, %d)", e.variable(), e.width)))
	a.class.fields(g, &l)
	l.set("ValueType", g.typeFunc(fmt.Sprintf("c.Int(%d)", e.width)))
	l.set("Enum", "&"+e.variable())
	if form := r.ref("attrForm"); form != nil {
		l.set("Alternative", g.recordOfClass(plain(form.text("storageType"))).variable())
	}
	a.constraint = "&" + g.share("attrConstraint", "ir.AttrConstraint"+l.String())
	return a
}

// flagProperty reads a native flag, which the generic form shows as a unit if it is set, and as false otherwise.
func (g *generator) flagProperty(name string, r *record) *attr {
	a := &attr{name: name, native: true, class: attrClasses["UnitAttr"], build: g.attrFunc("c.Bool(false)")}
	a.class.read = "ods.Flag($0)"
	var l literal
	l.setText("Summary", r.text("summary"))
	l.set("Match", g.matchAttr("ir.Is[*ir.UnitAttr](a) || ods.IsBool(a)"))
	a.class.fields(g, &l)
	a.constraint = "&" + g.share("attrConstraint", "ir.AttrConstraint"+l.String())
	return a
}

// segmentSizes returns the attribute that gives the sizes of an operation's groups. They are empty by default.
func (g *generator) segmentSizes(name string, groups int) *attr {
	a := &attr{name: name, class: attrClasses["DenseI32ArrayAttr"]}
	a.constraint = g.classConstraint(nil, "DenseI32ArrayAttr", true)
	a.build = g.attrFunc(fmt.Sprintf("c.I32Array(make([]int32, %d)...)", groups))
	return a
}

// classConstraint returns the code of the *ir.AttrConstraint that admits a C++ class, or "" if that is any attribute.
// Unless linked is set, it does not refer to the definition of a record.
func (g *generator) classConstraint(at *record, class string, linked bool) string {
	if class == "Attribute" {
		return ""
	}
	test, ok := g.classTest(class)
	if !ok {
		g.errorf(at, "unknown class %s", class)
	}
	r := g.recordOfClass(class)
	if !linked {
		test = fmt.Sprintf("ods.IsNamedRecord($0, %q, %q)", g.name, r.mnemonic())
	}
	var l literal
	l.setText("Summary", baseName(class))
	l.set("Match", g.matchAttr(strings.ReplaceAll(test, "$0", "a")))
	g.classOf(class).fields(g, &l)
	if r != nil && linked {
		l.set("Record", r.variable())
	}
	return "&" + g.share("attrConstraint", "ir.AttrConstraint"+l.String())
}
