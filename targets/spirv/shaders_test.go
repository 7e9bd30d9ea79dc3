package spirv

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
)

// khronosTool runs a program whose last argument is its output file, and returns that file's name and content. It
// skips the test if the program is not installed.
func khronosTool(t *testing.T, tool string, args ...string) (string, []byte) {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil {
		t.Skipf("%s is not installed", tool)
	}
	name := filepath.Join(t.TempDir(), "out.spv")
	log, err := exec.Command(tool, slices.Concat(args, []string{"-o", name})...).CombinedOutput()
	require.NoError(t, err, "%s", log)
	binary, err := os.ReadFile(name)
	require.NoError(t, err)
	return name, binary
}

// assertRoundTrips checks that a binary comes back the same by every route, and valid, with no warning.
func assertRoundTrips(t *testing.T, binary []byte) {
	for _, opts := range []DeserializeOptions{{}, {Lossless: true}, {Lossless: true, Unstructured: true}} {
		ctx := ir.NewContext()
		ctx.OnDiagnostic = func(d *ir.Diagnostic) { t.Errorf("%+v: %v", opts, d) }
		again, err := goRound(ctx, binary, opts)
		if err == nil {
			err = compareBinaries(ctx, binary, again, opts)
		}
		if !assert.NoError(t, err, "%+v %v", opts, notesOf(err)) {
			return
		}
		if _, err := exec.LookPath("spirv-val"); err == nil {
			validate := exec.Command("spirv-val", "--scalar-block-layout", "-")
			validate.Stdin = strings.NewReader(string(again))
			log, err := validate.CombinedOutput()
			assert.NoError(t, err, "%+v: %s", opts, log)
		}
	}
}

func notesOf(err error) (messages []string) {
	for _, d := range ir.Diagnostics(err) {
		for _, note := range d.Notes {
			messages = append(messages, note.Message)
		}
	}
	return messages
}

func TestCompiledShadersRoundTrip(t *testing.T) {
	sources, err := filepath.Glob("testdata/shaders/*")
	require.NoError(t, err)
	require.NotEmpty(t, sources)
	for _, source := range sources {
		for _, variant := range []string{"plain", "-g", "-gVS", "-O"} {
			t.Run(filepath.Base(source)+"/"+variant, func(t *testing.T) {
				t.Parallel()
				args := []string{"-V", "--target-env", "vulkan1.3", source}
				if strings.HasSuffix(source, ".hlsl") {
					args = []string{"-V", "--target-env", "vulkan1.1", "-D", "-e", "main", source}
				}
				if strings.HasPrefix(variant, "-g") {
					args = append(args, variant)
				}
				name, binary := khronosTool(t, "glslang", args...)
				if variant == "-O" {
					_, binary = khronosTool(t, "spirv-opt", "-O", "--scalar-block-layout", name)
				}
				assertRoundTrips(t, binary)
			})
		}
	}
}

// The files are in the manner of compilers that the tests cannot run.
func TestAssembledIdiomsRoundTrip(t *testing.T) {
	sources, err := filepath.Glob("testdata/idioms/*.spvasm")
	require.NoError(t, err)
	require.NotEmpty(t, sources)
	for _, source := range sources {
		t.Run(filepath.Base(source), func(t *testing.T) {
			t.Parallel()
			_, binary := khronosTool(t, "spirv-as", "--target-env", "spv1.5", source)
			assertRoundTrips(t, binary)
		})
	}
}
