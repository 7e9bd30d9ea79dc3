package pass_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/pass"
)

func TestScheduling(t *testing.T) {
	for _, c := range [][2]string{
		{"any(say)", "root "},
		{"builtin.module(func.func(say))", "f g "},
		{"any(builtin.module(func.func(say),say))", "h m "},
		{"any(any(say))", "f g m "},
		{"any(any(say,on-function))", "f f g g "},
		{"any(func.func(say{word=1}),builtin.module(say),func.func(say{word=2}))", "1f 2f 1g 2g m "},
		{"any(func.func(say{word=1}),any(say{word=2}))", "1f 1g 2f 2g 2m "},
		{"any(any(on-module),func.func(say))", "f g m "},
		{"any(any(say{word=1}),any(say{word=2}))", "1f 1g 1m 2f 2g 2m "},
		{"any(func.func(say),say,func.func(say))", "f g root f g "},
		{"any(tune{then=func.func(say)})", "f g "},
	} {
		m, out := manager(t, c[0])
		require.NoError(t, m.Run(t.Context(), parse(t, twoFunctions, asm.ParseOptions{})), c[0])
		assert.Equal(t, c[1], out.String(), c[0])
	}
}

func TestAnyRoot(t *testing.T) {
	for _, text := range []string{"func.func @f() { return }", `"t.op"() {sym_name = "f"} : () -> ()`} {
		m, out := manager(t, "any(mark,say)")
		root := parse(t, text, asm.ParseOptions{NoImplicitModule: true})
		require.NoError(t, m.Run(t.Context(), root))
		assert.Equal(t, "f ", out.String())
		assert.NotNil(t, root.Attr("t.marked"))
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range [][2]string{
		{"func.func(say)", "can't run 'func.func' pass manager on 'builtin.module' op"},
		{"builtin.modul(say)", "op; did you mean 'builtin.module'?"},
		{"builtin.module(say,on-function)", "unable to schedule pass 'on-function' on a PassManager intended to run on"},
		{"any(on-func)", "trying to schedule pass 'on-func' on an unsupported operation"},
		{"any(say,func.fun(say))", "'func.fun' does not name a registered operation; did you mean 'func.func'?"},
		{"any(fucn.func(say))", "did you mean 'func.func'?"},
		{"any(tune{special=func.fun(say)})", "did you mean 'func.func'?"},
		{"any(func.func(func.return(say)))", "not marked as 'IsolatedFromAbove'"},
	} {
		m, out := manager(t, c[0])
		require.ErrorContains(t, m.Run(t.Context(), parse(t, twoFunctions, asm.ParseOptions{})), c[1])
		assert.Empty(t, out.String())
	}
}

func TestAnchorOfUnknownDialectWarns(t *testing.T) {
	m, out := manager(t, "any(gpu.module(say),say)")
	root := parse(t, twoFunctions, asm.ParseOptions{})
	var warnings []string
	root.Context().OnDiagnostic = func(d *ir.Diagnostic) { warnings = append(warnings, d.Error()) }
	require.NoError(t, m.Run(t.Context(), root))
	assert.Equal(t, "root ", out.String())
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "warning: the anchor 'gpu.module'")
}

func TestOrderIsThatOfOneThread(t *testing.T) {
	var input strings.Builder
	for i := range 20 {
		fmt.Fprintf(&input, "module @m%d {\n", i)
		for j := range 10 {
			fmt.Fprintf(&input, "func.func private @f%d_%d()\n", i, j)
		}
		input.WriteString("}\n")
	}
	complain := simple("complain", func(s *pass.State) error {
		s.Report(ir.Warningf(s.Op().Loc(), "seen"))
		if strings.HasSuffix(nameOf(s.Op()), "7") {
			return s.Op().Errorf("%s is unlucky", nameOf(s.Op()))
		}
		return nil
	})
	run := func(sequential bool) (string, []string) {
		m, out := manager(t, "any()")
		m.Sequential, m.Printing = sequential, &pass.Printing{AfterAll: true}
		require.NoError(t, m.Nest("builtin.module").Nest("func.func").Add(say(), complain, mark()))
		root := parse(t, input.String(), asm.ParseOptions{})
		root.Context().OnDiagnostic = func(d *ir.Diagnostic) { out.WriteString(d.Error()) }
		err := m.Run(t.Context(), root)
		return out.String(), messages(err)
	}
	wantOut, wantErrors := run(true)
	require.Len(t, wantErrors, 20)
	assert.Equal(t, 200, strings.Count(wantOut, "warning: seen"))
	gotOut, gotErrors := run(false)
	assert.Equal(t, wantOut, gotOut)
	assert.Equal(t, wantErrors, gotErrors)
}

