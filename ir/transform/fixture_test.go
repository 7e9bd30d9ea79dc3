package transform_test

import (
	"context"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
)

// runPipeline runs a pipeline on text of the func dialect and of unregistered ones, and returns what the passes wrote.
func runPipeline(t require.TestingT, pipeline, text string) (root *ir.Operation, output string, err error) {
	c := ir.NewContext(builtin.Dialect, funcs.Dialect)
	c.AllowUnregistered = true
	root, err = asm.Parse(c, ir.NewSource("in.mlir", []byte(text)), asm.ParseOptions{})
	require.NoError(t, err)
	var registry pass.Registry
	require.NoError(t, registry.Add(transform.Passes()...))
	p, err := registry.Parse(pipeline)
	require.NoError(t, err)
	var written strings.Builder
	err = (&pass.Manager{Pipeline: p, Output: &written}).Run(context.Background(), root)
	return root, written.String(), err
}

// textAfter returns the text of the IR after a pipeline that succeeds.
func textAfter(t require.TestingT, pipeline, text string) string {
	root, _, err := runPipeline(t, pipeline, text)
	require.NoError(t, err)
	return string(asm.Append(nil, root, asm.PrintOptions{}))
}
