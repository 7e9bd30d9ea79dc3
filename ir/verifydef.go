package ir

import (
	"slices"
	"strings"
)

// verifyDefinition checks a registered operation against its definition, which makes its typed view safe to use. The checks
// come in MLIR's order, so that an operation with two faults gets the same message.
func verifyDefinition(op *Operation) error {
	def := op.props.info.Def
	if err := verifyCounts(op, def); err != nil {
		return err
	}
	if err := verifyStructure(op, def); err != nil {
		return err
	}
	if !op.props.verified.Load() {
		if err := verifySlots(op, def); err != nil {
			return err
		}
	}
	if err := verifyValues(op, def); err != nil {
		return err
	}
	if err := verifyConditions(op, def); err != nil {
		return err
	}
	if def.Traits&checkedTraits != 0 {
		return verifyTraits(op, def)
	}
	return nil
}

// verifyBeyondShape is the part of verifyDefinition that can fail for an operation whose [shape] has passed it.
func verifyBeyondShape(op *Operation) error {
	def := op.props.info.Def
	if err := verifyParent(op, def); err != nil {
		return err
	}
	if !op.props.verified.Load() {
		if err := verifySlots(op, def); err != nil {
			return err
		}
	}
	if err := verifyPredicates(op, def); err != nil {
		return err
	}
	return verifyTerminator(op)
}

// verifyHooks runs the hooks of an operation that meets its definition.
func verifyHooks(op *Operation) error {
	info := op.props.info
	if info.Verify != nil {
		if err := info.Verify(op); err != nil {
			return err
		}
	}
	// These come last, so that their hooks too may count on a valid operation.
	if info.SuccessorOperands != nil {
		if err := verifyBranch(op); err != nil {
			return err
		}
	}
	if info.InferResultTypes != nil {
		return verifyInferredTypes(op)
	}
	return nil
}

// A count is the number of operands, results, regions or successors that a definition admits.
type count struct {
	least  int
	orMore bool
}

func (c count) admits(n int) bool { return n == c.least || c.orMore && n > c.least }

func (c *count) add(varies bool) {
	if varies {
		c.orMore = true
	} else {
		c.least++
	}
}

func countValues(groups []ValueDef) (c count) {
	for i := range groups {
		c.add(groups[i].Arity != Single)
	}
	return c
}

func verifyCounts(op *Operation, def *OpDef) error {
	var regions, successors count
	for i := range def.Regions {
		regions.add(def.Regions[i].Variadic)
	}
	for i := range def.Successors {
		successors.add(def.Successors[i].Variadic)
	}
	results, operands := countValues(def.Results), countValues(def.Operands)
	switch {
	case !regions.admits(len(op.Regions())):
		return regions.mismatch(op, "one", "region", len(op.Regions()))
	case !results.admits(op.NumResults()):
		return results.mismatch(op, "one", "result", op.NumResults())
	case !successors.admits(op.NumSuccessors()):
		return successors.successorMismatch(op)
	case !operands.admits(op.NumOperands()):
		return operands.mismatch(op, "a single", "operand", op.NumOperands())
	}
	return nil
}

func (c count) mismatch(op *Operation, one, noun string, found int) error {
	switch {
	case c.orMore:
		return op.Errorf("expected %d or more %ss, but found %d", c.least, noun, found)
	case c.least == 0:
		return op.Errorf("requires zero %ss", noun)
	case c.least == 1:
		return op.Errorf("requires %s %s", one, noun)
	}
	return op.Errorf("expected %d %ss, but found %d", c.least, noun, found)
}

func (c count) successorMismatch(op *Operation) error {
	switch {
	case c.orMore:
		return op.Errorf("requires at least %d successors but found %d", c.least, op.NumSuccessors())
	case c.least == 1:
		return op.Errorf("requires 1 successor but found %d", op.NumSuccessors())
	}
	return op.Errorf("requires %d successors but found %d", c.least, op.NumSuccessors())
}

func verifyParent(op *Operation, def *OpDef) error {
	switch {
	case len(def.Parents) == 0 || op.Parent() != nil && slices.Contains(def.Parents, op.Parent().Name()):
		return nil
	case len(def.Parents) == 1:
		return op.Errorf("expects parent op '%s'", def.Parents[0])
	}
	return op.Errorf("expects parent op to be one of '%s'", strings.Join(def.Parents, ", "))
}

