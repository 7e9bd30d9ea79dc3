package spirv

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
	"github.com/goir-dev/goir/targets/spirv/internal/equiv"
)

// A grammarRun takes samples through binary, text and binary, and notes what they held.
type grammarRun struct {
	t       *testing.T
	opcodes map[spv.Op]bool
	kinds   map[spv.Kind]bool
	// The text must stand alone, so it is not parsed in the context that it came from.
	reading, parsing *ir.Context
}

// TestWholeGrammar is driven by the grammar's tables, so it covers whatever a new grammar adds, or says what it cannot.
func TestWholeGrammar(t *testing.T) {
	g := &grammarRun{t, map[spv.Op]bool{}, map[spv.Kind]bool{}, newStrictContext(t), newStrictContext(t)}
	reachable, inDialect := map[spv.Kind]bool{}, dialectInstructions()
	for _, set := range append([]spv.Set{*spv.Core()}, spv.ExtendedSets()...) {
		for i := range set.Instructions {
			def := &set.Instructions[i]
			styles := []sampleStyle{{}, {locals: true, full: true}}
			if inDialect[setOpcode{set.Name, def.Opcode}] {
				styles = append(styles, typedStyles...)
			}
			for _, kind := range kindsIn(def.Params, nil) {
				// Each enumerant goes through the first instruction that takes it.
				if !reachable[kind] && (set.Name != "" || hostsEnums(spv.Op(def.Opcode), kind)) {
					reachable[kind] = true
					styles = append(styles, enumStyles(def, kind)...)
				}
			}
			for _, style := range styles {
				if set.Name == "" {
					g.core(def, style)
				} else {
					g.extended(set.Name, def, style)
				}
			}
		}
	}
	for _, def := range spv.Core().Instructions {
		assert.True(t, g.opcodes[spv.Op(def.Opcode)], "no sample has %s", def.Name)
		for _, kind := range kindsIn(def.Params, nil) {
			assert.True(t, reachable[kind], "no instruction hosts %s", kind)
		}
	}
	for kind := range reachable {
		implied := kind == spv.KindIDResult || kind == spv.KindIDResultType || kind.Def().Category == spv.CategoryComposite
		assert.True(t, implied || g.kinds[kind], "no sample has an operand of kind %s", kind)
	}
}

// typedStyles has the pairs of types with which most operations of the spirv dialect verify.
var typedStyles = []sampleStyle{
	{values: floats, result: floats, locals: true},
	{values: floats, result: booleans, locals: true},
	{values: floats, result: signeds, locals: true},
	{values: signeds, result: signeds, locals: true},
	{values: signeds, result: booleans, locals: true},
	{values: signeds, result: floats, locals: true},
	{values: booleans, result: booleans, locals: true},
	{values: floatVectors, result: floats, locals: true},
	{values: floatVectors, result: floatVectors, locals: true},
	{values: signedVectors, result: signedVectors, locals: true},
	{values: matrices, result: matrices, locals: true},
}

type setOpcode struct {
	set    string
	opcode uint32
}

// dialectInstructions returns the instructions of a block that the spirv dialect has an operation for.
func dialectInstructions() map[setOpcode]bool {
	found := map[setOpcode]bool{}
	for i := range spirv.Dialect.Ops {
		switch e := spirv.Kind(i).Encoding(); {
		case e.Set != "":
			found[setOpcode{e.Set, e.Number}] = true
		case e.HasOpcode && scripts[spv.Op(e.Opcode)] == nil && e.Regular:
			found[setOpcode{"", uint32(e.Opcode)}] = true
		}
	}
	return found
}

// hostsEnums reports whether the sample of a core instruction takes its operands of a kind from its style.
func hostsEnums(op spv.Op, kind spv.Kind) bool {
	return scripts[op] == nil || slices.Contains([]spv.Op{spv.OpMemoryModel, spv.OpEntryPoint, spv.OpExecutionMode,
		spv.OpSource, spv.OpDecorate, spv.OpFunction, spv.OpLoopMerge, spv.OpSelectionMerge}, op) ||
		len(kind.Def().Enumerants) == 0
}

// kindsIn adds to found the kinds of some parameters, of their parts and of their enumerants' parameters.
func kindsIn(params []spv.Param, found []spv.Kind) []spv.Kind {
	for _, p := range params {
		if !slices.Contains(found, p.Kind) {
			found = kindsIn(p.Kind.Def().Parts, append(found, p.Kind))
			for _, e := range p.Kind.Def().Enumerants {
				found = kindsIn(e.Params, found)
			}
		}
	}
	return found
}

// enumStyles returns a style for each case of an enum, and for a mask also one with every bit.
func enumStyles(host *spv.InstructionDef, kind spv.Kind) (styles []sampleStyle) {
	var all uint32
	for _, e := range kind.Def().Enumerants {
		all |= e.Value
		styles = append(styles, sampleStyle{kind: kind, value: e.Value, full: !hasParam(host, kind)})
	}
	if kind.Def().Category == spv.CategoryBitEnum {
		styles = append(styles, sampleStyle{kind: kind, value: all, full: true})
	}
	return styles
}

