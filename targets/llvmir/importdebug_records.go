package llvmir

import (
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A recordFilter picks out the records that MLIR loses because they precede the call of an intrinsic. It must be asked
// about records in their order.
type recordFilter struct {
	next   *lir.Instruction // the record that shares the last answer
	answer bool
}

func (f *recordFilter) skips(record *lir.Instruction, opts *ImportOptions) bool {
	if opts.DebugRecordsToIntrinsics || opts.Lossless {
		return false
	}
	if record != f.next {
		in := record
		for in != nil && in.Op().IsDebugRecord() {
			in = in.Next()
		}
		f.answer = in != nil && in.Op() == lir.Call && in.CalledFunction() != nil &&
			strings.HasPrefix(in.CalledFunction().Name(), "llvm.")
	}
	f.next = record.Next()
	return f.answer
}

// recordNode returns a field of a record if it is a node, and else nil.
func recordNode(record *lir.Instruction, i int) *lir.MDNode {
	n, _ := lir.ValueMetadata(record.Operands()[i]).(*lir.MDNode)
	return n.Resolved()
}

// describedValue returns the one value that a record of a variable is about, or nil if it has a list or none.
func describedValue(record *lir.Instruction) lir.Value {
	const assignedAddress = 4
	operands := record.Operands()
	md := lir.ValueMetadata(operands[0])
	if _, isList := md.(*lir.ArgList); record.Op() == lir.DbgAssign && !isList {
		md = lir.ValueMetadata(operands[assignedAddress])
	}
	v, _ := md.(lir.Value)
	return v
}

// importDebugRecord imports a label where it stands. A record of a variable may precede its value, so that is put off.
func (im *Importer) importDebugRecord(record *lir.Instruction) {
	cache := &im.debugCache
	if !cache.filter.skips(record, &im.options) {
		if record.Op() != lir.DbgLabel {
			cache.records = append(cache.records, record)
			return
		}
		if label := im.debugNode(recordNode(record, 0)).attr; label != nil {
			im.state.Reset(im.info(llvm.KindDbgLabel), im.location(record.Loc))
			im.state.SetAttr("label", label)
			im.builder.Create(&im.state)
			return
		}
	}
	im.dropped(nil, record.Op().String())
}

// finishDebugRecords imports the records that were put off, once the rest of the body is done.
func (im *Importer) finishDebugRecords() {
	var dominance ir.Dominance
	for _, im.instruction = range im.debugCache.records {
		if !im.importVariableRecord(im.instruction, &dominance) {
			im.dropped(nil, im.instruction.Op().String())
		}
	}
	im.debugCache.records = im.debugCache.records[:0]
}

// importVariableRecord makes the operation for a record, right after the definition of its value, if there is one.
func (im *Importer) importVariableRecord(record *lir.Instruction, dominance *ir.Dominance) bool {
	described := describedValue(record)
	if described == nil {
		return false
	}
	variable := im.debugNode(recordNode(record, 1)).attr
	if variable == nil {
		return false
	}
	var value *ir.Value
	if local, ok := described.(lir.Local); ok {
		value = im.imported(local)
	} else {
		value = im.Value(described)
	}
	kind := llvm.KindDbgValue
	switch {
	case value == nil || im.err != nil:
		return false
	case record.Op() == lir.DbgDeclare:
		kind = llvm.KindDbgDeclare
	case record.Op() != lir.DbgValue:
		return false
	}
	info := im.info(kind)
	if !admits(info.Def.Operands[0], value.Type()) || !im.moveAfter(value, dominance) {
		return false
	}
	s := &im.state
	s.Reset(info, im.location(record.Loc))
	s.Operands = append(s.Operands, value)
	s.SetAttr("varInfo", variable)
	s.SetAttr("locationExpr", im.locationExpression(recordNode(record, 2)))
	im.builder.Create(s)
	return true
}

// moveAfter moves the builder to the first place that can use a value. The result of an invoke may have none.
func (im *Importer) moveAfter(value *ir.Value, dominance *ir.Dominance) bool {
	op, block := value.DefiningOp(), value.Block()
	switch {
	case op == nil && llvm.KindOf(block.First()) == llvm.KindLandingpad:
		im.builder.After(block.First())
	case op == nil:
		im.builder.AtStart(block)
	case op.Next() != nil:
		im.builder.After(op)
	case op.Successor(0) != block && dominance.BlockDominates(block, op.Successor(0)):
		im.builder.Before(op.Successor(0).Last())
	default:
		return false
	}
	return true
}

func (im *Importer) locationExpression(n *lir.MDNode) ir.Attribute {
	if !isKind(n, lir.DIExpression) {
		return nil
	}
	a := im.debugCache.expressions.get(uint32(n.ID()))
	if a == nil {
		a = expressionAttr(im.ctx, n)
		im.debugCache.expressions.set(uint32(n.ID()), a)
	}
	return a
}
