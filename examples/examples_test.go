package examples_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/translate/standard"
	"github.com/goir-dev/goir/translate/tool"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"goir-translate": func() { tool.Main(standard.Registry()) }})
}

// TestExamples runs each testdata/NAME.txtar in a copy of the example NAME, outside the checkout.
func TestExamples(t *testing.T) {
	checkout, err := filepath.Abs("..")
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			// Go and Python need the user's caches and settings.
			env.Vars = append(env.Vars, os.Environ()...)
			env.Setenv("CHECKOUT", checkout)
			name := strings.TrimPrefix(filepath.Base(env.WorkDir), "script-")
			env.Cd = filepath.Join(env.WorkDir, name)
			return os.CopyFS(env.Cd, os.DirFS(name))
		},
	})
}
