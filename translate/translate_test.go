package translate_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/translate"
)

var toy = &ir.Dialect{Name: "toy", Ops: []ir.OpDef{{Name: "toy.box"}, {Name: "toy.ball"}}}

type boxOp struct{ *ir.Operation }

func (boxOp) OpName() string { return "toy.box" }

type namelessOp struct{ *ir.Operation }

// locate returns a translation that writes the name and the place of its root.
func locate[V interface {
	translate.Root
	Name() string
	Loc() ir.Location
}](name string, traits ...translate.Trait) *translate.Translation {
	return translate.FromIR(name, "", func(root V, w io.Writer, _ *translate.Options) error {
		_, err := io.WriteString(w, root.Name()+" at "+root.Loc().String())
		return err
	}, append(traits, translate.WithDialects(toy))...)
}

// create makes the operation that the source names, or none for an empty source.
func create(ctx *ir.Context, src *ir.Source, _ *translate.Options) (*ir.Operation, error) {
	if len(src.Data()) == 0 {
		return nil, nil
	}
	return ir.NewBuilder(ctx).Create(&ir.OpState{Info: ctx.OpInfo(string(src.Data())), Loc: src.Loc(1)}), nil
}

func createBox(ctx *ir.Context, src *ir.Source, o *translate.Options) (boxOp, error) {
	op, err := create(ctx, src, o)
	return boxOp{op}, err
}

func rewrite(name, from, to string) *translate.Translation {
	return translate.FileToFile(name, "", func(_ *ir.Context, src *ir.Source, w io.Writer, _ *translate.Options) error {
		_, err := io.WriteString(w, strings.ReplaceAll(string(src.Data()), from, to))
		return err
	})
}

// run returns the output, followed by a line for each error and note.
func run(input string, o *translate.Options, chain ...*translate.Translation) string {
	var out strings.Builder
	for _, d := range ir.Diagnostics(translate.Run(&out, ir.NewSource("in", []byte(input)), o, chain...)) {
		out.WriteString(d.Error())
		for _, note := range d.Notes {
			out.WriteString("\n" + note.Error())
		}
	}
	return out.String()
}

const (
	box  = `"toy.box"() : () -> ()` + "\n"
	ball = `"toy.ball"() : () -> ()` + "\n"
)

func TestRoot(t *testing.T) {
	bare := new(translate.Options)
	bare.Parse.NoImplicitModule = true
	anyRoot, boxRoot := locate[*ir.Operation]("any"), locate[boxOp]("box")

	assert.Equal(t, "builtin.module at in:0:0", run(box, nil, anyRoot))
	assert.Equal(t, "toy.ball at in:1:1", run(ball, bare, anyRoot))
	assert.Equal(t, "toy.box at in:1:1", run(box, nil, boxRoot))
	assert.Equal(t, "toy.box at in:1:1", run(box, bare, boxRoot))
	assert.Equal(t, "toy.box at in:2:10", run("module { "+ball+"module { "+box+"} }", nil, boxRoot))
	assert.Equal(t, "in:1:1: error: expected a 'toy.box' op, got 'toy.ball'", run(ball, bare, boxRoot))
	assert.Equal(t, "in:0:0: error: expected a 'toy.box' op, got 'builtin.module'\n"+
		"in:0:0: note: the module holds no 'toy.box' either", run(ball, nil, boxRoot))
	assert.Equal(t, "in:0:0: error: expected one 'toy.box' op in the module, found 2\n"+
		"in:1:1: note: candidate 1 has no name\nin:2:1: note: candidate 2 is @b",
		run(box+`"toy.box"() {sym_name = "b"} : () -> ()`, nil, boxRoot))
}

func TestReadResultIsChecked(t *testing.T) {
	const unknown = "in:1:2: error: unregistered operation 'toy.kite' found in dialect ('toy') that does not allow unknown operations"
	anyOp := translate.ToIR("make", "", create, translate.WithDialects(toy))
	onlyBox := translate.ToIR("make-box", "", createBox, translate.WithDialects(toy))
	ownParser := locate[boxOp]("own", translate.WithParser(create))

	assert.Equal(t, ball, run("toy.ball", nil, anyOp))
	assert.Equal(t, box, run("toy.box", nil, onlyBox))
	assert.Equal(t, "toy.box at in:1:2", run("toy.box", nil, ownParser))
	assert.Equal(t, unknown, run("toy.kite", nil, anyOp))
	assert.Equal(t, unknown, run("toy.kite", nil, ownParser))
	assert.Equal(t, "in:1:2: error: expected a 'toy.box' op, got 'toy.ball'", run("toy.ball", nil, onlyBox))
	assert.Equal(t, "in:0:0: error: translation 'make-box' read no operation and gave no reason", run("", nil, onlyBox))
}

