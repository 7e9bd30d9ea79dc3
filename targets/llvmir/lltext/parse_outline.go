package lltext

import (
	"slices"
	"strings"
)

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

// guessOutline finds the entities of a text in LLVM's own layout, where they start lines and only the end of a body starts
// one with a brace. A wrong guess is noticed, since some entity then does not end where the next was to start.
func guessOutline(src string, start int) (_ outline, ok bool) {
	const manyNodes = 1000
	var o outliner
	for at := start; at < len(src); {
		line := src[at : at+lengthThrough(src[at:], "\n")]
		if list := o.listForLine(line); list != nil {
			if list == &o.nodes && len(o.nodes) == manyNodes { // the lines that are left are likely to be nodes too
				o.nodes = slices.Grow(o.nodes, min(strings.Count(src[at:], "\n"), (len(src)-at)/len("!1000 = !{}\n")))
			}
			o.open(list, at)
		} else if o.current == nil && line != "\n" && (line[0] != ';' || lineLength(line) != len(line)-1) {
			return outline{}, false
		}
		if at += len(line); line[0] == 'd' && strings.HasSuffix(line, "{\n") {
			at = closingLine(src, at)
		}
	}
	o.close(len(src))
	return o.outline, true
}

// closingLine returns the first line from a position on that starts with a closing brace, or the end of src.
func closingLine(src string, at int) int {
	for {
		n := strings.IndexByte(src[at:], '}')
		if n < 0 {
			return len(src)
		}
		if at += n; src[at-1] == '\n' {
			return at
		}
		at++
	}
}

// listForLine returns the list of the entity that a line seems to start, or nil.
func (o *outline) listForLine(line string) *[]span {
	switch line[0] {
	case '@':
		return &o.globals
	case '%':
		return &o.types
	case '$':
		return &o.groups
	case '^':
		return &o.ignored
	case '!':
		if len(line) > 1 && isDigit(line[1]) {
			return &o.nodes
		}
		return &o.namedNodes
	}
	word, _, _ := strings.Cut(line, " ")
	return o.listForWord(word)
}

// listForWord returns the list of the entities that start with a keyword, or nil.
func (o *outline) listForWord(word string) *[]span {
	switch word {
	case "define", "declare":
		return &o.globals
	case "attributes":
		return &o.groups
	case "uselistorder", "uselistorder_bb":
		return &o.ignored
	case "module", "source_filename", "target":
		return &o.settings
	}
	return nil
}

// outlineOf finds the entities of a text in any layout.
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
			o.open(list, pos)
		} else if o.current == nil {
			o.seek(pos)
			o.expected("a top-level entity")
		}
	}
	o.close(len(src))
	return o.outline
}

func (o *outliner) open(list *[]span, start int) {
	o.close(start)
	if len(*list) == cap(*list) { // append would grow a long list by only a quarter
		*list = slices.Grow(*list, len(*list))
	}
	o.current, *list = list, append(*list, span{start: start})
}

func (o *outliner) close(end int) {
	if o.current != nil {
		(*o.current)[len(*o.current)-1].end = end
	}
}

// listFor returns the list of the entity that the previous token starts, or nil.
func (o *outliner) listFor(previous tokenKind, word string) *[]span {
	if list := o.listForWord(word); list != nil && (list != &o.settings || o.kind != '(') { // or it is a target type
		return list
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
	sort := strings.IndexByte("([{", opener)
	closer := ")]}"[sort]
	for i, depth := start, 0; ; i++ {
		if i = nextStop(src, i, 1<<sort); i >= len(src) {
			return -1
		}
		skipped := 0
		switch src[i] {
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
}

// stops has a bit for each sort of bracket whose closer cannot be found without a look at the byte.
var stops = [256]uint8{'(': 1, ')': 1, '[': 2, ']': 2, '{': 4, '}': 4, '"': 7, ';': 7, '/': 7}

// nextStop returns the first position from i on whose byte has a bit in stops, or one past the end.
func nextStop(src string, i int, bit uint8) int {
	for ; i+8 <= len(src); i += 8 {
		s := src[i : i+8]
		if (stops[s[0]]|stops[s[1]]|stops[s[2]]|stops[s[3]]|stops[s[4]]|stops[s[5]]|stops[s[6]]|stops[s[7]])&bit != 0 {
			break
		}
	}
	for i < len(src) && stops[src[i]]&bit == 0 {
		i++
	}
	return i
}

// lengthThrough returns the length of s up to the end of a terminator, or all of it.
func lengthThrough(s, terminator string) int {
	if n := strings.Index(s, terminator); n >= 0 {
		return n + len(terminator)
	}
	return len(s)
}
