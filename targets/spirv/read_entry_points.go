package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

// entryOperands returns what follows the execution model, if any: the function or graph, the name, and the interface.
func entryOperands(in *spv.Instruction) []spv.Operand {
	if in.Op == spv.OpEntryPoint {
		return in.Operands[1:]
	}
	return in.Operands
}

// nameDefinitions gives each function and graph its symbol. An entry point has the first claim to its name, because the
// spirv dialect has no other place for that.
func (r *reader) nameDefinitions() {
	for i := range r.outside {
		if r.at = &r.outside[i]; r.at.Op != spv.OpEntryPoint && r.at.Op != spv.OpGraphEntryPointARM {
			continue
		}
		operands, want := entryOperands(r.at), spv.OpFunction
		if r.at.Op != spv.OpEntryPoint {
			want = spv.OpGraphARM
		}
		if len(operands) < 2 || operands[0].Kind == spv.KindRaw {
			r.failf("unknown execution model %d", r.at.Operands[0].Word())
			return
		}
		id := operands[0].Word()
		if in := r.definition(id); in == nil || in.Op != want || r.isOutside(id) {
			r.failf("%%%d is not defined by an %s", id, want)
			return
		}
		if e, name := r.own(id), operands[1].Text(); e.symbol == nil && name != "" {
			e.symbol = r.ctx.SymbolRef(takeName(r.taken, name))
		}
	}
	// The names are chosen in order, and their attributes made side by side.
	names := make([]string, len(r.heads))
	for i := range r.heads {
		if id := r.heads[i].Result; r.entity(id).symbol == nil {
			names[i] = r.chooseSymbol(id)
		}
	}
	parallel.For((len(names)+headBatch-1)/headBatch, r.ctx.Threads, func(_, n int) {
		for i := n * headBatch; i < min(len(names), (n+1)*headBatch); i++ {
			if names[i] != "" {
				r.own(r.heads[i].Result).symbol = r.ctx.SymbolRef(names[i])
			}
		}
	})
}

// settleModeOperands prepares the ids that execution modes name, so that functions see them in their final form.
func (r *reader) settleModeOperands() {
	for i := range r.outside {
		if r.at = &r.outside[i]; r.at.Op == spv.OpExecutionModeId {
			r.outerList(r.at.Operands)
		}
	}
}

// entryPoints adds the entry points and their modes, which follow the functions.
func (r *reader) entryPoints() {
	type modelOf struct{ function, model uint32 }
	seen := map[modelOf]bool{}
	for i := range r.outside {
		in, own := &r.outside[i], false
		switch r.at = in; in.Op {
		case spv.OpEntryPoint:
			key := modelOf{in.Operands[1].Word(), in.Operands[0].Word()}
			own, seen[key] = !seen[key] && r.ownEntryPoint(in), true
		case spv.OpGraphEntryPointARM:
			own = r.ownGraphEntryPoint(in)
		case spv.OpExecutionMode:
			own = r.ownExecutionMode(in)
		case spv.OpExecutionModeId:
		default:
			continue
		}
		if !own && r.extend("this instruction") {
			r.extendedMember(in)
		}
	}
}

// ownInterface returns the variables of an entry point, or nil if the spirv dialect cannot hold them or its name.
func (r *reader) ownInterface(in *spv.Instruction) *ir.ArrayAttr {
	operands := entryOperands(in)
	if r.entity(operands[0].Word()).symbol.Root() != operands[1].Text() {
		return nil
	}
	var variables []ir.Attribute
	for _, operand := range operands[2:] {
		e := r.entity(operand.Word())
		if spirv.KindOf(e.op) != spirv.KindGlobalVariable {
			return nil
		}
		variables = append(variables, e.symbol)
	}
	return r.ctx.Array(variables...)
}

func (r *reader) ownEntryPoint(in *spv.Instruction) bool {
	model, variables := spirv.ExecutionModel(in.Operands[0].Word()), r.ownInterface(in)
	if !isCase(model) || variables == nil {
		return false
	}
	s := r.start(spirv.KindEntryPoint)
	s.SetSlot(spirv.SlotEntryPointExecutionModel, model.Attr(r.ctx))
	s.SetSlot(spirv.SlotEntryPointFn, r.entity(in.Operands[1].Word()).symbol)
	s.SetSlot(spirv.SlotEntryPointInterface, variables)
	r.b.Create(s)
	return true
}

func (r *reader) ownGraphEntryPoint(in *spv.Instruction) bool {
	graph, variables := r.entity(in.Operands[0].Word()), r.ownInterface(in)
	if variables == nil {
		return false
	}
	graph.op.SetSlot(spirv.SlotGraphARMEntryPoint, r.ctx.Bool(true))
	s := r.start(spirv.KindGraphEntryPointARM)
	s.SetSlot(spirv.SlotGraphEntryPointARMFn, graph.symbol)
	s.SetSlot(spirv.SlotGraphEntryPointARMInterface, variables)
	r.b.Before(graph.op)
	r.b.Create(s)
	r.b.AtEnd(graph.op.Block())
	return true
}

func (r *reader) ownExecutionMode(in *spv.Instruction) bool {
	function, mode := r.entity(in.Operands[0].Word()), spirv.ExecutionMode(in.Operands[1].Word())
	isNotNumber := func(o spv.Operand) bool { return o.Kind != spv.KindLiteralInteger }
	if spirv.KindOf(function.op) != spirv.KindFunc || !isCase(mode) || slices.ContainsFunc(in.Operands[2:], isNotNumber) {
		return false
	}
	var values []ir.Attribute
	for _, operand := range in.Operands[2:] {
		values = append(values, r.ctx.I32(int32(operand.Word())))
	}
	s := r.start(spirv.KindExecutionMode)
	s.SetSlot(spirv.SlotExecutionModeFn, function.symbol)
	s.SetSlot(spirv.SlotExecutionModeExecutionMode, mode.Attr(r.ctx))
	s.SetSlot(spirv.SlotExecutionModeValues, r.ctx.Array(values...))
	r.b.Create(s)
	return true
}
