package asm

import "github.com/goir-dev/goir/ir"

// A nameTable holds the names of values by their places in their blocks, so that the names of neighbours are neighbours.
type nameTable struct {
	// codes holds, for each block, one code for each argument from the last to the first, then one for each operation.
	codes []nameCode
	// starts holds, for each block, where in codes its operations start.
	starts  []int32
	unusual []valueName
}

// A nameCode is one more than the number that is all of a name, or else the complement of a place in nameTable.unusual.
// The results of an operation follow one another there. It is 0 until the name is chosen.
type nameCode int32

func (t *nameTable) reset() { t.codes, t.starts, t.unusual = t.codes[:0], t.starts[:0], t.unusual[:0] }

// A regionNames is the part of a table that belongs to one region.
type regionNames struct {
	region     *ir.Region
	table      *nameTable
	firstBlock int // in starts
}

// add makes room for the values of r.
func (t *nameTable) add(r *ir.Region) regionNames {
	names, end := regionNames{r, t, len(t.starts)}, len(t.codes)
	for b := r.Entry(); b != nil; b = b.Next() {
		end += len(b.Args())
		if t.starts = append(t.starts, int32(end)); b.Last() != nil {
			end += b.Last().Order() + 1
		}
	}
	t.codes = append(t.codes, make([]nameCode, end-len(t.codes))...)
	return names
}

func (n *regionNames) start(b *ir.Block) int { return int(n.table.starts[n.firstBlock+b.Index()]) }

// ofResults returns the code of the results of op, which is in the region.
func (n *regionNames) ofResults(op *ir.Operation) *nameCode {
	return &n.table.codes[n.start(op.Block())+op.Order()]
}

// ofArgument returns the code of argument i of b, which is in the region.
func (n *regionNames) ofArgument(b *ir.Block, i int) *nameCode { return &n.table.codes[n.start(b)-1-i] }

// encode returns the code of the name of an argument.
func (t *nameTable) encode(name valueName) nameCode {
	if name.text == "" {
		return nameCode(name.number + 1)
	}
	t.unusual = append(t.unusual, name)
	return ^nameCode(len(t.unusual) - 1)
}

// decode returns the name of result i of an operation or, if i is 0, of an argument.
func (t *nameTable) decode(code nameCode, i int) valueName {
	if code < 0 {
		return t.unusual[int(^code)+i]
	}
	return valueName{number: int32(code - 1), member: -1}
}
