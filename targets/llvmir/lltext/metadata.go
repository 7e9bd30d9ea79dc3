package lltext

import (
	"math"
	"sync"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// attached prints attachments, each after the separator, and keeps the slice
// for the next ones.
func (p *printer) attached(attachments []lir.Attachment, separator string) *printer {
	for _, a := range attachments {
		if p.text(separator).char('!'); a.Kind.IsCustom() {
			p.metadataName(p.ctx.MDKindName(a.Kind))
		} else {
			p.text(p.ctx.MDKindName(a.Kind))
		}
		p.char(' ').node(a.Node)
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
	return p.char('!').numeral(p.nodeNumbers[n.ID()])
}

func (p *printer) metadata(md lir.Metadata) *printer {
	if n, ok := md.(*lir.MDNode); ok {
		return p.node(n)
	}
	switch md := md.(type) {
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
	if !p.localNode(n) {
		p.fields(n)
	}
	p.text(")\n")
}

// fields prints a specialised node, but for the closing parenthesis.
func (p *printer) fields(n *lir.MDNode) {
	p.char('!').text(n.Kind().String()).char('(')
	fields, operands, ints := n.Kind().Fields(), n.Operands(), n.Ints()
	labels, comma, dependent := fieldLabels(), len(", "), hasDependentFields[n.Kind()]
	for i := range fields {
		f := &fields[i]
		var isSet bool
		if f.IsOperand() {
			isSet = operands[f.Slot] != nil && (f.Form != lir.FormSize || !isZero(operands[f.Slot]))
		} else {
			isSet = ints[f.Slot] != uint64(f.Default)
		}
		if shown := isSet || f.Always; dependent && !isShown(n, f, shown) || !dependent && !shown {
			continue
		}
		p.text(labels[f.Field][comma:])
		comma = 0
		if f.Form == lir.FormUint {
			p.uint(ints[f.Slot])
		} else if !f.IsOperand() {
			p.intField(f.Form, ints[f.Slot])
		} else if node, ok := operands[f.Slot].(*lir.MDNode); ok && n.Kind() != lir.DIGenericSubrange && f.Form != lir.FormString {
			p.node(node)
		} else {
			p.operandField(n, f.Form, operands[f.Slot])
		}
	}
	if n.Kind() == lir.GenericDINode && len(n.Operands()) > 1 {
		p.text(", operands: {").metadataList(n.Operands()[1:]).char('}')
	}
}

// fieldLabels returns what precedes the value of each field, with the comma.
var fieldLabels = sync.OnceValue(func() *[math.MaxUint8 + 1]string {
	var labels [math.MaxUint8 + 1]string
	for kind := range lir.NumNodeKinds {
		for _, f := range kind.Fields() {
			if labels[f.Field] == "" {
				labels[f.Field] = ", " + f.Field.String() + ": "
			}
		}
	}
	return &labels
})

// hasDependentFields marks the kinds that isShown knows.
var hasDependentFields = [lir.NumNodeKinds]bool{
	lir.DISubprogram: true, lir.DICompileUnit: true, lir.DIFile: true, lir.DIFixedPointType: true, lir.DIDerivedType: true,
}

// isShown reports whether text has a field, given what its own value says. A few depend on another field.
func isShown(n *lir.MDNode, f *lir.FieldSpec, byValue bool) bool {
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
			return (n.Uint(lir.FieldKind) == rationalFixedPoint) == (f.Form == lir.FormWideInt) && byValue
		}
	case lir.DIDerivedType:
		if f.Form == lir.FormBool { // these all describe a signed pointer
			return hasPtrAuth(n)
		}
	}
	return byValue
}

func hasPtrAuth(n *lir.MDNode) bool {
	for _, v := range n.Ints()[lir.DIDerivedType.Spec(lir.FieldPtrAuthKey).Slot:] {
		if v != 0 {
			return true
		}
	}
	return false
}

func isZero(md lir.Metadata) bool {
	k, ok := md.(*lir.Constant)
	return ok && k.IsZero()
}

func (p *printer) operandField(n *lir.MDNode, form lir.Form, md lir.Metadata) {
	k, _ := md.(*lir.Constant)
	switch node, _ := md.(*lir.MDNode); {
	case form == lir.FormString:
		s, _ := md.(lir.MDString)
		p.quoted(string(s))
	case n.Kind() == lir.DIGenericSubrange && node != nil && isSignedConstant(node):
		p.int64(int64(node.Ints()[1]))
	case form == lir.FormNode || k == nil || k.Kind() != lir.ConstInt:
		p.metadata(md)
	case form == lir.FormEnumKind:
		p.named(enumKindNames, k.Int().Uint64())
	default:
		p.integer(k.Int(), form == lir.FormBound || form == lir.FormWideInt && n.Uint(lir.FieldIsUnsigned) == 0)
	}
}

func (p *printer) intField(form lir.Form, v uint64) {
	switch form {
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
