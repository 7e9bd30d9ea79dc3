package lower_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A grid is the test's model of a vector. One without a shape is a scalar.
type grid struct {
	elem  string
	shape []int
	data  []int
}

func count(shape []int) int {
	n := 1
	for _, size := range shape {
		n *= size
	}
	return n
}

func tabulate(elem string, shape []int, f func(at []int) int) grid {
	g, at := grid{elem: elem, shape: shape}, make([]int, len(shape))
	for i := range count(shape) {
		for d := len(at) - 1; d >= 0; d-- {
			at[d], i = i%shape[d], i/shape[d]
		}
		g.data = append(g.data, f(at))
	}
	return g
}

func (g grid) cell(at []int) *int {
	i := 0
	for d, size := range g.shape {
		i = i*size + at[d]
	}
	return &g.data[i]
}

func (g grid) typ() string {
	if len(g.shape) == 0 {
		return g.elem
	}
	return "vector<" + joined(g.shape, "%v", "x") + "x" + g.elem + ">"
}

func (g grid) literal() string {
	if len(g.shape) == 0 {
		return fmt.Sprint(g.data[0]) + map[string]string{"f32": ".0", "f16": ".0"}[g.elem]
	}
	var rows []string
	for row := range slices.Chunk(g.data, count(g.shape[1:])) {
		rows = append(rows, grid{g.elem, g.shape[1:], row}.literal())
	}
	return "[" + strings.Join(rows, ", ") + "]"
}

func joined[T any](list []T, format, separator string) string {
	texts := make([]string, len(list))
	for i, x := range list {
		texts[i] = fmt.Sprintf(format, x)
	}
	return strings.Join(texts, separator)
}

func picked[T any](list []T, places []int) []T {
	result := make([]T, len(places))
	for i, p := range places {
		result[i] = list[p]
	}
	return result
}

// affineMap spells a projection of n dimensions, in which -1 stands for the constant 0.
func affineMap(n int, dims []int) string {
	inputs := tabulate("", []int{n}, func(at []int) int { return at[0] }).data
	return fmt.Sprintf("affine_map<(%s) -> (%s)>", joined(inputs, "d%d", ", "), strings.ReplaceAll(joined(dims, "d%d", ", "), "d-1", "0"))
}

// A trial is a function that computes %r from its arguments %a0, %a1 and so on, and what that must be.
type trial struct {
	args []grid
	body string
	want grid
}

// program returns a program that calls the trials, and prints the result of each on a line.
func program(trials []trial) string {
	var functions, main strings.Builder
	for i, c := range trials {
		var parameters, values, types []string
		for j, arg := range c.args {
			value, literal := fmt.Sprintf("%%x%d_%d", i, j), arg.literal()
			if len(arg.shape) > 0 {
				literal = "dense<" + literal + ">"
			}
			fmt.Fprintf(&main, "%s = arith.constant %s : %s\n", value, literal, arg.typ())
			parameters, values, types = append(parameters, fmt.Sprintf("%%a%d: %s", j, arg.typ())), append(values, value), append(types, arg.typ())
		}
		fmt.Fprintf(&functions, "func.func @f%d(%s) {\n%s\nvector.print %%r : %s\nreturn\n}\n", i, strings.Join(parameters, ", "), c.body, c.want.typ())
		fmt.Fprintf(&main, "call @f%d(%s) : (%s) -> ()\n", i, strings.Join(values, ", "), strings.Join(types, ", "))
	}
	return functions.String() + "func.func @main() -> i32 {\n" + main.String() + "%0 = arith.constant 0 : i32\nreturn %0 : i32\n}\n"
}

// dice make random trials.
type dice struct{ *rand.Rand }

func (r dice) flip() bool { return r.IntN(2) == 0 }

func (r dice) elem() string { return []string{"i32", "f32"}[r.IntN(2)] }

func (r dice) shape(rank int) []int {
	return tabulate("", []int{rank}, func([]int) int { return 1 + r.IntN(3) }).data
}

func (r dice) grid(elem string, shape []int) grid {
	limit := 30
	if elem == "i1" {
		limit = 2
	}
	return tabulate(elem, shape, func([]int) int { return r.IntN(limit) })
}

func (r dice) shuffled(list []int) []int { return picked(list, r.Perm(len(list))) }

// mask makes the trial's operation a masked one, half of the time, and returns which lanes count.
func (r dice) mask(c *trial, shape []int) grid {
	if r.flip() {
		return tabulate("i1", shape, func([]int) int { return 1 })
	}
	mask := r.grid("i1", shape)
	c.body = fmt.Sprintf("%%r = vector.mask %%a%d { %s } : %s -> %s", len(c.args), strings.TrimPrefix(c.body, "%r = "), mask.typ(), c.want.typ())
	c.args = append(c.args, mask)
	return mask
}

