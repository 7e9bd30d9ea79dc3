package nvvmexport_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
)

const (
	anyRounding = "rnd = #nvvm.fp_rnd_mode<«none|rn|rm|rp|rz|rna|rs»>, sat = #nvvm.sat_mode<«none|satfinite»>"
	anyRelu     = "relu = «true|false»"
	anyFormat   = "(«f8E4M3FN|f8E5M2|f8E8M0FNU|f6E2M3FN|f6E3M2FN|f4E2M1FN|f8E4M3|i8»)"
	anyPair     = "«i16|vector<2xi8>» "
	anyResult   = "«i32|f32|!llvm.struct<(i32, i1)>|!llvm.struct<(f32, i1)>|!llvm.struct<(i32, i32)>|!llvm.struct<(i32)>»"
	anySign     = "<«signed|unsigned»>"
)

// scalarVariants spells every variant of the operations of threads.go and arithmetic.go, with «a|b» for a choice. It
// gives the number of those that are valid, and a part of the LLVM IR of one.
var scalarVariants = []struct {
	pattern string
	valid   int
	want    string
}{
	{"barrier0", 1, "barrier.cta.sync.aligned.all(i32 0)"},
	{"barrier «|id = %i» «|number_of_threads = %j»", 3, "sync.aligned.count(i32 %0, i32 %1)"},
	{"barrier #nvvm.reduction<«popc|and|or»> «%i|%one» -> i32", 6, "red.or.aligned.all(i32 0, i1 true)"},
	{"bar.warp.sync %i : i32", 1, "bar.warp.sync(i32 %0)"},
	{"cluster.«arrive|arrive.relaxed|wait» «|{aligned}»", 6, "barrier.cluster.arrive.relaxed.aligned()"},
	{"griddepcontrol «wait|launch_dependents»", 2, "griddepcontrol.launch.dependents()"},
	{"shfl.sync «bfly|up|down|idx» %i, %j, %one, %i «|{return_value_and_is_valid}» : i32 -> " + anyResult, 8, "up.i32p("},
	{"shfl.sync «bfly|up|down|idx» %i, %f, %one, %j «|{return_value_and_is_valid}» : f32 -> " + anyResult, 8, "idx.f32("},
	{"vote.sync «any|all|ballot|uni» %i, %p -> «i1|i32»", 4, "i32 @llvm.nvvm.vote.ballot.sync("},
	{"match.sync «any|all» %i, «%j : i32|%l : i64» -> " + anyResult, 4, "match.all.sync.i64p("},
	{"redux.sync «add|and|max|min|or|umax|umin|xor|fmin|fmax» %i, %j {abs = «true|false», nan = «true|false»} : i32 -> i32",
		8, "redux.sync.umax(i32 %0, i32 %1)"},
	{"redux.sync «add|max|fmin|fmax» %f, %j {abs = «true|false», nan = «true|false»} : f32 -> f32", 8, "fmin.abs.NaN("},
	{"elect.sync «|%i» -> i1", 2, "elect.sync(i32 -1)"},
	{"setmaxregister «increase|decrease» «-8|16|24|25|256|264»", 4, "setmaxnreg.dec.sync.aligned.u32(i32 24)"},
	{"pmevent «|id = 0|id = 15|id = 16|id = -1» «|mask = 6|mask = 65535»", 4, "pm.event.mask(i16 -32768)"},
	{"«exit|breakpoint|nanosleep %i»", 3, "@llvm.debugtrap()"},
	{"read.ptx.sreg.tid.x «|range <i32, «0|1|-1», «0|1|-1»>» : i32", 9, "call range(i32 0, 1) i32"},
	{"read.ptx.sreg.«clock|envreg31|lanemask.lt|aggr.smem.size» : i32", 4, "sreg.aggr_smem_size()"},
	{"rcp.approx.ftz.f %f : f32", 1, "rcp.approx.ftz.f(float %2)"},

	{"prmt #nvvm.permute_mode<«default|f4e|b4e|rc8|ecl|ecr|rc16»> %one, %i«|, %j» : i32", 7, "prmt(i32 %0, i32 %1, i32 1)"},
	{"dot.accumulate.4way %b4 " + anySign + ", %c4 " + anySign + ", %i : vector<4xi8>, vector<4xi8>", 4, "idp4a.s.u("},
	{"dot.accumulate.2way %s2 " + anySign + ", %b4 " + anySign + ", %i {b_hi = «true|false»} : vector<2xi16>, vector<4xi8>",
		8, "idp2a.u.s("},
	{"convert.float.to.tf32 %f {" + anyRounding + ", " + anyRelu + "}", 10, "f2tf32.rz.relu.satfinite("},
	{"convert.f32x2.to.f16x2 %f, %g«|, %i» {" + anyRounding + ", " + anyRelu + "} : vector<2xf16>", 12, "ff2f16x2.rs("},
	{"convert.f32x2.to.bf16x2 %f, %g«|, %i» {" + anyRounding + ", " + anyRelu + "} : vector<2xbf16>", 12, "ff2bf16x2.rn("},
	{"convert.f32x2.to.f8x2 %f, %g {" + anyRounding + ", " + anyRelu + "} : " + anyPair + anyFormat, 16, "to.e4m3x2.rn("},
	{"convert.f32x2.to.f6x2 %f, %g {" + anyRelu + "} : " + anyPair + anyFormat, 8, "ff.to.e3m2x2.rn.satfinite("},
	{"convert.f32x2.to.f4x2 %f, %g {" + anyRelu + "} : i8 " + anyFormat, 2, "trunc i16"},
	{"convert.f16x2.to.f8x2 %h2 {" + anyRelu + "} : vector<2xf16> -> " + anyPair + anyFormat, 8, "to.e5m2x2.rn.relu("},
	{"convert.bf16x2.to.f8x2 %g2 {" + anyRounding + "} : vector<2xbf16> -> " + anyPair + anyFormat, 8, "ue8m0x2.rp("},
	{"convert.f32x4.to.f«8|6»x4 %f4, %i {" + anyRelu + "} : vector<4xf32> -> vector<4xi8> " + anyFormat, 8, "e2m3x4.rs."},
	{"convert.f32x4.to.f4x4 %f4, %i {" + anyRelu + "} : vector<4xf32> -> i16 " + anyFormat, 2, "e2m1x4.rs.satfinite("},
	{"convert.f«8|6»x2.to.f16x2 %b2 {" + anyRelu + "} : vector<2xi8> " + anyFormat + " -> vector<2xf16>", 8, "e3m2x2.to."},
	{"convert.f8x2.to.bf16x2 %b2 : vector<2xi8> " + anyFormat + " -> vector<2xbf16>", 1, "ue8m0x2.to.bf16x2("},
	{"convert.f4x2.to.f16x2 %b {" + anyRelu + "} : i8 " + anyFormat + " -> vector<2xf16>", 2, "zext i8"},
	// This comes last, as the reference goes on to use the unnamed result for every optional operand that is absent.
	{"barrier #nvvm.reduction<and> %i", 1, "zext i1"},
}