func TestDialectsBelongToOneTranslation(t *testing.T) {
	withoutToy := translate.ToIR("make", "", create)
	assert.Contains(t, run("toy.box", nil, withoutToy), "unregistered dialect")
	assert.Equal(t, box, run("toy.box", &translate.Options{AllowUnregistered: true}, withoutToy))
}

func TestChain(t *testing.T) {
	makeOp := translate.ToIR("make", "", create, translate.WithDialects(toy))
	swap, where := rewrite("swap", "ball", "box"), locate[boxOp]("where")

	assert.Equal(t, "c", run("a", nil, rewrite("ab", "a", "b"), rewrite("bc", "b", "c")))
	assert.Equal(t, "b", run("a", nil, rewrite("bc", "b", "c"), rewrite("ab", "a", "b")))
	assert.Equal(t, "toy.box at in:1:2", run("toy.box", nil, makeOp, where), "the IR is handed on")
	assert.Equal(t, "toy.box at <output of --swap>:1:1", run("toy.ball", nil, makeOp, swap, where))
	assert.Equal(t, "in:1:2: error: expected a 'toy.box' op, got 'toy.ball'", run("toy.ball", nil, makeOp, where, swap))
	assert.Equal(t, "<unknown>:0: error: no translation to run", run("", nil))
	assert.Equal(t, "<unknown>:0: error: translation 2 of 2 is nil", run("", nil, swap, nil))
}

func TestBytecodeIsRefused(t *testing.T) {
	assert.Equal(t, "in:0:0: error: cannot read the bytecode at byte 5: a string has no end",
		run("ML\xefR\x0d", nil, locate[boxOp]("box")))
}

func TestFlag(t *testing.T) {
	depth := &translate.Flag[int]{Name: "depth", Default: 3}
	var original translate.Options
	assert.Equal(t, 3, depth.Get(&original))
	depth.Set(&original, 0)
	changed := original
	depth.Set(&changed, 9)
	assert.Equal(t, 0, depth.Get(&original))
	assert.Equal(t, 9, depth.Get(&changed))
}

func TestRegistry(t *testing.T) {
	withFlag := func(name string, flag translate.AnyFlag) *translate.Translation {
		return locate[boxOp](name, translate.WithFlags(flag))
	}
	shared := &translate.Flag[bool]{Name: "shared"}
	a, b := withFlag("a", shared), withFlag("b", shared)
	registry := translate.NewRegistry()
	require.NoError(t, registry.Add(b, a))

	for want, bad := range map[string]*translate.Translation{
		`"a": the name "a" is already registered`:                           a,
		`"b": the name "b" is already registered`:                           rewrite("b", "", ""),
		`"shared": the name "shared" is already registered`:                 rewrite("shared", "", ""),
		`"c": the name "shared" is already registered`:                      withFlag("c", &translate.Flag[bool]{Name: "shared"}),
		`"--c": "--c" cannot be the name of a flag`:                         rewrite("--c", "", ""),
		`"c": "x=y" cannot be the name of a flag`:                           withFlag("c", &translate.Flag[int]{Name: "x=y"}),
		`"c": its root type translate_test.namelessOp has no method OpName`: locate[namelessOp]("c"),
		`"c": only a from-IR translation can have a parse function`:         translate.ToIR("c", "", create, translate.WithParser(create)),
	} {
		assert.EqualError(t, registry.Add(rewrite("fine", "", ""), bad), "cannot add translation "+want)
	}
	assert.Equal(t, []*translate.Translation{a, b}, registry.Translations())
	assert.Same(t, b, registry.Lookup("b"))
	assert.Nil(t, registry.Lookup("fine"), "a failed Add adds nothing")
	assert.Nil(t, registry.Lookup("shared"))
}

func TestDeferredPassesAreMadeOnceAndOnDemand(t *testing.T) {
	made := 0
	factory := func() *pass.Pass {
		made++
		return &pass.Pass{Name: "late"}
	}
	var registry translate.Registry
	registry.DeferPasses(func() []pass.Factory { return []pass.Factory{factory} })
	assert.True(t, registry.PassesDeferred())
	assert.Zero(t, made)

	require.NoError(t, registry.Add())
	assert.False(t, registry.PassesDeferred())
	assert.Equal(t, []string{"late"}, registry.Passes().Names())
	assert.Equal(t, 1, made)
}

func TestPassesOfASmallInputKeepTheirThreads(t *testing.T) {
	threads := -1
	options := &translate.Options{Transform: func(root *ir.Operation, _ *translate.Options) error {
		threads = root.Context().Threads
		return nil
	}}
	discard := translate.FromIR("discard", "", func(*ir.Operation, io.Writer, *translate.Options) error { return nil })
	require.NoError(t, translate.Run(io.Discard, ir.NewSource("in", []byte("module {}")), options, discard))
	assert.Zero(t, threads)
}
