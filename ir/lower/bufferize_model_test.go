package lower_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var tensorRounds = flag.Int("tensor-rounds", 1, "how many batches of random programs on tensors to run")

// TestBufferizationKeepsValues runs random programs that update tensors while older versions are still in use, and compares
// what they print with a model in which a tensor never changes.
func TestBufferizationKeepsValues(t *testing.T) {
	const boundaries = "bufferize-function-boundaries allow-return-allocs-from-loops "
	for i, options := range []string{
		"", "function-boundary-type-conversion=identity-layout-map analysis-heuristic=top-down", "copy-before-write",
	} {
		for round := range *tensorRounds {
			source, want := randomTensorProgram(rand.New(rand.NewPCG(uint64(i), uint64(round))), 8)
			got := printed(t, "builtin.module(one-shot-bufferize{"+boundaries+options+"},convert-linalg-to-loops,lower-to-llvm)", source)
			require.Equal(t, want, got, "round %d with %q:\n%s", round, options, source)
		}
	}
}

// A tensorVar is a tensor of 4 or 8 integers. One that is blank has elements that must not be read.
type tensorVar struct {
	name  string
	size  int
	blank bool
}

func (v tensorVar) typ() string { return fmt.Sprintf("tensor<%dxi32>", v.size) }

// A tensorState holds the elements of each tensor, and each index as a list of one.
type tensorState map[string][]int32

// A tensorBlock is the model of a block: what is in scope, and what its operations do.
type tensorBlock struct {
	tensors []tensorVar
	// indices names values from 0 to 3.
	indices []string
	steps   []func(tensorState)
	depth   int
}

func (b *tensorBlock) run(s tensorState) {
	for _, step := range b.steps {
		step(s)
	}
}

func (b *tensorBlock) nested(args ...tensorVar) *tensorBlock {
	return &tensorBlock{tensors: slices.Concat(b.tensors, args), indices: slices.Clone(b.indices), depth: b.depth + 1}
}

type tensorFunc struct {
	name          string
	args, results []tensorVar
	body          *tensorBlock
}

// A tensorProgram writes a program and its model side by side.
type tensorProgram struct {
	*rand.Rand
	text, output strings.Builder
	names        int
	funcs        []tensorFunc
}

func randomTensorProgram(r *rand.Rand, count int) (source, output string) {
	p := &tensorProgram{Rand: r}
	var calls strings.Builder
	for i := range count {
		p.funcs = nil
		for range 2 {
			p.function([]tensorVar{p.fresh(8), p.fresh(4 << p.IntN(2))}, 2, 2)
		}
		main := p.function(nil, 0, 0)
		main.body.run(tensorState{})
		fmt.Fprintf(&calls, "call @%s() : () -> ()\nvector.print str \"end %d\\n\"\n", main.name, i)
		fmt.Fprintf(&p.output, "end %d\n", i)
	}
	p.line("func.func @main() -> i32 {\n%s%%zero = arith.constant 0 : i32\nreturn %%zero : i32\n}", &calls)
	return p.text.String(), p.output.String()
}

func (p *tensorProgram) line(format string, args ...any) { fmt.Fprintf(&p.text, format+"\n", args...) }

func (p *tensorProgram) name() string {
	p.names++
	return fmt.Sprintf("%%v%d", p.names)
}

func (p *tensorProgram) fresh(size int) tensorVar { return tensorVar{name: p.name(), size: size} }

func listOf(vars []tensorVar, spell func(tensorVar) string) string {
	parts := make([]string, len(vars))
	for i, v := range vars {
		parts[i] = spell(v)
	}
	return strings.Join(parts, ", ")
}

func namesOf(vars []tensorVar) string {
	return listOf(vars, func(v tensorVar) string { return v.name })
}

func typesOf(vars []tensorVar) string { return listOf(vars, tensorVar.typ) }

func declare(vars []tensorVar) string {
	return listOf(vars, func(v tensorVar) string { return v.name + ": " + v.typ() })
}

// pass gives the values of some tensors to others, all at once.
func (s tensorState) pass(to, from []tensorVar) {
	values := make([][]int32, len(from))
	for i, v := range from {
		values[i] = s[v.name]
	}
	for i, v := range to {
		s[v.name] = values[i]
	}
}

// pick returns a tensor of a size, more likely a recent one.
func (p *tensorProgram) pick(b *tensorBlock, size int, mayBeBlank bool) tensorVar {
	for {
		for _, v := range slices.Backward(b.tensors) {
			if v.size == size && (mayBeBlank || !v.blank) && p.IntN(3) == 0 {
				return v
			}
		}
	}
}

