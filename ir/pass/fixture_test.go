package pass_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/pass"
)

const twoFunctions = `
func.func @f() { return }
func.func @g() {
  call @f() : () -> ()
  return
}
module @m {
  func.func private @h()
}`

func parse(t *testing.T, text string, options asm.ParseOptions) *ir.Operation {
	t.Helper()
	c := ir.NewContext(builtin.Dialect, funcs.Dialect)
	c.AllowUnregistered, c.Threads = true, 4
	root, err := asm.Parse(c, ir.NewSource("in.mlir", []byte(text)), options)
	require.NoError(t, err)
	return root
}

func nameOf(op *ir.Operation) string {
	if name := op.SymbolName(); name != nil {
		return name.Value()
	}
	return "root"
}

func simple(name string, run func(*pass.State) error) *pass.Pass {
	return &pass.Pass{Name: name, Title: strings.ToUpper(name[:1]) + name[1:], Run: run}
}

// say writes the symbol that it runs on, after a word, and changes nothing.
func say() *pass.Pass {
	word, runs := "", &pass.Statistic{Name: "runs", Summary: "Number of runs"}
	p := simple("say", func(s *pass.State) error {
		runs.Add(1)
		s.Unchanged()
		_, err := s.Output().Write([]byte(word + nameOf(s.Op()) + " "))
		return err
	})
	p.Options, p.Statistics = []pass.Option{pass.String(&word, "word", "")}, []*pass.Statistic{runs}
	return p
}

func mark() *pass.Pass {
	return simple("mark", func(s *pass.State) error {
		s.Op().SetAttr("t.marked", s.Op().Context().Unit())
		return nil
	})
}

func idle() *pass.Pass { return simple("idle", func(*pass.State) error { return nil }) }

func failOnG() *pass.Pass {
	return simple("fail", func(s *pass.State) error {
		if nameOf(s.Op()) == "g" {
			return s.Op().Errorf("is refused")
		}
		return nil
	})
}

func tied(name, op string, accepts func(*ir.OpInfo) bool) pass.Factory {
	return func() *pass.Pass {
		p := say()
		p.Name, p.Title, p.Op, p.Accepts, p.Options = name, "", op, accepts, nil
		return p
	}
}

// tune has an option of each kind, and runs its pipeline on its own operation.
func tune() *pass.Pass {
	var (
		on      bool
		count   = int32(3)
		size    uint32
		mode    uint8
		text    string
		sizes   = []int64{7}
		words   []string
		then    = pass.NewPipeline(pass.Any)
		special []*pass.Pipeline
	)
	p := simple("tune", func(s *pass.State) error { return s.RunPipeline(then, s.Op()) })
	p.Options = []pass.Option{
		pass.Bool(&on, "on", ""), pass.Int(&count, "count", ""), pass.Int(&size, "size", ""),
		pass.Enum(&mode, "mode", "", "slow", "fast"), pass.String(&text, "text", ""), pass.Ints(&sizes, "sizes", ""),
		pass.Strings(&words, "words", ""), pass.Passes(&then, "then", ""), pass.Pipelines(&special, "special", ""),
	}
	return p
}

func repeat() *pass.Pass {
	times := 2
	return &pass.Pass{
		Name: "repeat", Options: []pass.Option{pass.Int(&times, "times", "")},
		Expand: func(p *pass.Pipeline) error {
			for range min(times, 4) {
				if err := p.Add(idle()); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func registry(t testing.TB) *pass.Registry {
	r := new(pass.Registry)
	require.NoError(t, r.Add(say, mark, idle, failOnG, tune, repeat,
		tied("on-module", "builtin.module", nil), tied("on-func", "func.func", nil),
		tied("on-function", "", func(info *ir.OpInfo) bool { return info.Def.Traits&ir.FunctionLike != 0 })))
	return r
}

// manager returns a manager for a pipeline, and its output.
func manager(t *testing.T, text string) (*pass.Manager, *strings.Builder) {
	t.Helper()
	p, err := registry(t).Parse(text)
	require.NoError(t, err)
	out := new(strings.Builder)
	return &pass.Manager{Pipeline: p, Output: out}, out
}

func messages(err error) (all []string) {
	for _, d := range ir.Diagnostics(err) {
		all = append(all, d.Message)
	}
	return all
}
