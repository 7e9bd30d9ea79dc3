package standard_test

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// LLVM's verifier has rules that no signature shows. These tables keep the instances within them.
var (
	// onlyVersion gives the one overloaded version of an intrinsic that is tried.
	onlyVersion = map[string]string{
		"llvm.get.active.lane.mask": "v4i1.i32",
		"llvm.llround":              "i64.f32",
		"llvm.ptrmask":              "p0.i64",
		"llvm.stepvector":           "v4i32",
		"llvm.vector.extract":       "v4i32.v8i32",
		"llvm.vector.insert":        "v8i32.v4i32",
		"llvm.vp.fpext":             "v4f32.v4f16",
		"llvm.vp.fptosi":            "v4i32.v4f32",
		"llvm.vp.fptoui":            "v4i32.v4f32",
		"llvm.vp.ptrtoint":          "v4i64.v4p0",
		"llvm.vp.fptrunc":           "v4f16.v4f32",
		"llvm.vp.inttoptr":          "v4p0.v4i64",
		"llvm.vp.sext":              "v4i64.v4i32",
		"llvm.vp.sitofp":            "v4f32.v4i32",
		"llvm.vp.trunc":             "v4i32.v4i64",
		"llvm.vp.uitofp":            "v4f32.v4i32",
		"llvm.vp.zext":              "v4i64.v4i32",

		"llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4":   "v8i32.v8i32",
		"llvm.amdgcn.mfma.scale.f32.32x32x64.f8f6f4":    "v8i32.v8i32",
		"llvm.amdgcn.wmma.scale.f32.16x16x128.f8f6f4":   "v8f32.v16i32.v16i32",
		"llvm.amdgcn.wmma.scale16.f32.16x16x128.f8f6f4": "v8f32.v16i32.v16i32",
	}
	// onlyZeros lists the intrinsics whose constant arguments have few valid values.
	onlyZeros = []string{"llvm.prefetch", "llvm.vector.extract", "llvm.vector.insert"}
	// pointerSources gives the operation that must define the pointer arguments of an intrinsic.
	pointerSources = map[string]string{
		"llvm.coro.id":             "llvm.mlir.zero",
		"llvm.lifetime.end":        "llvm.mlir.poison",
		"llvm.lifetime.start":      "llvm.mlir.poison",
		"llvm.threadlocal.address": "llvm.mlir.addressof @g",
	}
)

// An instanceMaker writes modules that each use one table-driven operation. It takes the types from LLVM's signature of
// the intrinsic, and tries overloads until the operation's own constraints are met.
type instanceMaker struct {
	ctx   *ir.Context
	lir   *lir.Context
	stock []*lir.Type
	types map[*lir.Type]ir.Type
}

// An instance is a request for a module.
type instance struct {
	def   *ir.OpDef
	entry *llvm.Intrinsic
	// rich prefers vectors and other address spaces, sets optional attributes, and varies the constants.
	rich bool
}

func newInstanceMaker(dialects ...*ir.Dialect) *instanceMaker {
	m := &instanceMaker{ctx: ir.NewContext(dialects...), lir: lir.NewContext(), types: map[*lir.Type]ir.Type{}}
	m.ctx.Threads = 1
	c := m.lir
	scalars := []*lir.Type{
		c.IntType(32), c.IntType(64), c.IntType(16), c.FloatType(ir.F32), c.FloatType(ir.F16), c.FloatType(ir.BF16),
		c.PointerType(0), c.PointerType(1), c.PointerType(3), c.PointerType(8),
	}
	m.stock = append(slices.Clone(scalars), c.VectorType(c.IntType(1), 4, false))
	for _, n := range []uint64{16, 4, 8} {
		for _, elem := range scalars[:7] {
			m.stock = append(m.stock, c.VectorType(elem, n, false))
		}
	}
	return m
}