func (p *tensorProgram) pickLike(b *tensorBlock, like []tensorVar) (picked []tensorVar) {
	for _, v := range like {
		picked = append(picked, p.pick(b, v.size, false))
	}
	return picked
}

func (p *tensorProgram) freshLike(like []tensorVar) (vars []tensorVar) {
	for _, v := range like {
		vars = append(vars, p.fresh(v.size))
	}
	return vars
}

func (p *tensorProgram) function(args []tensorVar, results, depth int) tensorFunc {
	f := tensorFunc{name: p.name()[1:], args: args, body: &tensorBlock{tensors: slices.Clone(args), depth: depth}}
	for range results {
		f.results = append(f.results, p.fresh(4<<p.IntN(2)))
	}
	b := f.body
	p.line("func.func @%s(%s) -> (%s) {", f.name, declare(args), typesOf(f.results))
	p.line("%%c4 = arith.constant 4 : index\n%%pad = arith.constant 0 : i32")
	for i := range int32(4) {
		name := fmt.Sprintf("%%c%d", i)
		p.line("%s = arith.constant %d : index", name, i)
		b.indices, b.steps = append(b.indices, name), append(b.steps, func(s tensorState) { s[name] = []int32{i} })
	}
	for _, size := range []int{4, 8} {
		blank, constant, elements := p.fresh(size), p.fresh(size), make([]int32, size)
		for i := range elements {
			elements[i] = p.Int32N(1000)
		}
		blank.blank = true
		p.define(b, blank, func(tensorState) []int32 { return make([]int32, size) }, "tensor.empty() : %s", blank.typ())
		p.define(b, constant, func(tensorState) []int32 { return elements }, "arith.constant dense<%s> : %s",
			strings.ReplaceAll(fmt.Sprint(elements), " ", ", "), constant.typ())
		p.update(b, p.fresh(size), constant)
	}
	p.statements(b, 16-6*depth)
	if f.results = p.pickLike(b, f.results); results == 0 {
		p.show(b, p.pick(b, 4, false))
		p.show(b, p.pick(b, 8, false))
		p.line("return\n}")
	} else {
		p.line("return %s : %s\n}", namesOf(f.results), typesOf(f.results))
	}
	p.funcs = append(p.funcs, f)
	return f
}

func (p *tensorProgram) define(b *tensorBlock, v tensorVar, value func(tensorState) []int32, format string, args ...any) {
	p.line("%s = %s", v.name, fmt.Sprintf(format, args...))
	b.tensors, b.steps = append(b.tensors, v), append(b.steps, func(s tensorState) { s[v.name] = value(s) })
}

func (p *tensorProgram) index(b *tensorBlock) string {
	return b.indices[max(p.IntN(len(b.indices)), p.IntN(len(b.indices)))]
}

// scalar returns a new constant.
func (p *tensorProgram) scalar() (string, int32) {
	name, n := p.name(), p.Int32N(1000)
	p.line("%s = arith.constant %d : i32", name, n)
	return name, n
}

func (p *tensorProgram) condition(b *tensorBlock) (string, func(tensorState) bool) {
	name, index := p.name(), p.index(b)
	p.line("%s = arith.cmpi ult, %s, %%c2 : index", name, index)
	return name, func(s tensorState) bool { return s[index][0] < 2 }
}

func replaced(whole []int32, at int32, part ...int32) []int32 {
	whole = slices.Clone(whole)
	copy(whole[at:], part)
	return whole
}

func (p *tensorProgram) show(b *tensorBlock, v tensorVar) {
	name := p.name()
	p.line("%s = vector.transfer_read %s[%%c0], %%pad {in_bounds = [true]} : %s, vector<%dxi32>", name, v.name, v.typ(), v.size)
	p.line("vector.print %s : vector<%dxi32>", name, v.size)
	b.steps = append(b.steps, func(s tensorState) {
		fmt.Fprintf(&p.output, "( %s )\n", strings.ReplaceAll(strings.Trim(fmt.Sprint(s[v.name]), "[]"), " ", ", "))
	})
}

