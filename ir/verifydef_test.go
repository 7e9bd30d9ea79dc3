package ir

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A sample builds one operation, of the dialect "d", in a block whose arguments are its operands.
type sample struct {
	def               OpDef
	operands, results []Type
	attrs             []NamedAttr
	// regions gives the number of blocks in each region, and args and targets the arguments of those and of each successor.
	regions []int
	args    []Type
	targets [][]Type
}

func (s sample) build(c *Context) *Operation {
	block := func(r *Region, args []Type) *Block {
		b := new(Block)
		for _, t := range args {
			b.AddArg(t, Location{})
		}
		r.Append(b)
		return b
	}
	s.def.Name = "d.op"
	info := c.newOpInfo(&s.def, nil, 0)
	body := new(Region)
	entry := block(body, s.operands)
	state := OpState{Info: info, Operands: entry.Args(), Types: s.results}
	for _, a := range s.attrs {
		state.SetAttr(a.Name, a.Value)
	}
	for _, blocks := range s.regions {
		r := new(Region)
		for range blocks {
			block(r, s.args)
		}
		state.Regions = append(state.Regions, r)
	}
	for _, args := range s.targets {
		state.Successors = append(state.Successors, block(body, args))
		info.SuccessorOperands = func(op *Operation, _ int) Operands { return op.Operands() }
	}
	b := NewBuilder(c)
	b.AtEnd(entry)
	return b.Create(&state)
}

