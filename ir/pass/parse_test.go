package pass_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir/pass"
)

func TestAddAppends(t *testing.T) {
	m, r := pass.NewManager(pass.Any), registry(t)
	assert.Equal(t, "any()", m.String())
	require.NoError(t, m.AddText(r, "mark"))
	assert.Equal(t, "any(mark)", m.String())
	require.NoError(t, m.Add(mark()))
	assert.Equal(t, "any(mark,mark)", m.String())

	require.Error(t, m.AddText(r, "idle,nothing"))
	require.Error(t, m.Add(idle(), &pass.Pass{Name: "hollow"}))
	assert.Equal(t, "any(mark,mark)", m.String())
}

func TestImplicitNesting(t *testing.T) {
	p, onFunc := pass.NewPipeline("builtin.module"), tied("on-func", "func.func", nil)
	require.ErrorContains(t, p.Add(onFunc()), "did you intend to nest?")
	p.Implicit = true
	require.NoError(t, p.Add(onFunc(), mark()))
	assert.Equal(t, "builtin.module(func.func(on-func),mark)", p.String())
	require.ErrorContains(t, p.AddText(registry(t), "on-func"), "did you intend to nest?")
	assert.True(t, p.Implicit)
}

var pipelines = [][2]string{
	{" any ( mark , func.func ( idle ) ,\n idle{} ) ", "any(mark,func.func(idle),idle)"},
	{"any( )", "any()"},
	{"any(a.b())", "any(a.b())"},
	{"any(repeat{times=3},repeat{times=0})", "any(idle,idle,idle)"},
	{"any(say{word='a b'},say{word=\"}\"},say{word={x,y}})", `any(say{word={a b}},say{word="}"},say{word={x,y}})`},
	{"any(tune)", "any(tune{count=3 mode=slow on=false size=0 sizes={7}  text= then= })"},
	{"any(tune{sizes=})", "any(tune{count=3 mode=slow on=false size=0 sizes={}  text= then= })"},
	{
		"any(tune{on count=-0x10 size=4294967295 mode=fast sizes=1,2 sizes={3} words={a,{b,c},''} text=t " +
			"then={mark,say{word=w}} special=func.func(mark,idle),any(idle)})",
		"any(tune{count=-16 mode=fast on=true size=4294967295 sizes={1,2,3} special={func.func(mark,idle),any(idle)} " +
			"text=t then={mark,say{word=w}} words={a,{b,c},{}}})",
	},
}

func TestParseAndPrint(t *testing.T) {
	for _, c := range pipelines {
		for _, text := range c {
			p, err := registry(t).Parse(text)
			require.NoError(t, err, text)
			assert.Equal(t, c[1], p.String())
		}
	}
}

func TestDump(t *testing.T) {
	m, _ := manager(t, "builtin.module(func.func(mark,say{word=a}),idle)")
	assert.Equal(t, `Pass Manager with 2 passes:
builtin.module(
  func.func(
    mark,
    say{word=a}
  ),
  idle
)

`, m.Dump())
}

func TestParseErrors(t *testing.T) {
	const at = "MLIR Textual PassPipeline Parser:"
	for _, c := range [][2]string{
		{"mark", "expected pass pipeline to be wrapped with the anchor operation type"},
		{"(mark)", "expected pass pipeline to be wrapped with the anchor operation type"},
		{"any(idle, merk)", at + "1:7: error: 'merk' does not refer to a registered pass or pass pipeline; " +
			"did you mean 'mark'?\nidle, merk\n      ^"},
		{"any(idle,\nqqqq)", at + "2:1: error: 'qqqq' does not refer to a registered pass or pass pipeline\nqqqq\n^"},
		{"any(idle,)", at + "1:6: error: '' does not refer"},
		{"any(a.b(idle)", at + "1:5: error: encountered unbalanced parentheses"},
		{"any(idle))", at + "1:5: error: encountered extra closing ')'"},
		{"any(idle{a)", at + "1:5: error: missing closing '}'"},
		{"any(idle{}x)", at + "1:7: error: expected ','"},
		{"any((idle))", at + "1:1: error: expected the name of an operation"},
		{"any(say{ward=1})", "no such option ward; did you mean 'word'?\nfailed to add `say` with options `ward=1`"},
		{"any(tune{on=2})", "option on: '2' is neither true nor false"},
		{"any(tune{size=-1})", "'-1' is not an integer in the option's range"},
		{"any(tune{count=2147483648})", "'2147483648' is not an integer in the option's range"},
		{"any(tune{sizes=1,x})", "'x' is not an integer"},
		{"any(tune{mode=odd})", "'odd' is none of slow, fast"},
		{"any(tune{then=merk})", "did you mean 'mark'?"},
		{"any(func.func(on-module))", "Can't add pass 'on-module' restricted to 'builtin.module' on a PassManager " +
			"intended to run on 'func.func', did you intend to nest?"},
		{strings.Repeat("any(", 500) + strings.Repeat(")", 500), "nested more than 200 deep"},
		{"any(" + strings.Repeat("tune{then=", 220) + strings.Repeat("}", 220) + ")", "nested more than 200 deep"},
	} {
		_, err := registry(t).Parse(c[0])
		assert.ErrorContains(t, err, c[1])
	}
}

func TestRegistry(t *testing.T) {
	r := new(pass.Registry)
	require.NoError(t, r.Add(say, idle))
	require.ErrorContains(t, r.Add(say), "'say' is already registered")
	require.ErrorContains(t, r.Add(tied("a,b", "", nil)), "cannot be the name")
	assert.Equal(t, []string{"idle", "say"}, r.Names())

	p, err := r.New("say", "word=hi")
	require.NoError(t, err)
	assert.Equal(t, "hi", p.Options[0].Value())
	p, err = r.New("say", "")
	require.NoError(t, err)
	assert.Empty(t, p.Options[0].Value())
	_, err = r.New("sey", "")
	require.ErrorContains(t, err, "did you mean 'say'?")
}

// FuzzParse checks that what is printed reads back as the same pipeline.
func FuzzParse(f *testing.F) {
	for _, c := range pipelines {
		f.Add(c[0])
	}
	r := registry(f)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := r.Parse(text)
		if err != nil {
			return
		}
		again, err := r.Parse(p.String())
		require.NoError(t, err, p.String())
		require.Equal(t, p.String(), again.String())
	})
}
