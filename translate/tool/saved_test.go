package tool_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/translate/standard"
	"github.com/goir-dev/goir/translate/tool"
)

const savedMLIR = `// A comment first.
#loop = #llvm.loop_annotation<mustProgress = true>
llvm.mlir.global @text("a\0D\0Ab")
llvm.mlir.global @table(dense_resource<blob> : tensor<2xi8>) : !llvm.array<2 x i8>
llvm.func @spin() {
  llvm.br ^again // and one behind
^again:
  llvm.br ^again {loop_annotation = #loop}
}
{-#
  dialect_resources: {builtin: {blob: "0x010000000102"}}
#-}
// A comment last.
`

const savedLLVM = `target triple = "x86_64-unknown-linux-gnu"
@text = constant [4 x i8] c"a\0D\0Ab"
define void @spin() #0 {
  br label %again ; a comment behind, with a }
again:
  br label %again, !llvm.loop !0
}
attributes #0 = { nounwind }
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
; A comment last.
`

func TestFilesAsEditorsSaveThem(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(flag, name, text string) string {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
		var out strings.Builder
		require.Equal(t, 0, tool.Run(standard.Registry(), []string{"goir", flag, "--", name}, nil, &out, &out), out.String())
		return out.String()
	}
	for flag, clean := range map[string]string{"--mlir-to-llvmir": savedMLIR, "--import-llvm": savedLLVM} {
		want := run(flag, "clean", clean)
		require.Contains(t, want, `"a\0D\0Ab"`)
		crlf := strings.ReplaceAll(clean, "\n", "\r\n")
		for _, text := range []string{
			crlf, strings.ReplaceAll(clean, "\n", "\r"), "\ufeff" + clean, strings.TrimSpace(clean),
			gzipped("\ufeff" + strings.TrimSpace(crlf)),
		} {
			assert.Equal(t, want, run(flag, "-déjà vu (1).txt", text), "%q", text)
		}
	}
}
