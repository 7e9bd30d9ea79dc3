package lower_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/strided"
)

// A viewChain writes random views of a buffer in which each element holds its position, and models what they hold.
// The value %nK is K, but is an argument, so that no pass knows.
type viewChain struct {
	*rand.Rand
	code strings.Builder
	// The latest view is %vN, where N is count. It has these sizes, of which its type tells shape.
	count        int
	sizes, shape []int64
	layout       strided.Layout
	at           func(indices []int64) int64
}

func (v *viewChain) typeText() string {
	text := fmt.Sprintf("memref<%sxindex, strided<[%s], offset: %d>>",
		joined(v.shape, "%d", "x"), joined(v.layout.Strides, "%d", ", "), v.layout.Offset)
	return strings.ReplaceAll(text, strconv.FormatInt(ir.Dynamic, 10), "?")
}

// spell returns a list as an operation has it, with a value for each number that static does not tell.
func spell(numbers, static []int64) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		if texts[i] = fmt.Sprint(n); static[i] == ir.Dynamic {
			texts[i] = "%n" + texts[i]
		}
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// hide returns a list with some numbers made dynamic.
func (v *viewChain) hide(numbers []int64) []int64 {
	static := slices.Clone(numbers)
	for i := range static {
		if v.IntN(3) == 0 {
			static[i] = ir.Dynamic
		}
	}
	return static
}

// add writes the next view. The function source maps its indices to those of the one before.
func (v *viewChain) add(name, middle, arrow string, sizes, shape []int64, layout strided.Layout, source func([]int64) []int64) {
	from, at := v.typeText(), v.at
	v.sizes, v.shape, v.layout, v.at = sizes, shape, layout, func(indices []int64) int64 { return at(source(indices)) }
	v.count++
	fmt.Fprintf(&v.code, "%%v%d = memref.%s %%v%d %s : %s %s %s\n", v.count, name, v.count-1, middle, from, arrow, v.typeText())
}

func (v *viewChain) subView() {
	var offsets, sizes, steps []int64
	for _, whole := range v.sizes {
		offset, step := v.Int64N(min(whole, 2)), 1+v.Int64N(3)/2
		offsets, sizes, steps = append(offsets, offset), append(sizes, (whole-offset+step-1)/step), append(steps, step)
	}
	staticOffsets, shape, staticSteps := v.hide(offsets), v.hide(sizes), v.hide(steps)
	layout, dropped := v.layout.Slice(staticOffsets, staticSteps), make([]bool, len(sizes))
	if unit := slices.Index(shape, 1); unit >= 0 && len(shape) > 1 && !slices.Contains(shape[unit+1:], 1) {
		dropped[unit] = true
	}
	layout.Strides = strided.Without(layout.Strides, dropped)
	v.add("subview", spell(offsets, staticOffsets)+spell(sizes, shape)+spell(steps, staticSteps), "to",
		strided.Without(sizes, dropped), strided.Without(shape, dropped), layout, func(indices []int64) []int64 {
			source := slices.Clone(offsets)
			for i := range source {
				if !dropped[i] {
					source[i], indices = source[i]+indices[0]*steps[i], indices[1:]
				}
			}
			return source
		})
}

// pairAt returns the groups of a reshape to or from some rank that joins dim with the next, and their text.
func pairAt(rank, dim int) (groups [][]int, text string) {
	for i := range rank {
		if i == dim+1 {
			groups[dim] = append(groups[dim], i)
		} else {
			groups = append(groups, []int{i})
		}
	}
	return groups, strings.ReplaceAll(fmt.Sprint(groups), " ", ", ")
}

func (v *viewChain) expand() {
	dim, inner := v.IntN(len(v.sizes)), 2+v.Int64N(2)
	if v.sizes[dim]%inner != 0 {
		return
	}
	sizes := slices.Replace(slices.Clone(v.sizes), dim, dim+1, v.sizes[dim]/inner, inner)
	shape := slices.Replace(slices.Clone(v.shape), dim, dim+1, sizes[dim:dim+2]...)
	if v.shape[dim] == ir.Dynamic {
		shape[dim+v.IntN(2)], shape[dim+v.IntN(2)] = ir.Dynamic, ir.Dynamic
	}
	if v.layout.Equal(strided.Layout{Strides: []int64{1}}) {
		return // The result would have to be spelt without a layout.
	}
	groups, text := pairAt(len(sizes), dim)
	v.add("expand_shape", text+" output_shape "+spell(sizes, shape), "into", sizes, shape, v.layout.Expand(groups, shape),
		func(indices []int64) []int64 {
			return slices.Replace(slices.Clone(indices), dim, dim+2, indices[dim]*inner+indices[dim+1])
		})
}

func (v *viewChain) collapse() {
	dim := v.IntN(len(v.sizes))
	if dim+1 == len(v.sizes) || v.sizes[dim+1] == 1 || v.sizes[dim]*v.sizes[dim+1] >= numArguments {
		return
	}
	inner := v.sizes[dim+1]
	step := func(dim int) int64 {
		origin := make([]int64, len(v.sizes))
		return v.at(slices.Replace(slices.Clone(origin), dim, dim+1, 1)) - v.at(origin)
	}
	groups, text := pairAt(len(v.sizes), dim)
	layout, ok := v.layout.Collapse(groups, v.shape, false)
	if !ok || v.sizes[dim] > 1 && step(dim) != inner*step(dim+1) {
		return
	}
	v.add("collapse_shape", text, "into", slices.Replace(slices.Clone(v.sizes), dim, dim+2, v.sizes[dim]*inner),
		slices.Replace(slices.Clone(v.shape), dim, dim+2, strided.Mul(v.shape[dim], v.shape[dim+1])), layout,
		func(indices []int64) []int64 {
			return slices.Replace(slices.Clone(indices), dim, dim+1, indices[dim]/inner, indices[dim]%inner)
		})
}