// spell returns the text of an LLVM type in the llvm dialect.
func spell(t *lir.Type) string {
	switch t.Kind() {
	case lir.PointerKind:
		return fmt.Sprintf("!llvm.ptr<%d>", t.AddrSpace())
	case lir.VectorKind:
		return fmt.Sprintf("vector<%dx%s>", t.Len(), spell(t.Elem()))
	case lir.StructKind:
		return "!llvm.struct<(" + spellAll(t.Members()) + ")>"
	case lir.FloatKind:
		return t.Format().String()
	case lir.IntKind:
		return lltext.TypeString(t)
	}
	return "!llvm." + lltext.TypeString(t)
}

func spellAll(types []*lir.Type) string {
	texts := make([]string, len(types))
	for i, t := range types {
		texts[i] = spell(t)
	}
	return strings.Join(texts, ", ")
}

func (m *instanceMaker) parse(text string) (*ir.Operation, error) {
	return asm.Parse(m.ctx, ir.NewSource("instance", []byte(text)), asm.ParseOptions{})
}

func (m *instanceMaker) admits(group ir.ValueDef, t *lir.Type) bool {
	if m.types[t] == nil {
		module, err := m.parse("module attributes {a.t = " + spell(t) + "} {}")
		if err != nil {
			return false
		}
		m.types[t] = module.Attr("a.t").(*ir.TypeAttr).Value()
	}
	return group.Type == nil || group.Type.Match(m.types[t])
}

// immediateAt returns the attribute that holds an argument of the call, or nil.
func (in instance) immediateAt(position int) *ir.AttrDef {
	for _, immediate := range in.entry.Immediates {
		if immediate.Position == position {
			return &in.def.Attrs[immediate.Slot]
		}
	}
	return nil
}

// groupAt returns the operand group that gives an argument of the call. A variadic group takes all that remain.
func (in instance) groupAt(position int) ir.ValueDef {
	group := position
	for _, immediate := range in.entry.Immediates {
		if immediate.Position < position {
			group--
		}
	}
	return in.def.Operands[min(group, len(in.def.Operands)-1)]
}

// choices returns the types to try for each overload.
func (m *instanceMaker) choices(in instance) (choices [][]*lir.Type) {
	add := func(group ir.ValueDef) {
		list := slices.DeleteFunc(slices.Clone(m.stock), func(t *lir.Type) bool { return !m.admits(group, t) })
		if in.rich {
			slices.Reverse(list)
		}
		choices = append(choices, list)
	}
	for range in.entry.OverloadedResults {
		if in.entry.NumResults > 1 {
			add(ir.ValueDef{})
		} else {
			add(in.def.Results[0])
		}
	}
	for _, position := range in.entry.OverloadedOperands {
		if in.immediateAt(position) != nil {
			choices = append(choices, []*lir.Type{m.lir.IntType(64)})
		} else {
			add(in.groupAt(position))
		}
	}
	return choices
}

// product yields each way to take one member of every list.
func product[T any](lists [][]T) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		if len(lists) == 0 {
			yield(nil)
			return
		}
		for head := range product(lists[:len(lists)-1]) {
			for _, last := range lists[len(lists)-1] {
				if !yield(append(slices.Clip(head), last)) {
					return
				}
			}
		}
	}
}

// make returns a valid module, or the reason why the last try was not one.
func (m *instanceMaker) make(in instance) (string, error) {
	id, ok := lir.LookupIntrinsic(in.entry.Name)
	if !ok {
		return "", fmt.Errorf("LLVM has no intrinsic %s", in.entry.Name)
	}
	err := fmt.Errorf("no types suit %s", id)
	for overloads := range product(m.choices(in)) {
		if only, ok := onlyVersion[in.entry.Name]; ok && id.Name(overloads...) != in.entry.Name+"."+only {
			continue
		}
		t, ok := id.Type(m.lir, overloads...)
		if !ok {
			continue
		}
		if _, ok := id.Match(m.lir, t); ok {
			text := in.module(m.ctx, t, id.Attrs(m.lir, t))
			if _, err = m.parse(text); err == nil {
				return text, nil
			}
		}
	}
	return "", err
}

