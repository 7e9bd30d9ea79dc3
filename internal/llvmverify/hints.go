package llvmverify

import (
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// all reports whether every element of a list suits.
func all(list []lir.Metadata, suits func(lir.Metadata) bool) bool {
	return !slices.ContainsFunc(list, func(md lir.Metadata) bool { return !suits(md) })
}

func isNumber(md lir.Metadata) bool {
	_, ok := intValue(md)
	return ok
}

func isI64(md lir.Metadata) bool { return isNumber(md) && md.(*lir.Constant).Type().IsInt(64) }

// identified returns the operands of a node that starts with itself or a name, and has least or one more; or else nil.
func identified(md lir.Metadata, least int) []lir.Metadata {
	if n, ok := md.(*lir.MDNode); ok {
		if f := n.Operands(); (len(f) == least || len(f) == least+1) && (f[0] == md || isString(f[0])) {
			return f
		}
	}
	return nil
}

func isAliasScope(md lir.Metadata) bool {
	scope := identified(md, 2)
	if scope == nil {
		return false
	}
	domain := identified(scope[1], 1)
	return domain != nil && all(scope[2:], isString) && all(domain[1:], isString)
}

func isAccessGroup(md lir.Metadata) bool {
	n, ok := md.(*lir.MDNode)
	return ok && n.IsDistinct() && len(n.Operands()) == 0
}

// isRangeList reports whether the operands are the bounds of ranges of type t that rise and do not touch. Only an
// absolute symbol can have the full range, whose bounds are all ones.
func isRangeList(bounds []lir.Metadata, t *lir.Type, mayBeFull bool) bool {
	if len(bounds) == 0 || len(bounds)%2 != 0 || !all(bounds, func(md lir.Metadata) bool {
		return isNumber(md) && md.(*lir.Constant).Type() == t
	}) {
		return false
	}
	at := func(i int) lir.Range {
		return lir.Range{Lower: bounds[i].(*lir.Constant).Int(), Upper: bounds[i+1].(*lir.Constant).Int()}
	}
	for i := 0; i < len(bounds); i += 2 {
		if bounds[i] == bounds[i+1] && (!mayBeFull || !at(i).Lower.IsAllOnes()) ||
			i > 0 && (touch(at(i-2), at(i)) || at(i).Lower.Cmp(at(i-2).Lower, true) <= 0) {
			return false
		}
	}
	return len(bounds) <= 4 || !touch(at(0), at(len(bounds)-2))
}

// touch reports whether two ranges, which may wrap around, overlap or adjoin.
func touch(a, b lir.Range) bool {
	reaches := func(a, b lir.Range) bool { return b.Lower.Sub(a.Lower).Cmp(a.Upper.Sub(a.Lower), false) <= 0 }
	return reaches(a, b) || reaches(b, a)
}

// objectAttachments checks those of the variable or function at hand that are not debug information.
func (c *checker) objectAttachments(g *lir.Global) {
	for _, a := range c.attached {
		ok, fields := true, a.Node.Operands()
		switch a.Kind {
		case lir.KindAssociated:
			if ok = len(fields) == 1; ok {
				k, isConstant := fields[0].(*lir.Constant)
				ok = isConstant && isPointer(k.Type()) && globalOf(stripCasts(k)) != g
			}
		case lir.KindAbsoluteSymbol:
			ok = isRangeList(fields, c.ctx.IntType(c.layout.PointerWidth(g.AddrSpace())), true)
		case lir.KindKCFIType:
			ok = g.AsFunction() == nil || len(fields) == 1 && isNumber(fields[0]) &&
				fields[0].(*lir.Constant).Type().IsInt(32)
		case lir.KindProf:
			ok = g.AsFunction() == nil || len(fields) >= 2 &&
				(fields[0] == lir.MDString("unknown") || isNumber(fields[1]) &&
					oneOf[lir.Metadata](fields[0], lir.MDString("function_entry_count"),
						lir.MDString("synthetic_function_entry_count")))
		}
		if !ok {
			c.failf("the !%s has the wrong operands", c.ctx.MDKindName(a.Kind))
		}
	}
}

// textArgument returns the string that an argument of a call wraps, or "".
func textArgument(v lir.Value) string {
	s, _ := lir.ValueMetadata(v).(lir.MDString)
	return string(s)
}

func isFloatPredicate(v lir.Value) bool {
	return oneOf(textArgument(v), "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult",
		"ule", "une")
}

func isRoundingMode(v lir.Value) bool {
	return oneOf(textArgument(v), "round.dynamic", "round.tonearest", "round.tonearestaway", "round.downward",
		"round.upward", "round.towardzero")
}

// constrainedRule is for the metadata that ends the arguments of a constrained float operation.
func constrainedRule(name string, args []lir.Value) string {
	if !oneOf(textArgument(args[len(args)-1]), "fpexcept.ignore", "fpexcept.maytrap", "fpexcept.strict") {
		return "must end in an exception behavior"
	}
	switch mode := args[len(args)-2]; {
	case name == "fcmp" || name == "fcmps":
		return unless(isFloatPredicate(mode), "needs a predicate")
	case mode.Type().Kind() == lir.MetadataKind:
		return unless(isRoundingMode(mode), "needs a rounding mode")
	}
	return ""
}
