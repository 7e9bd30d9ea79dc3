// Package llvmtool lets tests compare with the tools of LLVM and MLIR 22.
package llvmtool

import (
	"bytes"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

// Run pipes input through a tool and returns its output. It skips the test under -short, or if
// version 22 of the tool is not on the PATH, and fails it if the tool fails.
func Run(t testing.TB, input, tool string, args ...string) string {
	t.Helper()
	need(t, tool)
	var stderr bytes.Buffer
	cmd := exec.Command(tool, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.4000s", tool, err, stderr.String())
	}
	return string(out)
}

// Accepts reports whether a tool succeeds on input. It skips the test as Run does.
func Accepts(t testing.TB, input, tool string, args ...string) bool {
	t.Helper()
	need(t, tool)
	cmd := exec.Command(tool, args...)
	cmd.Stdin = strings.NewReader(input)
	return cmd.Run() == nil
}

// installed holds the names of the tools that were found.
var installed sync.Map

func need(t testing.TB, tool string) {
	t.Helper()
	if testing.Short() {
		t.Skipf("-short leaves out %s", tool)
	}
	if _, ok := installed.Load(tool); ok {
		return
	}
	if version, _ := exec.Command(tool, "--version").Output(); !bytes.Contains(version, []byte("version 22.")) {
		t.Skipf("%s 22 is not installed", tool)
	}
	installed.Store(tool, true)
}
