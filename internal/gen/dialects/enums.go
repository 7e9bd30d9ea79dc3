package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// An enum is a named integer type of a dialect.
type enum struct {
	name  string
	width int64
	cases []enumCase
	// def is nil for the enums of DWARF.
	def *record
	// attr is the code that makes an attribute of the value e in the context c, or "" if no attribute holds the enum.
	attr string
}

type enumCase struct {
	name, text string
	value      uint64
	def        *record
}

// variable returns the name of the variable that holds the enum's ir.EnumDef.
func (e *enum) variable() string { return "enum" + e.name }

func (g *generator) readEnums() {
	for _, r := range g.db.instances("EnumInfo", "className") {
		e := &enum{name: g.unprefixed(r.text("className")), width: max(r.number("bitwidth"), 32), def: r}
		namespace := r.text("cppNamespace")
		owned := g.owns(namespace) || g.enumNamespace != "" && plain(namespace) == g.enumNamespace
		if !owned || len(g.enums) > 0 && g.enums[len(g.enums)-1].name == e.name {
			continue
		}
		for _, c := range r.refs("enumerants") {
			value := uint64(c.number("value")) << (64 - e.width) >> (64 - e.width)
			e.cases = append(e.cases, enumCase{e.name + exported(c.text("symbol")), c.text("str"), value, c})
		}
		g.enums = append(g.enums, e)
	}
}

// enumNamed returns the enum that is a C++ type, or nil.
func (g *generator) enumNamed(cppType string) *enum {
	for _, e := range g.enums {
		if e.name == g.unprefixed(baseName(cppType)) {
			return e
		}
	}
	return nil
}

// enumOfClass returns the enum that a C++ attribute class holds, as an integer or in a record, or nil.
func (g *generator) enumOfClass(class string) *enum {
	if r := g.recordOfClass(class); r != nil {
		return r.wrapped()
	}
	if name, ok := strings.CutSuffix(class, "Attr"); ok {
		return g.enumNamed(name)
	}
	return nil
}

// enumCase returns the case that C++ names as Enum::Symbol.
func (g *generator) enumCase(name string) (enumCase, bool) {
	symbol := baseName(name)
	if e := g.enumNamed(strings.TrimSuffix(name, "::"+symbol)); e != nil {
		for _, c := range e.cases {
			if c.def != nil && c.def.text("symbol") == symbol {
				return c, true
			}
		}
	}
	return enumCase{}, false
}

// dwarfEnums lists the families of DWARF constants, each with the word by which a parameter's parser names it.
var dwarfEnums = []struct{ name, prefix, lookup string }{
	{"DwarfCallingConvention", "DW_CC", "getCallingConvention"},
	{"DwarfEncoding", "DW_ATE", "getAttributeEncoding"},
	{"DwarfLanguage", "DW_LANG", "getLanguage"},
	{"DwarfOperation", "DW_OP", "getOperationEncoding"},
	{"DwarfTag", "DW_TAG", "getTag"},
}

var (
	dwarfEntry    = regexp.MustCompile(`(?m)^HANDLE_(DW_[A-Z]+)\(\s*(0x[0-9a-fA-F]+),\s*(\w+)`)
	llvmOperation = regexp.MustCompile(`(DW_OP)_(LLVM_\w+) = (0x1[0-9a-fA-F]{3})\b`)
)

func (g *generator) readDwarfEnums(in installation) error {
	folder := filepath.Join(in.include, "llvm", "BinaryFormat")
	table, err := os.ReadFile(filepath.Join(folder, "Dwarf.def"))
	if err != nil {
		return err
	}
	header, err := os.ReadFile(filepath.Join(folder, "Dwarf.h"))
	if err != nil {
		return err
	}
	entries := dwarfEntry.FindAllStringSubmatch(string(table), -1)
	for _, m := range llvmOperation.FindAllStringSubmatch(string(header), -1) {
		entries = append(entries, []string{m[0], m[1], m[3], m[2]})
	}
	for _, family := range dwarfEnums {
		e := &enum{name: family.name, width: 32}
		for _, m := range entries {
			if m[1] != family.prefix {
				continue
			}
			value, err := strconv.ParseUint(m[2], 0, 32)
			if err != nil {
				return fmt.Errorf("DWARF constant %s: %w", m[3], err)
			}
			e.cases = append(e.cases, enumCase{name: e.name + exported(m[3]), text: m[1] + "_" + m[3], value: value})
		}
		g.enums = append(g.enums, e)
	}
	return nil
}

func (g *generator) enumsFile() *source {
	s := new(source)
	for _, e := range g.enums {
		kind := "an enum"
		if e.def != nil && e.def.isA("BitEnumBase") {
			kind = "a set of flags"
		}
		s.line("// %s is %s of the %s dialect.\ntype %[1]s uint%[4]d\n", e.name, kind, g.name, e.width)
		s.line("// The cases of [%s].\nconst (", e.name)
		for _, c := range e.cases {
			s.line("%s %s = %d", c.name, e.name, c.value)
		}
		s.line(")\n\n// String returns the value as the IR spells it.")
		s.line("func (e %s) String() string { return %s.Text(uint64(e)) }\n", e.name, e.variable())
		s.line("// Def returns the names of the values.\nfunc (%s) Def() *ir.EnumDef { return &%s }\n", e.name, e.variable())
		if e.attr != "" {
			s.line("// Attr returns the attribute that holds the value.")
			s.line("func (e %s) Attr(c *ir.Context) ir.Attribute { return %s }\n", e.name, e.attr)
		}
		s.line("var %s = ir.EnumDef{Name: %q, %sCases: []ir.EnumCase{", e.variable(), e.name, e.bitFields())
		for _, c := range e.cases {
			group := c.def != nil && (c.def.isA("BitEnumCaseGroup") || c.def.isA("BitEnumAttrCaseGroup"))
			s.line("{Text: %q, Value: %d%s},", c.text, c.value, when(group, ", Group: true"))
		}
		s.line("}}\n")
	}
	return s
}

// bitFields returns the fields of an ir.EnumDef that only a set of bits has.
func (e *enum) bitFields() string {
	if e.def == nil || !e.def.isA("BitEnumBase") {
		return ""
	}
	return strings.Join([]string{
		fmt.Sprintf("Separator: %q, ", e.def.rawText("separator")),
		when(e.def.flag("printBitEnumPrimaryGroups"), "GroupsFirst: true, "),
		when(!e.def.flag("printBitEnumQuoted"), "Unquoted: true, "),
	}, "")
}

// when returns text if a condition holds, and "" otherwise.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