func (r dice) transpose() trial {
	v := r.grid(r.elem(), r.shape(2+r.IntN(3)))
	return transposed(v, r.Perm(len(v.shape)))
}

func transposed(v grid, order []int) trial {
	want := zeros(v.elem, picked(v.shape, order))
	tabulate("", v.shape, func(at []int) int { *want.cell(picked(at, order)) = *v.cell(at); return 0 })
	return trial{[]grid{v}, fmt.Sprintf("%%r = vector.transpose %%a0, [%s] : %s to %s", joined(order, "%d", ", "), v.typ(), want.typ()), want}
}

func zeros(elem string, shape []int) grid { return grid{elem, shape, make([]int, count(shape))} }

func (r dice) shapeCast() trial {
	factors := r.shape(4)
	regroup := func() []int {
		shape := slices.Repeat([]int{1}, 1+r.IntN(3))
		for _, f := range factors {
			shape[r.IntN(len(shape))] *= f
		}
		return shape
	}
	v := r.grid(r.elem(), regroup())
	want := grid{v.elem, regroup(), v.data}
	// The sum keeps the cast from folding into that of the print.
	body := fmt.Sprintf("%%0 = vector.shape_cast %%a0 : %s to %s\n%%r = arith.add%c %%0, %%a1 : %[2]s", v.typ(), want.typ(), v.elem[0])
	return trial{[]grid{v, zeros(v.elem, want.shape)}, body, want}
}

func (r dice) broadcast() trial {
	v := r.grid(r.elem(), r.shape(1+r.IntN(3)))
	shape := r.shape(r.IntN(2))
	added := len(shape)
	for _, size := range v.shape {
		if size == 1 {
			size += r.IntN(3)
		}
		shape = append(shape, size)
	}
	want := tabulate(v.elem, shape, func(at []int) int {
		from := slices.Clone(at[added:])
		for d := range from {
			from[d] %= v.shape[d]
		}
		return *v.cell(from)
	})
	return trial{[]grid{v}, fmt.Sprintf("%%r = vector.broadcast %%a0 : %s to %s", v.typ(), want.typ()), want}
}

func (r dice) slice() trial {
	part := r.grid(r.elem(), r.shape(1+r.IntN(3)))
	offsets, shape := make([]int, len(part.shape)), slices.Clone(part.shape)
	for d := range shape {
		offsets[d] = r.IntN(2)
		shape[d] += offsets[d] + r.IntN(2)
	}
	whole, strides := r.grid(part.elem, shape), joined(slices.Repeat([]int{1}, len(shape)), "%d", ", ")
	shifted := func(at []int) []int {
		return tabulate("", []int{len(at)}, func(d []int) int { return at[d[0]] + offsets[d[0]] }).data
	}
	if r.flip() {
		body := fmt.Sprintf("%%r = vector.extract_strided_slice %%a0 {offsets = [%s], sizes = [%s], strides = [%s]} : %s to %s",
			joined(offsets, "%d", ", "), joined(part.shape, "%d", ", "), strides, whole.typ(), part.typ())
		return trial{[]grid{whole}, body, tabulate(part.elem, part.shape, func(at []int) int { return *whole.cell(shifted(at)) })}
	}
	want := grid{whole.elem, shape, slices.Clone(whole.data)}
	tabulate("", part.shape, func(at []int) int { *want.cell(shifted(at)) = *part.cell(at); return 0 })
	body := fmt.Sprintf("%%r = vector.insert_strided_slice %%a0, %%a1 {offsets = [%s], strides = [%s]} : %s into %s",
		joined(offsets, "%d", ", "), strides, part.typ(), whole.typ())
	return trial{[]grid{part, whole}, body, want}
}

func (r dice) createMask() trial {
	shape := r.shape(1 + r.IntN(3))
	c := trial{}
	var names []string
	for d, size := range shape {
		c.args, names = append(c.args, grid{elem: "index", data: []int{r.IntN(size+3) - 1}}), append(names, fmt.Sprint("%a", d))
	}
	c.want = tabulate("i1", shape, func(at []int) int {
		for d, i := range at {
			if i >= c.args[d].data[0] {
				return 0
			}
		}
		return 1
	})
	c.body = fmt.Sprintf("%%r = vector.create_mask %s : %s", strings.Join(names, ", "), c.want.typ())
	return c
}

