package lltext

import "github.com/goir-dev/goir/targets/llvmir/lir"

// attached prints attachments, each after the separator, and keeps the slice
// for the next ones.
func (p *printer) attached(attachments []lir.Attachment, separator string) *printer {
	for _, a := range attachments {
		p.text(separator).char('!').metadataName(p.ctx.MDKindName(a.Kind)).char(' ').node(a.Node)
	}
	p.attachments = attachments[:0]
	return p
}

// node prints a reference to a node.
func (p *printer) node(n *lir.MDNode) *printer {
	switch n = n.Resolved(); {
	case n == nil:
		return p.text("null")
	case n.Kind() == lir.DIExpression:
		return p.dwarfExpression(n.Ints())
	}
	return p.char('!').int(int(p.nodeNumbers[n.ID()]) - 1)
}

func (p *printer) metadata(md lir.Metadata) *printer {
	switch md := md.(type) {
	case *lir.MDNode:
		return p.node(md)
	case lir.MDString:
		return p.char('!').quoted(string(md))
	case *lir.ArgList:
		return p.text("!DIArgList(").metadataList(md.Values).char(')')
	case lir.Value:
		return p.typed(md)
	}
	return p.text("null")
}

func (p *printer) metadataList(list []lir.Metadata) *printer {
	for i, md := range list {
		p.comma(i).metadata(md)
	}
	return p
}

func (p *printer) nodeDefinition(n *lir.MDNode) {
	p.node(n).text(" = ").textIf(n.IsDistinct(), "distinct ")
	if n.Kind() == lir.Tuple {
		p.text("!{").metadataList(n.Operands()).text("}\n")
		return
	}
	p.char('!').text(n.Kind().String()).char('(')
	fields, printed := n.Kind().Fields(), 0
	for i := range fields {
		if f := &fields[i]; isShown(n, f) {
			p.comma(printed).text(f.Field.String()).text(": ").field(n, f)
			printed++
		}
	}
	if n.Kind() == lir.GenericDINode && len(n.Operands()) > 1 {
		p.text(", operands: {").metadataList(n.Operands()[1:]).char('}')
	}
	p.text(")\n")
}

// isShown reports whether text has the field. Most are left out when they have
// their default; a few depend on another field.
func isShown(n *lir.MDNode, f *lir.FieldSpec) bool {
	switch n.Kind() {
	case lir.DISubprogram:
		if f.Field == lir.FieldVirtualIndex && n.Uint(lir.FieldSPFlags)&virtualityMask != 0 {
			return true
		}
	case lir.DICompileUnit:
		if f.Field == lir.FieldLanguage {
			return n.Uint(lir.FieldSourceLanguageName) == 0
		}
	case lir.DIFile:
		if f.Field == lir.FieldChecksum {
			return n.Uint(lir.FieldChecksumKind) != 0
		}
	case lir.DIFixedPointType:
		if f.Field == lir.FieldFactor || f.Form == lir.FormWideInt {
			return (n.Uint(lir.FieldKind) == rationalFixedPoint) == (f.Form == lir.FormWideInt) && isSet(n, f)
		}
	case lir.DIDerivedType:
		if f.Form == lir.FormBool { // these all describe a signed pointer
			return hasPtrAuth(n)
		}
	}
	return f.Always || isSet(n, f)
}

func hasPtrAuth(n *lir.MDNode) bool {
	for _, v := range n.Ints()[lir.DIDerivedType.Spec(lir.FieldPtrAuthKey).Slot:] {
		if v != 0 {
			return true
		}
	}
	return false
}

func isSet(n *lir.MDNode, f *lir.FieldSpec) bool {
	if !f.IsOperand() {
		return n.Ints()[f.Slot] != uint64(f.Default)
	}
	md := n.Operands()[f.Slot]
	if k, ok := md.(*lir.Constant); ok && f.Form == lir.FormSize {
		return !k.IsZero()
	}
	return md != nil
}

func (p *printer) field(n *lir.MDNode, f *lir.FieldSpec) {
	if !f.IsOperand() {
		p.intField(f.Form, n.Ints()[f.Slot])
		return
	}
	md := n.Operands()[f.Slot]
	k, _ := md.(*lir.Constant)
	switch node, _ := md.(*lir.MDNode); {
	case f.Form == lir.FormString:
		s, _ := md.(lir.MDString)
		p.quoted(string(s))
	case n.Kind() == lir.DIGenericSubrange && node != nil && isSignedConstant(node):
		p.int64(int64(node.Ints()[1]))
	case f.Form == lir.FormNode || k == nil || k.Kind() != lir.ConstInt:
		p.metadata(md)
	case f.Form == lir.FormEnumKind:
		p.named(enumKindNames, k.Int().Uint64())
	default:
		p.integer(k.Int(), f.Form == lir.FormBound || f.Form == lir.FormWideInt && n.Uint(lir.FieldIsUnsigned) == 0)
	}
}

func (p *printer) intField(form lir.Form, v uint64) {
	switch form {
	case lir.FormUint:
		p.uint(v)
	case lir.FormInt:
		p.int64(int64(v))
	case lir.FormBool:
		p.boolean(v != 0)
	case lir.FormFlags:
		p.debugFlags(v, debugFlagNames)
	case lir.FormSPFlags:
		p.debugFlags(v, subprogramFlagNames)
	default:
		p.named(namesOf(form), v)
	}
}

func (p *printer) debugFlags(v uint64, table []bitName) {
	if rest := p.bits(v, table, " | "); rest != 0 || v == 0 {
		p.textIf(rest != v, " | ").uint(rest)
	}
}