// update defines v as dest with some or all of its elements replaced.
func (p *tensorProgram) update(b *tensorBlock, v, dest tensorVar) {
	t, at := v.typ(), p.index(b)
	switch kind := p.IntN(5); {
	case kind == 0 || kind == 1 && dest.blank:
		x, n := p.scalar()
		p.define(b, v, func(tensorState) []int32 { return slices.Repeat([]int32{n}, v.size) },
			"linalg.fill ins(%s : i32) outs(%s : %s) -> %s", x, dest.name, t, t)
	case kind == 1:
		x, n := p.scalar()
		p.define(b, v, func(s tensorState) []int32 { return replaced(s[dest.name], s[at][0], n) },
			"tensor.insert %s into %s[%s] : %s", x, dest.name, at, t)
	case kind == 2 && !dest.blank:
		x, n := p.name(), p.Int32N(1000)
		p.line("%s = arith.constant dense<%d> : vector<1xi32>", x, n)
		p.define(b, v, func(s tensorState) []int32 { return replaced(s[dest.name], s[at][0], n) },
			"vector.transfer_write %s, %s[%s] {in_bounds = [true]} : vector<1xi32>, %s", x, dest.name, at, t)
	default:
		in, subscript, addend := p.pick(b, v.size, false), "i", "%x"
		if p.IntN(2) == 0 {
			subscript = fmt.Sprint(v.size-1, " - i")
		}
		if !dest.blank && p.IntN(2) == 0 {
			addend = "%y"
		}
		p.define(b, v, func(s tensorState) []int32 {
			sum := slices.Clone(s[in.name])
			if subscript != "i" {
				slices.Reverse(sum)
			}
			for i, x := range sum {
				if addend == "%y" {
					x = s[dest.name][i]
				}
				sum[i] += x
			}
			return sum
		}, `linalg.generic {indexing_maps = [affine_map<(i) -> (%s)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
			ins(%s : %s) outs(%s : %[3]s) { ^bb0(%%x: i32, %%y: i32): %%z = arith.addi %%x, %[5]s : i32 linalg.yield %%z : i32 } -> %[3]s`,
			subscript, in.name, t, dest.name, addend)
	}
}

func (p *tensorProgram) extractSlice(b *tensorBlock, whole tensorVar, at string) tensorVar {
	v := p.fresh(4)
	v.blank = whole.blank
	p.define(b, v, func(s tensorState) []int32 { return s[whole.name][s[at][0]:][:4] },
		"tensor.extract_slice %s[%s] [4] [1] : tensor<8xi32> to tensor<4xi32>", whole.name, at)
	return v
}

func (p *tensorProgram) insertSlice(b *tensorBlock, part, whole tensorVar, at string) {
	p.define(b, p.fresh(8), func(s tensorState) []int32 { return replaced(s[whole.name], s[at][0], s[part.name]...) },
		"tensor.insert_slice %s into %s[%s] [4] [1] : tensor<4xi32> into tensor<8xi32>", part.name, whole.name, at)
}

func (p *tensorProgram) statements(b *tensorBlock, count int) {
	for range count {
		switch size, kind := 4<<p.IntN(2), p.IntN(16-4*(b.depth/3)); {
		case kind < 4:
			p.update(b, p.fresh(size), p.pick(b, size, true))
		case kind < 6:
			p.show(b, p.pick(b, size, false))
		case kind == 6:
			p.extractSlice(b, p.pick(b, 8, true), p.index(b))
		case kind == 7:
			p.insertSlice(b, p.pick(b, 4, false), p.pick(b, 8, false), p.index(b))
		case kind < 10:
			whole, at, part := p.pick(b, 8, false), p.index(b), p.fresh(4)
			p.update(b, part, p.extractSlice(b, whole, at))
			p.statements(b, p.IntN(2))
			p.insertSlice(b, part, whole, at)
		case kind == 10:
			condition, holds := p.condition(b)
			x, y := p.pick(b, size, false), p.pick(b, size, false)
			p.define(b, p.fresh(size), func(s tensorState) []int32 {
				if holds(s) {
					return s[x.name]
				}
				return s[y.name]
			}, "arith.select %s, %s, %s : %s", condition, x.name, y.name, x.typ())
		case kind == 11:
			p.call(b)
		case kind == 12:
			p.choice(b, []tensorVar{p.fresh(size), p.fresh(8)}[:1+p.IntN(2)])
		case kind == 13 && p.IntN(2) == 0:
			p.forall(b)
		default:
			p.loop(b, []tensorVar{p.fresh(size), p.fresh(8)}[:1+p.IntN(2)])
		}
	}
}

func (p *tensorProgram) call(b *tensorBlock) {
	if len(p.funcs) == 0 {
		return
	}
	f := p.funcs[p.IntN(len(p.funcs))]
	args, results := p.pickLike(b, f.args), p.freshLike(f.results)
	p.line("%s = func.call @%s(%s) : (%s) -> (%s)", namesOf(results), f.name, namesOf(args), typesOf(args), typesOf(results))
	b.tensors, b.steps = append(b.tensors, results...), append(b.steps, func(s tensorState) {
		s.pass(f.args, args)
		f.body.run(s)
		s.pass(results, f.results)
	})
}

