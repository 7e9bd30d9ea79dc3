package llvm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// The value of an alias has a short path of its own in the parser, which an element of an array does not take.
func TestRecordsMeanTheSameAsAliases(t *testing.T) {
	const prelude = `#file = #llvm.di_file<"a.c" in "/"> #f = #llvm.di_subprogram<name = "f">` + "\n"
	read := func(aliased, use string) string {
		source := ir.NewSource("in", []byte(prelude+aliased+"\nmodule attributes {llvm.x = "+use+"} {}"))
		root, err := asm.Parse(ir.NewContext(builtin.Dialect, llvm.Dialect), source, asm.ParseOptions{})
		if err != nil {
			return "error: " + ir.Diagnostics(err)[0].Message
		}
		return root.Attr("llvm.x").String()
	}
	for record, valid := range map[string]bool{
		`di_local_variable<scope = #f, name = "x", file = #file, line = 12, arg = 0>`:          true,
		`di_local_variable<name = "x", scope = #f>`:                                            true,
		`di_local_variable<scope = #f, name = "a\22>, ", flags = Artificial>`:                  true,
		`di_local_variable<scope = #f, name = "">`:                                             true,
		`di_local_variable<scope = #f,line = 0x10 >`:                                           true,
		`di_local_variable<scope = #f, line = 4294967295>`:                                     true,
		`di_local_variable<scope = #f, line = 70000> : i32`:                                    true,
		`di_basic_type<tag = DW_TAG_base_type, name = "i", sizeInBits = 18446744073709551615>`: true,
		`di_namespace<name = "n", exportSymbols = true>`:                                       true,
		`di_namespace<name = "n", exportSymbols = false>`:                                      true,
		`di_subroutine_type<types = #llvm.di_null_type>`:                                       true,
		`di_local_variable<scope = #f, line = 4294967296>`:                                     false,
		`di_local_variable<scope = #f, line = 1, line = 2>`:                                    false,
		`di_local_variable<scope = #f, line = 1.5>`:                                            false,
		`di_local_variable<scope = #f, file = #f>`:                                             false,
		`di_local_variable<scope = #f, file = "a.c">`:                                          false,
		`di_local_variable<scope = #g>`:                                                        false,
		`di_local_variable<scope = #f, >`:                                                      false,
		`di_local_variable<line = 3>`:                                                          false,
		`di_basic_type<tag = DW_TAG_none>`:                                                     false,
		`di_namespace<exportSymbols = truer>`:                                                  false,
		`alias_scope_domain<id = "d", other = 1>`:                                              false,
	} {
		want := read("", "[#llvm."+record+"]")
		assert.Equal(t, valid, want[0] == '[', want)
		assert.Equal(t, want, read("#a = #llvm."+record, "[#a]"), record)
	}
}
