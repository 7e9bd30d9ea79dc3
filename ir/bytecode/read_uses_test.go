package bytecode_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/bytecode"
)

// valuesOf returns the results and arguments in a tree.
func valuesOf(root *ir.Operation) (values []*ir.Value) {
	for op := range root.PreOrder() {
		values = append(values, op.Results().Values()...)
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				values = append(values, block.Args()...)
			}
		}
	}
	return values
}

// useLists spells the uses of each value, as the attribute n of the user and the number of the operand.
func useLists(root *ir.Operation) (lists []string) {
	for _, v := range valuesOf(root) {
		var uses []string
		for use := range v.Uses() {
			uses = append(uses, fmt.Sprintf("%d.%d", ir.EnumValue(use.Owner().Attr("n")), use.Index()))
		}
		lists = append(lists, strings.Join(uses, " "))
	}
	return lists
}

func rootAfter(t *testing.T, read readFunc, data []byte) *ir.Operation {
	root, err := read(readerContext(), ir.NewSource("in", data), asm.ParseOptions{})
	require.NoError(t, err)
	return root
}

func TestReadOrdersOfUses(t *testing.T) {
	for file, want := range map[string][]string{
		// This version has no orders, so the latest use is always the first.
		"uses.v2.mlirbc": {"4.2 4.1 4.0 3.2 3.1 3.0 1.0 0.0", "2.1 2.0 1.2", "4.3 3.3", "1.1 0.1", "7.1", "7.0 6.0 5.0"},
		"uses.v6.mlirbc": {"4.2 4.1 4.0 3.2 3.1 3.0 0.0 1.0", "1.2 2.0 2.1", "4.3 3.3", "0.1 1.1", "7.1", "7.0 5.0 6.0"},
	} {
		assert.Equal(t, want, useLists(rootAfter(t, bytecode.Read, referenceFile(t, file))), file)
	}
}

func TestShuffledUsesSurviveWriting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		root := rootAfter(t, asm.Parse, referenceFile(t, "uses.mlir"))
		for _, v := range valuesOf(root) {
			uses := slices.Collect(v.Uses())
			for _, i := range random.Perm(len(uses)) {
				uses[i].Set(v)
			}
		}
		var data bytes.Buffer
		require.NoError(t, bytecode.Write(&data, root, bytecode.WriteOptions{}))
		require.Equal(t, useLists(root), useLists(rootAfter(t, bytecode.Read, data.Bytes())))
	}
}

func TestReadRefusesAnOrderThatIsNoPermutation(t *testing.T) {
	const order = "\x0d\x05\x03\x01" // of %all: three places, which are 2, 1 and 0
	whole := referenceFile(t, "uses.v6.mlirbc")
	require.Equal(t, 1, bytes.Count(whole, []byte(order)))
	for name, bad := range map[string]string{
		"a place twice":         "\x0d\x05\x05\x01",
		"a place past the end":  "\x0d\x07\x03\x01",
		"an odd list of a pair": "\x0f\x05\x03\x01",
	} {
		data := bytes.Replace(whole, []byte(order), []byte(bad), 1)
		_, err := bytecode.Read(readerContext(), ir.NewSource("in", data), asm.ParseOptions{})
		assert.ErrorContains(t, err, "the order given for a value's 3 uses is no permutation of them", name)
	}
}
