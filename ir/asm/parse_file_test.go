package asm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

func parseLoneOp(text string, external *[]asm.ExternalResource) (*ir.Operation, error) {
	options := asm.ParseOptions{NoImplicitModule: true, ExternalResources: external}
	return asm.Parse(lenientContext(recordDialect()), ir.NewSource("in", []byte(text)), options)
}

func TestAliasesAndTrailer(t *testing.T) {
	var external []asm.ExternalResource
	op, err := parseLoneOp(`
!t = i8
#t = 5 : !t
"x.y"() {a = [#t, !t], b = dense_resource<"the key"> : tensor<2x!t>} : () -> ()
{-#
  dialect_resources: {builtin: {"the key": "0x040000000aFF"}},
  external_resources: {tool: {on: true, text: "a\n", blob: "0x0100000007"}}
#-}`, &external)
	require.NoError(t, err)
	assert.Equal(t, "[5 : i8, i8]", op.Attr("a").String())
	resource := op.Attr("b").(*ir.DenseResourceAttr).Resource()
	assert.Equal(t, []byte{0x0A, 0xFF}, resource.Data)
	assert.EqualValues(t, 4, resource.Alignment)
	assert.Equal(t, []asm.ExternalResource{{Name: "tool", Entries: []asm.ResourceEntry{
		{Key: "on", Kind: asm.BoolResource, Bool: true},
		{Key: "text", Kind: asm.StringResource, Text: "a\n"},
		{Key: "blob", Kind: asm.BlobResource, Data: []byte{7}, Alignment: 1},
	}}}, external)
}

func TestAliasAndTrailerErrors(t *testing.T) {
	eachAttrCase(`#a = 1¶§#a = 2 ==> redefinition of attribute alias id 'a'
!a.b = i1 ==> reserved for dialect-defined names
#a = [#a] ==> undefined symbol alias id 'a'
{-# other: {} #-} ==> unknown key 'other'
{-# dialect_resources: {¶§x: {}} #-} ==> dialect 'x' is unknown
{-# dialect_resources: {r: {¶§k: "0x01000000"}} #-} ==> unknown 'resource' key 'k'
{-# dialect_resources: {builtin: {k:¶§true}} #-} ==> expected hex string blob
{-# dialect_resources: {builtin: {k: "0x01"}} #-} ==> first 4 bytes
{-# dialect_resources: {builtin: {k: "0x03000000"}} #-} ==> not a power of 2`, func(text, want string, line int) {
		_, err := parseLoneOp(text, nil)
		if assert.ErrorContains(t, err, want, text) {
			assert.ErrorContains(t, err, fmt.Sprintf("in:%d:", line), text)
		}
	})
}

func BenchmarkParseAttr(b *testing.B) {
	const count = 1 << 16
	for _, c := range []struct{ name, text string }{
		{"hex", fmt.Sprintf(`dense<"0x%s"> : tensor<%dxi32>`, strings.Repeat("01234567A9ABCDEF", count), 2*count)},
		{"floats", fmt.Sprintf(`dense<[%s0.0]> : tensor<%dxf32>`, strings.Repeat("-1.234567e-02, ", count), count+1)},
		{"dictionaries", "[" + strings.Repeat("{alignment = 4 : i64}, ", count) + "{}]"},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.text)))
			for b.Loop() {
				_, err := asm.ParseAttr(ir.NewContext(), c.text)
				require.NoError(b, err)
			}
		})
	}
}
