package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// signature returns the fields of lir's signature for an intrinsic.
func (g *generator) signature(r *record) (string, error) {
	var patterns []string
	overloads, variadic := 0, false
	for _, t := range slices.Concat(r.RetTypes, r.ParamTypes) {
		if t.Def == "llvm_vararg_ty" {
			variadic = true
			continue
		}
		if len(g.records[t.Def].Sig) == 0 {
			continue // LLVM has no encoding for exnref, and reads the signature without it
		}
		index, err := g.pattern(g.records[t.Def], &overloads)
		if err != nil {
			return "", err
		}
		patterns = append(patterns, strconv.Itoa(index))
	}
	return fmt.Sprintf("%d, %d, %t, []uint16{%s}", min(len(r.RetTypes), len(patterns)), overloads, variadic, strings.Join(patterns, ", ")), nil
}

func (g *generator) addPattern(kind string, slot int, n any, elem int) int {
	return g.patterns.add(fmt.Sprintf("pat%s, %d, %v, %d", kind, slot, n, elem))
}

var (
	overloadKinds = map[string]string{"Any": "Any", "iAny": "AnyInt", "fAny": "AnyFloat", "vAny": "AnyVector", "pAny": "AnyPointer"}
	derivedKinds  = map[string]struct {
		kind string
		n    int
	}{
		"LLVMMatchType": {"Same", 0}, "LLVMExtendedType": {"Extended", 0}, "LLVMTruncatedType": {"Truncated", 0},
		"LLVMVectorElementType": {"Element", 0}, "LLVMVectorOfBitcastsToInt": {"AsInts", 0},
		"LLVMSubdivide2VectorType": {"Subdivided", 2}, "LLVMSubdivide4VectorType": {"Subdivided", 4},
	}
	floatFormats = map[string]string{"f16": "F16", "bf16": "BF16", "f32": "F32", "f64": "F64", "f80": "F80", "f128": "F128", "ppcf128": "PPCF128"}
	plainKinds   = map[string]string{"token": "Token", "MetadataVT": "Metadata", "x86amx": "AMX", "aarch64svcount": "SVCount", "OtherVT": "EmptyStruct"}
	// WebAssembly's reference types are pointers in IR.
	referenceSpaces = map[string]int{"externref": 10, "funcref": 20}
)

// pattern returns the index of the pattern for an LLVMType, and counts it in
// overloads if it is one.
func (g *generator) pattern(t *record, overloads *int) (int, error) {
	if derived, ok := derivedKinds[t.class()]; ok {
		return g.addPattern(derived.kind, t.Number, derived.n, 0), nil
	}
	switch {
	case t.is("LLVMAnyType"):
		*overloads++
		return g.addPattern(overloadKinds[t.VT.Def], *overloads-1, 0, 0), nil
	case t.is("LLVMVectorOfAnyPointersToElt"):
		*overloads++
		return g.addPattern("AnyPointers", *overloads-1, t.Number, 0), nil
	case t.is("LLVMOneNthElementsVectorType"):
		return g.addPattern("OneNth", t.Number, t.Sig[2], 0), nil
	case t.is("LLVMScalarOrSameVectorWidth"):
		elem, err := g.encodedPattern(t.Sig[2:], overloads)
		return g.addPattern("SameLength", t.Number, 0, elem), err
	case t.is("LLVMQualPointerType"):
		space := 0
		if len(t.Sig) > 1 {
			space = t.Sig[1]
		}
		return g.addPattern("Pointer", 0, space, 0), nil
	case t.class() == "LLVMType":
		return g.valuePattern(g.records[t.VT.Def])
	}
	return 0, fmt.Errorf("unknown class of type %s", t.class())
}

// encodedPattern returns the pattern of a type of which only the encoding is
// recorded, by finding a type that has that encoding.
func (g *generator) encodedPattern(sig []int, overloads *int) (int, error) {
	var found *record
	for _, t := range g.records {
		if slices.Equal(t.Sig, sig) && (found == nil || t.Name > found.Name) {
			found = t
		}
	}
	if found == nil {
		return 0, fmt.Errorf("no type has the encoding %v", sig)
	}
	return g.pattern(found, overloads)
}

// valuePattern returns the pattern of a ValueType.
func (g *generator) valuePattern(vt *record) (int, error) {
	if vt.IsVector != 0 {
		elem, err := g.valuePattern(g.records[vt.ElementType.Def])
		return g.addPattern([]string{"Vector", "Scalable"}[vt.IsScalable], 0, vt.NElem, elem), err
	}
	if vt.Name == "x86mmx" {
		return g.addPattern("Vector", 0, 1, g.addPattern("Int", 0, 64, 0)), nil
	}
	if width, err := strconv.Atoi(strings.TrimPrefix(vt.Name, "i")); err == nil {
		return g.addPattern("Int", 0, width, 0), nil
	}
	if f, ok := floatFormats[vt.Name]; ok {
		return g.addPattern("Float", 0, "uint16(num."+f+")", 0), nil
	}
	if kind, ok := plainKinds[vt.Name]; ok {
		return g.addPattern(kind, 0, 0, 0), nil
	}
	if space, ok := referenceSpaces[vt.Name]; ok {
		return g.addPattern("Pointer", 0, space, 0), nil
	}
	return 0, fmt.Errorf("unknown value type %s", vt.Name)
}
