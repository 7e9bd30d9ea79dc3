package spirv

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
)

// A flowWriter writes the body of a function with random structured control flow, for flowBinary.
type flowWriter struct {
	strings.Builder
	*rand.Rand
	// tame keeps to what MLIR reads rightly: one way out of each construct.
	tame  bool
	names int
	here  flowPoint
}

// A flowPoint is a block, or "" where nothing is reachable, and the values that dominate its end.
type flowPoint struct {
	block  string
	values []string
}

// A flowJoin is a block that is yet to be written, and the places that branch to it.
type flowJoin struct {
	block string
	from  []flowPoint
}

func (w *flowWriter) name() string {
	w.names++
	return fmt.Sprintf("%%n%d", w.names)
}

func (w *flowWriter) join() *flowJoin { return &flowJoin{block: w.name()} }

func (w *flowWriter) linef(format string, args ...any) { fmt.Fprintf(&w.Builder, format+"\n", args...) }

// pick returns one of the latest values at a point.
func (w *flowWriter) pick(p flowPoint) string {
	return p.values[len(p.values)-1-w.IntN(min(len(p.values), 4))]
}

// control returns a mask for a merge instruction. MLIR mixes up those of nested constructs.
func (w *flowWriter) control() int {
	if w.tame {
		return 0
	}
	return w.IntN(3)
}

func (w *flowWriter) define(name string) { w.here.values = append(slices.Clip(w.here.values), name) }

// to adds an edge from the open block, and returns the label that it leads to.
func (w *flowWriter) to(j *flowJoin) string {
	if !slices.ContainsFunc(j.from, func(p flowPoint) bool { return p.block == w.here.block }) {
		j.from = append(j.from, w.here)
	}
	return j.block
}

func (w *flowWriter) end(format string, args ...any) {
	w.linef(format, args...)
	w.here.block = ""
}

func (w *flowWriter) jump(j *flowJoin) {
	if w.here.block != "" {
		w.end("Branch %s", w.to(j))
	}
}

// open starts a block, with phis if asked, and reports whether it is reachable.
func (w *flowWriter) open(j *flowJoin, phis bool) bool {
	w.linef("%s = Label", j.block)
	if len(j.from) == 0 {
		return false
	}
	w.here = flowPoint{j.block, slices.DeleteFunc(slices.Clone(j.from[0].values), func(v string) bool {
		return slices.ContainsFunc(j.from, func(p flowPoint) bool { return !slices.Contains(p.values, v) })
	})}
	for phis && w.IntN(2) == 0 {
		phi := w.name()
		fmt.Fprintf(&w.Builder, "%s = Phi %%int", phi)
		for _, p := range j.from {
			fmt.Fprintf(&w.Builder, " %s %s", w.pick(p), p.block)
		}
		w.linef("")
		w.define(phi)
	}
	return true
}

// statements writes some statements, which may leave for any of the exits.
func (w *flowWriter) statements(depth int, exits ...*flowJoin) {
	for n := 1 + w.IntN(3); n > 0 && w.here.block != ""; n-- {
		switch choice := w.IntN(10); {
		case choice == 0 && !w.tame && len(exits) > 0:
			w.jump(exits[w.IntN(len(exits))])
		case choice == 1 && !w.tame && depth < 3:
			w.end("ReturnValue %s", w.pick(w.here))
		case choice < 5 || depth == 0:
			sum := w.name()
			w.linef("%s = IAdd %%int %s %s", sum, w.pick(w.here), w.pick(w.here))
			w.define(sum)
		case choice < 8:
			w.selection(depth-1, exits)
		default:
			w.loop(depth - 1)
		}
	}
}

func (w *flowWriter) selection(depth int, exits []*flowJoin) {
	merge, arms := w.join(), []*flowJoin{w.join(), w.join(), w.join()}
	w.linef("SelectionMerge %s %d", merge.block, w.control())
	choice := w.IntN(3)
	switch arms = arms[:choice+1]; choice {
	case 0:
		w.end("BranchConditional %%c %s %s", w.to(arms[0]), w.to(merge))
	case 1:
		w.end("BranchConditional %%c %s %s", w.to(arms[0]), w.to(arms[1]))
	default:
		w.end("Switch %s %s 5 %s 9 %s", w.pick(w.here), w.to(arms[0]), w.to(arms[1]), w.to(arms[2]))
		exits = append(slices.Clip(exits[:len(exits)&^1]), merge) // those of a loop come in a pair
	}
	for i, arm := range arms {
		if w.open(arm, choice == 2 && i == 2); w.tame && i == 2 {
			w.linef("%s = IAdd %%int %%x %%x", w.name()) // MLIR loses the phis of a block that is only a header
		}
		if w.statements(depth, exits...); choice == 2 && i == 1 && w.IntN(2) == 0 {
			w.jump(arms[2])
		}
		w.jump(merge)
	}
	if !w.open(merge, true) {
		w.end("Unreachable")
	}
}

