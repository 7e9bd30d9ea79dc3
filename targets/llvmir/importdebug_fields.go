package llvmir

import (
	"errors"
	"fmt"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// list converts a list of nodes. It is empty if one of them has no attribute.
func (g *debugGraph) list(n *lir.MDNode, f lir.Field) []ir.Attribute {
	parts, complete := listed(n, f), true
	attrs := make([]ir.Attribute, len(parts))
	for i, md := range parts {
		part, _ := md.(*lir.MDNode)
		attrs[i] = g.attr(part)
		complete = complete && llvm.IsDINodeAttr(attrs[i])
	}
	if !complete {
		return nil
	}
	return attrs
}

// listed returns the operands of the tuple in a field.
func listed(n *lir.MDNode, f lir.Field) []lir.Metadata {
	if list := n.Node(f); isKind(list, lir.Tuple) {
		return list.Operands()
	}
	return nil
}

// lacks reports whether a field holds a node that has no attribute.
func (g *debugGraph) lacks(n *lir.MDNode, f lir.Field) bool {
	return n.Node(f) != nil && g.attr(n.Node(f)) == nil
}

// refIf converts the node in a field, and returns nil unless the attribute is of a kind that may stand there.
func (g *debugGraph) refIf(n *lir.MDNode, f lir.Field, fits func(ir.Attribute) bool) ir.Attribute {
	if a := g.attr(n.Node(f)); a != nil && fits(a) {
		return a
	}
	return nil
}

func (g *debugGraph) ref(n *lir.MDNode, f lir.Field, def *ir.RecordDef) ir.Attribute {
	if a, ok := g.attr(n.Node(f)).(*ir.RecordAttr); ok && a.Def() == def {
		return a
	}
	return nil
}

func (g *debugGraph) scope(n *lir.MDNode) ir.Attribute {
	return g.refIf(n, lir.FieldScope, llvm.IsDIScopeAttr)
}

func (g *debugGraph) typeOf(n *lir.MDNode, f lir.Field) ir.Attribute {
	return g.refIf(n, f, llvm.IsDITypeAttr)
}

func (g *debugGraph) file(n *lir.MDNode) ir.Attribute {
	return g.ref(n, lir.FieldFile, llvm.DIFileAttrDef)
}

// requiredFile is file for the kinds whose attribute must have one.
func (g *debugGraph) requiredFile(n *lir.MDNode) ir.Attribute {
	if file := g.file(n); file != nil {
		return file
	}
	return llvm.NewDIFileAttr(g.ctx, g.ctx.Str(""), g.ctx.Str(""))
}

// text converts a string, which is absent if it is empty.
func (g *debugGraph) text(n *lir.MDNode, f lir.Field) ir.Attribute {
	if s := n.Text(f); s != "" {
		return g.ctx.Str(s)
	}
	return nil
}

func (g *debugGraph) expression(n *lir.MDNode, f lir.Field) ir.Attribute {
	if expression := n.Node(f); isKind(expression, lir.DIExpression) {
		return expressionAttr(g.ctx, expression)
	}
	return nil
}

// An enumeration is the type of some named constants of the dialect.
type enumeration interface {
	~uint32 | ~uint64
	Def() *ir.EnumDef
}

// enumField returns the constant in a field. LLVM takes any number there, but the dialect's text has only names.
func enumField[E enumeration](g *debugGraph, n *lir.MDNode, f lir.Field) E {
	value := n.Uint(f)
	if value != 0 && !E(value).Def().Valid(value) && g.unnamed == nil {
		g.unnamed = fmt.Errorf("cannot import a !%v whose '%s' is %d: the llvm dialect has no name for that", n.Kind(), f, value)
	}
	return E(value)
}

func (g *debugGraph) tag(n *lir.MDNode) llvm.DwarfTag {
	return enumField[llvm.DwarfTag](g, n, lir.FieldTag)
}

// flagsOf returns the flags of a node, or none if the dialect lacks one of them.
func flagsOf(n *lir.MDNode) llvm.DIFlags {
	if flags := llvm.DIFlags(n.Uint(lir.FieldFlags)); flags.Def().Valid(uint64(flags)) {
		return flags
	}
	return 0
}

func expressionAttr(c *ir.Context, n *lir.MDNode) *ir.RecordAttr {
	var operations []ir.Attribute
	for rest := n.Ints(); len(rest) > 0; {
		size := min(lir.ExpressionOpSize(rest[0]), len(rest))
		operations = append(operations, llvm.NewDIExpressionElemAttr(c, llvm.DwarfOperation(rest[0]), rest[1:size]))
		rest = rest[size:]
	}
	return llvm.NewDIExpressionAttr(c, operations)
}

// languagesByName gives each DW_LNAME of DWARF 6 the DW_LANG of its first or only version.
var languagesByName = [...]string{
	1: "Ada83", "BLISS", "C", "C_plus_plus", "Cobol74", "Crystal", "D", "Dylan", "Fortran77", "Go", "Haskell", "Java",
	"Julia",
	"Kotlin", "Modula2", "Modula3", "ObjC", "ObjC_plus_plus", "OCaml", "OpenCL", "Pascal83", "PLI", "Python",
	"RenderScript",
	"Rust", "Swift", "UPC", "Zig", "Assembly", "C_sharp", "Mojo", "GLSL", "GLSL_ES", "HLSL", "OpenCL_CPP",
	"CPP_for_OpenCL",
	"SYCL", "Ruby", "Move", "Hylo", 0x2c: "Metal",
}

func (g *debugGraph) sourceLanguage(unit *lir.MDNode) llvm.DwarfLanguage {
	language := enumField[llvm.DwarfLanguage](g, unit, lir.FieldLanguage)
	if name := unit.Uint(lir.FieldSourceLanguageName); name != 0 && name < uint64(len(languagesByName)) {
		code, _ := language.Def().Lookup("DW_LANG_" + languagesByName[name])
		language = llvm.DwarfLanguage(code)
	}
	if language == 0 && g.unnamed == nil { // other fields are left out when they are zero
		g.unnamed = errors.New("cannot import a !DICompileUnit without a language that the llvm dialect has a name for")
	}
	return language
}
