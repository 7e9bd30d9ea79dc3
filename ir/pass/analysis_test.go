package pass_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/pass"
)

func TestAnalyses(t *testing.T) {
	base := &pass.Analysis[string]{Name: "Base", Compute: func(s *pass.State) string {
		_, _ = fmt.Fprintf(s.Output(), "base(%s) ", nameOf(s.Op()))
		return nameOf(s.Op())
	}}
	derived := &pass.Analysis[int]{Name: "Derived", Compute: func(s *pass.State) int {
		_, _ = fmt.Fprint(s.Output(), "derived ")
		return len(base.Get(s))
	}}
	r := registry(t)
	for name, run := range map[string]func(*pass.State){
		"base":         func(s *pass.State) { assert.Equal(t, nameOf(s.Op()), base.Get(s)); s.Unchanged() },
		"derived":      func(s *pass.State) { assert.Equal(t, len(nameOf(s.Op())), derived.Get(s)); s.Unchanged() },
		"keep-base":    base.Preserve,
		"keep-derived": derived.Preserve,
		"keep-both":    func(s *pass.State) { derived.Preserve(s); base.Preserve(s) },
		"peek": func(s *pass.State) {
			value, ok := base.Cached(s, s.Op().Parent())
			_, _ = fmt.Fprintf(s.Output(), "%s:%t ", value, ok)
		},
	} {
		require.NoError(t, r.Add(func() *pass.Pass { return simple(name, func(s *pass.State) error { run(s); return nil }) }))
	}
	for _, c := range [][2]string{
		{"base,base,derived,derived", "base(root) derived "},
		{"base,idle,base", "base(root) base(root) "},
		{"derived,keep-both,derived", "derived base(root) "},
		{"derived,keep-base,derived", "derived base(root) derived "},
		{"derived,keep-derived,derived", "derived base(root) derived base(root) "},
		{"base,derived,keep-derived,derived", "base(root) derived derived base(root) "},
		{"base,func.func(base),base", "base(root) base(f) base(g) "},
		{"base,func.func(idle),base", "base(root) base(root) "},
		{"func.func(base),keep-base,func.func(base)", "base(f) base(g) "},
		{"func.func(base),keep-derived,func.func(base)", "base(f) base(g) base(f) base(g) "},
		{"func.func(base),idle,func.func(base)", "base(f) base(g) base(f) base(g) "},
		{"builtin.module(peek),base,builtin.module(peek)", ":false base(root) root:true "},
	} {
		m, out := manager(t, "any()")
		require.NoError(t, m.AddText(r, c[0]))
		require.NoError(t, m.Run(t.Context(), parse(t, twoFunctions, asm.ParseOptions{})))
		assert.Equal(t, c[1], out.String(), c[0])
	}
}
