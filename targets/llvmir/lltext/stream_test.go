package lltext_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/lirtest"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// longModule returns a module whose string, array and function each outgrow a piece, and the text that follows its header.
func longModule(blockSize int) (*lir.Module, string) {
	const elements, instructions = 200_000, 20_000
	x := lirtest.New()
	var text strings.Builder
	bytes := x.Bytes(strings.Repeat("a\n", elements))
	x.Module.NewVariable("s", bytes.Type(), 0).Init = bytes
	fmt.Fprintf(&text, "@s = global [%d x i8] c\"%s\"\n", 2*elements, strings.Repeat(`a\0A`, elements))
	array := x.Splat(x.ArrayType(x.I32, elements), x.Int64(x.I32, -7))
	x.Module.NewVariable("a", array.Type(), 0).Init = array
	fmt.Fprintf(&text, "@a = global [%d x i32] [%si32 -7]\n", elements, strings.Repeat("i32 -7, ", elements-1))

	f, b := x.Module.NewFunction("f", x.FuncType(x.Void, nil, false), 0), lir.NewBuilder(x.Module)
	b.SetBlock(f.NewBlock())
	text.WriteString("\ndefine void @f() {\n")
	for i, number, label := 1, 1, 0; i < instructions; i, number = i+1, number+1 {
		if i%blockSize != 0 {
			b.Freeze(x.Undef(x.I8))
			fmt.Fprintf(&text, "  %%%d = freeze i8 undef\n", number)
			continue
		}
		next := f.NewBlock()
		b.Br(next)
		b.SetBlock(next)
		fmt.Fprintf(&text, "  br label %%%d\n\n%-50s; preds = %%%d\n", number, fmt.Sprint(number, ":"), label)
		label = number
	}
	b.Ret(nil)
	return x.Module, text.String() + "  ret void\n}\n"
}

func TestLongEntitiesAreCutAndJoined(t *testing.T) {
	for _, blockSize := range []int{1, 7, 1 << 20} {
		m, want := longModule(blockSize)
		for _, threads := range []int{1, 4} {
			text, err := lltext.Append(nil, m, lltext.WriteOptions{Threads: threads})
			require.NoError(t, err)
			requireSameLines(t, want, string(text[strings.Index(string(text), "@s"):]))
		}
	}
}

// A faultyWriter fails, or panics, at one call.
type faultyWriter struct {
	calls, faulty int
	panics        bool
}

var errFull = errors.New("full")

func (w *faultyWriter) Write(data []byte) (int, error) {
	if w.calls++; w.calls != w.faulty {
		return len(data), nil
	}
	if w.panics {
		panic(errFull)
	}
	return 0, errFull
}

func TestWriteStopsAtTheFirstFault(t *testing.T) {
	m, _ := longModule(7)
	for faulty := 1; faulty < 8; faulty++ {
		w := &faultyWriter{faulty: faulty}
		require.ErrorIs(t, lltext.Write(w, m, lltext.WriteOptions{Threads: 4}), errFull)
		require.Equal(t, faulty, w.calls)
		require.PanicsWithValue(t, errFull, func() {
			_ = lltext.Write(&faultyWriter{faulty: faulty, panics: true}, m, lltext.WriteOptions{Threads: 4})
		})
	}
}

func TestWriteFromALockedThread(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	m, want := longModule(7)
	text, err := lltext.Append(nil, m, lltext.WriteOptions{Threads: 4})
	require.NoError(t, err)
	require.True(t, strings.HasSuffix(string(text), want))
}
