// Package spirvx is the dialect for what SPIR-V has and MLIR's spirv dialect lacks. Its operations, types and
// attributes mix freely with that dialect's inside a spirv.module. docs/spirv.md describes the syntax.
//
// # Instructions
//
// There is an operation for each core and extended instruction of the Khronos grammar: spirvx.ImageGather for
// OpImageGather, spirvx.GL.Modf for Modf of GLSL.std.450. All have one layout, which [Op] reads and [Instruction] builds.
// Instructions that give a module its structure are refused by the verifier: types are [Type] values, and functions,
// blocks, phis and branches are those of the spirv dialect.
//
// In a function, an instruction's result id is the operation's result. It may be left out if it is void and unused; a
// void result has the type none. At module level the result id is a symbol and its type an attribute; either may be left
// out, for an unused id and for void.
//
// # Operand lists
//
// An operation, a [Type] and a [Decoration] each hold the operands of their instruction, less the result and its type, as
// a flat list of attributes in the order of the binary. Where the grammar wants an id, an item is one of:
//
//   - [*ir.UnitAttr]: the operation's next SSA operand ([NextValue])
//   - [*ir.TypeAttr]: a type, with none for void
//   - [*ir.SymbolRefAttr]: a symbol of the module, of either dialect, which may be defined later
//   - [*ConstantAttr]: a plain constant
//   - [*TextAttr]: an OpString
//   - [*LabelAttr]: a block of the function
//
// Elsewhere it is one of:
//
//   - [*ir.IntegerAttr]: a number, the bits of a float, an enumerant or a mask, as a signless integer with 32 bits for
//     each word ([Literal]); the parameters of an enumerant follow it in the list
//   - [*ir.StringAttr]: a literal string
//
// So a list can be written to a binary without the grammar. After an enumerant that the grammar lacks, any items may follow.
//
// # Plain control flow
//
// spirvx.SelectionMerge and spirvx.LoopMerge stand just before the branch that ends their block. The blocks that they name
// are not successors, since no control passes that way: each begins with a spirvx.mlir.label ([KindLabel]), whose number is
// unique in the function, and the merge operation holds a [LabelAttr] with that number.
//
// # Decorations and names
//
// A [DecorationsAttr] under [DecorationsAttrName] decorates the id that an operation of either dialect defines, or an argument
// of a function. A block's argument has no attributes, so it is the first operand of a spirvx.Decorate or a spirvx.Name.
package spirvx

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

//go:generate go run github.com/goir-dev/goir/internal/gen/spirvxops -o ops_gen.go

const dialectName = "spirvx"

// Dialect is the spirvx dialect.
var Dialect = &ir.Dialect{Name: dialectName, Depends: dependencies[:], Ops: opDefs[:], Setup: setup}

var dependencies = [...]*ir.Dialect{spirv.Dialect}

func setup(d *ir.DialectInfo) {
	d.VerifyAttr, d.VerifyArgAttr, d.VerifyResultAttr = verifyAttr, verifyValueAttr, verifyValueAttr
	asm.SetDialectSyntax(d, &asm.DialectSyntax{
		ParseType: parseType, ParseAttr: parseAttr, Print: printElement, Alias: aliasOf,
	})
	syntax := &asm.OpSyntax{Parse: parseOp, Print: printOp}
	for i := range d.Def.Ops {
		info := d.OpAt(i)
		info.Verify, info.VerifySymbolUses = verifyOp, verifySymbolUses
		asm.SetOpSyntax(info, syntax)
	}
}

// The discardable attributes that have the dialect's prefix.
const (
	// DecorationsAttrName holds a [DecorationsAttr].
	DecorationsAttrName = "spirvx.decorations"
	// ExactNamesAttrName is a unit attribute of a spirv.module whose ids have only the names that it gives with [DebugName] and
	// spirvx.Name. Without it, a symbol or a structure is also named after itself.
	ExactNamesAttrName = "spirvx.exact_names"
	// LinesAttrName is a unit attribute of a spirv.module whose operations are located in the shader's source, so that each
	// loc(...) with a position is written as an OpLine.
	LinesAttrName = "spirvx.lines"
	// AfterTerminatorAttrName is a unit attribute of an extended instruction without a result that is written after the next
	// terminator. Optimizers end a debug scope there.
	AfterTerminatorAttrName = "spirvx.after_terminator"
)

// The slots of every operation's inherent attributes.
const (
	slotList = iota
	slotSymbol
	slotType
	slotSet
	slotForwardRefs
)

// The parts that the definitions share. The compiler copies a slice at build time, but slices an array at start-up.
var (
	operandDefs = []ir.ValueDef{{Name: "values", Arity: ir.Variadic}}
	resultDefs  = []ir.ValueDef{{Name: "result", Arity: ir.Optional}}
	attrDefs    = []ir.AttrDef{
		slotList:        {Name: "list", Optional: true},
		slotSymbol:      {Name: ir.SymbolNameAttr, Optional: true},
		slotType:        {Name: "type", Optional: true},
		slotSet:         {Name: "set", Optional: true},
		slotForwardRefs: {Name: "forward_refs", Optional: true},
	}
)
