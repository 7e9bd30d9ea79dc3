package asm

import "github.com/goir-dev/goir/ir"

// OpSyntax is the hand-written part of an operation's syntax. Any field may be nil.
type OpSyntax struct {
	// Parse reads what follows the operation's name into s, whose Info and Loc are set. Print writes it, starting with its own
	// space. They come together, and take the place of the definition's format. Parse is not called for a line that repeats
	// an earlier one but for the names of values and blocks, so what it stores in s must follow from the rest of the text, unless
	// it calls [Parser.Resolve], [Parser.Loc] or [Parser.Builder]. That holds for directives and for inferring types too.
	// Under [DialectSyntax.SelfContained], the name of a symbol may differ as well.
	Parse func(p *Parser, s *ir.OpState)
	Print func(p *Printer, op *ir.Operation)
	// ResultName suggests a name for result i of a valid operation, or returns "".
	ResultName func(op *ir.Operation, i int) string
	// ArgName suggests a name for an argument of a block in the operation's regions, or returns "".
	ArgName func(op *ir.Operation, arg *ir.Value) string
}

// DialectSyntax is the hand-written part of the syntax of a dialect's types, attributes and formats. Any field may be nil.
type DialectSyntax struct {
	// ParseType reads what follows the mnemonic in !dialect.mnemonic. It returns nil, having read nothing, to leave the
	// mnemonic to the dialect's records.
	ParseType func(p *Parser, mnemonic string) ir.Type
	// ParseAttr does the same for #dialect.mnemonic. t is the type that the text or its context gives the attribute, or nil.
	ParseAttr func(p *Parser, mnemonic string, t ir.Type) ir.Attribute
	// Print writes a type or attribute of the dialect, from its mnemonic on. It returns false, having written nothing, to leave
	// a record to its format.
	Print func(p *Printer, e ir.Element) bool
	// VerifyRecord checks a record that a format has just read. The parser gives the error its location.
	VerifyRecord func(r *ir.Record) error
	// Alias suggests a name under which a type or attribute is written once, at the top of the file, or returns "".
	Alias func(e ir.Element) string
	// Directives implement the custom<Name>(...) elements of the dialect's formats.
	Directives []Directive
	// SelfContained promises that, for an operation without regions, the dialect's hooks and directives look only at its
	// attributes, the types of its operands and results, and how many successors it has, and that they read and write one
	// symbol's name as they do another's. Its text is then reused for others that differ only in their operands, successors
	// and that name, and a line that repeats an earlier one but for those need not be parsed, which is faster.
	SelfContained bool
}

// A Directive is a hand-written part of a declarative format.
type Directive struct {
	Name string
	// Parse fills in args, one for each in the format; those given as ref(...) are already filled. It reports whether it read
	// anything, which matters where the directive starts an optional group.
	Parse func(p *Parser, args []Arg) bool
	// Print writes args. op is nil in the format of a record.
	Print func(p *Printer, op *ir.Operation, args []Arg)
}

// An Arg is an argument of a [Directive]. The format decides which field is used.
type Arg struct {
	// Attr is an attribute of the operation or a parameter of the record; for attr-dict, it is a dictionary or nil.
	Attr ir.Attribute
	// Types holds the types of type(...).
	Types []ir.Type
	// Refs holds an operand group when parsing, and Operands holds it when printing.
	Refs     []ValueRef
	Operands ir.Operands
	// Sizes cuts a nested operand group into its lists.
	Sizes      []int32
	Successors []*ir.Block
	Regions    []*ir.Region
}

var (
	opSyntaxKey      ir.Extension[*OpSyntax]
	dialectSyntaxKey ir.Extension[*DialectSyntax]
)

// SetOpSyntax attaches hand-written syntax to an operation. A dialect's Setup calls it.
func SetOpSyntax(info *ir.OpInfo, syntax *OpSyntax) { opSyntaxKey.Set(&info.Extensions, syntax) }

// SetDialectSyntax attaches hand-written syntax to a dialect. A dialect's Setup calls it.
func SetDialectSyntax(d *ir.DialectInfo, syntax *DialectSyntax) {
	dialectSyntaxKey.Set(&d.Extensions, syntax)
	installStringer(d.Context())
}

var (
	noOpSyntax      OpSyntax
	noDialectSyntax DialectSyntax
)

func opSyntax(info *ir.OpInfo) *OpSyntax {
	if s := opSyntaxKey.Get(&info.Extensions); s != nil {
		return s
	}
	return &noOpSyntax
}

func dialectSyntax(d *ir.DialectInfo) *DialectSyntax {
	if s := dialectSyntaxKey.Get(&d.Extensions); s != nil {
		return s
	}
	return &noDialectSyntax
}

func (s *DialectSyntax) directive(name string) *Directive {
	for i := range s.Directives {
		if s.Directives[i].Name == name {
			return &s.Directives[i]
		}
	}
	return nil
}
