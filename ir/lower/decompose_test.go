package lower_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A packing is a shape and the attributes of a linalg.pack.
type packing struct{ shape, order, tiled, tiles []int }

func randomPacking(r *rand.Rand) packing {
	rank := 1 + r.IntN(3)
	p := packing{order: r.Perm(rank), tiled: r.Perm(rank)[:r.IntN(rank+1)]}
	for range rank {
		p.shape = append(p.shape, 1+r.IntN(4))
	}
	for range p.tiled {
		p.tiles = append(p.tiles, 1+r.IntN(3))
	}
	return p
}

// packed returns the packed form of the tensor 0, 1, 2..., with -1 for padding.
func (p packing) packed() (shape, elements []int) {
	tile := slices.Repeat([]int{1}, len(p.shape))
	for i, dim := range p.tiled {
		tile[dim] = p.tiles[i]
	}
	for _, dim := range p.order {
		shape = append(shape, (p.shape[dim]+tile[dim]-1)/tile[dim])
	}
	shape = append(shape, p.tiles...)
	elements = slices.Repeat([]int{-1}, count(shape))
	for n := range count(p.shape) {
		place, at := 0, func(dim int) int { return n / count(p.shape[dim+1:]) % p.shape[dim] }
		for i, dim := range p.order {
			place = place*shape[i] + at(dim)/tile[dim]
		}
		for _, dim := range p.tiled {
			place = place*tile[dim] + at(dim)%tile[dim]
		}
		elements[place] = n
	}
	return shape, elements
}

// function returns @fN, which packs and unpacks, and prints both results. It may hide all sizes and tiles from the types.
func (p packing) function(n int, dynamic bool) string {
	packed, _ := p.packed()
	sizes := func(shape []int) string { return joined(shape, "%dx", "") }
	tiles, plainType, packedType := joined(p.tiles, "%d", ", "), sizes(p.shape), sizes(packed)
	if dynamic {
		tiles, plainType, packedType = joined(p.tiles, "%%c%d", ", "), strings.Repeat("?x", len(p.shape)), strings.Repeat("?x", len(packed))
	}
	place := "0"
	for dim, size := range p.shape {
		place = fmt.Sprintf("(%s) * %d + d%d", place, size, dim)
	}
	dims := []int{0, 1, 2}[:len(p.shape)]
	show := func(name, shape string, static []int) string {
		return fmt.Sprintf(`%%%[1]s1 = tensor.cast %%%[1]s : tensor<%[2]sindex> to tensor<%[3]sindex>
  %%%[1]s2 = vector.transfer_read %%%[1]s1[%[4]s], %%pad : tensor<%[3]sindex>, vector<%[3]sindex>
  %%%[1]s3 = vector.shape_cast %%%[1]s2 : vector<%[3]sindex> to vector<%[5]dxindex>
  %%%[1]s4 = arith.index_cast %%%[1]s3 : vector<%[5]dxindex> to vector<%[5]dxi32>
  vector.print %%%[1]s4 : vector<%[5]dxi32>`, name, shape, sizes(static), strings.Repeat(", %c0", len(static))[2:], count(static))
	}
	return fmt.Sprintf(`func.func @f%[1]d() {
  %%c0 = arith.constant 0 : index  %%c1 = arith.constant 1 : index  %%c2 = arith.constant 2 : index  %%c3 = arith.constant 3 : index
  %%pad = arith.constant -1 : index
  %%numbers = tensor.generate {
  ^bb0(%[2]s):
    %%n = affine.apply affine_map<(%[3]s) -> (%[4]s)>(%[5]s)
    tensor.yield %%n : index
  } : tensor<%[6]sindex>
  %%in = tensor.cast %%numbers : tensor<%[6]sindex> to tensor<%[7]sindex>
  %%e = tensor.empty() : tensor<%[8]sindex>
  %%to = tensor.cast %%e : tensor<%[8]sindex> to tensor<%[9]sindex>
  %%p = linalg.pack %%in padding_value(%%pad : index) %[10]s into %%to : tensor<%[7]sindex> -> tensor<%[9]sindex>
  %%twice = arith.addi %%in, %%in : tensor<%[7]sindex>
  %%u = linalg.unpack %%p %[10]s into %%twice : tensor<%[9]sindex> -> tensor<%[7]sindex>
  %[11]s
  %[12]s
  return
}
`, n, joined(dims, "%%d%d: index", ", "), joined(dims, "d%d", ", "), place, joined(dims, "%%d%d", ", "),
		sizes(p.shape), plainType, sizes(packed), packedType,
		fmt.Sprintf("outer_dims_perm = [%s] inner_dims_pos = [%s] inner_tiles = [%s]",
			joined(p.order, "%d", ", "), joined(p.tiled, "%d", ", "), tiles),
		show("p", packedType, packed), show("u", plainType, p.shape))
}

func TestPackAndUnpack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var functions, calls, want strings.Builder
	for n := range 16 {
		p := randomPacking(r)
		functions.WriteString(p.function(n, n%2 == 1))
		fmt.Fprintf(&calls, "call @f%d() : () -> ()\n", n)
		_, packed := p.packed()
		plain := slices.DeleteFunc(slices.Sorted(slices.Values(packed)), func(x int) bool { return x < 0 })
		fmt.Fprintf(&want, "( %s )\n( %s )\n", joined(packed, "%d", ", "), joined(plain, "%d", ", "))
	}
	source := functions.String() + "func.func @main() -> i32 {\n" + calls.String() + "%0 = arith.constant 0 : i32\nreturn %0 : i32\n}\n"
	assert.Equal(t, want.String(), printed(t, "builtin.module(lower-to-llvm)", source))
}
