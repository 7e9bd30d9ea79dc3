package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// Text spells a shared attribute out each time, so these bound what one kept node can come to.
const (
	maxKeptSize  = 1 << 20
	maxKeptDepth = 64
)

// A keptNode is metadata in the form that kept.go describes. It has no attribute if there is no such form.
type keptNode struct {
	attr        ir.Attribute
	size, depth int
}

// keepAttached returns the kept form of an attachment, or nil.
func (im *Importer) keepAttached(a lir.Attachment) ir.Attribute {
	// Scopes must remain the ones that other operations name.
	if a.Kind == lir.KindAliasScope || a.Kind == lir.KindNoAlias {
		if scopes := im.node(scopeListRole, a.Node).attr; scopes != nil {
			return scopes
		}
	}
	kept := im.keepMetadata(a.Node).attr
	if kept != nil && slices.ContainsFunc(a.Node.Operands(), isDILocation) {
		im.lose(loss{otherLoss, "location of a loop"})
	}
	return kept
}

func isDILocation(md lir.Metadata) bool {
	node, ok := md.(*lir.MDNode)
	return ok && node.Kind() == lir.DILocation
}

func (im *Importer) keepMetadata(md lir.Metadata) keptNode {
	switch md := md.(type) {
	case nil:
		return keptNode{im.ctx.Unit(), 1, 0}
	case lir.MDString:
		return keptNode{im.ctx.Str(string(md)), 1, 0}
	case *lir.Constant:
		budget := maxKeptSize
		attr := im.keepConstant(md, 0, &budget)
		return keptNode{attr, maxKeptSize - budget, 0}
	case *lir.MDNode:
		cache := &im.attrCache
		kept, ok := cache.kept.Get(md)
		if !ok && md.Kind() == lir.Tuple {
			cache.kept.Set(md, keptNode{}) // for a cycle
			cache.depth.descend(func() { kept = im.keepTuple(md) })
			cache.kept.Set(md, kept)
		}
		return kept
	}
	return keptNode{}
}

func (im *Importer) keepTuple(node *lir.MDNode) keptNode {
	if group := im.accessGroup(node); group != nil {
		return keptNode{group, 1, 0}
	}
	c, operands := im.ctx, node.Operands()
	kept := keptNode{size: 1}
	elems := make([]ir.Attribute, 0, len(operands))
	isSelf := len(operands) > 0 && operands[0] == lir.Metadata(node)
	if isSelf {
		elems, operands = append(elems, c.Dict(ir.NamedAttr{Name: "self", Value: c.Unit()})), operands[1:]
	}
	for _, operand := range operands {
		if isSelf && isDILocation(operand) {
			continue
		}
		elem := im.keepMetadata(operand)
		kept.size, kept.depth = kept.size+elem.size, max(kept.depth, elem.depth+1)
		if elem.attr == nil || kept.size > maxKeptSize || kept.depth > maxKeptDepth {
			return keptNode{}
		}
		elems = append(elems, elem.attr)
	}
	if kept.attr = c.Array(elems...); node.IsDistinct() {
		kept.attr = im.identity(node, kept.attr)
	}
	return kept
}

// keepConstant returns the kept form of k, or nil. It takes the number of its parts from budget.
func (im *Importer) keepConstant(k *lir.Constant, depth int, budget *int) ir.Attribute {
	c := im.ctx
	if *budget--; *budget < 0 || depth > maxKeptDepth {
		return nil
	}
	var form string
	var operands []*lir.Constant
	switch k.Kind() {
	case lir.ConstInt:
		return ir.NewIntegerBits(c.Int(k.Int().Width()), k.Int())
	case lir.ConstFloat:
		return c.FloatAttr(k.Float())
	case lir.ConstGlobal:
		return im.symbol(k.Global())
	case lir.ConstZero:
		form = "zero"
	case lir.ConstUndef:
		form = "undef"
	case lir.ConstPoison:
		form = "poison"
	case lir.ConstAggregate, lir.ConstData:
		form = "elements"
		for i := range k.Type().Len() {
			operands = append(operands, im.module.Context().Element(k, i))
		}
	case lir.ConstExpr:
		if !slices.Contains(keptOpcodes[:], k.Op()) || k.Flags() != 0 {
			return nil
		}
		form, operands = k.Op().String(), k.Operands()
	default:
		return nil
	}
	var value ir.Attribute = c.Unit()
	if len(operands) > 0 {
		elems := make([]ir.Attribute, len(operands))
		for i, operand := range operands {
			if elems[i] = im.keepConstant(operand, depth+1, budget); elems[i] == nil {
				return nil
			}
		}
		value = c.Array(elems...)
	}
	t := im.typeAttr(k.Type())
	return c.Dict(ir.NamedAttr{Name: form, Value: value}, ir.NamedAttr{Name: "type", Value: t})
}
