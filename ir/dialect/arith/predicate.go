package arith

// outcomes is a set of ways in which two numbers may compare. A predicate holds for some.
type outcomes uint8

const (
	less outcomes = 1 << iota
	equal
	greater
	unordered

	ordered = less | equal | greater
)

// outcomeOf returns the outcome for an order of -1, 0 or +1.
func outcomeOf(order int) outcomes { return less << (order + 1) }

// mirrored returns the outcomes with the operands swapped.
func (o outcomes) mirrored() outcomes { return o&(equal|unordered) | o&less<<2 | o&greater>>2 }

var intOutcomes = [...]outcomes{
	CmpIPredicateEq: equal, CmpIPredicateNe: less | greater,
	CmpIPredicateSlt: less, CmpIPredicateSle: less | equal, CmpIPredicateSgt: greater, CmpIPredicateSge: greater | equal,
	CmpIPredicateUlt: less, CmpIPredicateUle: less | equal, CmpIPredicateUgt: greater, CmpIPredicateUge: greater | equal,
}

var floatOutcomes = [...]outcomes{
	CmpFPredicateAlwaysFalse: 0, CmpFPredicateAlwaysTrue: unordered | ordered,
	CmpFPredicateORD: ordered, CmpFPredicateUNO: unordered,
	CmpFPredicateOEQ: equal, CmpFPredicateUEQ: unordered | equal,
	CmpFPredicateONE: less | greater, CmpFPredicateUNE: unordered | less | greater,
	CmpFPredicateOGT: greater, CmpFPredicateUGT: unordered | greater,
	CmpFPredicateOGE: greater | equal, CmpFPredicateUGE: unordered | greater | equal,
	CmpFPredicateOLT: less, CmpFPredicateULT: unordered | less,
	CmpFPredicateOLE: less | equal, CmpFPredicateULE: unordered | less | equal,
}

func (e CmpIPredicate) isSigned() bool   { return CmpIPredicateSlt <= e && e <= CmpIPredicateSge }
func (e CmpIPredicate) isEquality() bool { return e == CmpIPredicateEq || e == CmpIPredicateNe }

// intPredicate returns the predicate that holds for one or two of the ordered outcomes.
func intPredicate(holds outcomes, signed bool) CmpIPredicate {
	p := CmpIPredicateEq
	for intOutcomes[p] != holds || !p.isEquality() && p.isSigned() != signed {
		p++
	}
	return p
}

// Inverse returns the predicate that holds exactly where e does not.
func (e CmpIPredicate) Inverse() CmpIPredicate {
	return intPredicate(ordered&^intOutcomes[e], e.isSigned())
}
