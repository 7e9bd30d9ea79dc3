package lltext

import (
	"slices"
	"sort"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// globalTail parses the rest of a global, once all that it can refer to is known.
func (p *parser) globalTail(h *head, s span) {
	g := h.global
	if h.attachments != 0 {
		for p.seek(h.attachments); p.kind == tokMetadataName; {
			p.globalAttachment(g)
		}
	}
	p.seek(h.rest)
	switch v, a := g.AsVariable(), g.AsAlias(); {
	case v != nil:
		if h.defined {
			v.Init = p.constant(v.ValueType())
		}
		for p.eat(',') {
			p.variableProperty(v)
		}
		v.Attrs = p.functionAttrs()
	case a != nil:
		p.aliasTail(a)
	default:
		if p.functionTail(g.AsFunction()); h.defined {
			p.functionDefinition(h, s)
		}
	}
}

// functionDefinition parses the attachments of a function, and its body unless that is deferred.
func (p *parser) functionDefinition(h *head, s span) {
	for p.kind == tokMetadataName {
		p.globalAttachment(h.global)
	}
	f := h.global.AsFunction()
	if h.rest, f.Deferred = p.pos, p.deferred; f.Deferred {
		p.seek(s.end)
	} else {
		p.functionBody(f, h.params, s.end-s.start)
	}
}

// bodyReader makes p the parser of deferred bodies. It refuses those that leave work for the end of the file.
func (p *parser) bodyReader(heads []head, spans []span) lir.BodyReader {
	return p.builder.BodyReader(func(f *lir.Function) bool {
		i := sort.Search(len(spans), func(i int) bool { return spans[i].end > int(f.Pos) })
		stopped := attempt(func() {
			p.seek(heads[i].rest)
			p.functionBody(f, heads[i].params, spans[i].end-spans[i].start)
			p.expectEnd(spans[i])
		})
		return stopped == nil && len(p.addresses)+len(p.undeclared)+len(p.oldRanges) == 0
	})
}

func (p *parser) variableProperty(v *lir.Variable) {
	switch pos := p.pos; {
	case p.kind == tokMetadataName:
		p.globalAttachment(&v.Global)
	case p.placement(&v.Global):
	case p.eatWord("code_model"):
		name := p.str()
		for v.CodeModel = lir.TinyCodeModel; v.CodeModel.String() != name; v.CodeModel++ {
			if v.CodeModel == lir.LargeCodeModel {
				failAt(pos, "unknown code model %q", name)
			}
		}
	default:
		i := slices.IndexFunc(sanitizerNames, func(mark bitName) bool { return mark.name == ", "+p.currentWord() })
		if i < 0 {
			p.expected("a property of a global variable")
		}
		v.Sanitizer |= lir.Sanitizer(sanitizerNames[i].mask)
		p.next()
	}
}

// placement parses a property that variables and functions share, and reports whether there was one.
func (p *parser) placement(g *lir.Global) bool {
	switch name := (mention{symbol{name: g.Name()}, p.pos}); {
	case p.eatWord("section"):
		g.Section = p.str()
	case p.eatWord("partition"):
		g.Partition = p.str()
	case p.eatWord("align"):
		g.Align = p.alignment()
	case p.eatWord("comdat"):
		if p.eat('(') {
			name = p.takeMention(tokComdat, "the name of a comdat")
			p.expect(')')
		} else if name.name == "" {
			failAt(name.pos, "comdat cannot be unnamed")
		}
		if g.Comdat = p.comdats[name.name]; g.Comdat == nil {
			failAt(name.pos, "use of undefined comdat '$%v'", name)
		}
	default:
		return false
	}
	return true
}

func (p *parser) aliasTail(a *lir.Alias) {
	pos := p.pos
	if p.atBareExpression() {
		a.Target = p.expression()
	} else {
		a.Target = p.typedConstant()
	}
	checkType(pos, a.Target.Type(), a.Addr().Type())
	for p.eat(',') {
		if a.IsIFunc() && p.kind == tokMetadataName {
			p.globalAttachment(&a.Global)
		} else {
			p.expectWord("partition")
			a.Partition = p.str()
		}
	}
}

// functionTail parses from the attributes of a function up to the attachments of its body.
func (p *parser) functionTail(f *lir.Function) {
	f.Attrs.Func = p.functionAttrs()
	// An alignment with nothing before it reads as an attribute.
	if align, ok := f.Attrs.Func.Get(lir.AttrAlignment); ok {
		others := slices.Clone(f.Attrs.Func.All())
		others = slices.DeleteFunc(others, func(a lir.Attr) bool { return a.Kind == align.Kind })
		f.Align, f.Attrs.Func = lir.AlignOf(align.Int), p.ctx.Attrs(others...)
	}
	for {
		switch {
		case p.placement(&f.Global):
		case p.eatWord("gc"):
			f.GC = p.str()
		case p.eatWord("prefix"):
			f.Prefix = p.typedConstant()
		case p.eatWord("prologue"):
			f.Prologue = p.typedConstant()
		case p.eatWord("personality"):
			f.Personality = p.typedConstant()
		default:
			return
		}
	}
}
