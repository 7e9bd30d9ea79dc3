package lir

import (
	"errors"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/internal/num"
)

//go:generate go run github.com/goir-dev/goir/internal/gen/intrinsics -o intrinsic_gen.go

// Intrinsic identifies one of LLVM's intrinsics; zero is none. The numbers are
// not stable: each is the offset of a line in a sorted table.
type Intrinsic uint32

const intrinsicPrefix = "llvm."

// intrinsicAttr is an attribute of the function (index 0), of its result (1) or
// of a parameter (from 2). A range has both bounds; other attributes take low.
type intrinsicAttr struct {
	index     uint8
	kind      AttrKind
	low, high int64
}

// argumentNote describes an immediate argument that text explains in a comment.
type argumentNote struct {
	intrinsic     string
	index         int
	name, printer string
}

// findIntrinsic searches intrinsicTable, whose lines are "name signature attrs",
// for a name without its prefix.
func findIntrinsic(name string) Intrinsic {
	for lo, hi := 1, len(intrinsicTable); lo < hi; {
		start := strings.LastIndexByte(intrinsicTable[:(lo+hi)/2], '\n') + 1
		switch id := Intrinsic(start); strings.Compare(id.shortName(), name) {
		case 0:
			return id
		case -1:
			lo = int(id.next())
		default:
			hi = start
		}
	}
	return 0
}

func (id Intrinsic) next() Intrinsic {
	return id + Intrinsic(strings.IndexByte(intrinsicTable[id:], '\n')+1)
}

func (id Intrinsic) shortName() string {
	line := intrinsicTable[id:]
	return line[:strings.IndexByte(line, ' ')]
}

func (id Intrinsic) entry() (*signature, []intrinsicAttr) {
	_, rest, _ := strings.Cut(intrinsicTable[id:id.next()-1], " ")
	first, second, _ := strings.Cut(rest, " ")
	i, _ := strconv.Atoi(first)
	j, _ := strconv.Atoi(second)
	return &intrinsicSignatures[i], intrinsicAttrs[j]
}

// Intrinsics yields every intrinsic, in the order of their names.
func Intrinsics(yield func(Intrinsic) bool) {
	for id := Intrinsic(1); int(id) < len(intrinsicTable) && yield(id); {
		id = id.next()
	}
}

// LookupIntrinsic returns the intrinsic with a name such as "llvm.memcpy". The
// name of an overloaded one may go on with any suffix, as in "llvm.abs.i32".
func LookupIntrinsic(name string) (Intrinsic, bool) {
	name, ok := strings.CutPrefix(name, intrinsicPrefix)
	for end := len(name); ok && end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if id := findIntrinsic(name[:end]); id != 0 {
			if end == len(name) || id.NumOverloads() > 0 {
				return id, true
			}
			break
		}
	}
	return 0, false
}

// String returns the name without any suffix, such as "llvm.memcpy".
func (id Intrinsic) String() string {
	if id == 0 {
		return "no intrinsic"
	}
	return intrinsicPrefix + id.shortName()
}

// NumOverloads returns the number of types that choose a version of the intrinsic.
func (id Intrinsic) NumOverloads() int {
	s, _ := id.entry()
	return int(s.numOverloads)
}

// IsVariadic reports whether the intrinsic takes more arguments than it names.
func (id Intrinsic) IsVariadic() bool {
	s, _ := id.entry()
	return s.variadic
}

// NumParams returns the number of parameters that the intrinsic names.
func (id Intrinsic) NumParams() int {
	s, _ := id.entry()
	return len(s.patterns) - int(s.numResults)
}

// Name returns the name of a version of the intrinsic, such as "llvm.abs.v4i32".
func (id Intrinsic) Name(overloads ...*Type) string { return string(id.appendName(nil, overloads)) }

func (id Intrinsic) appendName(dst []byte, overloads []*Type) []byte {
	dst = append(append(dst, intrinsicPrefix...), id.shortName()...)
	for _, t := range overloads {
		dst = appendMangled(append(dst, '.'), t)
	}
	return dst
}

