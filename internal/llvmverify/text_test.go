package llvmverify_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// Each case is a body and the rest of a module. An empty want means that it is valid.
func TestParsedModules(t *testing.T) {
	const (
		load        = "%v = load i8, ptr %p, "
		constrained = "%v = call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 1.0, metadata "
	)
	for _, c := range []struct{ body, rest, want string }{
		{load + "!range !{i8 -9, i8 -5, i8 0, i8 2, i8 100, i8 -100}", "", ""},
		{load + "!range !{i8 0, i8 2, i8 2, i8 4}", "", "!range"},
		{load + "!range !{i8 5, i8 7, i8 0, i8 2}", "", "!range"},
		{load + "!range !{i8 1, i8 1}", "", "!range"},
		{load + "!noalias !{!0}", `!0 = !{!0, !{!"domain"}, !"name"}`, ""},
		{load + "!noalias !{!0}", `!0 = !{!0}`, "!noalias"},
		{load + "!llvm.access.group !{!0}", "!0 = distinct !{}", ""},
		{load + "!llvm.access.group !{!0}", "!0 = !{}", "!llvm.access.group"},
		{load + "!tbaa !{!1, !0, i64 0}", `!0 = !{!"int", !{!"root"}, i64 0}` + "\n!1 = !{!1, !0, i64 0}",
			"must be a name"},
		{"%v = load ptr, ptr %p, !dereferenceable !{i32 4}", "", "!dereferenceable"},
		{"%v = fdiv float 1.0, 3.0, !fpmath !{double 2.5}", "", "!fpmath"},
		{"%v = load i8, ptr @llvm.used", "@llvm.used = appending global [1 x ptr] [ptr @f]", "has no address"},
		{"", "@g = external global i8, !absolute_symbol !{i64 -1, i64 -1}", ""},
		{"", "@g = external global i8, !absolute_symbol !{i32 0, i32 1}", "!absolute_symbol"},
		{"", "@g = global i8 0, !associated !{ptr @g}", "!associated"},
		{"", "declare void @g(label)", "label"},
		{`%v = call i8 asm "", "=r,r"(ptr %p)`, "", ""},
		{`%v = call i8 asm "", "r"(ptr %p)`, "", "constraint"},
		{`call void asm "", "r,r"(ptr %p)`, "", "constraint"},
		{"call void @g(ptr swifterror %p)", "declare void @g(ptr swifterror)", "swifterror"},
		{constrained + `!"round.upward", metadata !"fpexcept.strict")`, "", ""},
		{constrained + `!"round.up", metadata !"fpexcept.strict")`, "", "rounding mode"},
		{"call void @llvm.experimental.noalias.scope.decl(metadata !{})", "", "one alias scope"},
		{"%a = add i8 %b, 1\n%b = add i8 1, 1", "", "dominate"},
	} {
		text := "define void @f(ptr %p) {\n" + c.body + "\nret void\n}\n" + c.rest
		if _, err := lltext.Parse(ir.NewSource("in.ll", []byte(text)), lltext.ParseOptions{}); c.want == "" {
			assert.NoError(t, err, text)
		} else {
			assert.ErrorContains(t, err, c.want, text)
		}
		t.Run("reference", func(t *testing.T) {
			assert.Equal(t, c.want == "", llvmtool.Accepts(t, text, "llvm-as"), text)
		})
	}
}