func TestVerifyDefinition(t *testing.T) {
	c := NewContext()
	i1, i8, f32 := c.Int(1), c.Int(8), c.Float(F32)
	vector := func(n int64, elem Type) Type { return NewVectorType([]int64{n}, elem, nil) }
	tensor := func(n int64) Type { return NewTensorType([]int64{n}, i8, nil) }
	types := func(list ...Type) []Type { return list }
	integer := &TypeConstraint{Summary: "integer", Match: func(t Type) bool { return Is[*IntegerType](t) }}
	one, many := []ValueDef{{Type: integer}}, []ValueDef{{Arity: Variadic}}
	with := func(traits Traits) OpDef { return OpDef{Operands: many, Results: many, Traits: traits} }
	segmented := OpDef{
		Operands: []ValueDef{{}, {Arity: Optional}, {Arity: Variadic, Type: integer}},
		Attrs:    []AttrDef{{Name: "sizes"}}, OperandSegments: 1,
	}
	nested := OpDef{Operands: []ValueDef{{Name: "lists", Arity: Nested}}, Attrs: []AttrDef{{Name: "sizes"}}}
	sizes := func(n ...int32) []NamedAttr { return []NamedAttr{{"sizes", c.I32Array(n...)}} }
	named := OpDef{Attrs: []AttrDef{{Name: "a", Constraint: &AttrConstraint{
		Summary: "text", Match: func(a Attribute) bool { return Is[*StringAttr](a) },
	}}}}
	related := func(r TypeRelation) OpDef {
		r.Summary, r.To = "they agree", Field{Kind: ResultField}
		return OpDef{Operands: []ValueDef{{Arity: Optional}}, Results: many, Relations: []TypeRelation{r}}
	}
	twice := related(TypeRelation{Expand: func(t Type) []Type { return types(t, t) }})
	regioned := func(traits Traits, r RegionDef) OpDef { return OpDef{Traits: traits, Regions: []RegionDef{r}} }
	function := regioned(FunctionLike, RegionDef{})
	signature := NamedAttr{"function_type", NewTypeAttr(c.Function(types(i8), nil))}
	argAttrs := func(dicts ...Attribute) []NamedAttr { return []NamedAttr{signature, {"arg_attrs", c.Array(dicts...)}} }
	branch := OpDef{Operands: many, Successors: []SuccessorDef{{}}, Traits: Terminator}

	for want, s := range map[string]sample{
		"requires zero operands":                   {operands: types(i8)},
		"requires a single operand":                {def: OpDef{Operands: one}},
		"expected 2 operands, but found 0":         {def: OpDef{Operands: []ValueDef{{}, {}}}},
		"expected 1 or more operands, but found 0": {def: segmented},
		"requires one result":                      {def: OpDef{Results: one}},
		"requires zero regions":                    {regions: []int{0}},
		"requires 1 successor but found 0":         {def: branch},
		"expects parent op 'd.a'":                  {def: OpDef{Parents: []string{"d.a"}}},
		"to be one of 'd.a, d.b'":                  {def: OpDef{Parents: []string{"d.a", "d.b"}}},

		"requires dense i32 array attribute 'sizes'": {def: segmented, operands: types(i8)},
		"cannot have negative elements":              {def: segmented, operands: types(i8), attrs: sizes(1, 1, -1)},
		"total size (4294967296)":                    {def: nested, attrs: sizes(1<<31-1, 1<<31-1, 2)},
		"must have 3 elements, but got 1":            {def: segmented, operands: types(i8), attrs: sizes(1)},
		"#0 requires 1 element, but found 0":         {def: segmented, operands: types(i8), attrs: sizes(0, 0, 1)},
		"#1 requires 0 or 1 element, but found 2":    {def: segmented, operands: types(i8, i8, i8), attrs: sizes(1, 2, 0)},
		"operand #2 must be variadic of integer":     {def: segmented, operands: types(i8, i8, f32), attrs: sizes(1, 0, 2)},
		"lists count (1) does not match":             {def: nested, operands: types(i8), attrs: sizes(1, 1)},
		"same number of operands":                    {def: OpDef{Operands: append(many, many...)}, operands: types(i8)},
		"result #0 must be integer":                  {def: OpDef{Results: one}, results: types(f32)},

		"requires attribute 'a'":                {def: named},
		"'a' failed to satisfy constraint: tex": {def: named, attrs: []NamedAttr{{"a", c.Unit()}}},
		"failed to verify that they agree":      {def: related(TypeRelation{}), operands: types(i8), results: types(i8, i1)},
		"that they agree":                       {def: twice, operands: types(i8), results: types(i8)},
		"failed to verify that never": {
			def: OpDef{Predicates: []OpPredicate{{"never", func(*Operation) bool { return false }}}},
		},

		"region #0 to have 0 or 1 blocks": {def: regioned(SingleBlock, RegionDef{}), regions: []int{2}},
		"expects a non-empty block":       {def: regioned(SingleBlock, RegionDef{}), regions: []int{1}},
		"should have no arguments":        {def: regioned(NoRegionArguments, RegionDef{}), regions: []int{1}, args: types(i8)},
		"region with 1 blocks":            {def: regioned(0, RegionDef{MinBlocks: 1, MaxBlocks: 1}), regions: []int{0}},
		"region with at most 1 blocks":    {def: regioned(0, RegionDef{MaxBlocks: 1}), regions: []int{2}},

		"same type for all":            {def: with(SameOperandsAndResultType), operands: types(i8), results: types(i1)},
		"1 or more results":            {def: with(SameOperandsAndResultType), operands: types(i8)},
		"operands to have the same":    {def: with(SameTypeOperands), operands: types(i8, i1)},
		"same shape for all operands":  {def: with(SameOperandsShape), operands: types(tensor(Dynamic), tensor(2), tensor(3))},
		"shape for all operands and":   {def: with(SameOperandsAndResultShape), operands: types(i8), results: types(tensor(1))},
		"element type for all":         {def: with(SameOperandsElementType), operands: types(i8, vector(2, i1))},
		"element type for all operand": {def: with(SameOperandsAndResultElementType), operands: types(i8), results: types(i1)},
		"at least one operand must be": {def: with(Elementwise), operands: types(i8), results: types(tensor(2))},
		"same shape and base type":     {def: with(Elementwise), operands: types(vector(2, i8)), results: types(tensor(2))},

		"string attribute 'sym_name'": {def: with(Symbol)},
		"visibility expected": {
			def: with(Symbol), attrs: []NamedAttr{{"sym_name", c.Str("f")}, {"sym_visibility", c.Str("shy")}},
		},
		"must have 1 arguments":        {def: function, attrs: []NamedAttr{signature}, regions: []int{1}},
		"entry block argument #0":      {def: function, attrs: []NamedAttr{signature}, regions: []int{1}, args: types(i1)},
		"got 0, but expected 1":        {def: function, attrs: argAttrs()},
		"only have dialect attributes": {def: function, attrs: argAttrs(c.Dict(NamedAttr{"bare", c.Unit()}))},
		"branch has 0 operands":        {def: branch, targets: [][]Type{{i8}}},
		"mismatch for bb argument #0":  {def: branch, operands: types(i1), targets: [][]Type{{i8}}},
	} {
		assert.ErrorContains(t, verifyWithHooks(s.build(c)), want)
	}

	early := sample{def: with(Terminator)}.build(c)
	early.Block().Append(sample{}.build(c))
	assert.ErrorContains(t, verifyWithHooks(early), "must be the last operation")

	for name, s := range map[string]sample{
		"segments":       {def: segmented, operands: types(f32, i8, i1), attrs: sizes(1, 0, 2)},
		"lists":          {def: nested, operands: types(i8, i8), attrs: sizes(0, 2)},
		"attribute":      {def: named, attrs: []NamedAttr{{"a", c.Str("")}}},
		"absent source":  {def: related(TypeRelation{}), results: types(i8)},
		"transform":      {def: related(TypeRelation{Transform: ElemOrSelf}), operands: types(tensor(2)), results: types(i8)},
		"unknown size":   {def: with(SameOperandsAndResultType), operands: types(tensor(2)), results: types(tensor(Dynamic))},
		"shape":          {def: with(SameOperandsAndResultShape), operands: types(vector(2, i8)), results: types(vector(2, i1))},
		"elementwise":    {def: with(Elementwise), operands: types(i1, tensor(2)), results: types(tensor(2))},
		"unnamed symbol": {def: with(Symbol | OptionalSymbol)},
		"function":       {def: function, attrs: argAttrs(c.Dict()), regions: []int{1}, args: types(i8)},
		"branch":         {def: branch, operands: types(i8), targets: [][]Type{{i8}}},
	} {
		op := s.build(c)
		require.NoError(t, verifyWithHooks(op), name)
		assert.Zero(t, testing.AllocsPerRun(10, func() { _ = verifyWithHooks(op) }), name)
	}
}

func verifyWithHooks(op *Operation) error {
	if err := verifyDefinition(op); err != nil {
		return err
	}
	return verifyHooks(op)
}
