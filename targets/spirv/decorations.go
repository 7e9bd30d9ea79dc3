package spirv

import (
	"math"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// wholeTarget stands for the member of a decoration that is not on a member.
const wholeTarget = -1

// decorationNamed returns the decoration that an attribute's name spells in snake case, or nil.
func decorationNamed(name string) *spv.Enumerant {
	name = strings.ReplaceAll(name, "_", "")
	matches := func(text string) bool { return len(text) == len(name) && strings.EqualFold(text, name) }
	all := spv.KindDecoration.Def().Enumerants
	for i := range all {
		if matches(all[i].Name) || slices.ContainsFunc(all[i].Aliases, matches) {
			return &all[i]
		}
	}
	return nil
}

func (s *serializer) decorateByName(target spv.ID, a ir.NamedAttr) {
	if extended, ok := a.Value.(*spirvx.DecorationsAttr); ok {
		s.decorateExtended(target, extended)
	} else if d := decorationNamed(a.Name); d != nil {
		s.decorate(target, wholeTarget, spirv.Decoration(d.Value), a.Value)
	} else {
		s.failf("cannot serialize the attribute '%s': it is not the name of a decoration in snake case", a.Name)
	}
}

// decorateWherePossible writes the attributes that name decorations, and warns of the others.
func (s *serializer) decorateWherePossible(target spv.ID, attrs []ir.NamedAttr) {
	for _, a := range attrs {
		if ir.Is[*spirvx.DecorationsAttr](a.Value) || decorationNamed(a.Name) != nil {
			s.decorateByName(target, a)
		} else {
			s.leaveOut(a.Name)
		}
	}
}

// leaveOutAttrs warns of the discardable attributes of an operation that has no id of its own to decorate.
func (s *serializer) leaveOutAttrs(op *ir.Operation) {
	for _, a := range op.Discardable().Entries() {
		s.leaveOut(a.Name)
	}
}

// leaveOut warns that an attribute of the current operation is lost, unless it says nothing about the program.
func (s *serializer) leaveOut(name string) {
	if name != ir.SymbolVisibilityAttr && name != "spirv.target_env" && name != spirvx.ExactNamesAttrName &&
		name != spirvx.LinesAttrName && name != spirvx.AfterTerminatorAttrName {
		s.ctx.Report(ir.Warningf(s.at.Loc(), "the attribute '%s' of '%s' has no place in SPIR-V, and is left out", name, s.at.Name()))
	}
}

// decorate writes a decoration with the operands that value holds. It writes one for each element of an array of records.
func (s *serializer) decorate(target spv.ID, member int, decoration spirv.Decoration, value ir.Attribute) {
	def := spv.KindDecoration.Enumerant(uint32(decoration))
	if def == nil {
		s.failf("unhandled decoration %d", uint32(decoration))
		return
	}
	values := []ir.Attribute{value}
	if list, ok := value.(*ir.ArrayAttr); ok && len(list.Elems()) > 0 && len(def.Params) > 1 && ir.Is[*ir.RecordAttr](list.Elems()[0]) {
		values = list.Elems()
	}
	for _, value := range values {
		mark := s.begin(target)
		if member != wholeTarget {
			s.push(uint32(member))
		}
		s.push(def.Value)
		if !s.pushDecorationOperands(def.Params, value) {
			s.failf("the decoration %s takes %s, not %v", def.Name, describeParams(def.Params), value)
		}
		s.emit(&s.sections[annotations], decoratingOp(def, member), mark)
	}
}

func decoratingOp(def *spv.Enumerant, member int) spv.Op {
	onlyStrings := len(def.Params) > 0 && !slices.ContainsFunc(def.Params, func(p spv.Param) bool { return p.Kind != spv.KindLiteralString })
	switch {
	case onlyStrings && member != wholeTarget:
		return spv.OpMemberDecorateString
	case onlyStrings:
		return spv.OpDecorateString
	case member != wholeTarget:
		return spv.OpMemberDecorate
	}
	return spv.OpDecorate
}

func describeParams(params []spv.Param) string {
	if len(params) == 0 {
		return "no value"
	}
	var kinds []string
	for _, p := range params {
		kinds = append(kinds, p.Kind.String())
	}
	return "a " + strings.Join(kinds, " and a ")
}

// pushDecorationOperands reports whether value has the operands that params defines: one itself, and several as an array
// or as a record.
func (s *serializer) pushDecorationOperands(params []spv.Param, value ir.Attribute) bool {
	operands := []ir.Attribute{value}
	switch value := value.(type) {
	case nil, *ir.UnitAttr:
		operands = nil
	case *ir.ArrayAttr:
		operands = value.Elems()
	case *ir.RecordAttr:
		if value.Def() == spirv.DecorationAttrDef {
			operands = nil
		} else if len(value.Params()) > 1 {
			operands = value.Params()
		}
	}
	repeats := len(params) == 1 && params[0].Quantifier == spv.Repeated
	if len(operands) != len(params) && !repeats {
		return false
	}
	for i, operand := range operands {
		if !s.pushDecorationOperand(params[min(i, len(params)-1)].Kind, operand) {
			return false
		}
	}
	return true
}

func (s *serializer) pushDecorationOperand(kind spv.Kind, a ir.Attribute) bool {
	category := kind.Def().Category
	isEnum := category == spv.CategoryValueEnum || category == spv.CategoryBitEnum
	switch a := a.(type) {
	case *ir.StringAttr:
		if kind == spv.KindLiteralString {
			s.pushString(a.Value())
			return true
		}
		if e := kind.Lookup(a.Value()); e != nil {
			s.push(e.Value)
			return true
		}
	case *ir.IntegerAttr:
		s.push(uint32(a.Int64()))
		return (isEnum || kind == spv.KindLiteralInteger) && math.MinInt32 <= a.Int64() && a.Int64() <= math.MaxUint32
	case *ir.FloatAttr:
		s.push(math.Float32bits(float32(a.Value().Float64())))
		return kind == spv.KindLiteralFloat
	case *ir.RecordAttr:
		if params := a.Def().Params; isEnum && len(params) == 1 && params[0].Enum != nil && params[0].Enum.Name == kind.String() {
			s.push(uint32(a.Uint(0)))
			return true
		}
	}
	return false
}