// verifyStructure checks the operation's parent, and how its values and regions are divided.
func verifyStructure(op *Operation, def *OpDef) error {
	if err := verifyParent(op, def); err != nil {
		return err
	}
	if def.OperandSegments != 0 {
		if err := verifySegments(op, def.Operands, int(def.OperandSegments)-1, "operand", op.NumOperands()); err != nil {
			return err
		}
	}
	if def.ResultSegments != 0 {
		if err := verifySegments(op, def.Results, int(def.ResultSegments)-1, "result", op.NumResults()); err != nil {
			return err
		}
	}
	for i, r := range op.Regions() {
		switch single := op.Has(SingleBlock); {
		case r.first == nil:
		case single && r.count > 1:
			return op.Errorf("expects region #%d to have 0 or 1 blocks", i)
		case single && r.first.first == nil && !op.Has(NoTerminator):
			return op.Errorf("expects a non-empty block")
		case !op.Has(NoRegionArguments) || len(r.first.args) == 0:
		case len(op.Regions()) > 1:
			return op.Errorf("region #%d should have no arguments", i)
		default:
			return op.Errorf("region should have no arguments")
		}
	}
	return nil
}

func verifySegments(op *Operation, groups []ValueDef, slot int, noun string, total int) error {
	if err := verifySizes(op, slot, noun, total); err != nil {
		return err
	}
	if n := op.Slot(slot).(*DenseArrayAttr).Len(); n != len(groups) {
		return op.Errorf("'%s' attribute for specifying %s segments must have %d elements, but got %d",
			op.props.info.Def.Attrs[slot].Name, noun, len(groups), n)
	}
	return nil
}

// verifySizes checks that the array in a slot cuts a number of values into parts.
func verifySizes(op *Operation, slot int, noun string, total int) error {
	name := op.props.info.Def.Attrs[slot].Name
	sizes, ok := op.Slot(slot).(*DenseArrayAttr)
	if !ok || !IsSignlessInt(sizes.Elem(), 32) {
		return op.Errorf("requires dense i32 array attribute '%s'", name)
	}
	var sum int64
	for i := range sizes.Len() {
		size := sizes.Int64(i)
		if size < 0 {
			return op.Errorf("'%s' attribute cannot have negative elements", name)
		}
		sum += size
	}
	if sum != int64(total) {
		return op.Errorf("%s count (%d) does not match with the total size (%d) specified in attribute '%s'",
			noun, total, sum, name)
	}
	return nil
}

// verifySlots checks the inherent attributes, once for all the operations that share them.
func verifySlots(op *Operation, def *OpDef) error {
	if op.props.slots.absent&op.props.info.slotFacts().required != 0 || len(def.Attrs) > 64 {
		for i := range def.Attrs {
			if attr := &def.Attrs[i]; !attr.Optional && attr.Default == nil && op.Slot(i) == nil {
				return op.Errorf("requires attribute '%s'", attr.Name)
			}
		}
	}
	for i, a := range op.PresentSlots() {
		if i >= len(def.Attrs) {
			break
		}
		if attr := &def.Attrs[i]; attr.Constraint != nil && !attr.Constraint.Match(a) {
			return op.Errorf("attribute '%s' failed to satisfy constraint: %s", attr.Name, attr.Constraint.Summary)
		}
	}
	op.props.verified.Store(true)
	return nil
}

// A typeChecker remembers its last success: most operations have one type and one constraint throughout.
type typeChecker struct {
	constraint *TypeConstraint
	typ        Type
}

func (c *typeChecker) admits(constraint *TypeConstraint, t Type) bool {
	if constraint == nil || constraint == c.constraint && t == c.typ {
		return true
	}
	c.constraint, c.typ = constraint, t
	return constraint.Match(t)
}

// verifyValues checks the size and the types of each group of operands and results.
func verifyValues(op *Operation, def *OpDef) error {
	var types typeChecker
	operands, results := op.Operands(), op.Results()
	start, end := 0, 0
	for i := range def.Operands {
		group := &def.Operands[i]
		start, end = op.groupBounds(def.Operands, def.OperandSegments, len(operands), i)
		if group.Arity != Single || end != start+1 {
			if err := verifyGroupSize(op, group, "operand", start, end-start); err != nil {
				return err
			}
		}
		for j := start; j < end; j++ {
			if t := operands[j].value.typ; !types.admits(group.Type, t) {
				return typeMismatch(op, group, "operand", j, t)
			}
		}
	}
	if end != len(operands) {
		return op.Errorf("requires the same number of operands in each variadic group")
	}
	end = 0
	for i := range def.Results {
		group := &def.Results[i]
		start, end = op.groupBounds(def.Results, def.ResultSegments, len(results), i)
		if group.Arity != Single || end != start+1 {
			if err := verifyGroupSize(op, group, "result", start, end-start); err != nil {
				return err
			}
		}
		for j := start; j < end; j++ {
			if t := results[j].typ; !types.admits(group.Type, t) {
				return typeMismatch(op, group, "result", j, t)
			}
		}
	}
	if end != len(results) {
		return op.Errorf("requires the same number of results in each variadic group")
	}
	return nil
}