// kind returns a way to combine elements, which is a sum half of the time.
func (r dice) kind(elem string) (string, func(x, y int) int) {
	suffix := map[string]string{"i32": "si", "f32": "numf"}[elem]
	switch n := r.IntN(6); {
	case n == 0:
		return "min" + suffix, func(x, y int) int { return min(x, y) }
	case n == 1 && elem == "i32":
		return "xor", func(x, y int) int { return x ^ y }
	case n <= 2:
		return "max" + suffix, func(x, y int) int { return max(x, y) }
	}
	return "add", func(x, y int) int { return x + y }
}

// scan checks either result of a vector.scan.
func (r dice) scan() trial {
	v := r.grid(r.elem(), r.shape(1+r.IntN(3)))
	along, inclusive := r.IntN(len(v.shape)), r.flip()
	across := func(list []int) []int { return slices.Delete(slices.Clone(list), along, along+1) }
	initial := r.grid(v.elem, across(v.shape))
	kind, combine := r.kind(v.elem)
	last, pending := zeros(v.elem, initial.shape), zeros(v.elem, initial.shape)
	all := tabulate(v.elem, v.shape, func(at []int) int {
		sum, previous := last.cell(across(at)), pending.cell(across(at))
		switch {
		case inclusive && at[along] == 0:
			*sum = *v.cell(at)
		case inclusive:
			*sum = combine(*sum, *v.cell(at))
		case at[along] == 0:
			*sum = *initial.cell(across(at))
		default:
			*sum = combine(*sum, *previous)
		}
		*previous = *v.cell(at)
		return *sum
	})
	t := "vector<" + joined(initial.shape, "%dx", "") + v.elem + ">"
	c := trial{args: []grid{v, initial}, want: all, body: fmt.Sprintf(`%%init = vector.broadcast %%a1 : %s to %s
%%s:2 = vector.scan <%s>, %%a0, %%init {inclusive = %t, reduction_dim = %d} : %s, %[2]s
`, initial.typ(), t, kind, inclusive, along, v.typ())}
	if r.flip() {
		c.body += fmt.Sprintf("%%r = vector.extract %%s#0[] : %s from %[1]s", v.typ())
	} else {
		c.want, c.body = last, c.body+fmt.Sprintf("%%r = vector.extract %%s#1[] : %s from %s", last.typ(), t)
	}
	return c
}

func (r dice) contraction() trial {
	// A letter says who has a loop: the left factor (m), the right one (n), both (b), both and not the result (k), or
	// the left factor and not the result (l).
	kinds := []string{"k", "kk", "mk", "nk", "km", "kn", "mnk", "mnk", "mnk", "nmk", "kmn", "bk", "bmnk", "mknk", "mkl", "lnk"}[r.IntN(16)]
	sizes, elem := r.shape(len(kinds)), r.elem()
	var maps []string
	var loops [3][]int
	var c trial
	for i, owned := range []string{"mbkl", "nbk", "mnb"} {
		for loop, kind := range kinds {
			if strings.ContainsRune(owned, kind) {
				loops[i] = append(loops[i], loop)
			}
		}
		loops[i] = r.shuffled(loops[i])
		maps, c.args = append(maps, affineMap(len(kinds), loops[i])), append(c.args, r.grid(elem, picked(sizes, loops[i])))
	}
	if r.IntN(3) == 0 {
		narrow := map[string]string{"i32": "i8", "f32": "f16"}[elem]
		c.args[0].elem, c.args[1].elem = narrow, narrow
		c.args[0].data[0] = -7
	}
	kind, combine := r.kind(elem)
	iterators := strings.NewReplacer("k", "reduction", "l", "reduction", "m", "parallel", "n", "parallel", "b", "parallel").Replace(joined([]rune(kinds), `"%c"`, ", "))
	c.want = grid{elem, c.args[2].shape, slices.Clone(c.args[2].data)}
	c.body = fmt.Sprintf("%%r = vector.contract {indexing_maps = [%s], iterator_types = [%s], kind = #vector.kind<%s>} "+
		"%%a0, %%a1, %%a2 : %s, %s into %s", strings.Join(maps, ", "), iterators, kind, c.args[0].typ(), c.args[1].typ(), c.want.typ())
	mask := r.mask(&c, sizes)
	tabulate("", sizes, func(at []int) int {
		if sum := c.want.cell(picked(at, loops[2])); *mask.cell(at) != 0 {
			*sum = combine(*sum, *c.args[0].cell(picked(at, loops[0]))**c.args[1].cell(picked(at, loops[1])))
		}
		return 0
	})
	return c
}

