package transform_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/internal/llvmtool"
)

const reconcile = "any(reconcile-unrealized-casts)"

func TestReconcile(t *testing.T) {
	spell := strings.NewReplacer("cast", "builtin.unrealized_conversion_cast").Replace
	for _, c := range [][2]string{
		{ // a round trip, of which one step is needed
			`%a = "t.a"() : () -> i1
			%b = cast %a : i1 to i2
			%c:2 = cast %b : i2 to i3, i4
			%d = cast %c#0, %c#1 : i3, i4 to i1
			"t.use"(%b, %d) : (i2, i1) -> ()`,
			`%a = "t.a"() : () -> i1
			%b = cast %a : i1 to i2
			"t.use"(%b, %a) : (i2, i1) -> ()`,
		},
		{ // overlapping round trips
			`%a = "t.a"() : () -> i1
			%b = cast %a : i1 to i2
			%c = cast %b : i2 to i1
			%d = cast %c : i1 to i2
			"t.use"(%b, %c, %d) : (i2, i1, i2) -> ()`,
			`%a = "t.a"() : () -> i1
			%b = cast %a : i1 to i2
			"t.use"(%b, %a, %b) : (i2, i1, i2) -> ()`,
		},
		{ // values that change places are no round trip
			`%a = "t.a"() : () -> i1
			%b:2 = cast %a : i1 to i2, i2
			%c = cast %b#1, %b#0 : i2, i2 to i1
			%unused = cast to i1
			"t.use"(%c) : (i1) -> ()`,
			`%a = "t.a"() : () -> i1
			%b:2 = cast %a : i1 to i2, i2
			%c = cast %b#1, %b#0 : i2, i2 to i1
			"t.use"(%c) : (i1) -> ()`,
		},
		{ // rings go only if nothing uses them
			`%a = cast %b : i1 to i2
			%b = cast %a : i2 to i1
			%c = cast %c : i3 to i3
			"t.use"(%c) : (i3) -> ()`,
			`%c = cast %c : i3 to i3
			"t.use"(%c) : (i3) -> ()`,
		},
	} {
		assert.Equal(t, textAfter(t, "any()", spell(c[1])), textAfter(t, reconcile, spell(c[0])))
	}
}

// Where round trips overlap, the reference's result varies from run to run. So all types here are new, but the argument's.
func TestReconcileAgainstReference(t *testing.T) {
	var text strings.Builder
	r := rand.New(rand.NewPCG(3, 4))
	for f := range 200 {
		fmt.Fprintf(&text, "func.func @f%d(%%v0: i1) {\n", f)
		values, types := []string{"%v0"}, []string{"i1"}
		for i := 1; i < 12; i++ {
			from, to := max(0, i-1-r.IntN(3)), []string{"i1", fmt.Sprintf("si%d", i), fmt.Sprintf("i1, ui%d", i)}[r.IntN(3)]
			name, use := fmt.Sprintf("%%v%d", i), fmt.Sprintf("%%v%d", i)
			if strings.Contains(to, ",") {
				name, use = name+":2", use+"#0, "+use+"#1"
			}
			fmt.Fprintf(&text, "%s = builtin.unrealized_conversion_cast %s : %s to %s\n", name, values[from], types[from], to)
			if values, types = append(values, use), append(types, to); r.IntN(4) == 0 {
				fmt.Fprintf(&text, "\"t.use\"(%s) : (%s) -> ()\n", use, to)
			}
		}
		text.WriteString("return\n}\n")
	}
	want := llvmtool.Run(t, text.String(), "mlir-opt", "--allow-unregistered-dialect", "-p", reconcile)
	assert.Equal(t, want, textAfter(t, reconcile, text.String())+"\n")
}
