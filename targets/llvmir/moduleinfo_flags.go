package llvmir

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// exportModuleFlags adds the flags of op.
func (e *Exporter) exportModuleFlags(op llvm.ModuleFlagsOp) error {
	for _, a := range op.Flags() {
		flag, ok := llvm.AsModuleFlagAttr(a)
		if !ok {
			return fmt.Errorf("%s is not a module flag", a)
		}
		value, err := e.flagValue(op, flag.Value())
		if err == nil {
			err = e.checkFlag(flag, value)
		}
		if err != nil {
			return fmt.Errorf("module flag '%s': %w", flag.Key(), err)
		}
		e.module.AddFlag(uint32(flag.Behavior()), flag.Key(), value)
	}
	return nil
}

// addDefaultFlags adds the module flags that every module gets unless it has them. It runs last.
func (e *Exporter) addDefaultFlags() {
	const key, version = "Debug Info Version", 3
	if e.module.Flag(key) == nil {
		e.module.AddFlag(uint32(llvm.ModFlagBehaviorWarning), key, e.ctx.Int64(e.ctx.IntType(32), version))
	}
	const codeView = "CodeView"
	if isMSVC(e.module.Triple) && e.module.Flag(codeView) == nil {
		e.module.AddFlag(uint32(llvm.ModFlagBehaviorWarning), codeView, e.i32(1))
	}
}

// isMSVC reports whether a triple names Microsoft's toolchain, whose debuggers read CodeView rather than DWARF.
func isMSVC(triple string) bool {
	parts := strings.SplitN(triple, "-", 4)
	return len(parts) == 4 && strings.HasPrefix(parts[2], "win") && strings.HasPrefix(parts[3], "msvc")
}

// checkFlag refuses a flag that LLVM could not merge with another module's.
func (e *Exporter) checkFlag(flag llvm.ModuleFlagAttr, value lir.Metadata) error {
	if e.module.Flag(flag.Key()) != nil {
		return errors.New("it is given twice")
	}
	number, isNumber := flag.Value().(*ir.IntegerAttr)
	_, isList := value.(*lir.MDNode)
	suits := true
	switch flag.Behavior() {
	case llvm.ModFlagBehaviorMax:
		suits = isNumber
	case llvm.ModFlagBehaviorMin:
		suits = isNumber && !number.Value().IsNegative()
	case llvm.ModFlagBehaviorAppend, llvm.ModFlagBehaviorAppendUnique:
		suits = isList
	case llvm.ModFlagBehaviorRequire:
		suits = false // it takes a key and a value, which the dialect cannot express
	}
	if !suits {
		return fmt.Errorf("the behavior '%s' cannot take the value %s", flag.Behavior(), flag.Value())
	}
	return nil
}

func (e *Exporter) flagValue(op llvm.ModuleFlagsOp, value ir.Attribute) (lir.Metadata, error) {
	b := e.nodeBuilder()
	switch value := value.(type) {
	case *ir.StringAttr:
		return lir.MDString(value.Value()), nil
	case *ir.IntegerAttr:
		// Flags are i32 whatever their type, unless that would lose bits.
		if n := value.Value(); n.IsInt64() && n.Int64() >= math.MinInt32 && n.Int64() <= math.MaxUint32 {
			return b.i32(n.Int64()), nil
		}
		return e.ctx.Int(value.Value()), nil
	case *ir.ArrayAttr:
		return e.callGraphProfile(op, value.Elems())
	}
	if summary, ok := llvm.AsModuleFlagProfileSummaryAttr(value); ok {
		return b.profileSummary(summary), b.err
	}
	return nil, fmt.Errorf("the value %s has no equal in LLVM's metadata", value)
}

// callGraphProfile returns the list of the edges, each of a caller, a callee and a count.
func (e *Exporter) callGraphProfile(op llvm.ModuleFlagsOp, entries []ir.Attribute) (lir.Metadata, error) {
	b := e.nodeBuilder()
	// Null stands for a function that has been deleted.
	function := func(ref *ir.SymbolRefAttr) lir.Metadata {
		if ref == nil {
			return nil
		}
		if f := e.Global(ref.Root()).AsFunction(); f != nil {
			return f.Addr()
		}
		e.warnf(op.Operation, "the call graph profile names %s, which is not a function", ref)
		return nil
	}
	edges := make([]lir.Metadata, len(entries))
	for i, a := range entries {
		entry, ok := llvm.AsModuleFlagCGProfileEntryAttr(a)
		if !ok {
			return nil, fmt.Errorf("%s is not an edge of a call graph profile", a)
		}
		edges[i] = e.ctx.Tuple(function(entry.From()), function(entry.To()), b.i64(int64(entry.Count())))
	}
	return e.ctx.DistinctTuple(edges...), nil
}

func (b *nodeBuilder) profileSummary(s llvm.ModuleFlagProfileSummaryAttr) *lir.MDNode {
	var fields, cutOffs []lir.Metadata
	add := func(name string, value lir.Metadata) { fields = append(fields, b.ctx.Tuple(lir.MDString(name), value)) }
	count := func(n uint64) lir.Metadata { return b.i64(int64(n)) }
	add("ProfileFormat", lir.MDString(s.Format().String()))
	add("TotalCount", count(s.TotalCount()))
	add("MaxCount", count(s.MaxCount()))
	add("MaxInternalCount", count(s.MaxInternalCount()))
	add("MaxFunctionCount", count(s.MaxFunctionCount()))
	add("NumCounts", count(s.NumCounts()))
	add("NumFunctions", count(s.NumFunctions()))
	if s.IsPartialProfileAttr() != nil {
		add("IsPartialProfile", count(s.IsPartialProfile()))
	}
	if ratio := s.PartialProfileRatio(); ratio != nil {
		if format := ratio.Value().Format(); format != num.F32 && format != num.F64 {
			return b.failf("the ratio %s must be an f32 or an f64", ratio)
		}
		add("PartialProfileRatio", b.ctx.Float(ratio.Value()))
	}
	for _, a := range s.DetailedSummary() {
		entry, ok := llvm.AsModuleFlagProfileSummaryDetailedAttr(a)
		if !ok {
			return b.failf("%s is not an entry of a detailed profile summary", a)
		}
		cutOffs = append(cutOffs, b.ctx.Tuple(count(entry.CutOff()), count(entry.MinCount()), count(entry.NumCounts())))
	}
	add("DetailedSummary", b.ctx.Tuple(cutOffs...))
	return b.ctx.Tuple(fields...)
}
