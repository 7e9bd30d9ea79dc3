package pass_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/pass"
)

func matches(pattern, text string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

func TestWhichDumps(t *testing.T) {
	for _, c := range []struct {
		printing pass.Printing
		want     []string
	}{
		{pass.Printing{Before: []string{"idle"}, After: []string{"mark"}}, []string{"After Mark (mark)", "Before Idle (idle)"}},
		{pass.Printing{AfterAll: true, OnlyOnChange: true}, []string{"After Mark (mark)", "After Fail Failed (fail)"}},
		{pass.Printing{OnlyOnChange: true}, nil},
		{pass.Printing{OnlyOnFailure: true}, []string{"After Fail Failed (fail)"}},
		{pass.Printing{OnlyOnFailure: true, After: []string{"mark"}}, nil},
		{pass.Printing{Before: []string{"fail"}, ModuleScope: true}, []string{
			"Before Fail (fail) ('func.func' operation: @f)", "Before Fail (fail) ('func.func' operation: @g)",
		}},
	} {
		m, out := manager(t, "any(mark,idle,func.func(fail))")
		m.Printing = &c.printing
		require.Error(t, m.Run(t.Context(), parse(t, twoFunctions, asm.ParseOptions{})))
		assert.Equal(t, c.want, matches(`// -----// IR Dump (.*) //----- //\n`, out.String()))
	}
}

func TestDumpText(t *testing.T) {
	for moduleScope, want := range map[bool]string{
		false: " //----- //\nfunc.func private @f() attributes {t.marked}\n\n",
		true:  " ('func.func' operation: @f) //----- //\nmodule {\n  func.func private @f() attributes {t.marked}\n}\n\n\n",
	} {
		m, out := manager(t, "any(func.func(mark))")
		m.Printing = &pass.Printing{AfterAll: true, ModuleScope: moduleScope}
		require.NoError(t, m.Run(t.Context(), parse(t, "func.func private @f()", asm.ParseOptions{})))
		assert.Equal(t, "// -----// IR Dump After Mark (mark)"+want, out.String())
	}
}

func TestDumpTree(t *testing.T) {
	m, out := manager(t, "any(idle,func.func(idle,mark),mark,func.func(idle))")
	m.Printing = &pass.Printing{AfterAll: true, TreeDir: t.TempDir()}
	require.NoError(t, m.Run(t.Context(), parse(t, `func.func private @"../f"()`, asm.ParseOptions{})))
	var files []string
	tree := os.DirFS(filepath.Join(m.Printing.TreeDir, "builtin_module_no-symbol-name"))
	require.NoError(t, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, name)
		}
		return err
	}))
	const f = "func_func_.._f/"
	assert.Equal(t, []string{"0_idle.mlir", "1_mark.mlir", f + "0_0_idle.mlir", f + "0_1_mark.mlir", f + "1_2_idle.mlir"}, files)
	assert.Empty(t, out.String())
}

func TestTiming(t *testing.T) {
	m, _ := manager(t, "any(builtin.module(idle),func.func(mark),idle,func.func(idle))")
	m.Timer = pass.NewTimer()
	require.NoError(t, m.Add(simple("use", func(s *pass.State) error { pass.Dominance.Get(s); return nil })))
	stop := m.Timer.Start("Parser")
	root := parse(t, twoFunctions, asm.ParseOptions{})
	stop()
	for range 2 {
		require.NoError(t, m.Run(t.Context(), root))
	}
	report := func(options pass.ReportOptions) string {
		var text strings.Builder
		require.NoError(t, m.Timer.Write(&text, options))
		return text.String()
	}
	const row = `\d\.\d{4} \( *\d+\.\d%\)  (.*)`
	assert.Equal(t, []string{
		"Parser", "Pipeline Collection : ['builtin.module', 'func.func']", "  'func.func' Pipeline", "    Mark",
		"  'builtin.module' Pipeline", "    Idle", "Idle", "'func.func' Pipeline", "  Idle", "Use", "  (A) DominanceInfo",
		"Rest", "Total",
	}, matches(row, report(pass.ReportOptions{})))
	assert.Equal(t, 1, strings.Count(report(pass.ReportOptions{List: true}), "Idle"))

	type entry struct {
		Name   string
		Passes []entry
	}
	var entries []entry
	require.NoError(t, json.Unmarshal([]byte(report(pass.ReportOptions{JSON: true})), &entries))
	assert.Equal(t, "Mark", entries[1].Passes[0].Passes[0].Name)
	require.NoError(t, json.Unmarshal([]byte(report(pass.ReportOptions{JSON: true, List: true})), &entries))
	assert.Equal(t, "Total", entries[len(entries)-1].Name)
}

