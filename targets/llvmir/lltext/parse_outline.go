package lltext

import "strings"

// A span is the text of a top-level entity, from its first token to that of the next.
type span struct{ start, end int }

// An outline lists the entities of a file by the step that parses them.
type outline struct {
	settings   []span // target, source_filename and module asm
	types      []span
	groups     []span // comdats and attribute groups
	globals    []span
	nodes      []span
	namedNodes []span
	ignored    []span // summaries and use-list orders, which say nothing about what the module means
}

// outliner finds where entities start. It lexes only what is outside brackets, which is a small part of a file.
type outliner struct {
	lexer
	outline
	current *[]span // whose last span is still open
	// unbalanced is set once a bracket was left open. Parsing will report that; until then the layout is the guide.
	unbalanced bool
}

func outlineOf(src string, start int) outline {
	o := outliner{lexer: lexer{src: src}}
	for o.seek(start); o.kind != tokEOF; {
		kind, word, pos := o.kind, o.currentWord(), o.pos
		if o.current != nil && (kind == '(' || kind == '[' || kind == '{') {
			o.seek(o.groupEnd())
			continue
		}
		o.next()
		if list := o.listFor(kind, word); list != nil {
			o.close(pos)
			o.current, *list = list, append(*list, span{start: pos})
		} else if o.current == nil {
			o.seek(pos)
			o.expected("a top-level entity")
		}
	}
	o.close(len(src))
	return o.outline
}

func (o *outliner) close(end int) {
	if o.current != nil {
		(*o.current)[len(*o.current)-1].end = end
	}
}

// listFor returns the list of the entity that the previous token starts, or nil.
func (o *outliner) listFor(previous tokenKind, word string) *[]span {
	switch word {
	case "define", "declare":
		return &o.globals
	case "attributes":
		return &o.groups
	case "uselistorder", "uselistorder_bb":
		return &o.ignored
	case "module", "source_filename", "target":
		if o.kind != '(' { // or it is a target type
			return &o.settings
		}
	}
	if o.kind != '=' {
		return nil
	}
	switch previous {
	case tokLocal:
		return &o.types
	case tokGlobal:
		return &o.globals
	case tokComdat:
		return &o.groups
	case tokNode:
		return &o.nodes
	case tokMetadataName:
		return &o.namedNodes
	case tokSummary:
		return &o.ignored
	}
	return nil
}

// groupEnd returns the position after the bracket that closes the current one.
func (o *outliner) groupEnd() int {
	if !o.unbalanced {
		if end := closerEnd(o.src, o.pos); end >= 0 {
			return end
		}
		o.unbalanced = true
	}
	pos := o.pos
	for line := range strings.Lines(o.src[pos:]) {
		if pos > o.pos && startsEntity(line) {
			break
		}
		pos += len(line)
	}
	return pos
}

func startsEntity(line string) bool {
	word, _, _ := strings.Cut(line, " ")
	return strings.IndexByte("@!^", line[0]) >= 0 || strings.Contains(line, " = type ") ||
		strings.Contains(line, " = comdat ") || word == "define" || word == "declare" || word == "attributes"
}

// closerEnd returns the position after the bracket that closes the one at start, or -1.
func closerEnd(src string, start int) int {
	opener := src[start]
	closer := ")]}"[strings.IndexByte("([{", opener)]
	for i, depth := start, 0; i < len(src); i++ {
		c := src[i]
		if byteClasses[c] != 'b' {
			continue
		}
		skipped := 0
		switch c {
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return i + 1
			}
		case '"':
			skipped = lengthThrough(src[i+1:], `"`)
		case ';':
			skipped = lineLength(src[i+1:])
		case '/':
			if strings.HasPrefix(src[i:], "/*") {
				skipped = 1 + lengthThrough(src[i+2:], "*/")
			}
		}
		i += skipped
	}
	return -1
}

// lengthThrough returns the length of s up to the end of a terminator, or all of it.
func lengthThrough(s, terminator string) int {
	if n := strings.Index(s, terminator); n >= 0 {
		return n + len(terminator)
	}
	return len(s)
}
