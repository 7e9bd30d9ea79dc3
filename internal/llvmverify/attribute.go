package llvmverify

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A position is a set of the things that an attribute can be on.
type position uint8

const (
	onFunction position = 1 << iota
	onParam
	onResult
)

// An attrUse is a position with the type of the value there, or of the function.
type attrUse struct {
	at position
	t  *lir.Type
}

// attrUses holds the positions at which a set of attributes was right: all, and those for some recent types.
type attrUses struct {
	at     position
	recent [4]struct {
		typeID uint32
		at     position
	}
}

func anyType(*lir.Type) bool { return true }

// domain returns where an attribute can be, and the types of value that it suits.
func domain(kind lir.AttrKind) (position, func(*lir.Type) bool) {
	switch kind {
	case lir.AttrAlignment:
		return onParam | onResult, pointers
	case lir.AttrDereferenceable, lir.AttrDereferenceableOrNull, lir.AttrNoAlias, lir.AttrNonNull:
		return onParam | onResult, isPointer
	case lir.AttrSExt, lir.AttrZExt:
		return onParam | onResult, isInt
	case lir.AttrRange:
		return onParam | onResult, ints
	case lir.AttrNoUndef:
		return onParam | onResult, func(t *lir.Type) bool { return !isVoid(t) }
	case lir.AttrNoFPClass:
		return onParam | onResult, holdsFloats
	case lir.AttrInReg, lir.AttrNoExt:
		return onParam | onResult, anyType
	case lir.AttrAllocAlign:
		return onParam, isInt
	case lir.AttrAllocatedPointer, lir.AttrByVal, lir.AttrByRef, lir.AttrElementType, lir.AttrInAlloca,
		lir.AttrInitializes, lir.AttrNest, lir.AttrCaptures, lir.AttrDeadOnUnwind, lir.AttrDeadOnReturn,
		lir.AttrReadNone, lir.AttrReadOnly, lir.AttrStructRet, lir.AttrSwiftError, lir.AttrWritable:
		return onParam, isPointer
	case lir.AttrReturned, lir.AttrImmArg, lir.AttrSwiftSelf, lir.AttrSwiftAsync, lir.AttrWriteOnly:
		return onParam, anyType
	case lir.AttrPreallocated:
		return onFunction | onParam, isPointer
	case lir.AttrNoFree:
		return onFunction | onParam, anyType
	case lir.AttrStackAlignment, lir.AttrString:
		return onFunction | onParam | onResult, anyType
	}
	return onFunction, anyType
}

// Suits reports whether an attribute says something about a value of type t.
func Suits(a *lir.Attr, t *lir.Type) bool {
	_, suits := domain(a.Kind)
	return suits(t) && (a.Kind != lir.AttrRange || a.Ranges[0].Lower.Width() == t.Scalar().Width())
}

func holdsFloats(t *lir.Type) bool {
	if t.Kind() == lir.StructKind && t.Len() > 0 {
		t = t.At(0)
	}
	for t.Kind() == lir.ArrayKind {
		t = t.Elem()
	}
	return floats(t)
}

// exclusive lists the groups of which a set can have only one attribute.
var exclusive = [][]lir.AttrKind{
	{lir.AttrByVal, lir.AttrInAlloca, lir.AttrPreallocated, lir.AttrNest, lir.AttrByRef, lir.AttrStructRet},
	{lir.AttrByVal, lir.AttrInAlloca, lir.AttrPreallocated, lir.AttrNest, lir.AttrByRef, lir.AttrInReg},
	{lir.AttrInAlloca, lir.AttrReadOnly},
	{lir.AttrStructRet, lir.AttrReturned},
	{lir.AttrZExt, lir.AttrSExt},
	{lir.AttrReadNone, lir.AttrReadOnly, lir.AttrWriteOnly},
	{lir.AttrWritable, lir.AttrReadNone, lir.AttrReadOnly},
	{lir.AttrNoInline, lir.AttrAlwaysInline},
	{lir.AttrOptimizeNone, lir.AttrOptimizeForDebugging, lir.AttrOptimizeForSize},
	{lir.AttrOptimizeNone, lir.AttrOptimizeForDebugging, lir.AttrMinSize},
	{lir.AttrSanitizeRealtime, lir.AttrSanitizeRealtimeBlocking},
}

var exclusiveStrings = [][]string{
	{"aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"},
	{"aarch64_new_za", "aarch64_in_za", "aarch64_out_za", "aarch64_inout_za", "aarch64_preserves_za",
		"aarch64_za_state_agnostic"},
	{"aarch64_new_zt0", "aarch64_in_zt0", "aarch64_out_zt0", "aarch64_inout_zt0", "aarch64_preserves_zt0",
		"aarch64_za_state_agnostic"},
}

