package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func toyGenerator(db *database) *generator {
	return newGenerator(&config{name: "toy", pkg: "toy", namespace: "toy"}, db)
}

func TestTranslatePredicate(t *testing.T) {
	for cpp, want := range map[string]string{
		"($_self.isF32())": "ir.IsFloat(t, ir.F32)",
		"::llvm::isa<::mlir::IndexType, ::mlir::FloatType>($_self)": "ir.Is[*ir.IndexType](t) || ir.Is[*ir.FloatType](t)",
		"::llvm::isa<::mlir::toy::BoxType>($_self)":                 "ir.Is[*BoxType](t)",
		"(true) && $_self.isSignlessInteger(8)":                     "ir.IsSignlessInt(t, 8)",
		"!($_self.isF16() || $_self.isF64())":                       "!(ir.IsFloat(t, ir.F16) || ir.IsFloat(t, ir.F64))",
		"::llvm::cast<::mlir::VectorType>($_self).getRank() == 1":   "ods.Rank(t) == 1",
	} {
		g := toyGenerator(&database{})
		assert.Equal(t, want, g.translate(&record{}, cpp, scope{"$_self": {code: "t"}}).code)
		assert.Empty(t, g.errs, cpp)
	}
}

func TestUnknownCppIsAnError(t *testing.T) {
	for cpp, want := range map[string]string{
		"isPrime($_self)":                     "unknown function isPrime",
		"true && $_self.isPrime()":            "isPrime",
		"::llvm::isa<::other::Thing>($_self)": "unknown class",
		"$_other.isF32()":                     "unknown name $_other",
		"$_self.isF32(":                       "cannot translate",
	} {
		g := toyGenerator(&database{})
		g.translate(&record{name: "Culprit"}, cpp, scope{"$_self": {code: "t"}})
		require.Len(t, g.errs, 1, cpp)
		assert.ErrorContains(t, g.errs[0], "Culprit")
		assert.ErrorContains(t, g.errs[0], want)
	}
}

func installed(t *testing.T) installation {
	in, err := findInstallation("llvm-config")
	if err == nil {
		_, err = os.Stat(filepath.Join(in.include, "mlir"))
	}
	if err != nil {
		t.Skip(err)
	}
	return in
}

// generateToy runs the generator on TableGen source that defines operations of the dialect Toy.
func generateToy(t *testing.T, source string) (map[string][]byte, error) {
	db, err := installed(t).load(`include "mlir/IR/OpBase.td"
		def Toy : Dialect { let name = "toy"; let cppNamespace = "::mlir::toy"; }` + source)
	require.NoError(t, err)
	return toyGenerator(db).files()
}

func TestGenerate(t *testing.T) {
	const source = `def Toy_MixOp : Op<Toy, "mix", [Commutative, AttrSizedOperandSegments]> {
		let arguments = (ins Optional<F32>:$base, Variadic<I8>:$parts, DefaultValuedAttr<I32Attr, "7">:$turns);
		let hasVerifier = 1;
	}`
	files, err := generateToy(t, source)
	require.NoError(t, err)
	for name, wants := range map[string][]string{
		"dialect_gen.go": {`Name: "toy.mix"`, "Traits: ir.Commutative", "OperandSegments: 2", "Needs: ir.VerifyHook"},
		"shared_gen.go":  {`Name: "base", Arity: ir.Optional`, "ir.IsSignlessInt(t, 8)", "(c), 7)", "make([]int32, 2)"},
		"build_gen.go":   {"loc ir.Location, base *ir.Value, parts []*ir.Value) MixOp", "MixOp) SetTurns(v int64)"},
		"ops_gen.go":     {"MixOp) Parts() ir.Operands", "MixOp) Turns() int64"},
	} {
		for _, want := range wants {
			assert.Contains(t, string(files[name]), want)
		}
	}
	again, err := generateToy(t, source)
	require.NoError(t, err)
	assert.Equal(t, files, again)
}

func TestGenerateReportsAllThatItCannotExpress(t *testing.T) {
	files, err := generateToy(t, `
		def Prime : Type<CPred<"isPrime($_self)">, "prime">;
		def Toy_AOp : Op<Toy, "a"> { let arguments = (ins Prime:$x); }
		def Toy_BOp : Op<Toy, "b", [NativeOpTrait<"Shiny">]>;
		def Toy_COp : Op<Toy, "c"> { let regions = (region Region<CPred<"isTidy($_self)">>:$body); }
		def Toy_DOp : Op<Toy, "d"> { let arguments = (ins DefaultValuedAttr<I32Attr, "pick()">:$n); }`)
	assert.Empty(t, files)
	for _, want := range []string{
		"Prime: cannot translate", "Toy_BOp: unknown trait Shiny", "Toy_COp: cannot translate the region constraint",
		"cannot build the default pick()",
	} {
		assert.ErrorContains(t, err, want)
	}
}

func TestCheckWritesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "toy", "ops_gen.go")
	require.ErrorContains(t, update(path, []byte("a"), true), "stale")
	assert.NoFileExists(t, path)
	require.NoError(t, update(path, []byte("a"), false))
	assert.NoError(t, update(path, []byte("a"), true))
	assert.ErrorContains(t, update(path, []byte("b"), true), "stale")
}
