package goir_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/tool"
)

// This file is a tool of a user's own, made from exported names alone. Its root is a path of steps, and never a module.

var turtle = &ir.Dialect{
	Name: "turtle",
	Ops: []ir.OpDef{
		{
			Name:    "turtle.path",
			Regions: []ir.RegionDef{{Name: "body", MinBlocks: 1, MaxBlocks: 1}},
			Traits:  ir.NoTerminator | ir.SingleBlock,
			Format:  "$body attr-dict",
		},
		{
			Name:    "turtle.step",
			Attrs:   []ir.AttrDef{{Name: "size", Constraint: stepSize}},
			Parents: []string{"turtle.path"},
			Format:  "$size attr-dict",
		},
	},
	Setup: func(d *ir.DialectInfo) {
		d.Op("turtle.step").Verify = func(op *ir.Operation) error {
			if sizeOf(op) == 0 {
				return op.Errorf("goes nowhere")
			}
			return nil
		}
	},
}

var stepSize = &ir.AttrConstraint{
	Summary:   "an integer",
	Kind:      ir.IntegerAttrKind,
	ValueType: func(ctx *ir.Context) ir.Type { return ctx.Int(64) },
	Match: func(a ir.Attribute) bool {
		_, ok := a.(*ir.IntegerAttr)
		return ok
	},
}

func sizeOf(step *ir.Operation) int { return int(step.Attr("size").(*ir.IntegerAttr).Int64()) }

// pathOp is a typed view.
type pathOp struct{ Operation *ir.Operation }

func (pathOp) OpName() string { return "turtle.path" }

func (p pathOp) length() (total int) {
	for step := range p.Operation.Region(0).Ops() {
		total += sizeOf(step)
	}
	return total
}

// parseSteps reads one digit for each step.
func parseSteps(ctx *ir.Context, src *ir.Source, _ *translate.Options) (*ir.Operation, error) {
	b := ir.NewBuilder(ctx)
	path := b.Create(&ir.OpState{Info: ctx.OpInfo("turtle.path"), Loc: src.Loc(0)})
	b.AtEnd(b.AppendBlock(path.Region(0), src.Loc(0)))
	for i, digit := range src.Data() {
		if digit < '0' || digit > '9' {
			return nil, ir.Errorf(src.Loc(i), "expected a digit")
		}
		step := ir.OpState{Info: ctx.OpInfo("turtle.step"), Loc: src.Loc(i)}
		step.SetAttr("size", ctx.I64(int64(digit-'0')))
		b.Create(&step)
	}
	return path, nil
}

var scale = &translate.Flag[int]{Name: "scale", Description: "the length of a unit step", Default: 1}

func turtleTranslations() []*translate.Translation {
	return []*translate.Translation{
		translate.FromIR("walk", "say where the turtle stops",
			func(path pathOp, w io.Writer, o *translate.Options) error {
				_, err := fmt.Fprintln(w, path.length()*scale.Get(o))
				return err
			},
			translate.WithDialects(turtle), translate.WithParser(parseSteps), translate.WithFlags(scale)),
		translate.ToIR("import-steps", "turn digits into a turtle.path", parseSteps, translate.WithDialects(turtle)),
		translate.FromIR("export-steps", "turn a turtle.path into digits",
			func(path pathOp, w io.Writer, _ *translate.Options) error {
				var digits []byte
				for step := range path.Operation.Region(0).Ops() {
					digits = fmt.Append(digits, sizeOf(step))
				}
				_, err := w.Write(digits)
				return err
			},
			translate.WithDialects(turtle)),
	}
}

func TestOwnTool(t *testing.T) {
	registry := translate.NewRegistry()
	require.NoError(t, registry.Add(turtleTranslations()...))
	const text = "turtle.path {\n  turtle.step 3\n  turtle.step 4\n}\n"
	for _, c := range []struct{ args, stdin, stdout, stderr string }{
		{args: "--walk", stdin: "34", stdout: "7\n"},
		{args: "--walk --scale -10", stdin: "34", stdout: "-70\n"},
		{args: "--import-steps", stdin: "34", stdout: text},
		{args: "--export-steps", stdin: text, stdout: "34"},
		{args: "--export-steps --no-implicit-module", stdin: text, stdout: "34"},
		{args: "--export-steps --walk", stdin: text, stdout: "7\n"},
		{args: "--import-steps --export-steps", stdin: "125", stdout: "125"},
		{args: "--walk", stdin: "3x", stderr: "<stdin>:1:2: error: expected a digit\n3x\n ^\n"},
		{args: "--walk", stdin: "120", stderr: "<stdin>:1:3: error: 'turtle.step' op goes nowhere\n120\n  ^\n" +
			"<stdin>:1:3: note: see current operation: \"turtle.step\"() <{size = 0 : i64}> : () -> ()\n"},
		{args: "--walk --scale=big", stderr: "turtle: for the --scale option: 'big' value invalid for long argument!\n"},
	} {
		t.Run(c.args, func(t *testing.T) {
			var stdout, stderr strings.Builder
			status := tool.Run(registry, strings.Fields("turtle "+c.args), strings.NewReader(c.stdin), &stdout, &stderr)
			assert.Equal(t, c.stdout, stdout.String())
			assert.Equal(t, c.stderr, stderr.String())
			assert.Equal(t, min(1, len(c.stderr)), status)
		})
	}
}