// Attrs returns the attributes of the version of the intrinsic that has type t.
func (id Intrinsic) Attrs(c *Context, t *Type) AttrList {
	_, attrs := id.entry()
	var list AttrList
	var group []Attr
	for i, a := range attrs {
		attr := Attr{Kind: a.kind, Int: uint64(a.low)}
		if a.kind == AttrRange {
			subject := t.elem
			if a.index > 1 {
				subject = t.members[a.index-2]
			}
			width := subject.Scalar().Width()
			attr = Attr{Kind: AttrRange, Ranges: []Range{{num.FromInt64(width, a.low), num.FromInt64(width, a.high)}}}
		}
		if group = append(group, attr); i+1 < len(attrs) && attrs[i+1].index == a.index {
			continue
		}
		switch set := c.Attrs(group...); a.index {
		case 0:
			list.Func = set
		case 1:
			list.Result = set
		default:
			list.SetParam(int(a.index)-2, set)
		}
		group = group[:0]
	}
	return list
}

// ArgumentNote returns the name under which text explains argument i of a call,
// or "", and the name that LLVM gives to its way of printing the value, or "".
func (id Intrinsic) ArgumentNote(i int) (name, printer string) {
	short := id.shortName()
	for _, note := range argumentNotes {
		if note.index == i && note.intrinsic == short {
			return note.name, note.printer
		}
	}
	return "", ""
}

// Intrinsic declares the version of an intrinsic that has the given overloaded
// types, as Declare does. It fails if they do not suit the intrinsic, or if the
// module has something else under that name.
func (b *Builder) Intrinsic(id Intrinsic, overloads ...*Type) (*Function, error) {
	b.name = id.appendName(b.name[:0], overloads)
	if f := b.intrinsics[string(b.name)]; f != nil {
		b.noteDeclared(f)
		return f, nil
	}
	name := string(b.name)
	t, ok := id.Type(b.ctx, overloads...)
	if !ok {
		return nil, errors.New("intrinsic " + id.String() + " has no version " + name)
	}
	f := b.Declare(name, t).function
	if f == nil || f.valueType != t {
		return nil, errors.New("intrinsic " + name + " is already declared with another type")
	}
	b.intrinsics[name] = f
	return f, nil
}

// CallIntrinsic declares a version of an intrinsic, and calls it.
func (b *Builder) CallIntrinsic(id Intrinsic, overloads []*Type, args ...Value) (*Instruction, error) {
	f, err := b.Intrinsic(id, overloads...)
	if err != nil {
		return nil, err
	}
	return b.Call(f.valueType, f.Addr(), args...), nil
}

func appendMangled(dst []byte, t *Type) []byte {
	number := func(prefix string, n uint64) []byte { return strconv.AppendUint(append(dst, prefix...), n, 10) }
	switch t.kind {
	case IntKind:
		return number("i", t.n)
	case PointerKind:
		return number("p", t.n)
	case FloatKind:
		if t.Format() == num.PPCF128 {
			return append(dst, "ppcf128"...)
		}
		return append(dst, t.Format().String()...)
	case ArrayKind:
		return appendMangled(number("a", t.n), t.elem)
	case VectorKind:
		if t.variant {
			return appendMangled(number("nxv", t.n), t.elem)
		}
		return appendMangled(number("v", t.n), t.elem)
	case StructKind:
		if t.identified {
			return append(append(append(dst, "s_"...), t.name...), 's')
		}
		return append(appendAllMangled(append(dst, "sl_"...), t.members, ""), 's')
	case FuncKind:
		dst = appendAllMangled(appendMangled(append(dst, "f_"...), t.elem), t.members, "")
		if t.variant {
			dst = append(dst, "vararg"...)
		}
		return append(dst, 'f')
	case TargetKind:
		dst = appendAllMangled(append(append(dst, 't'), t.name...), t.members, "_")
		for _, v := range t.ints {
			dst = number("_", uint64(v))
		}
		return append(dst, 't')
	}
	return append(dst, [...]string{VoidKind: "isVoid", LabelKind: "label", MetadataKind: "Metadata", TokenKind: "token", AMXKind: "x86amx"}[t.kind]...)
}

func appendAllMangled(dst []byte, types []*Type, separator string) []byte {
	for _, t := range types {
		dst = appendMangled(append(dst, separator...), t)
	}
	return dst
}
