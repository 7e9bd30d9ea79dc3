package bitcode

import "github.com/goir-dev/goir/targets/llvmir/lir"

// numValues returns the number that the next value gets.
func (d *decoder) numValues() uint64 { return uint64(len(d.globals) + len(d.locals)) }

// entry returns a value that is numbered by now.
func (d *decoder) entry(id uint64) *valueEntry {
	if id < uint64(len(d.globals)) {
		return &d.globals[id]
	}
	i := id - uint64(len(d.globals))
	if i >= uint64(len(d.locals)) {
		d.failf("there is no value %d", id)
	}
	return &d.locals[i]
}

// globalAt returns the global that is value id, or nil if that is another value.
func (d *decoder) globalAt(id uint64) *lir.Global {
	if k, ok := d.entry(id).value.(*lir.Constant); ok {
		return k.Global()
	}
	return nil
}

// known returns a value that is numbered by now, as an operand.
func (d *decoder) known(id uint64) (lir.Value, typeID) {
	entry := d.entry(id)
	if entry.value == nil {
		return d.expand(id, map[uint64]lir.Value{}), entry.typ
	}
	return entry.value, entry.typ
}

// standIn returns an instruction of no block, which takes the place of a later value until the end of the body.
func (d *decoder) standIn(id uint64, t *lir.Type) lir.Value {
	if d.fn == nil || !isFirstClass(t) {
		d.failf("there is no value %d of type %s", id, typeString(t))
	}
	block := d.builder.Block()
	d.builder.SetBlock(nil)
	in := d.builder.Freeze(d.ctx.Poison(t))
	d.builder.SetBlock(block)
	if d.standIns == nil {
		d.standIns = map[*lir.Instruction]uint64{}
	}
	d.standIns[in] = id
	return in
}

// value returns value id, which must have type t.
func (d *decoder) value(id uint64, t *lir.Type) lir.Value {
	if t.Kind() == lir.MetadataKind {
		return d.metadataOperand(id)
	} else if id >= d.numValues() {
		return d.standIn(id, t)
	}
	v, _ := d.known(id)
	d.checkType(v, t)
	return v
}

// popID takes the number of a value. It counts back, in 32 bits, unless the module is of the first format.
func (d *decoder) popID() uint64 {
	if d.version == 0 {
		return d.pop()
	}
	return uint64(uint32(d.numValues() - d.pop()))
}

// popValue takes a value whose type is known.
func (d *decoder) popValue(t *lir.Type) lir.Value { return d.value(d.popID(), t) }

// popTyped takes a value, and its type if it is a later one.
func (d *decoder) popTyped() (lir.Value, typeID) {
	id := d.popID()
	if id < d.numValues() {
		return d.known(id)
	}
	t := d.popType()
	return d.standIn(id, d.typeOf(t)), t
}

// popAny is popTyped without the ID.
func (d *decoder) popAny() lir.Value {
	v, _ := d.popTyped()
	return v
}

func (d *decoder) popBlock() *lir.Block { return d.blocks[d.below(d.pop(), len(d.blocks), "block")] }

// valueAsMetadata returns value id, of the type with the given number: a constant, an argument or an instruction. For
// a later instruction it returns a stand-in, which the body's end replaces in each MetadataValue and ArgList.
func (d *decoder) valueAsMetadata(id, typ uint64) lir.Metadata {
	t := d.typeAt(typ)
	if t.Kind() == lir.MetadataKind {
		d.failf("metadata cannot wrap metadata")
	}
	if id < d.numValues() && d.entry(id).value == nil {
		return d.ctx.Poison(t) // as in LLVM: metadata has no place for the instructions of an old constant
	}
	return d.asMetadata(d.value(id, t))
}

// relativeAsMetadata is valueAsMetadata for operands that hold a relative value and, if it is a later one, its type.
func (d *decoder) relativeAsMetadata(operands []uint64) lir.Metadata {
	d.rest = operands
	return d.asMetadata(d.popAny())
}

func (d *decoder) asMetadata(v lir.Value) lir.Metadata {
	md := lir.ValueMetadata(v)
	if md == nil {
		d.failf("inline assembly cannot be metadata")
	}
	return md
}

// laterOperand is an operand of a phi that is not numbered yet. Those are too common for stand-ins.
type laterOperand struct {
	phi      *lir.Instruction
	position int
	id       uint64
}

// later returns a value that was used before it was numbered.
func (d *decoder) later(id uint64, t *lir.Type) lir.Value {
	v := d.entry(id).value
	if v == nil {
		d.failNoConstant(id)
	}
	d.checkType(v, t)
	return v
}

// settled returns v without stand-ins. It changes metadata in place.
func (d *decoder) settled(v lir.Value) lir.Value {
	switch v := v.(type) {
	case *lir.Instruction:
		if v.Op() == lir.Freeze {
			if id, ok := d.standIns[v]; ok {
				return d.later(id, v.Type())
			}
		}
	case *lir.MetadataValue:
		d.settleMetadata(&v.MD)
	}
	return v
}

func (d *decoder) settleMetadata(md *lir.Metadata) {
	switch held := (*md).(type) {
	case *lir.Instruction:
		*md = d.asMetadata(d.settled(held))
	case *lir.ArgList:
		for i := range held.Values {
			d.settleMetadata(&held.Values[i])
		}
	}
}

// replaceStandIns completes the operands of the body.
func (d *decoder) replaceStandIns() {
	for _, operand := range d.laterOperands {
		operand.phi.SetOperand(operand.position, d.later(operand.id, operand.phi.Type()))
	}
	if len(d.standIns) == 0 {
		return
	}
	for _, b := range d.blocks {
		for in := b.First(); in != nil; in = in.Next() {
			for i, v := range in.Operands() {
				if settled := d.settled(v); settled != v {
					in.SetOperand(i, settled)
				}
			}
			if call := in.Call(); call != nil {
				for _, bundle := range call.Bundles {
					for i, v := range bundle.Operands {
						bundle.Operands[i] = d.settled(v)
					}
				}
			}
		}
	}
	d.standIns = nil
}