func TestStatistics(t *testing.T) {
	m, _ := manager(t, "any(func.func(say,idle),say)")
	require.NoError(t, m.Run(t.Context(), parse(t, twoFunctions, asm.ParseOptions{})))
	for list, want := range map[bool]string{
		false: "'func.func' Pipeline\n  Say\n    (S) 2 runs - Number of runs\n  Idle\nSay\n  (S) 1 runs - Number of runs\n\n",
		true:  "  Say\n    (S) 3 runs - Number of runs\n\n",
	} {
		var text strings.Builder
		require.NoError(t, m.WriteStatistics(&text, pass.ReportOptions{List: list}))
		lines := strings.SplitN(text.String(), "\n", 4)
		assert.Equal(t, "... Pass statistics report ...", strings.TrimSpace(lines[1]))
		assert.Equal(t, want, lines[3])
	}
}

// replay reads a reproducer.
func replay(t *testing.T, r *pass.Registry, name string) (*pass.Manager, *ir.Operation) {
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	var resources []asm.ExternalResource
	root := parse(t, string(text), asm.ParseOptions{ExternalResources: &resources})
	m, err := r.Replay(resources)
	require.NoError(t, err)
	return m, root
}

func TestReproducers(t *testing.T) {
	const pipeline = "any(mark,func.func(fail,mark))"
	for _, c := range []struct {
		local           bool
		pipeline, where string
		marks           int
	}{
		{false, pipeline, "[`Fail` on 'func.func' operation: @g]", 0},
		{true, "builtin.module(func.func(fail))", "`Fail` on 'func.func' operation: @g", 2},
	} {
		m, _ := manager(t, pipeline)
		m.CrashReproducer, m.LocalReproducer, m.NoVerify = filepath.Join(t.TempDir(), "r.mlir"), c.local, true
		require.NoError(t, m.Run(t.Context(), parse(t, "", asm.ParseOptions{})))
		assert.NoFileExists(t, m.CrashReproducer)

		all := ir.Diagnostics(m.Run(t.Context(), parse(t, twoFunctions+" func.func private @last()", asm.ParseOptions{})))
		require.Len(t, all, 2)
		assert.Equal(t, "Pipeline failed while executing "+c.where+": reproducer generated at `"+m.CrashReproducer+"`",
			all[1].Notes[0].Message)
		assert.Equal(t, all[0].Loc, all[1].Loc)

		again, root := replay(t, registry(t), m.CrashReproducer)
		assert.Equal(t, c.pipeline, again.String())
		assert.True(t, again.NoVerify)
		assert.Equal(t, c.local, again.Sequential)
		assert.Equal(t, c.marks, strings.Count(root.String(), "t.marked"))
		assert.Equal(t, []string{all[0].Message}, messages(again.Run(t.Context(), root)))
	}
}

func TestPanicGivesReproducer(t *testing.T) {
	r := registry(t)
	require.NoError(t, r.Add(func() *pass.Pass {
		return simple("crash", func(s *pass.State) error {
			s.Op().DropReferences()
			panic("out of " + nameOf(s.Op()))
		})
	}))
	m, _ := manager(t, "any()")
	m.CrashReproducer, m.Printing = filepath.Join(t.TempDir(), "r.mlir"), &pass.Printing{OnlyOnFailure: true}
	require.NoError(t, m.AddText(r, "func.func(crash)"))
	err := m.Run(t.Context(), parse(t, "func.func @f(%x: i1) -> i1 { return %x : i1 }", asm.ParseOptions{}))
	d := ir.Diagnostics(err)[0]
	assert.Equal(t, "in.mlir:1:1: error: pass 'crash' panicked on 'func.func': out of f", d.Error())
	assert.Contains(t, d.Notes[0].Message, "TestPanicGivesReproducer")
	again, root := replay(t, r, m.CrashReproducer)
	require.ErrorContains(t, again.Run(t.Context(), root), "out of f")
}

func TestReproducerOfNestedRoot(t *testing.T) {
	m, _ := manager(t, "func.func(mark)")
	text := m.Reproducer(parse(t, twoFunctions, asm.ParseOptions{}).Region(0).Entry().First())
	assert.Contains(t, string(text), `pipeline: "func.func(mark)"`)
}

func TestBadReproducers(t *testing.T) {
	_, err := registry(t).Replay(nil)
	require.ErrorContains(t, err, "the input is no reproducer")
	_, err = registry(t).Replay([]asm.ExternalResource{{Name: "mlir_reproducer", Entries: []asm.ResourceEntry{{Key: "odd"}}}})
	require.ErrorContains(t, err, "'odd'")

	m, _ := manager(t, "any(func.func(fail))")
	m.CrashReproducer = filepath.Join(t.TempDir(), "missing", "r.mlir")
	all := ir.Diagnostics(m.Run(t.Context(), parse(t, twoFunctions, asm.ParseOptions{})))
	assert.Contains(t, all[1].Notes[0].Message, "failed to write the reproducer")
}
