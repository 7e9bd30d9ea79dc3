package bitcode

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
)

const debuggedCPP = `
#define TWICE(x) ((x) + (x))
namespace shapes {
inline namespace v1 {
enum class Wide : unsigned __int128 { huge = ~(unsigned __int128)0 };
struct Shape { virtual ~Shape(); virtual long area() const = 0; static constexpr int corners = -4; unsigned seen : 3; };
template <class T, int N = 2> struct Grid : virtual Shape {
	T cells[N][3];
	long area() const override { long sum = 0; for (auto &row : cells) for (T c : row) sum += c; return sum; }
};
}
}
shapes::Wide wide;
thread_local long (shapes::Shape::*measure)() const = &shapes::Shape::area;
void fill(void *);
static inline int mixed(int a, int b) { int both = a * b + a; return a; }
long total(int n, int m) {
	using namespace shapes;
	enum Local { only } local = only;
	Grid<short> grid;
	int sizes[4] = {n, TWICE(m)};
	try { fill(&grid); fill(sizes); } catch (...) { goto failed; }
	return [&] { return (grid.*measure)() + mixed(n, m) + local; }();
failed:
	return -1;
}
`

func TestDebugInformationOfClang(t *testing.T) {
	for flags, wanted := range map[string][]string{
		"-O0 -g -fdebug-macro -gembed-source": {"#dbg_declare(", "#dbg_label(", "!DIMacroFile(", `source: "`},
		"-O2 -g -fstandalone-debug":           {"#dbg_assign(", "!DIArgList(", "inlinedAt:", "atomGroup:", "!tbaa"},
	} {
		t.Run(flags, func(t *testing.T) {
			args := append(strings.Fields(flags), "-xc++", "--target=x86_64-linux-gnu", "-c", "-emit-llvm", "-o-", "-")
			readsAsLLVM(t, llvmtool.Run(t, debuggedCPP, "clang", args...), wanted...)
		})
	}
}

// debuggedRust has types that hold themselves, which rustc describes by cycles of uniqued nodes.
const debuggedRust = `
pub enum Tree { Leaf(i128), Fork(Box<Tree>, Option<Box<Tree>>) }
pub trait Weigh { fn weigh(&self) -> i128; }
impl Weigh for Tree {
    fn weigh(&self) -> i128 {
        match self { Tree::Leaf(n) => *n, Tree::Fork(a, b) => a.weigh() + b.as_ref().map_or(0, |b| b.weigh()) }
    }
}
pub fn boxed(n: i128) -> Box<dyn Weigh> { Box::new(Tree::Leaf(n)) }
`

func TestDebugInformationOfRust(t *testing.T) {
	if _, err := exec.LookPath("rustc"); err != nil {
		t.Skip("rustc is not installed")
	}
	for _, level := range []string{"-Copt-level=0", "-Copt-level=2"} {
		t.Run(level, func(t *testing.T) {
			rustc := exec.Command("rustc", "-g", level, "--crate-type=lib", "--emit=llvm-bc=-", "-")
			rustc.Stdin, rustc.Dir = strings.NewReader(debuggedRust), t.TempDir()
			code, err := rustc.Output()
			require.NoError(t, err)
			if !llvmtool.Accepts(t, string(code), "llvm-dis") {
				t.Skip("rustc has a later LLVM")
			}
			readsAsLLVM(t, string(code), "DW_TAG_variant_part", "#dbg_")
		})
	}
}
