package asm

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

const maxTemplates = 1 << 15

// learn keeps op, which the parser made from exactly the scanned line, as its template, or widens the one that it has.
func (p *Parser) learn(f *opFrame, op *ir.Operation, next follower) {
	if known := p.template; known != nil {
		if known.defaultDialect == p.defaultDialect && p.agrees(known, op, &f.state) {
			known.followers, known.depth = known.followers|next, max(known.depth, int32(p.depth))
		}
		return
	}
	s, names := &f.state, p.line.names()
	key, hash := p.line.key()
	if len(f.results) > 1 || len(names) != len(f.results)+len(s.Operands)+len(s.Successors) || !p.seenBefore(hash) {
		return
	}
	roles, ok := p.nameRoles(make([]nameRole, 0, maxPatternNames), f)
	if !ok {
		return
	}
	start := p.line.start
	if len(f.results) > 0 {
		start = int(names[0].end)
	}
	if p.templates.count == maxTemplates {
		p.templates = table[string, opTemplate]{}
		clear(p.seen)
	}
	if p.recent == nil {
		p.recent = new(recentNames)
	}
	*p.templates.add(strings.Clone(key), hash) = opTemplate{
		info: s.Info, properties: op.Properties(), types: slices.Clone(s.Types), roles: slices.Clone(roles), subject: p.subjectRole(s),
		results: uint8(len(f.results)), operands: uint8(len(s.Operands)), successors: uint8(len(s.Successors)),
		nameGap: uint16(int(f.namePos) - start), followers: next, depth: int32(p.depth), defaultDialect: p.defaultDialect,
	}
}

// seenBefore notes the hash of a text, and reports whether it has probably been met already.
func (p *Parser) seenBefore(hash uint32) bool {
	if p.seen == nil {
		const bytesPerWord, maxWords = 1024, 1 << 13
		p.seen = make([]uint64, min(1<<bits.Len(uint(len(p.src)/bytesPerWord)), maxWords))
	}
	word, bit := &p.seen[hash/64&uint32(len(p.seen)-1)], uint64(1)<<(hash%64)
	seen := *word&bit != 0
	*word |= bit
	return seen
}

// nameRoles appends the role of each name in the scanned line. It fails unless each stands for a part of f of its own. There
// being as many names as parts, that also shows that none is really a piece of a string or a comment.
func (p *Parser) nameRoles(roles []nameRole, f *opFrame) (_ []nameRole, ok bool) {
	for i, name := range p.line.names() {
		role := nameRole{index: -1}
		switch {
		case i < len(f.results):
			if f.results[i].ref.pos != name.start {
				return nil, false
			}
			roles = append(roles, nameRole{index: f.results[i].count})
			continue
		case p.src[name.start] == '^':
			role.index = slices.Index(f.state.Successors, p.labels.at(p, name.nameSpan).block)
		default:
			if v := p.bindingAt(name.nameSpan).first; v != nil {
				role = nameRole{v.Type(), slices.Index(f.state.Operands, v)}
			}
		}
		if role.index < 0 || slices.Contains(roles[len(f.results):], role) {
			return nil, false
		}
		roles = append(roles, role)
	}
	return roles, true
}

// subjectRole returns the role of the scanned line's subject in a new template, or nil if it has none.
func (p *Parser) subjectRole(s *ir.OpState) *subjectRole {
	l := &p.line
	if l.subject == "" {
		return nil
	}
	role := &subjectRole{text: strings.Clone(l.subject)}
	if l.subjectIsFree && s.Properties == nil && mayStoreSubject(s.Info, l.subject) {
		role.use, role.slots, role.attrs = subjectUnproven, slices.Clone(s.Slots), slices.Clone(s.Attrs)
	}
	return role
}

// mayStoreSubject reports whether the syntax of an operation is sure to treat all subjects of one kind alike.
func mayStoreSubject(info *ir.OpInfo, subject string) bool {
	if !info.Registered() {
		return false
	}
	if subject[0] == '@' && dialectSyntax(info.Dialect()).SelfContained {
		return true
	}
	f := formatKey.Get(&info.Extensions)
	return f != nil && opSyntax(info).Parse == nil && !f.hasDirectives && !f.inferResults
}

// agrees reports whether a template gives op, which the parser has made from s for the scanned line. The first line with
// another subject than the template's settles what becomes of subjects.
func (p *Parser) agrees(t *opTemplate, op *ir.Operation, s *ir.OpState) bool {
	role := t.subject
	if role == nil || role.text == p.line.subject {
		return t.properties == op.Properties()
	}
	slot := soleDifference(role.slots, s.Slots)
	stored := slot >= 0 && slices.Equal(role.attrs, s.Attrs) && slices.Equal(t.types, s.Types) &&
		s.Slots[slot] != nil && s.Slots[slot] == p.subjectAttr(p.line.subject, role.slots[slot])
	if role.use != subjectUnproven {
		return stored && slot == role.slot
	}
	if stored && role.slots[slot] == p.subjectAttr(role.text, s.Slots[slot]) {
		role.use, role.slot = subjectStored, slot
	} else {
		*role = subjectRole{text: role.text}
	}
	return role.use == subjectStored
}

// soleDifference returns the one index at which two lists differ, or -1.
func soleDifference(a, b []ir.Attribute) int {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	if i == min(len(a), len(b)) || !slices.Equal(a[i+1:], b[i+1:]) {
		return -1
	}
	return i
}
