package tool_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/translate/standard"
	"github.com/goir-dev/goir/translate/tool"
)

// filesIn returns the content of each file in a directory.
func filesIn(t testing.TB, directory string) map[string]string {
	entries, err := os.ReadDir(directory)
	require.NoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(directory, entry.Name()))
		require.NoError(t, err)
		files[entry.Name()] = string(data)
	}
	return files
}

func TestWriteIfChanged(t *testing.T) {
	old, long := time.Unix(1e9, 0), strings.Repeat("x", 64<<10)
	for _, name := range []string{"out", "out.gz", "out.zst"} {
		for i, c := range []struct{ before, after string }{
			{"", ""}, {long, long}, {"", "a"}, {"a", ""}, {long, long + "a"}, {long + "a", long}, {long + "a", long + "b"},
		} {
			directory := t.TempDir()
			path := filepath.Join(directory, name)
			runProbe(c.before, "--echo", "--write-if-changed", "-o", path)
			require.NoError(t, os.Chtimes(path, old, old))
			runProbe(c.after, "--echo", "--write-if-changed", "-o", path)
			info, err := os.Stat(path)
			require.NoError(t, err)
			assert.Equal(t, c.before == c.after, info.ModTime().Equal(old), "%s, case %d", name, i)
			stdout, _ := runProbe("", "--echo", path)
			assert.True(t, stdout == c.after, "%s, case %d", name, i)
			assert.Len(t, filesIn(t, directory), 1)

			runProbe(c.after, "--echo", "-o", path)
			info, err = os.Stat(path)
			require.NoError(t, err)
			assert.False(t, info.ModTime().Equal(old), "without the flag, make must see a new time")
		}
	}
}

func TestClosedPipeIsQuiet(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	require.NoError(t, r.Close())
	var stderr strings.Builder
	assert.Equal(t, 1, tool.Run(probeRegistry(), []string{"probe", "--echo"}, strings.NewReader("text"), w, &stderr))
	assert.Empty(t, stderr.String())
	require.NoError(t, w.Close())
}

// writeModules writes files of various sizes, of which every seventh is invalid, and returns their names.
func writeModules(t testing.TB, count int) (names []string) {
	directory := t.TempDir()
	for i := range count {
		var text strings.Builder
		for f := range 1 + i*37%50 {
			fmt.Fprintf(&text, "llvm.func @f%d(%%a: i32) -> i32 {\n  %%b = llvm.add %%a, %%a : i32\n  llvm.return %%b : i32\n}\n", f)
		}
		if i%7 == 0 {
			text.WriteString("llvm.func @f0()\n")
		}
		names = append(names, filepath.Join(directory, fmt.Sprintf("m%d.mlir", i)))
		require.NoError(t, os.WriteFile(names[i], []byte(text.String()), 0o666))
	}
	return names
}

func TestBatchIsTheSameForAnyJobs(t *testing.T) {
	inputs := writeModules(t, 80)
	run := func(jobs string) (map[string]string, string) {
		directory := t.TempDir()
		var stderr strings.Builder
		args := []string{"goir", "--mlir-to-llvmir", "--cse", "--mlir-print-ir-after-all", jobs, "--output-dir", directory}
		assert.Equal(t, 1, tool.Run(standard.Registry(), append(args, inputs...), nil, io.Discard, &stderr))
		return filesIn(t, directory), stderr.String()
	}
	files, messages := run("-j1")
	assert.Len(t, files, 68)
	assert.Equal(t, 68, strings.Count(messages, "IR Dump After"))
	assert.Contains(t, messages, "goir: 12 of 80 files failed:\n")
	assert.True(t, strings.HasSuffix(messages, "m63.mlir\n  and 2 more\n"))
	for _, jobs := range []string{"-j0", "-j7", "-j200"} {
		otherFiles, otherMessages := run(jobs)
		assert.Equal(t, files, otherFiles, jobs)
		assert.Equal(t, messages, otherMessages, jobs)
	}
}
