package lir

import "slices"

// IdentifiedStructs returns the identified struct types that the module uses,
// in the order in which LLVM finds them.
func (m *Module) IdentifiedStructs() []*Type {
	total := int(m.ctx.numStructs.Load())
	if total == 0 {
		return nil
	}
	counts := m.ctx.Counts()
	s := structFinder{
		ctx: m.ctx, seenTypes: make([]bool, counts.Types), seenConstants: make([]bool, counts.Constants),
		seenAttrs: make([]bool, counts.AttrSets), seenNodes: make([]bool, counts.Nodes),
	}
	for _, v := range m.Variables {
		s.typ(v.valueType)
		s.constant(v.Init)
	}
	for _, a := range slices.Concat(m.Aliases, m.IFuncs) {
		s.typ(a.valueType)
		s.constant(a.Target)
	}
	for _, f := range m.Functions {
		if len(s.found) == total {
			return s.found // The context has no more.
		}
		s.function(f)
	}
	for _, named := range m.NamedMetadata {
		for _, node := range named.Nodes {
			s.metadata(node)
		}
	}
	// LLVM overlooks these, and then writes a type that it has not defined.
	for _, v := range m.Variables {
		s.attached(&v.attached)
	}
	for _, f := range m.Functions {
		s.attached(&f.attached)
	}
	for _, t := range s.called {
		s.typ(t)
	}
	return s.found
}

type structFinder struct {
	ctx                                            *Context
	seenTypes, seenConstants, seenAttrs, seenNodes []bool
	found, called, typeStack                       []*Type
	stack                                          []Metadata
	attachments                                    []Attachment
}

// firstVisit marks id, and reports whether it was not yet marked.
func firstVisit(seen []bool, id uint32) bool {
	first := !seen[id]
	seen[id] = true
	return first
}

func (s *structFinder) typ(t *Type) {
	if t == nil || s.seenTypes[t.id] {
		return
	}
	push := func(t *Type) {
		if t != nil && firstVisit(s.seenTypes, t.id) {
			s.typeStack = append(s.typeStack, t)
		}
	}
	for push(t); len(s.typeStack) > 0; {
		t = s.typeStack[len(s.typeStack)-1]
		s.typeStack = s.typeStack[:len(s.typeStack)-1]
		if t.identified {
			s.found = append(s.found, t)
		}
		for _, member := range slices.Backward(t.members) {
			push(member)
		}
		push(t.elem)
	}
}

func (s *structFinder) constant(k *Constant) {
	if k == nil || k.kind <= ConstFloat || k.kind == ConstGlobal || !firstVisit(s.seenConstants, k.id) {
		return
	}
	s.typ(k.typ)
	s.typ(k.SourceType())
	for _, operand := range k.operands {
		s.constant(operand)
	}
}

func (s *structFinder) metadata(root Metadata) {
	if _, isNode := root.(*MDNode); isNode && !s.ctx.nodesHaveTypes.Load() {
		return
	}
	for s.stack = append(s.stack, root); len(s.stack) > 0; {
		md := s.stack[len(s.stack)-1]
		s.stack = s.stack[:len(s.stack)-1]
		var operands []Metadata
		switch md := md.(type) {
		case *Constant:
			s.constant(md)
		case *ArgList:
			operands = md.Values
		case *MDNode:
			if md = md.Resolved(); md != nil && firstVisit(s.seenNodes, md.id) {
				operands = md.Operands()
			}
		}
		for _, operand := range slices.Backward(operands) {
			s.stack = append(s.stack, operand)
		}
	}
}

func (s *structFinder) attached(a *attachments) {
	s.attachments = a.appendSorted(s.attachments[:0], s.ctx)
	for _, attachment := range s.attachments {
		s.metadata(attachment.Node)
	}
}

func (s *structFinder) attrs(list *AttrList) {
	visit := func(set *AttrSet) {
		if set != nil && firstVisit(s.seenAttrs, set.id) {
			for i := range set.attrs {
				s.typ(set.attrs[i].Type)
			}
		}
	}
	visit(list.Func)
	visit(list.Result)
	for _, set := range list.Params {
		visit(set)
	}
}

func (s *structFinder) values(values []Value) {
	for _, v := range values {
		switch v := v.(type) {
		case *Constant:
			s.constant(v)
		case *MetadataValue:
			s.metadata(v.MD)
		}
	}
}

func (s *structFinder) function(f *Function) {
	s.typ(f.valueType)
	s.attrs(&f.Attrs)
	s.constant(f.Personality)
	s.constant(f.Prefix)
	s.constant(f.Prologue)
	for _, b := range f.Blocks {
		for in := b.first; in != nil; in = in.next {
			s.typ(in.typ)
			s.values(in.Operands())
			if call := in.Call(); call == nil {
				s.typ(in.SourceType())
			} else {
				for _, bundle := range call.Bundles {
					s.values(bundle.Operands)
				}
				s.attrs(&call.Attrs)
				if t := in.SourceType(); t.variant && !s.seenTypes[t.id] {
					s.called = append(s.called, t)
				}
			}
			if in.attached.first != nil {
				s.attached(&in.attached)
			}
		}
	}
}