func (v *viewChain) forget() {
	shape, strides := v.hide(v.shape), v.hide(v.layout.Strides)
	v.add("cast", "", "to", v.sizes, shape, strided.Layout{Offset: ir.Dynamic, Strides: strides}, slices.Clone)
}

// numArguments is how many values %nK there are.
const numArguments = 37

// viewProgram returns a program that prints elements of random views, and what it must print.
func viewProgram(seed uint64, chains int) (program, want string) {
	v := &viewChain{Rand: rand.New(rand.NewPCG(seed, 0))}
	var numbers []int
	for n := range numArguments {
		numbers = append(numbers, n)
	}
	fmt.Fprintf(&v.code, "func.func @views(%%buffer: memref<144xindex>, %s) {\n",
		joined(numbers, "%%n%d: index", ", "))
	for range chains {
		v.count++
		v.sizes, v.shape, v.layout = []int64{6, 4, 6}, []int64{6, 4, 6}, strided.Layout{Strides: []int64{24, 6, 1}}
		v.at = func(i []int64) int64 { return i[0]*24 + i[1]*6 + i[2] }
		fmt.Fprintf(&v.code, "%%v%d = memref.reinterpret_cast %%buffer to offset: [0], sizes: [6, 4, 6], strides: [24, 6, 1]"+
			" : memref<144xindex> to %s\n", v.count, v.typeText())
		for range 6 {
			[]func(){v.subView, v.expand, v.collapse, v.forget, v.subView, v.expand, v.collapse}[v.IntN(7)]()
		}
		for i := range 3 {
			var indices []int64
			for _, size := range v.sizes {
				indices = append(indices, v.Int64N(size))
			}
			fmt.Fprintf(&v.code, "%%x%d_%d = memref.load %%v%[1]d[%[3]s] : %s\nvector.print %%x%[1]d_%[2]d : index\n", v.count, i,
				joined(indices, "%%n%d", ", "), v.typeText())
			want += fmt.Sprintln(v.at(indices))
		}
	}
	fmt.Fprintf(&v.code, `return
}
func.func @main() -> i32 {
  %%buffer = memref.alloca() : memref<144xindex>
  affine.for %%i = 0 to 144 { affine.store %%i, %%buffer[%%i] : memref<144xindex> }
  %s
  call @views(%%buffer, %s) : (memref<144xindex>%s) -> ()
  %%ok = arith.constant 0 : i32
  return %%ok : i32
}`, joined(numbers, "%%n%d = arith.constant %[1]d : index", "\n"),
		joined(numbers, "%%n%d", ", "), strings.Repeat(", index", numArguments))
	return v.code.String(), want
}

func TestRandomViews(t *testing.T) {
	program, want := viewProgram(1, 40)
	for _, first := range []string{"", "fold-memref-alias-ops,"} {
		pipeline := "builtin.module(" + first + "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)"
		assert.Equal(t, want, printed(t, pipeline, program), pipeline)
	}
}

func TestMemRefsWhereMLIRIsWrong(t *testing.T) {
	const tiled = "memref<8xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>"
	for name, c := range map[string]struct{ passes, body, want string }{
		"a layout below index 0": {"normalize-memrefs",
			"%m = memref.alloc() : memref<8xf32, affine_map<(d0) -> (d0 - 1)>>", "memref.alloc() : memref<8xf32, #map"},
		"a size that is not known": {"normalize-memrefs",
			"%m = memref.alloc() : " + tiled + " %d = memref.dim %m, %i : " + tiled, "memref.alloc() : memref<8xf32, #map>"},
		"lanes that lie in two tiles": {"normalize-memrefs",
			"%m = memref.alloc() : " + tiled + " %v = affine.vector_load %m[3] : " + tiled + ", vector<2xf32>", "memref.alloc() : memref<8xf32, #map>"},
		"a function that is named but not called": {"normalize-memrefs",
			"%f = constant @outside : (" + tiled + ") -> ()", "@outside(memref<8xf32, #map>)"},
		"a lone function keeps its calls": {"func.func(normalize-memrefs)",
			"%m = memref.alloc() : " + tiled + " call @outside(%m) : (" + tiled + ") -> ()", "memref.alloc() : memref<8xf32, #map>"},
		"a negative offset": {"expand-strided-metadata",
			`%c = arith.constant -1 : index %m = memref.alloc() : memref<4xi8>
			%v = memref.subview %m[%c] [1] [1] : memref<4xi8> to memref<1xi8, strided<[1], offset: ?>>
			"other.use"(%v) : (memref<1xi8, strided<[1], offset: ?>>) -> ()`, "offset: [%c-1]"},
		"a negative stride": {"convert-memref-to-llvm",
			`%m = "other.make"() : () -> memref<4xi8, strided<[-1], offset: 3>>
			%x = memref.load %m[%i] : memref<4xi8, strided<[-1], offset: 3>>`, "llvm.getelementptr inbounds %"},
		"another memory space": {"finalize-memref-to-llvm",
			"%m = memref.alloc() : memref<f32, 1> memref.dealloc %m : memref<f32, 1>", "!llvm.ptr<1> to !llvm.ptr\n"},
		"a block that cannot be split": {"finalize-memref-to-llvm",
			"scf.for %j = %i to %i step %i { memref.alloca_scope { } }", "memref.alloca_scope"},
	} {
		source := "func.func private @outside(" + tiled + ")\nfunc.func @f(%i: index) {\n" + c.body + "\nreturn\n}"
		got, err := lowered(t, "mlir-to-mlir", "builtin.module("+c.passes+")", source)
		require.NoError(t, err, name)
		assert.Contains(t, got, c.want, name)
	}
}
