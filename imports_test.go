package goir_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const modulePrefix = "github.com/goir-dev/goir/"

// testHelper is the package through which tests run the reference.
const testHelper = "internal/llvmtool"

// layers lists the packages so that each imports only those before it. A name that ends in a slash stands for all the
// packages below it, which may import one another. The internal folder of a package shares its layer,
// except that of ir, which serves the dialects.
var layers = []string{
	"internal/",
	"ir",
	"ir/internal/wellformed",
	"ir/asm",
	"ir/bytecode",
	"ir/rewrite",
	"ir/pass",
	"ir/internal/",
	"ir/dialect/",
	"ir/transform",
	"internal/dialecttest",
	"ir/lower/",
	"translate",
	"targets/llvmir/lir",
	"internal/lirtest",
	"internal/llvmverify",
	"internal/llvmupgrade",
	"targets/llvmir/lltext",
	"targets/llvm-bitcode",
	"targets/llvmir",
	"targets/llvmir/nvvmexport",
	"targets/llvmir/nvvmimport",
	"targets/llvmir/rocdlexport",
	"targets/spirv",
	"targets/dot",
	"translate/standard",
	"translate/tool",
	"cmd/",
	"examples/",
	"internal/gen/",
}

// layerOf returns the place in layers of the longest name that fits a package, or -1.
func layerOf(pkg string) int {
	if owner, _, nested := strings.Cut(pkg+"/", "/internal/"); nested && owner != "ir" {
		pkg = owner
	}
	best := -1
	for i, name := range layers {
		fits := pkg == name || strings.HasSuffix(name, "/") && strings.HasPrefix(pkg+"/", name)
		if fits && (best < 0 || len(name) > len(layers[best])) {
			best = i
		}
	}
	return best
}

// objection returns why one package must not import another, or "". Those of this module are named without its prefix.
func objection(importer, imported string) string {
	generic := importer == "translate" || importer == "translate/tool"
	specific := strings.HasPrefix(imported, "targets/") || imported == "translate/standard" ||
		strings.HasPrefix(imported, "ir/dialect/") && imported != "ir/dialect/builtin"
	switch {
	case layerOf(imported) > layerOf(importer):
		return "that is a later layer"
	case generic && specific:
		return "the registry and the command line know no dialect and no target"
	}
	return ""
}

func TestObjection(t *testing.T) {
	for _, c := range []struct {
		importer, imported string
		allowed            bool
	}{
		{"ir/asm", "ir", true},
		{"ir", "ir/asm", false},
		{"ir", "internal/num", true},
		{"internal/num", "ir", false},
		{"ir", "internal/gen/dialects", false},
		{"ir/dialect/llvm", "ir/dialect/dlti", true},
		{"targets/llvmir", "targets/llvmir/internal/names", true},
		{"targets/llvmir/lir", "targets/llvmir", false},
		{"translate", "ir/dialect/llvm", false},
		{"translate/tool", "translate/standard", false},
	} {
		assert.Equal(t, c.allowed, objection(c.importer, c.imported) == "", "%s imports %s", c.importer, c.imported)
	}
}

func TestImportOrder(t *testing.T) {
	imports := productImports(t)
	require.Contains(t, imports["translate"], modulePrefix+"ir")
	for pkg, paths := range imports {
		assert.GreaterOrEqual(t, layerOf(pkg), 0, "%s has no layer", pkg)
		assert.NotContains(t, paths, "C", "%s uses cgo", pkg)
		if !strings.HasPrefix(pkg+"/", "internal/gen/") && pkg != testHelper {
			assert.NotContains(t, paths, modulePrefix+testHelper, "only tests may run the reference, and %s is none", pkg)
			assert.NotContains(t, paths, "os/exec", "only generators may run other programs, and %s is none", pkg)
		}
		for _, full := range paths {
			if imported, ours := strings.CutPrefix(full, modulePrefix); ours {
				assert.Empty(t, objection(pkg, imported), "%s imports %s", pkg, imported)
			}
		}
	}
}

// productImports returns what each package of the module imports outside its tests, for any operating system.
func productImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	require.NoError(t, filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := path.Dir(filepath.ToSlash(name))
		for _, spec := range file.Imports {
			imported, err := strconv.Unquote(spec.Path.Value)
			if err != nil {
				return err
			}
			if !slices.Contains(imports[pkg], imported) {
				imports[pkg] = append(imports[pkg], imported)
			}
		}
		return nil
	}))
	return imports
}