func verifyGroupSize(op *Operation, group *ValueDef, noun string, start, size int) error {
	switch {
	case group.Arity == Single && size != 1:
		return op.Errorf("%s group starting at #%d requires 1 element, but found %d", noun, start, size)
	case group.Arity == Optional && size > 1:
		return op.Errorf("%s group starting at #%d requires 0 or 1 element, but found %d", noun, start, size)
	case group.Arity == Nested:
		return verifySizes(op, int(group.SizesSlot), group.Name, size)
	}
	return nil
}

func typeMismatch(op *Operation, group *ValueDef, noun string, i int, t Type) error {
	summary := group.Type.Summary
	if group.Arity >= Variadic {
		summary = "variadic of " + summary
	}
	return op.Errorf("%s #%d must be %s, but got '%s'", noun, i, summary, t)
}

// verifyConditions checks the relations, the predicates and the regions' constraints.
func verifyConditions(op *Operation, def *OpDef) error {
	for i := range def.Relations {
		if r := &def.Relations[i]; !r.Implied && !r.holds(op) {
			return op.Errorf("failed to verify that %s", r.Summary)
		}
	}
	if err := verifyPredicates(op, def); err != nil {
		return err
	}
	for i, r := range op.Regions() {
		region := &def.Regions[min(i, len(def.Regions)-1)]
		least, most := int(region.MinBlocks), int(region.MaxBlocks)
		bound, limit := "at least ", least
		switch {
		case r.NumBlocks() >= least && (most == 0 || r.NumBlocks() <= most):
			continue
		case least == most:
			bound = ""
		case r.NumBlocks() > least:
			bound, limit = "at most ", most
		}
		return op.Errorf("region #%d ('%s') failed to verify constraint: region with %s%d blocks", i, region.Name, bound, limit)
	}
	return nil
}

func verifyPredicates(op *Operation, def *OpDef) error {
	for i := range def.Predicates {
		if p := &def.Predicates[i]; !p.Holds(op) {
			return op.Errorf("failed to verify that %s", p.Summary)
		}
	}
	return nil
}

// holds reports whether op meets the relation. A field that is absent meets any.
func (r *TypeRelation) holds(op *Operation) bool {
	from, to := op.fieldTypes(r.From), op.fieldTypes(r.To)
	if from.len() == 0 {
		return true
	}
	want := from.at(0)
	if r.Expand != nil {
		list := r.Expand(want)
		return len(list) == to.len() && to.all(func(i int, t Type) bool { return t == list[i] })
	}
	if r.Transform != nil {
		want = r.Transform(want)
	}
	return to.all(func(_ int, t Type) bool { return t == want })
}

// A typeList is the types of some operands, then some results, then an attribute, without a copy.
type typeList struct {
	operands Operands
	results  Results
	attr     Type
}

func (op *Operation) fieldTypes(f Field) (l typeList) {
	switch i := int(f.Index); f.Kind {
	case OperandField:
		l.operands = op.OperandGroup(i)
	case ResultField:
		l.results = op.ResultGroup(i)
	case AttrField:
		if a, ok := op.Slot(i).(TypedAttr); ok {
			l.attr = a.Type()
		}
	}
	return l
}

func (l *typeList) len() int {
	n := len(l.operands) + len(l.results)
	if l.attr != nil {
		n++
	}
	return n
}

func (l *typeList) at(i int) Type {
	switch j := i - len(l.operands); {
	case j < 0:
		return l.operands[i].value.typ
	case j < len(l.results):
		return l.results[j].typ
	}
	return l.attr
}

func (l *typeList) all(holds func(i int, t Type) bool) bool {
	for i := range l.len() {
		if !holds(i, l.at(i)) {
			return false
		}
	}
	return true
}