func (r dice) multiReduction() trial {
	v := r.grid(r.elem(), r.shape(1+r.IntN(3)))
	dims := r.Perm(len(v.shape))
	n := 1 + r.IntN(len(dims))
	reduced, kept := slices.Sorted(slices.Values(dims[:n])), slices.Sorted(slices.Values(dims[n:]))
	acc := r.grid(v.elem, picked(v.shape, kept))
	body := fmt.Sprintf("%%r = vector.multi_reduction <add>, %%a0, %%a1 [%s] : %s to %s", joined(reduced, "%d", ", "), v.typ(), acc.typ())
	c := trial{[]grid{v, acc}, body, grid{v.elem, acc.shape, slices.Clone(acc.data)}}
	mask := r.mask(&c, v.shape)
	tabulate("", v.shape, func(at []int) int { *c.want.cell(picked(at, kept)) += *mask.cell(at) * *v.cell(at); return 0 })
	return c
}

// transfer reads or writes memory, with any map, mask and stride, and partly out of bounds.
func (r dice) transfer() trial {
	const padding = 99
	rank, stride, isRead := 1+r.IntN(3), 1+r.IntN(2), r.flip()
	memory := r.grid("i32", append(r.shape(rank), stride))
	flat := grid{"i32", []int{len(memory.data)}, memory.data}
	var starts, strides []int
	for d := range rank {
		starts, strides = append(starts, r.IntN(memory.shape[d])), append(strides, count(memory.shape[d+1:]))
	}
	dims := r.Perm(rank)[:1+r.IntN(rank)]
	along := slices.Sorted(slices.Values(dims))
	if isRead && r.flip() {
		dims = slices.Insert(dims, r.IntN(len(dims)+1), -1)
	}
	v := r.grid("i32", r.shape(len(dims)))
	var inBounds []bool
	for i, d := range dims {
		inBounds = append(inBounds, d < 0 || starts[d]+v.shape[i] <= memory.shape[d] && r.flip())
	}
	for i, d := range along {
		along[i] = slices.Index(dims, d)
	}
	mask, maskOperand := r.grid("i1", picked(v.shape, along)), ", %a2"
	if r.flip() {
		mask, maskOperand = tabulate("i1", mask.shape, func([]int) int { return 1 }), ""
	}
	c := trial{args: []grid{flat, v, mask}}
	var indices []int
	for _, start := range starts {
		indices, c.args = append(indices, len(c.args)), append(c.args, grid{elem: "index", data: []int{start}})
	}

	memory.data = slices.Clone(memory.data)
	c.want = tabulate("i32", v.shape, func(at []int) int {
		place := append(slices.Clone(starts), 0)
		for i, d := range dims {
			if d < 0 {
				continue
			}
			if place[d] += at[i]; place[d] >= memory.shape[d] {
				return padding
			}
		}
		if *mask.cell(picked(at, along)) == 0 {
			return padding
		}
		if !isRead {
			*memory.cell(place) = *v.cell(at)
		}
		return *memory.cell(place)
	})

	flatType := fmt.Sprintf("memref<%dxi32>", len(flat.data))
	view := fmt.Sprintf("memref<%sxi32, strided<[%s]>>", joined(memory.shape[:rank], "%d", "x"), joined(strides, "%d", ", "))
	c.body = fmt.Sprintf(`%%c0 = arith.constant 0 : index
%%padding = arith.constant %d : i32
%%flat = memref.alloca() : %s
vector.store %%a0, %%flat[%%c0] : %[2]s, %s
%%m = memref.reinterpret_cast %%flat to offset: [0], sizes: [%s], strides: [%s] : %[2]s to %[6]s
`, padding, flatType, flat.typ(), joined(memory.shape[:rank], "%d", ", "), joined(strides, "%d", ", "), view)
	place := "%m[" + joined(indices, "%%a%d", ", ") + "]"
	rest := fmt.Sprintf("%s {in_bounds = [%s], permutation_map = %s}", maskOperand, joined(inBounds, "%t", ", "), affineMap(rank, dims))
	if isRead {
		c.body += fmt.Sprintf("%%r = vector.transfer_read %s, %%padding%s : %s, %s", place, rest, view, v.typ())
		return c
	}
	c.body += fmt.Sprintf("vector.transfer_write %%a1, %s%s : %s, %s\n%%r = vector.load %%flat[%%c0] : %s, %s", place, rest, v.typ(), view, flatType, flat.typ())
	c.want = grid{"i32", flat.shape, memory.data}
	return c
}
