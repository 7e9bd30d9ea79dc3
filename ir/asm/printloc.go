package asm

import "github.com/goir-dev/goir/ir"

// trailingLocation writes the location of an operation or an argument, if the options ask for it. Only an operation's may
// be an alias.
func (p *Printer) trailingLocation(loc ir.Location, ofOperation bool) {
	if !p.doc.opts.DebugInfo {
		return
	}
	a := loc.Attr(p.doc.ctx)
	if p.finder != nil {
		p.finder.visitLocation(a, ofOperation)
		return
	}
	p.Byte(' ')
	p.location(a, ofOperation)
}

func (p *Printer) location(a *ir.LocationAttr, allowAlias bool) {
	if p.doc.opts.PrettyDebugInfo {
		p.bareLocation(a)
		return
	}
	p.Text("loc(")
	if !allowAlias || !p.alias(a.ID()) {
		p.bareLocation(a)
	}
	p.Byte(')')
}

// innerLocation writes a part of a location.
func (p *Printer) innerLocation(a *ir.LocationAttr) {
	if p.finder != nil {
		p.finder.visit(a, a.ID(), showType)
	} else if !p.alias(a.ID()) {
		p.spell(a, hideLocKeyword)
	}
}

func (p *Printer) bareLocation(a *ir.LocationAttr) {
	pretty, parts := p.doc.opts.PrettyDebugInfo, a.Children()
	switch a.Kind() {
	case ir.FileLoc:
		p.fileRange(a.Range())
	case ir.NameLoc:
		p.Quoted(a.Name())
		if parts[0].Kind() != ir.UnknownLoc {
			p.Byte('(')
			p.innerLocation(parts[0])
			p.Byte(')')
		}
	case ir.CallSiteLoc:
		p.callSite(parts[0], parts[1])
	case ir.FusedLoc:
		if !pretty {
			p.Text("fused")
		}
		if metadata := a.Metadata(); metadata != nil {
			p.Byte('<')
			p.Attr(metadata)
			p.Byte('>')
		}
		p.Byte('[')
		for i, part := range parts {
			p.comma(i)
			p.innerLocation(part)
		}
		p.Byte(']')
	default:
		if pretty {
			p.Text("[unknown]")
		} else {
			p.Text("unknown")
		}
	}
}

func (p *Printer) fileRange(r ir.FileRange) {
	if p.doc.opts.PrettyDebugInfo {
		p.Text(r.File)
	} else {
		p.Quoted(r.File)
	}
	p.Byte(':')
	p.Uint(uint64(r.Line))
	p.Byte(':')
	p.Uint(uint64(r.Column))
	if isPosition(r) {
		return
	}
	p.Text(" to ")
	if r.EndLine != r.Line {
		p.Uint(uint64(r.EndLine))
	}
	p.Byte(':')
	p.Uint(uint64(r.EndColumn))
}

func isPosition(r ir.FileRange) bool { return r.EndLine == r.Line && r.EndColumn == r.Column }

func (p *Printer) callSite(callee, caller *ir.LocationAttr) {
	pretty := p.doc.opts.PrettyDebugInfo
	if !pretty {
		p.Text("callsite(")
	}
	p.innerLocation(callee)
	if pretty && (callee.Kind() != ir.NameLoc || caller.Kind() != ir.FileLoc || !isPosition(caller.Range())) {
		p.Byte('\n')
	}
	p.Text(" at ")
	p.innerLocation(caller)
	if !pretty {
		p.Byte(')')
	}
}