func hasParam(list *lir.AttrList, kind lir.AttrKind) bool {
	return slices.ContainsFunc(list.Params, func(s *lir.AttrSet) bool { return s.Has(kind) })
}

// attrList checks the attributes of a function or a call of type t, but for those of variadic arguments.
func (c *checker) attrList(list *lir.AttrList, t *lir.Type, intrinsic, asm bool) {
	c.valueAttrs(list.Result, t.Result(), onResult)
	if c.isNewUse(list.Func, attrUse{onFunction, t}) {
		c.functionAttrs(list.Func, t)
	}
	params := t.Members()
	var seen [lir.AttrString]bool
	for i, set := range list.Params[:min(len(list.Params), len(params))] {
		c.valueAttrs(set, params[i], onParam)
		for j := range set.All() {
			kind := set.All()[j].Kind
			switch kind {
			case lir.AttrImmArg:
				c.check(intrinsic, "'immarg' applies only to intrinsics")
			case lir.AttrElementType:
				c.check(intrinsic || asm, "'elementtype' applies only to intrinsics and inline assembly")
			case lir.AttrInAlloca:
				c.check(i == len(params)-1, "'inalloca' applies only to the last parameter")
			case lir.AttrWritable:
				memory, limited := list.Func.Get(lir.AttrMemory)
				c.check(!limited || lir.MemoryEffects(memory.Int).At(lir.ArgMem)&lir.Write != 0,
					"'writable' needs memory effects that write to arguments")
			case lir.AttrReturned, lir.AttrStructRet, lir.AttrNest, lir.AttrSwiftSelf, lir.AttrSwiftAsync,
				lir.AttrSwiftError:
				if seen[kind] {
					c.failf("only one parameter can be '%v'", kind)
				}
				seen[kind] = true
				c.check(kind != lir.AttrStructRet || i < 2, "'sret' applies only to the first or second parameter")
				c.check(kind != lir.AttrReturned || params[i] == t.Result() ||
					(isVector(params[i]) || isVector(t.Result())) && canBitCast(params[i], t.Result()),
					"a 'returned' parameter must have the type of the result")
			}
		}
	}
}

// isNewUse reports whether set is still to be checked for a use, and checks what holds for any position.
func (c *checker) isNewUse(set *lir.AttrSet, use attrUse) bool {
	if set == nil {
		return false
	}
	good := slot(&c.goodAttrs, set.ID())
	recent := &good.recent[uint(use.t.ID())%uint(len(good.recent))]
	if recent.typeID == uint32(use.t.ID()) && recent.at&use.at != 0 {
		return false
	}
	if recent.typeID != uint32(use.t.ID()) {
		recent.typeID, recent.at = uint32(use.t.ID()), 0
	}
	recent.at |= use.at
	known := good.at
	if good.at |= use.at; known&use.at != 0 {
		return true
	}
	for _, a := range set.All() {
		if at, _ := domain(a.Kind); at&use.at == 0 {
			c.failf("'%v' does not apply to %s", a.Kind,
				[...]string{onFunction: "functions", onParam: "parameters", onResult: "results"}[use.at])
		}
		if a.Kind == lir.AttrString && use.at == onFunction && !isValidString(a.Key, a.Value) {
			c.failf("the attribute %q cannot have the value %q", a.Key, a.Value)
		}
	}
	if all := set.All(); known == 0 && len(all) > 1 {
		atMostOne(c, exclusive, set.Has)
		if all[len(all)-2].Kind == lir.AttrString { // those come last
			atMostOne(c, exclusiveStrings, func(key string) bool { _, ok := set.GetString(key); return ok })
		}
	}
	return true
}

func atMostOne[T any](c *checker, groups [][]T, has func(T) bool) {
	for _, group := range groups {
		if i := slices.IndexFunc(group, has); i >= 0 {
			if j := slices.IndexFunc(group[i+1:], has); j >= 0 {
				c.failf("the attributes '%v' and '%v' exclude each other", group[i], group[i+1+j])
			}
		}
	}
}