func (w *flowWriter) loop(depth int) {
	before, header, body, next, merge := w.here, w.join(), w.join(), w.join(), w.join()
	counter, step := w.name(), w.name()
	w.jump(header)
	w.open(header, false)
	w.linef("%s = Phi %%int %s %s %s %s", counter, w.pick(before), before.block, step, next.block)
	w.define(counter)
	w.linef("LoopMerge %s %s %d", merge.block, next.block, w.control())
	testFirst := w.IntN(2) == 0
	if testFirst {
		w.end("BranchConditional %%c %s %s", w.to(body), w.to(merge))
	}
	w.jump(body)
	w.open(body, false)
	w.statements(depth, next, merge)
	w.jump(next)

	if w.open(next, true) {
		w.linef("%s = IAdd %%int %s %s", step, counter, w.pick(w.here))
	} else {
		w.linef("%s = IAdd %%int %s %%one", step, counter)
	}
	if !testFirst && w.here.block != "" {
		w.define(step)
		w.end("BranchConditional %%c %s %s", header.block, w.to(merge))
	} else {
		w.end("Branch %s", header.block)
	}
	if !w.open(merge, !w.tame) {
		w.end("Unreachable")
	}
}

func randomFlow(t testing.TB, seed uint64, tame bool) []byte {
	w := flowWriter{Rand: rand.New(rand.NewPCG(seed, 1)), tame: tame, here: flowPoint{"%entry", []string{"%x"}}}
	// MLIR crashes if the entry block is only a header, and makes the constants of two edges in no fixed order.
	if tame {
		w.linef("%%sum = IAdd %%int %%x %%x")
	} else {
		w.define("%two")
	}
	if w.statements(3); w.here.block != "" {
		w.end("ReturnValue %s", w.pick(w.here))
	}
	return flowBinary(t, "", w.String())
}

func TestRandomFlowGoesRound(t *testing.T) {
	regions, plain := 0, 0
	for seed := range uint64(300) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			text := flowText(t, randomFlow(t, seed, false), DeserializeOptions{})
			if strings.Contains(text, "spirvx.") {
				plain++
			} else if strings.Contains(text, "spirv.mlir.merge") {
				regions++
			}
		})
	}
	assert.Greater(t, regions, 50)
	assert.Greater(t, plain, 50)
}

func TestRandomFlowStaysValid(t *testing.T) {
	validator, err := exec.LookPath("spirv-val")
	if err != nil {
		t.Skip(err)
	}
	for seed := range uint64(40) {
		binary := randomFlow(t, seed, false)
		again, err := goRound(ir.NewContext(), binary, DeserializeOptions{})
		require.NoError(t, err)
		for i, data := range [][]byte{binary, again} {
			command := exec.Command(validator, "-")
			command.Stdin = bytes.NewReader(data)
			report, err := command.CombinedOutput()
			require.NoError(t, err, "seed %d, after %d trips: %s", seed, i, report)
		}
	}
}

func TestRandomFlowHasTheTextOfMLIR(t *testing.T) {
	for seed := range uint64(6) {
		binary := randomFlow(t, seed, true)
		for _, structured := range []bool{true, false} {
			flag := fmt.Sprintf("--spirv-structurize-control-flow=%t", structured)
			want := llvmtool.Run(t, string(binary), "mlir-translate", "--deserialize-spirv", flag)
			got := flowText(t, binary, DeserializeOptions{Unstructured: !structured})
			require.Equal(t, strings.TrimSpace(want), strings.TrimSpace(got), "seed %d", seed)
		}
	}
}

// TestTangledFlow points branches and merge instructions at random blocks. That is seldom valid, but whatever is read as a
// valid module and can be written must be the same program.
func TestTangledFlow(t *testing.T) {
	accepted := 0
	for seed := range uint64(200) {
		data, random := randomFlow(t, seed, seed%2 == 0), rand.New(rand.NewPCG(seed, 2))
		m, err := spv.Decode(data)
		require.NoError(t, err)
		var labels []spv.ID
		var places []int
		for _, in := range m.Instructions {
			switch in.Op {
			case spv.OpLabel:
				labels = append(labels, in.Result)
			case spv.OpBranch, spv.OpSelectionMerge:
				places = append(places, in.Offset+1)
			case spv.OpLoopMerge:
				places = append(places, in.Offset+1, in.Offset+2)
			case spv.OpBranchConditional:
				places = append(places, in.Offset+2, in.Offset+3)
			}
		}
		if len(places) == 0 {
			continue
		}
		binary.LittleEndian.PutUint32(data[4*places[random.IntN(len(places))]:], labels[random.IntN(len(labels))])
		if again, err := goRound(ir.NewContext(), data, DeserializeOptions{}); err == nil {
			accepted++
			assert.NoError(t, compareBinaries(ir.NewContext(), data, again, DeserializeOptions{}), "seed %d", seed)
		}
	}
	assert.Greater(t, accepted, 20)
}

// BenchmarkStructurize reads functions of many selections, to show that the time is in proportion to their number.
func BenchmarkStructurize(b *testing.B) {
	for _, count := range []int{5000, 20000, 80000} {
		var body strings.Builder
		body.WriteString("%p0 = Not %int %x; Branch %m0; m0:")
		for i := 1; i <= count; i++ {
			fmt.Fprintf(&body, `SelectionMerge %%m%[1]d 0; BranchConditional %%c %%a%[1]d %%m%[1]d
				a%[1]d: %%y%[1]d = Not %%int %%p%[2]d; Branch %%m%[1]d
				m%[1]d: %%p%[1]d = Phi %%int %%y%[1]d %%a%[1]d %%x %%m%[2]d;`, i, i-1)
		}
		data := flowBinary(b, "", body.String()+"ReturnValue %x")
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				_, err := Deserialize(ir.NewContext(), data, DeserializeOptions{})
				require.NoError(b, err)
			}
		})
	}
}
