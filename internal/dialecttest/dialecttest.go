// Package dialecttest reads, prints and canonicalizes IR for the tests of dialects.
package dialecttest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
)

// Dialects lists the dialects that a test's inputs use. Unregistered ones are allowed too.
type Dialects []*ir.Dialect

// Parse reads text in a new context, as the file "test".
func (d Dialects) Parse(text string) (*ir.Operation, error) {
	c := ir.NewContext(d...)
	c.AllowUnregistered = true
	return asm.Parse(c, ir.NewSource("test", []byte(text)), asm.ParseOptions{})
}

// MustParse is [Dialects.Parse] for text that is valid.
func (d Dialects) MustParse(t testing.TB, text string) *ir.Operation {
	t.Helper()
	root, err := d.Parse(text)
	require.NoError(t, err)
	return root
}

// Canonicalize returns the module in text once it is canonicalized.
func (d Dialects) Canonicalize(t testing.TB, text string) *ir.Operation {
	t.Helper()
	root := d.MustParse(t, text)
	m := pass.NewManager("builtin.module")
	require.NoError(t, m.Add(transform.Canonicalize()))
	require.NoError(t, m.Run(t.Context(), root))
	return root
}

// Read returns a file in the folder testdata.
func Read(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return string(data)
}

// Text prints root.
func Text(root *ir.Operation) string { return string(asm.Append(nil, root, asm.PrintOptions{})) }

// Generic prints root in the generic form.
func Generic(root *ir.Operation) string {
	return string(asm.Append(nil, root, asm.PrintOptions{Generic: true}))
}
