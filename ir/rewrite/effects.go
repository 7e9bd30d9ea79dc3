package rewrite

import "github.com/goir-dev/goir/ir"

// An Effect is something that an operation does to memory.
type Effect struct {
	Kind ir.EffectKind
	// Value, if not nil, refers to the only memory that is affected.
	Value *ir.Value
}

// AnyEffect holds every kind of effect.
const AnyEffect = ir.ReadEffect | ir.WriteEffect | ir.AllocateEffect | ir.FreeEffect

// OwnEffects appends the effects of op, without those of the operations in its regions, and reports whether they are known.
func OwnEffects(dst []Effect, op *ir.Operation) ([]Effect, bool) {
	if hook := HooksOf(op).Effects; hook != nil {
		return hook(op, dst), true
	}
	defs := op.Info().Def.Effects
	for _, def := range defs {
		switch {
		case !def.Targeted || def.On.Kind == ir.AttrField:
			dst = append(dst, Effect{Kind: def.Kind})
		case def.On.Kind == ir.OperandField:
			for _, v := range op.OperandGroup(int(def.On.Index)).All() {
				dst = append(dst, Effect{def.Kind, v})
			}
		default:
			for _, v := range op.ResultGroup(int(def.On.Index)).All() {
				dst = append(dst, Effect{def.Kind, v})
			}
		}
	}
	return dst, len(defs) > 0 || op.Has(ir.NoMemoryEffect|ir.RecursiveMemoryEffects)
}

// effectKinds returns the kinds of effect of op and, if they count, of all that it holds. It stops once it has found one
// of the wanted kinds. Unless own is set, it leaves out what an operation does to memory that it allocates for a result.
func effectKinds(op *ir.Operation, wanted ir.EffectKind, own bool) (kinds ir.EffectKind) {
	if !op.Has(ir.NoMemoryEffect) || len(op.Info().Def.Effects) > 0 || HooksOf(op).Effects != nil {
		effects, known := OwnEffects(nil, op)
		if !known {
			return AnyEffect
		}
		for _, e := range effects {
			if own || !allocates(op, effects, e.Value) {
				kinds |= e.Kind
			}
		}
	}
	if op.Has(ir.RecursiveMemoryEffects) {
		for _, r := range op.Regions() {
			for inner := range r.Ops() {
				if kinds&wanted != 0 {
					return kinds
				}
				kinds |= effectKinds(inner, wanted, own)
			}
		}
	}
	return kinds
}

func allocates(op *ir.Operation, effects []Effect, v *ir.Value) bool {
	for _, e := range effects {
		if e.Kind == ir.AllocateEffect && e.Value == v && definedBy(v, op) {
			return true
		}
	}
	return false
}

// MayHaveEffect reports whether running op, its regions included, may have any of some kinds of effect.
func MayHaveEffect(op *ir.Operation, kinds ir.EffectKind) bool {
	return effectKinds(op, kinds, true)&kinds != 0
}

// IsEffectFree reports whether op is known to leave memory alone.
func IsEffectFree(op *ir.Operation) bool { return !MayHaveEffect(op, AnyEffect) }

// IsSpeculatable reports whether op may be run where it would not have been.
func IsSpeculatable(op *ir.Operation) bool {
	hook := HooksOf(op).Speculatable
	switch {
	case hook == nil && op.Has(ir.AlwaysSpeculatable):
		return true
	case hook == nil && !op.Has(ir.RecursivelySpeculatable), hook != nil && !hook(op):
		return false
	}
	for _, r := range op.Regions() {
		for inner := range r.Ops() {
			if !IsSpeculatable(inner) {
				return false
			}
		}
	}
	return true
}

// IsPure reports whether op is free of effects and speculatable.
func IsPure(op *ir.Operation) bool { return IsEffectFree(op) && IsSpeculatable(op) }

// WouldBeDead reports whether op could be erased if its results were unused.
func WouldBeDead(op *ir.Operation) bool {
	const lasting = AnyEffect &^ ir.ReadEffect
	return !op.MightHave(ir.Terminator|ir.Symbol) && effectKinds(op, lasting, false)&lasting == 0
}

// IsDead reports whether op can be erased.
func IsDead(op *ir.Operation) bool { return !op.HasUses() && WouldBeDead(op) }
