package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// An extendedSet says what no grammar does: the name under which a module imports it.
type extendedSet struct {
	file, importName string
	// versioned says that a version number follows importName.
	versioned bool
	// prefix sets the Go names of the set's own operand kinds apart from those of other sets.
	prefix string
}

var extendedSets = []extendedSet{
	{file: "glsl.std.450", importName: "GLSL.std.450"},
	{file: "opencl.std.100", importName: "OpenCL.std"},
	{file: "debuginfo", importName: "DebugInfo"},
	{file: "opencl.debuginfo.100", importName: "OpenCL.DebugInfo.100", prefix: "CL"},
	{file: "nonsemantic.shader.debuginfo.100", importName: "NonSemantic.Shader.DebugInfo.100", prefix: "Shader100"},
	{file: "nonsemantic.shader.debuginfo", importName: "NonSemantic.Shader.DebugInfo.", versioned: true, prefix: "Shader"},
	{file: "nonsemantic.clspvreflection", importName: "NonSemantic.ClspvReflection.", versioned: true, prefix: "Clspv"},
	{file: "nonsemantic.vkspreflection", importName: "NonSemantic.VkspReflection.", versioned: true},
	{file: "nonsemantic.debugbreak", importName: "NonSemantic.DebugBreak"},
	{file: "nonsemantic.debugprintf", importName: "NonSemantic.DebugPrintf"},
	{file: "spv-amd-gcn-shader", importName: "SPV_AMD_gcn_shader"},
	{file: "spv-amd-shader-ballot", importName: "SPV_AMD_shader_ballot"},
	{file: "spv-amd-shader-explicit-vertex-parameter", importName: "SPV_AMD_shader_explicit_vertex_parameter"},
	{file: "spv-amd-shader-trinary-minmax", importName: "SPV_AMD_shader_trinary_minmax"},
	{file: "arm.motion-engine.100", importName: "Arm.MotionEngine.100"},
	{file: "tosa.001000.1", importName: "TOSA.001000.1"},
}

type grammar struct {
	extendedSet
	Instructions []instruction
	Kinds        []kind `json:"operand_kinds"`
}

type instruction struct {
	Name     string `json:"opname"`
	Class    string
	Opcode   uint32
	Operands []param
	Aliases  []string
}

type param struct{ Kind, Quantifier, Name string }

type kind struct {
	Name       string `json:"kind"`
	Category   string
	Bases      []string
	Enumerants []enumerant
}

type enumerant struct {
	Name       string `json:"enumerant"`
	Value      number
	Parameters []param
	Aliases    []string
}

// A number is written as a JSON number or, for a bit, as a hexadecimal string.
type number uint32

func (n *number) UnmarshalJSON(text []byte) error {
	v, err := strconv.ParseUint(strings.Trim(string(text), `"`), 0, 32)
	*n = number(v)
	return err
}

// load reads every grammar in a folder. One that extendedSets does not list is an error, so that none is overlooked.
func load(folder string) (core *grammar, sets []*grammar, err error) {
	if core, err = read(filepath.Join(folder, "spirv.core.grammar.json")); err != nil {
		return nil, nil, err
	}
	paths, err := filepath.Glob(filepath.Join(folder, "extinst.*.grammar.json"))
	if err != nil {
		return nil, nil, err
	}
	for _, path := range paths {
		i := slices.IndexFunc(extendedSets, func(s extendedSet) bool { return filepath.Base(path) == "extinst."+s.file+".grammar.json" })
		if i < 0 {
			return nil, nil, fmt.Errorf("%s: add its import name to extendedSets", path)
		}
		set, err := read(path)
		if err != nil {
			return nil, nil, err
		}
		set.extendedSet = extendedSets[i]
		sets = append(sets, set)
	}
	return core, sets, nil
}

func read(path string) (*grammar, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	g := new(grammar)
	if err := json.Unmarshal(text, g); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	slices.SortStableFunc(g.Instructions, func(a, b instruction) int { return cmp.Compare(a.Opcode, b.Opcode) })
	for _, k := range g.Kinds {
		slices.SortStableFunc(k.Enumerants, func(a, b enumerant) int { return cmp.Compare(a.Value, b.Value) })
	}
	return g, nil
}