func (p *tensorProgram) choice(b *tensorBlock, results []tensorVar) {
	condition, holds := p.condition(b)
	p.line("%s = scf.if %s -> (%s) {", namesOf(results), condition, typesOf(results))
	for _, taken := range []bool{true, false} {
		branch := b.nested()
		p.statements(branch, p.IntN(3))
		yielded := p.pickLike(branch, results)
		p.line("scf.yield %s : %s\n}", namesOf(yielded), typesOf(yielded))
		if taken {
			p.line("else {")
		}
		b.steps = append(b.steps, func(s tensorState) {
			if holds(s) == taken {
				branch.run(s)
				s.pass(results, yielded)
			}
		})
	}
	b.tensors = append(b.tensors, results...)
}

// loop writes a counted loop as an scf.for, as an scf.while or with branches.
func (p *tensorProgram) loop(b *tensorBlock, results []tensorVar) {
	inits, heads, args := p.pickLike(b, results), p.freshLike(results), p.freshLike(results)
	counter, next, more, trips, form, types := p.name(), p.name(), p.name(), p.index(b), p.IntN(4), typesOf(results)
	if form > 1 && p.IntN(3) == 0 {
		trips, inits[0] = "%c3", p.pick(b, inits[0].size, true)
		args[0].blank = inits[0].blank
	}
	bind := func(to []tensorVar) string {
		return listOf(to, func(v tensorVar) string { return v.name + " = " + inits[slices.Index(to, v)].name })
	}
	switch form {
	case 0:
		p.line("%s, %s = scf.while (%s, %s = %%c0) : (%s, index) -> (%[5]s, index) {", namesOf(results), p.name(), bind(heads), next, types)
		p.line("%s = arith.cmpi ult, %s, %s : index\nscf.condition(%[1]s) %[4]s, %[2]s : %[5]s, index", more, next, trips, namesOf(heads), types)
		p.line("} do {\n^bb0(%s, %s: index):", declare(args), counter)
	case 1:
		p.line("%s = scf.execute_region -> (%s) {\ncf.br ^head(%s, %%c0 : %[2]s, index)", namesOf(results), types, namesOf(inits))
		p.line("^head(%s, %s: index):\n%s = arith.cmpi ult, %[2]s, %[4]s : index", declare(args), counter, more, trips)
		p.line("cf.cond_br %s, ^body, ^end\n^end:\nscf.yield %s : %s\n^body:", more, namesOf(args), types)
	default:
		p.line("%s = scf.for %s = %%c0 to %s step %%c1 iter_args(%s) -> (%s) {", namesOf(results), counter, trips, bind(args), types)
	}
	body := b.nested(args...)
	body.indices = append(body.indices, counter)
	p.statements(body, 1+p.IntN(4))
	yielded := p.pickLike(body, results)
	p.line("%s = arith.addi %s, %%c1 : index", next, counter)
	p.line([]string{"scf.yield %s, %s : %s, index\n}", "cf.br ^head(%s, %s : %s, index)\n}", "scf.yield %s : %[3]s\n}"}[min(form, 2)],
		namesOf(yielded), next, types)
	b.tensors, b.steps = append(b.tensors, results...), append(b.steps, func(s tensorState) {
		s.pass(args, inits)
		for i := range s[trips][0] {
			s[counter] = []int32{i}
			body.run(s)
			s.pass(args, yielded)
		}
		s.pass(results, args)
	})
}

// forall updates the halves of a tensor side by side, or only the first.
func (p *tensorProgram) forall(b *tensorBlock) {
	init, result, shared, at, end := p.pick(b, 8, false), p.fresh(8), p.fresh(8), p.name(), int32(4<<p.IntN(2))
	p.line("%s = scf.forall (%s) = (0) to (%d) step (4) shared_outs(%s = %s) -> tensor<8xi32> {", result.name, at, end, shared.name, init.name)
	body := b.nested()
	body.depth = 3
	p.update(body, p.fresh(4), p.extractSlice(body, shared, at))
	p.statements(body, p.IntN(3))
	part := p.pick(body, 4, false)
	p.line("scf.forall.in_parallel {\ntensor.parallel_insert_slice %s into %s[%s] [4] [1] : tensor<4xi32> into tensor<8xi32>\n}\n}",
		part.name, shared.name, at)
	b.tensors, b.steps = append(b.tensors, result), append(b.steps, func(s tensorState) {
		s[shared.name], s[result.name] = s[init.name], s[init.name]
		for i := int32(0); i < end; i += 4 {
			s[at] = []int32{i}
			body.run(s)
			s[result.name] = replaced(s[result.name], i, s[part.name]...)
		}
	})
}
