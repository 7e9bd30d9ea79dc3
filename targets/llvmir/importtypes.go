package llvmir

import (
	"strconv"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// tooDeep reports whether no level of a type or constant may be entered below the given ones.
func (s *importState) tooDeep(levels int) bool {
	return int64(levels) >= s.ctx.Limits.Of(ir.LimitNesting)
}

// Type returns the type that t becomes.
func (im *Importer) Type(t *lir.Type) ir.Type {
	if id := t.ID(); id < len(im.types) && im.types[id] != nil {
		return im.types[id]
	}
	return im.newType(t)
}

func (im *Importer) newType(t *lir.Type) ir.Type {
	if im.tooDeep(im.depth) {
		im.fail(im.ctx.Limits.Exceeded(ir.LimitNesting))
		return im.ctx.Int(8)
	}
	im.depth++
	converted := im.convertType(t)
	im.depth--
	if missing := t.ID() + 1 - len(im.types); missing > 0 {
		im.types = append(im.types, make([]ir.Type, missing)...)
	}
	im.types[t.ID()] = converted
	return converted
}

// typeAttr returns the type that t becomes, as an attribute.
func (im *Importer) typeAttr(t *lir.Type) *ir.TypeAttr {
	attr := im.typeAttrs.get(uint32(t.ID()))
	if attr == nil {
		attr = ir.NewTypeAttr(im.Type(t))
		im.typeAttrs.set(uint32(t.ID()), attr)
	}
	return attr
}

func (im *Importer) typeList(types []*lir.Type) []ir.Type {
	list := make([]ir.Type, len(types))
	for i, t := range types {
		list[i] = im.Type(t)
	}
	return list
}

func (im *Importer) convertType(t *lir.Type) ir.Type {
	switch t.Kind() {
	case lir.VoidKind:
		return llvm.NewVoidType(im.ctx)
	case lir.LabelKind:
		return llvm.NewLabelType(im.ctx)
	case lir.MetadataKind:
		return llvm.NewMetadataType(im.ctx)
	case lir.TokenKind:
		return llvm.NewTokenType(im.ctx)
	case lir.AMXKind:
		return llvm.NewX86AMXType(im.ctx)
	case lir.FloatKind:
		if t.Format() == num.PPCF128 {
			return llvm.NewPPCFP128Type(im.ctx)
		}
		return im.ctx.Float(t.Format())
	case lir.IntKind:
		return im.ctx.Int(t.Width())
	case lir.PointerKind:
		return llvm.NewPointerType(im.ctx, t.AddrSpace())
	case lir.ArrayKind:
		return llvm.NewArrayType(im.Type(t.Elem()), t.Len())
	case lir.VectorKind:
		return llvm.NewVectorType(im.Type(t.Elem()), int64(t.Len()), t.IsScalable())
	case lir.FuncKind:
		return llvm.NewFunctionType(im.Type(t.Result()), im.typeList(t.Members()), t.IsVariadic())
	case lir.TargetKind:
		return llvm.NewTargetExtType(im.ctx, t.Name(), im.typeList(t.Members()), t.IntParams())
	default:
		return im.convertStruct(t)
	}
}

func (im *Importer) convertStruct(t *lir.Type) ir.Type {
	fields := im.typeList(t.Members())
	if !t.IsIdentified() || im.options.StructsAsLiterals {
		return llvm.NewStructType(im.ctx, fields, t.IsPacked())
	}
	name := t.Name()
	if name == "" {
		if !im.hasAllBodies() {
			return llvm.NewStructType(im.ctx, fields, t.IsPacked())
		}
		im.structsOnce.Do(im.nameStructs)
		name = im.structNames[t]
	}
	// Another module of the context may have given the name to another body.
	for suffix, unique := 0, name; ; suffix++ {
		s := llvm.NewIdentifiedStructType(im.ctx, unique)
		if t.IsOpaque() && s.SetOpaque() || !t.IsOpaque() && s.SetBody(fields, t.IsPacked()) {
			return s
		}
		unique = name + "." + strconv.Itoa(suffix)
	}
}

// nameStructs names the identified structs that have none as mlir-translate does: "", ".1", ".2" and so on, each after
// its parts. The opaque ones share a name.
func (s *importState) nameStructs() {
	s.structNames = map[*lir.Type]string{}
	all, taken := s.module.IdentifiedStructs(), map[string]bool{}
	for _, t := range all {
		taken[t.Name()] = t.Name() != ""
	}
	count := 0
	fresh := func() (name string) {
		for first := true; first || taken[name]; first, count = false, count+1 {
			if count > 0 {
				name = "." + strconv.Itoa(count)
			}
		}
		return name
	}
	var opaque *lir.Type
	seen := map[*lir.Type]bool{}
	var visit func(t *lir.Type, depth int)
	visit = func(t *lir.Type, depth int) {
		if t == nil || seen[t] || s.tooDeep(depth) {
			return
		}
		seen[t] = true
		visit(t.Elem(), depth+1)
		for _, member := range t.Members() {
			visit(member, depth+1)
		}
		switch {
		case !t.IsIdentified() || t.Name() != "":
		case !t.IsOpaque():
			s.structNames[t] = fresh()
		case opaque == nil:
			s.structNames[t], opaque = fresh(), t
		default:
			s.structNames[t] = s.structNames[opaque]
		}
	}
	for _, t := range all {
		visit(t, 0)
	}
}