func TestVerification(t *testing.T) {
	rename := func(from, to string) func(*pass.State) error {
		return func(s *pass.State) error {
			if nameOf(s.Op()) == from {
				s.Op().SetAttr(ir.SymbolNameAttr, s.Op().Context().Str(to))
			}
			return nil
		}
	}
	for want, run := range map[string]func(*pass.State) error{
		"terminator":   func(s *pass.State) error { s.Op().Region(0).Entry().Last().Erase(); return nil },
		"redefinition": rename("g", "f"),
		"func.call":    rename("f", "other"),
	} {
		for _, verify := range []bool{true, false} {
			m, out := manager(t, "any()")
			m.NoVerify = !verify
			require.NoError(t, errors.Join(m.Nest("func.func").Add(simple("spoil", run)), m.Add(say())))
			err := m.Run(t.Context(), parse(t, twoFunctions, asm.ParseOptions{}))
			if verify {
				require.ErrorContains(t, err, want)
				assert.Empty(t, out.String())
			} else {
				require.NoError(t, err)
			}
		}
	}
}

func TestPlainErrorGetsLocation(t *testing.T) {
	m := pass.NewManager(pass.Any)
	require.NoError(t, m.Nest("builtin.module").Add(simple("read", func(*pass.State) error { return io.EOF })))
	err := m.Run(t.Context(), parse(t, twoFunctions, asm.ParseOptions{}))
	require.ErrorIs(t, err, io.EOF)
	assert.Equal(t, "in.mlir:7:1: error: pass 'read' failed: EOF", ir.Diagnostics(err)[0].Error())
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m, out := manager(t, "any()")
	m.Sequential = true
	require.NoError(t, m.Nest("func.func").Add(say(), simple("stop", func(*pass.State) error { cancel(); return nil }), say()))
	require.Equal(t, context.Canceled, m.Run(ctx, parse(t, twoFunctions, asm.ParseOptions{})))
	assert.Equal(t, "f ", out.String())
}

type fullWriter struct{}

func (fullWriter) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestOutputError(t *testing.T) {
	m, _ := manager(t, "any(func.func(say))")
	m.Output = fullWriter{}
	require.ErrorIs(t, m.Run(t.Context(), parse(t, twoFunctions, asm.ParseOptions{})), io.ErrShortWrite)
}

func TestHooks(t *testing.T) {
	m, out := manager(t, "any(func.func(fail))")
	m.BeforePass = func(s *pass.State) { _, _ = fmt.Fprintf(s.Output(), "%s(%s)", s.Pass().Name, nameOf(s.Op())) }
	m.AfterPass = func(s *pass.State, err error) { _, _ = fmt.Fprint(s.Output(), messages(err)) }
	require.Error(t, m.Run(t.Context(), parse(t, twoFunctions, asm.ParseOptions{})))
	assert.Equal(t, "fail(f)[]fail(g)['func.func' op is refused]", out.String())
}

func TestRunPipeline(t *testing.T) {
	inner, _ := manager(t, "any(on-function)")
	root := parse(t, twoFunctions, asm.ParseOptions{})
	children := slices.Collect(root.Region(0).Ops())
	slices.Reverse(children)
	driver := simple("drive", func(s *pass.State) error { return s.RunPipeline(inner.Pipeline, children...) })
	m, out := manager(t, "any()")
	require.NoError(t, m.Add(driver))
	require.NoError(t, m.Run(t.Context(), root))
	assert.Equal(t, "g f ", out.String())
	require.ErrorContains(t, m.Run(t.Context(), children[0]), "is not within the operation that pass 'Drive' runs on")
}

func TestDialectsAreRegistered(t *testing.T) {
	m, p := pass.NewManager(pass.Any), idle()
	p.Dialects = []*ir.Dialect{{Name: "made"}}
	require.NoError(t, m.Nest("func.func").Add(p))
	root := parse(t, twoFunctions, asm.ParseOptions{})
	require.NoError(t, m.Run(t.Context(), root))
	assert.NotNil(t, root.Context().Dialect("made"))
}