// valueAttrs checks the attributes of a parameter or a result of type t.
func (c *checker) valueAttrs(set *lir.AttrSet, t *lir.Type, at position) {
	if !c.isNewUse(set, attrUse{at, t}) {
		return
	}
	for _, a := range set.All() {
		if _, suits := domain(a.Kind); !suits(t) {
			c.failf("'%v' does not apply to %v", a.Kind, t)
			return
		}
		switch a.Kind {
		case lir.AttrImmArg:
			c.check(len(set.All()) == 1 || len(set.All()) == 2 && set.Has(lir.AttrRange),
				"'immarg' goes only with 'range'")
		case lir.AttrByVal, lir.AttrByRef, lir.AttrInAlloca, lir.AttrPreallocated:
			if !c.layout.IsSized(a.Type) || c.layout.AllocSize(a.Type) >= 1<<32 ||
				a.Kind == lir.AttrByVal && !c.admits(onStack, a.Type) {
				c.failf("'%v' needs a type with a size below 4 GiB that memory can hold, not %v", a.Kind, a.Type)
			}
		case lir.AttrAlignment:
			c.check(isPowerOfTwo(a.Int) && a.Int <= 1<<32, "'align' must be a power of two of at most 4 GiB")
		case lir.AttrNoFPClass:
			const allClasses = 1<<10 - 1
			c.check(a.Int != 0 && a.Int <= allClasses, "'nofpclass' must name some classes of float")
		case lir.AttrRange:
			c.check(a.Ranges[0].Lower.Width() == t.Scalar().Width(), "'range' must be as wide as its value")
		case lir.AttrInitializes:
			c.check(len(a.Ranges) > 0, "'initializes' needs a range")
			for i, r := range a.Ranges {
				c.check(r.Lower.Int64() < r.Upper.Int64() && (i == 0 || a.Ranges[i-1].Upper.Int64() < r.Lower.Int64()),
					"the ranges of 'initializes' must rise, and not touch")
			}
		}
	}
}

func (c *checker) functionAttrs(set *lir.AttrSet, t *lir.Type) {
	c.check(!set.Has(lir.AttrOptimizeNone) || set.Has(lir.AttrNoInline), "'optnone' needs 'noinline'")
	if a, ok := set.Get(lir.AttrAllocSize); ok {
		names := func(i uint64) bool { return i < uint64(len(t.Members())) && isInt(t.Members()[i]) }
		const none = 1<<32 - 1
		c.check(names(a.Int>>32) && (a.Int&none == none || names(a.Int&none)),
			"'allocsize' must name integer parameters")
	}
	if a, ok := set.Get(lir.AttrAllocKind); ok {
		const actions, free, contents, aligned = 7, 4, 24, 32
		c.check(bits.OnesCount64(a.Int&actions) == 1, "'allockind' needs exactly one of alloc, realloc and free")
		c.check(a.Int&contents != contents && (a.Int&free == 0 || a.Int&(contents|aligned) == 0),
			"the modifiers of 'allockind' contradict it, or each other")
	}
	if a, ok := set.Get(lir.AttrVScaleRange); ok {
		least, most := a.Int>>32, uint64(uint32(a.Int))
		c.check(isPowerOfTwo(least) && (most == 0 || isPowerOfTwo(most) && least <= most),
			"the bounds of 'vscale_range' must be powers of two, the lower first")
	}
	_, signs := set.GetString("sign-return-address")
	_, hasKey := set.GetString("sign-return-address-key")
	c.check(signs || !hasKey, `"sign-return-address-key" needs "sign-return-address"`)
}

// isValidString reports whether a string attribute of a function can have a value.
func isValidString(key, value string) bool {
	switch key {
	case "less-precise-fpmad", "no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math", "no-jump-tables",
		"no-inline-line-tables", "profile-sample-accurate", "use-sample-profile", "loader-replaceable",
		"marked_for_windows_hot_patching", "allow_direct_access_in_hot_patch_function":
		return oneOf(value, "", "true", "false")
	case "frame-pointer":
		return oneOf(value, "all", "non-leaf", "non-leaf-no-reserve", "none", "reserved")
	case "patchable-function-prefix", "patchable-function-entry", "warn-stack-size":
		_, err := strconv.ParseUint(value, 10, 32)
		return err == nil
	case "patchable-function-entry-section":
		return value != ""
	case "target-features":
		for feature := range strings.SplitSeq(value, ",") {
			if value != "" && (feature == "" || feature[0] != '+' && feature[0] != '-') {
				return false
			}
		}
	case "sign-return-address":
		return oneOf(value, "none", "all", "non-leaf")
	case "sign-return-address-key":
		return oneOf(value, "a_key", "b_key")
	case "branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack":
		return oneOf(value, "", "true", "false")
	case "denormal-fp-math", "denormal-fp-math-f32":
		output, input, _ := strings.Cut(value, ",")
		modes := []string{"", "ieee", "preserve-sign", "positive-zero", "dynamic"}
		return oneOf(output, modes...) && oneOf(input, modes...)
	}
	return true
}