// module writes a function that passes its arguments to the operation, and returns the result.
func (in instance) module(c *ir.Context, t *lir.Type, attrs lir.AttrList) string {
	var params, operands, inherent []string
	var types []*lir.Type
	var body strings.Builder
	for i, param := range t.Members() {
		if attr := in.immediateAt(i); attr != nil {
			typ := spell(param)
			if build := attr.Constraint.ValueType; build != nil {
				typ = build(c).String()
			}
			value := fmt.Sprint(in.constant(i, param))
			if param.Kind() == lir.FloatKind {
				value = "0." + value
			}
			inherent = append(inherent, fmt.Sprintf("%s = %s : %s", attr.Name, value, typ))
			continue
		}
		name := fmt.Sprint("%a", i)
		operands, types = append(operands, name), append(types, param)
		switch {
		case attrs.Param(i).Has(lir.AttrImmArg):
			fmt.Fprintf(&body, "%s = llvm.mlir.constant(%d : %s) : %[3]s\n", name, in.constant(i, param), spell(param))
		case pointerSources[in.entry.Name] != "":
			fmt.Fprintf(&body, "%s = %s : %s\n", name, pointerSources[in.entry.Name], spell(param))
		case param.Kind() == lir.TokenKind:
			fmt.Fprintf(&body, "%s = llvm.mlir.none : !llvm.token\n", name)
		default:
			params = append(params, name+": "+spell(param))
		}
	}
	inherent = append(inherent, in.otherAttrs(len(operands))...)
	call := fmt.Sprintf("%q(%s) {%s} : (%s) ->",
		in.def.Name, strings.Join(operands, ", "), strings.Join(inherent, ", "), spellAll(types))
	head := "llvm.mlir.global thread_local @g() : i32\nllvm.func @f(" + strings.Join(append(params, "..."), ", ") + ")"
	switch result := spell(t.Result()); {
	case len(in.def.Results) == 0:
		return fmt.Sprintf("%s {\n%s%s ()\nllvm.return\n}\n", head, &body, call)
	case t.Result().Kind() == lir.VoidKind: // llvm.intr.coro.end has kept a result that the intrinsic has lost.
		return fmt.Sprintf("%s {\n%s%%r = %s i1\nllvm.return\n}\n", head, &body, call)
	case t.Result().Kind() == lir.TokenKind:
		return fmt.Sprintf("%s {\n%s%%r = %s %s\nllvm.return\n}\n", head, &body, call, result)
	default:
		return fmt.Sprintf("%s -> %s {\n%s%%r = %s %[2]s\nllvm.return %%r : %[2]s\n}\n", head, result, &body, call)
	}
}

// constant returns the value of a constant argument. Those of a rich instance differ, so that their order shows.
func (in instance) constant(position int, t *lir.Type) int {
	switch {
	case !in.rich || slices.Contains(onlyZeros, in.entry.Name):
		return 0
	case t.IsInt(1):
		return position % 2
	}
	return position%3 + 1 // Many selectors have two bits.
}

// otherAttrs returns the attributes that are no arguments of the call.
func (in instance) otherAttrs(numOperands int) (list []string) {
	const scope = "[#llvm.alias_scope<id = \"s\", domain = <id = \"d\">>]"
	const scalar = "<id = \"int\", members = {<#llvm.tbaa_root<id = \"root\">, 0>}>"
	optional := map[string]string{
		"fastmathFlags":  "#llvm.fastmath<nnan, contract>",
		"alias_scopes":   scope,
		"noalias_scopes": strings.Replace(scope, `"s"`, `"t"`, 1),
		"tbaa":           "[#llvm.tbaa_tag<base_type = " + scalar + ", access_type = " + scalar + ", offset = 0>]",
		"access_groups":  "[#llvm.access_group<id = distinct[0]<>>]",
		"range":          "#llvm.constant_range<i32, 1, 65>",
		"arg_attrs":      "[{llvm.noundef}" + strings.Repeat(", {}", max(numOperands-1, 0)) + "]",
	}
	for _, attr := range in.def.Attrs {
		if value, ok := optional[attr.Name]; ok && in.rich {
			list = append(list, attr.Name+" = "+value)
		} else if attr.Name == "op_bundle_sizes" {
			list = append(list, "op_bundle_sizes = array<i32>")
		}
	}
	return list
}
