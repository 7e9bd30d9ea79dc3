package bufferize

import (
	"fmt"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/complexes"
	"github.com/goir-dev/goir/ir/dialect/memref"
)

// globals holds the constants of one symbol table.
type globals struct {
	byValue map[ir.Attribute]memref.GlobalOp
	// suffix is the next number to tell apart names that clash.
	suffix int
}

func (u *unit) rewriteConstant(op *ir.Operation) error {
	value, t := op.Attr("value"), u.types[op.Result(0)]
	if table := u.symbolTableOf(op); table != nil {
		name := u.globalFor(table, op.Loc(), value, t).SymName()
		u.replace(op, memref.BuildGetGlobal(u.Builder, op.Loc(), t, u.Context().SymbolRef(name)).Result())
		return nil
	}
	// A lone function has no place for a global, so it writes the elements out.
	dense, ok := value.(*ir.DenseAttr)
	if !ok {
		return op.Errorf("was not bufferized: it needs a global, so the pass must run on a module")
	}
	loc := op.Loc()
	element := func(i int) *ir.Value {
		if ir.Is[*ir.ComplexType](t.Elem()) {
			return complexes.BuildConstant(u.Builder, loc, t.Elem(), []ir.Attribute{dense.At(2 * i), dense.At(2*i + 1)}).Operation.Result(0)
		}
		return arith.BuildConstant(u.Builder, loc, dense.At(i)).Result()
	}
	buffer := u.allocate(loc, t, nil)
	if dense.IsSplat() {
		u.fill(loc, buffer, func() *ir.Value { return element(0) })
	} else {
		elements := make([]*ir.Value, ir.NumElements(t))
		for i := range elements {
			elements[i] = element(i)
		}
		u.storeAll(loc, buffer, elements)
	}
	u.replace(op, buffer)
	return nil
}

// globalFor returns the constant global of a symbol table that has a value, and builds one if there is none.
func (b *bufferizer) globalFor(table *ir.Operation, loc ir.Location, value ir.Attribute, t *ir.MemRefType) memref.GlobalOp {
	g := b.globalsOf(table)
	if global, ok := g.byValue[value]; ok {
		return global
	}
	var stem strings.Builder
	stem.WriteString("__constant_")
	for _, size := range t.Shape() {
		fmt.Fprintf(&stem, "%dx", size)
	}
	if t.Rank() == 0 {
		stem.WriteByte('x')
	}
	fmt.Fprint(&stem, t.Elem())
	symbols, name := b.symbols.Table(table), stem.String()
	for ; symbols.Lookup(name) != nil; g.suffix++ {
		name = fmt.Sprintf("%s_%d", stem.String(), g.suffix)
	}
	defer b.At(b.Point())
	b.AtStart(table.Region(0).Entry())
	global := memref.BuildGlobal(b.Builder, loc, name, t)
	global.SetSymVisibility("private")
	global.SetConstant(true)
	global.SetInitialValue(value)
	if b.alignment != 0 {
		global.SetAlignment(b.alignment)
	}
	symbols.Add(global.Operation)
	g.byValue[value] = global
	return global
}

func (b *bufferizer) globalsOf(table *ir.Operation) *globals {
	if g := b.globals[table]; g != nil {
		return g
	}
	g := &globals{byValue: map[ir.Attribute]memref.GlobalOp{}}
	for op := range table.Region(0).Ops() {
		if global := (memref.GlobalOp{Operation: op}); memref.KindOf(op) == memref.KindGlobal && global.Constant() {
			if t := global.Type().(*ir.MemRefType); t == IdentityLayout.of(t, nil) && global.Alignment() == b.alignment {
				g.byValue[global.InitialValue()] = global
			}
		}
	}
	if b.globals == nil {
		b.globals = map[*ir.Operation]*globals{}
	}
	b.globals[table] = g
	return g
}