// spellings returns the distinct texts that a pattern stands for.
func spellings(pattern string) []string {
	var texts []string
	seen := map[string]bool{}
	for queue := []string{pattern}; len(queue) > 0; queue = queue[1:] {
		head, tail, found := strings.Cut(queue[0], "»")
		if !found {
			if !seen[head] {
				texts, seen[head] = append(texts, head), true
			}
			continue
		}
		open := strings.LastIndex(head, "«")
		for choice := range strings.SplitSeq(head[open+len("«"):], "|") {
			queue = append(queue, head[:open]+choice+tail)
		}
	}
	return texts
}

// inKernel returns a function whose fourth line is body.
func inKernel(body string) string {
	return `llvm.func @k(%i: i32, %j: i32, %f: f32, %g: f32, %p: i1, %b: i8, %l: i64, %b2: vector<2xi8>, %b4: vector<4xi8>,
    %c4: vector<4xi8>, %s2: vector<2xi16>, %h2: vector<2xf16>, %g2: vector<2xbf16>, %f4: vector<4xf32>) {
  %one = llvm.mlir.constant(1 : i32) : i32
  ` + body + "\n  llvm.return\n}\n"
}

func parseVerified(source string) (*ir.Operation, error) {
	root, err := asm.Parse(ir.NewContext(nvvm.Dialect), ir.NewSource("in", []byte(source)), asm.ParseOptions{})
	if err != nil {
		return nil, err
	}
	return root, ir.Verify(root)
}

func TestScalarVariants(t *testing.T) {
	var accepted, refused []string
	for _, v := range scalarVariants {
		start := len(accepted)
		for _, text := range spellings(v.pattern) {
			if _, err := parseVerified(inKernel("nvvm." + text)); err == nil {
				accepted = append(accepted, "nvvm."+text)
			} else {
				assert.ErrorContains(t, err, "in:4:", text)
				refused = append(refused, inKernel("// expected-error-re @+1 {{{{.*}}}}\nnvvm."+text))
			}
		}
		assert.Len(t, accepted[start:], v.valid, v.pattern)
		text, err := exportText(inKernel(strings.Join(accepted[start:], "\n")))
		require.NoError(t, err, v.pattern)
		assert.Contains(t, text, v.want, v.pattern)
	}
	all := inKernel(strings.Join(accepted, "\n"))
	t.Run("export", func(t *testing.T) { agree(t, all) })
	t.Run("text", func(t *testing.T) {
		root, err := parseVerified(all)
		require.NoError(t, err)
		text := string(asm.Append(nil, root, asm.PrintOptions{}))
		assert.Equal(t, strings.TrimSpace(llvmtool.Run(t, all, "mlir-opt")), strings.TrimSpace(text))
	})
	t.Run("refusals", func(t *testing.T) {
		llvmtool.Run(t, strings.Join(refused, "// -----\n"), "mlir-opt", "--split-input-file", "--verify-diagnostics")
	})
}

func TestResultOfTheWrongType(t *testing.T) {
	for _, source := range []string{"nvvm.read.ptx.sreg.tid.x : i64", "nvvm.barrier -> i32"} {
		resultType := source[strings.LastIndexByte(source, ' '):]
		_, err := exportText(inKernel(fmt.Sprintf("%%r = %s\n%%s = llvm.add %%r, %%r : %s", source, resultType)))
		assert.ErrorContains(t, err, "in:4:", source)
	}
}