var terminators = []spv.Op{spv.OpKill, spv.OpReturn, spv.OpUnreachable, spv.OpTerminateInvocation, spv.OpIgnoreIntersectionKHR,
	spv.OpTerminateRayKHR, spv.OpEmitMeshTasksEXT, spv.OpAbortKHR}

func (g *grammarRun) core(def *spv.InstructionDef, style sampleStyle) {
	op, s := spv.Op(def.Opcode), newSample(style)
	local := s.locals
	s.locals = false
	switch {
	case scripts[op] != nil:
		scripts[op](s, def)
	case def.Class == spv.ClassModeSetting || def.Class == spv.ClassExtension:
		s.instruction(&s.head, def, 0)
	case def.Class == spv.ClassDebug:
		s.instruction(&s.debug, def, 0)
	case strings.HasPrefix(def.Name, "OpType"):
		s.variable(s.instruction(&s.globals, def, 0))
	case strings.HasPrefix(def.Name, "OpConstant") || strings.HasPrefix(def.Name, "OpSpecConstant"):
		t := s.valueType()
		if strings.HasSuffix(def.Name, "True") || strings.HasSuffix(def.Name, "False") {
			t = s.boolean
		} else if strings.Contains(def.Name, "Composite") {
			t, s.full = s.declare(spv.OpTypeVector, t, 2), true
		}
		s.typed(&s.body, spv.OpCopyObject, t, s.instruction(&s.globals, def, t))
	case hasParam(def, spv.KindIDResult) && !hasParam(def, spv.KindIDResultType):
		s.instruction(&s.globals, def, 0)
	default:
		s.locals = local && op != spv.OpUntypedVariableKHR // which comes first in its function
		s.decorated(s.instruction(&s.body, def, s.typeOf(s.result)))
	}
	g.check(def.Name, s, slices.Contains(terminators, op))
}

// extended tries an extended instruction in a function and, if it may stand there, outside.
func (g *grammarRun) extended(set string, def *spv.InstructionDef, style sampleStyle) {
	for _, outside := range []bool{false, true} {
		if outside && !isNonSemanticSet(set) && !isOldDebugSet(set) {
			continue
		}
		s := newSample(style)
		to, t := &s.body, s.typeOf(s.result)
		if outside {
			to, t, s.locals = &s.globals, s.void, false
		}
		words := append([]uint32{s.importSet(set), def.Opcode}, s.operands(def.Params)...)
		s.decorated(s.typed(to, spv.OpExtInst, t, words...))
		g.check(set+" "+def.Name, s, false)
	}
}

func (g *grammarRun) check(name string, s *sample, terminated bool) {
	if s.kind != spv.KindRaw {
		name += fmt.Sprintf(" with %s %d", s.kind, s.value)
	}
	data := s.finish(terminated)
	before, err := spv.Decode(data)
	require.NoError(g.t, err, name)
	for rest := data[20:]; len(rest) > 0; rest = rest[4*int(binary.LittleEndian.Uint16(rest[2:])):] {
		g.opcodes[spv.Op(binary.LittleEndian.Uint16(rest))] = true
	}
	for _, in := range before.Instructions {
		for _, operand := range in.Operands {
			g.kinds[operand.Kind] = true
		}
	}
	modes := []bool{false}
	if len(s.debug.Words) > 0 || s.sampleStyle == (sampleStyle{}) {
		modes = append(modes, true)
	}
	for _, lossless := range modes {
		text, after, err := g.throughText(data, lossless)
		if err != nil {
			g.t.Errorf("%s: %v\n%s", name, err, text)
		} else if d := equiv.Compare(before, after, lossless); d != nil {
			g.t.Errorf("%s: %s: %v became %v\n%s", name, d.Reason, d.A, d.B, text)
		} else if strings.Contains(text, spirvx.KindRaw.String()) {
			g.t.Errorf("%s: kept as raw words\n%s", name, text)
		}
	}
}

// throughText takes a binary to text, and that to a binary in another context.
func (g *grammarRun) throughText(data []byte, lossless bool) (text string, again *spv.Module, err error) {
	m, err := Deserialize(g.reading, data, DeserializeOptions{Lossless: lossless})
	if err != nil {
		return "", nil, err
	}
	text = string(asm.Append(nil, m.Operation, asm.PrintOptions{DebugInfo: lossless}))
	root, err := asm.Parse(g.parsing, ir.NewSource("in.mlir", []byte(text)), asm.ParseOptions{NoImplicitModule: true})
	if err != nil {
		return text, nil, err
	}
	if data, err = Serialize(nil, spirv.ModuleOp{Operation: root}, Options{}); err != nil {
		return text, nil, err
	}
	again, err = spv.Decode(data)
	return text, again, err
}

// newStrictContext returns a context in which a warning fails the test.
func newStrictContext(t *testing.T) *ir.Context {
	c := ir.NewContext(spirv.Dialect, spirvx.Dialect)
	c.OnDiagnostic = func(d *ir.Diagnostic) { t.Error(d) }
	return c
}
