package dlti_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/dlti"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

func parse(text string) (*ir.Operation, error) {
	return asm.Parse(ir.NewContext(dlti.Dialect, llvm.Dialect), ir.NewSource("in", []byte(text)), asm.ParseOptions{})
}

func TestSyntax(t *testing.T) {
	const system = `#dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4 : i32>>`
	for text, want := range map[string]string{
		`#dlti.dl_entry<i32,1>`:                                       `#dlti.dl_entry<i32, 1 : i64>`,
		`#dlti.dl_spec<>`:                                             `#dlti.dl_spec<>`,
		`#dlti.map<#dlti.dl_entry<"a", true>, f32="b">`:               `#dlti.map<"a" = true, f32 = "b">`,
		`#dlti.function_pointer_alignment<8,function_dependent=true>`: `#dlti.function_pointer_alignment<8, function_dependent = true>`,
		system: system,
	} {
		module, err := parse("module attributes {my.a = " + text + "} {}")
		require.NoError(t, err, text)
		assert.Equal(t, want, module.Attr("my.a").String())
	}
}

func TestVerdicts(t *testing.T) {
	with := func(attr string) string { return "module attributes {" + attr + "} {}" }
	layout := func(entries, body string) string {
		return "module attributes {dlti.dl_spec = #dlti.dl_spec<" + entries + ">} {" + body + "}"
	}
	pointer := func(bits int) string { return fmt.Sprintf("!llvm.ptr = dense<%d> : vector<3xi64>", bits) }
	const device = `#dlti.target_device_spec<"x" = 1>`
	for _, c := range []struct{ text, want string }{
		{with(`my.a = #dlti.dl_entry<1, 1>`), "expected a type or a quoted string"},
		{with(`my.a = #dlti.dl_spec<1>`), "invalid kind of attribute"},
		{with(`my.a = #dlti.map<"" = 1>`), "empty string"},
		{with(`my.a = #dlti.map<i8 = 1, i8 = 2>`), "repeated DLTI key: i8"},
		{with(`my.a = #dlti.target_device_spec<>`), "no DLTI entries"},
		{with(`my.a = #dlti.target_device_spec<#dlti.dl_entry<i8, 1>>`), "does not allow a type"},
		{with(`my.a = #dlti.target_system_spec<"a" = 1>`), "not a DLTI device spec"},
		{with(`my.a = #dlti.target_system_spec<"a" = ` + device + `, "a" = ` + device + `>`), "repeated device ID"},
		{with(`dlti.other = 1`), "not supported by dialect"},
		{with(`dlti.map = #dlti.dl_spec<>`), "is expected to be a #dlti.map attribute"},
		{layout(`"dlti.endianness" = "big", "dlti.stack_alignment" = 8, "my.key" = 1, index = 32`, ""), ""},
		{layout(`"dlti.endianness" = "middle"`, ""), "either 'big' or 'little'"},
		{layout(`"dlti.colour" = 1`, ""), "unknown data layout entry name: dlti.colour"},
		{layout(`index = "wide"`, ""), "expected integer attribute"},
		{layout(`i8 = 8`, ""), "expected a dense i64"},
		{layout(`i8 = dense<8> : vector<3xi64>`, ""), "expected 1 or 2 elements"},
		{layout(`f32 = dense<[64, 32]> : vector<2xi64>`, ""), "preferred alignment"},
		{layout(`none = 1`, ""), "built-in type"},
		{layout(`"my.key" = 1`, layout(`"my.key" = 1`, "")), ""},
		{layout(`"my.key" = 1`, "module {"+layout(`"my.key" = 2`, "")+"}"), "does not combine"},
		{layout(`!llvm.void = 1`, ""), "does not support it"},
		{layout(`!llvm.ptr = 1`, ""), "3 or 4"},
		{layout(`index = 32`, layout(pointer(32), "")), ""},
		{layout(pointer(32), layout(pointer(32), "")), ""},
		{layout(pointer(64), layout(pointer(32), "")), "does not combine"},
		{layout(`index = 32`, layout(`index = 64`, "")), ""},
	} {
		if _, err := parse(c.text); c.want == "" {
			assert.NoError(t, err, c.text)
		} else {
			assert.ErrorContains(t, err, c.want, c.text)
		}
	}
}
