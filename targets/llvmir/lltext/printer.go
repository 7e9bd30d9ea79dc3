package lltext

import (
	"encoding/binary"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// printer appends text to a buffer. It belongs to one goroutine. Most methods
// return the printer, so that a line of output reads as a line of code.
type printer struct {
	*numbering
	buf   []byte
	out   *stream
	piece int // the one being printed

	fn     *lir.Function // the one being printed
	locals []numeral     // its numberLocals
	spare  []numeral     // the storage of locals, unless printers share the function

	typeText    []spelling                  // by ID
	attrText    []string                    // likewise
	otherLocals map[*lir.Function][]numeral // for block addresses
	attachments []lir.Attachment
}

func (p *printer) text(s string) *printer {
	p.buf = append(p.buf, s...)
	return p
}

func (p *printer) char(c byte) *printer {
	p.buf = append(p.buf, c)
	return p
}

// short prints the first n bytes of a little-endian word.
func (p *printer) short(word uint64, n int) *printer {
	start := len(p.buf)
	if cap(p.buf)-start < 8 {
		p.buf = append(p.buf, make([]byte, 8)...)
	}
	binary.LittleEndian.PutUint64(p.buf[start:start+8], word)
	p.buf = p.buf[:start+n]
	return p
}

func (p *printer) int64(v int64) *printer {
	if v < 0 {
		return p.char('-').uint(-uint64(v))
	}
	return p.uint(uint64(v))
}

func (p *printer) int(v int) *printer { return p.int64(int64(v)) }

func (p *printer) textIf(cond bool, s string) *printer {
	if cond {
		p.text(s)
	}
	return p
}

// word prints a space and a keyword, unless that is empty.
func (p *printer) word(keyword string) *printer {
	if keyword != "" {
		p.char(' ').text(keyword)
	}
	return p
}

// comma separates item i of a list from the one before.
func (p *printer) comma(i int) *printer { return p.textIf(i > 0, ", ") }

func (p *printer) hexEscape(c byte) {
	const digits = "0123456789ABCDEF"
	p.buf = append(p.buf, '\\', digits[c>>4], digits[c&15])
}

func (p *printer) quoted(s string) *printer { return p.char('"').escaped(s).char('"') }

func (p *printer) escaped(s string) *printer {
	start := 0 // of what needs no escape
	for i := range len(s) {
		if c := s[i]; c == '\\' {
			p.text(s[start:i]).text(`\\`)
			start = i + 1
		} else if c < ' ' || c > '~' || c == '"' {
			if start < i {
				p.text(s[start:i])
			}
			p.hexEscape(c)
			start = i + 1
		}
	}
	return p.text(s[start:])
}

// isNameByte reports whether c can stand unquoted at position i of a name.
func isNameByte(c byte, i int) bool { return nameBytes[c] && (i > 0 || c-'0' >= 10) }

var nameBytes = func() (is [256]bool) {
	for c := range byte(128) {
		is[c] = c|0x20-'a' < 26 || c == '_' || c == '.' || c == '-' || c-'0' < 10
	}
	return is
}()

// name prints the name of a value, a type or a comdat, quoted if it must be.
func (p *printer) name(s string) *printer {
	for i := range len(s) {
		if !nameBytes[s[i]] {
			return p.quoted(s)
		}
	}
	if s != "" && !isNameByte(s[0], 0) {
		return p.quoted(s)
	}
	return p.text(s)
}

func (p *printer) metadataName(s string) *printer {
	for i := range len(s) {
		if c := s[i]; isNameByte(c, i) || c == '$' {
			p.char(c)
		} else {
			p.hexEscape(c)
		}
	}
	return p
}

func (p *printer) addrSpace(space uint32) *printer {
	return p.text(" addrspace(").uint(uint64(space)).char(')')
}

func (p *printer) align(a lir.Align) *printer {
	if a != 0 {
		p.text(", align ").uint(a.Bytes())
	}
	return p
}
