package asm

import (
	"encoding/binary"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/goir-dev/goir/ir"
)

// fileState is shared by the goroutines that parse one file.
type fileState struct {
	advice func(opName string) string

	attrAliases aliasStore
	typeAliases aliasStore
	external    []ExternalResource // written only while one goroutine runs

	mutex     sync.Mutex
	distincts map[uint64]*ir.DistinctAttr
	resources map[string]*ir.Resource
}

func newFileState() *fileState {
	return &fileState{
		distincts: map[uint64]*ir.DistinctAttr{},
		resources: map[string]*ir.Resource{},
	}
}

// distinct returns the attribute that has a number in this file. At its first mention it is made to refer to referenced.
func (f *fileState) distinct(id uint64, referenced ir.Attribute) *ir.DistinctAttr {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	a := f.distincts[id]
	if a == nil {
		a = ir.NewDistinct(referenced)
		f.distincts[id] = a
	}
	return a
}

// resource returns the resource that has a key in this file.
func (f *fileState) resource(ctx *ir.Context, key string) *ir.Resource {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	r := f.resources[key]
	if r == nil {
		r = ctx.NewResource(key)
		f.resources[key] = r
	}
	return r
}

// ParseType returns the type that all of text spells.
func ParseType(ctx *ir.Context, text string) (ir.Type, error) {
	return NewElementScope(ctx).ParseType(text)
}

// ParseAttr returns the attribute that all of text spells.
func ParseAttr(ctx *ir.Context, text string) (ir.Attribute, error) {
	return NewElementScope(ctx).ParseAttr(text)
}

// An ElementScope reads the texts of single elements as parts of one file: in all of them, the number of a distinct
// attribute or the key of a resource means the same.
type ElementScope struct {
	ctx  *ir.Context
	file *fileState
	idle atomic.Pointer[Parser] // one whose storage can serve the next text
}

// NewElementScope returns a scope in which nothing has been mentioned.
func NewElementScope(ctx *ir.Context) *ElementScope {
	return &ElementScope{ctx: ctx, file: newFileState()}
}

// ParseType returns the type that all of text spells.
func (s *ElementScope) ParseType(text string) (ir.Type, error) {
	return parseWhole(s, text, (*Parser).Type)
}

// ParseAttr returns the attribute that all of text spells.
func (s *ElementScope) ParseAttr(text string) (ir.Attribute, error) {
	return parseWhole(s, text, (*Parser).Attr)
}

// Distinct returns the attribute with a number. At its first mention it is made to refer to referenced.
func (s *ElementScope) Distinct(number uint64, referenced ir.Attribute) *ir.DistinctAttr {
	return s.file.distinct(number, referenced)
}

// ForgetDistincts frees the numbers of distinct attributes, so that a later mention makes a new one.
func (s *ElementScope) ForgetDistincts() {
	s.file.mutex.Lock()
	defer s.file.mutex.Unlock()
	if len(s.file.distincts) > 0 {
		s.file.distincts = map[uint64]*ir.DistinctAttr{}
	}
}

// Resource returns the resource with a key, which its first mention makes.
func (s *ElementScope) Resource(key string) *ir.Resource { return s.file.resource(s.ctx, key) }

func parseWhole[E ir.Element](s *ElementScope, text string, read func(*Parser) E) (result E, err error) {
	source, p := ir.NewSource("<text>", []byte(text)), s.idle.Swap(nil)
	if p == nil {
		p = newParser(s.ctx, source, s.file)
	} else {
		p.restart(source)
	}
	defer s.idle.Store(p)
	err = try(func() {
		p.seek(0)
		e := read(p)
		if p.tok != EOF {
			p.Errorf(p.Pos(), "found trailing characters: '%s'", p.src[p.start:])
		}
		result = e
	})
	return result, err
}

func (p *Parser) denseResourceAttr(t ir.Type) ir.Attribute {
	p.open(Less)
	resource := p.file.resource(p.ctx, p.KeywordOrString())
	p.Expect(Greater)
	pos := p.Pos()
	if t == nil {
		t = p.ColonType()
	}
	shaped, ok := t.(ir.ShapedType)
	if !ok {
		p.Errorf(pos, "`dense_resource` expected a shaped type")
	}
	return ir.NewDenseResource(shaped, resource)
}

// fileMetadata reads the trailer, from {-# to #-}.
func (p *Parser) fileMetadata() {
	if p.Next(); p.Accept(metadataEnd) {
		return
	}
	p.List(func() {
		pos, key := p.Pos(), p.Keyword()
		switch p.Expect(Colon); key {
		case "dialect_resources":
			p.Bracketed(LBrace, p.dialectResources)
		case "external_resources":
			p.Bracketed(LBrace, p.externalResources)
		default:
			p.Errorf(pos, "unknown key '%s' in file metadata dictionary", key)
		}
	})
	p.Expect(metadataEnd)
}

func (p *Parser) dialectResources() {
	pos, dialect := p.Pos(), p.Keyword()
	if p.Expect(Colon); dialect != "builtin" && p.ctx.Dialect(dialect) == nil {
		p.Errorf(pos, "dialect '%s' is unknown", dialect)
	}
	p.Bracketed(LBrace, func() {
		pos, key := p.Pos(), p.KeywordOrString()
		if dialect != "builtin" {
			p.Errorf(pos, "unknown 'resource' key '%s' for dialect '%s'", key, dialect)
		}
		p.Expect(Colon)
		r := p.file.resource(p.ctx, key)
		r.Data, r.Alignment = p.blob(key)
	})
}

func (p *Parser) externalResources() {
	group := ExternalResource{Name: strings.Clone(p.Keyword())}
	p.Expect(Colon)
	p.Bracketed(LBrace, func() {
		entry := ResourceEntry{Key: strings.Clone(p.KeywordOrString())}
		switch p.Expect(Colon); {
		case p.AtKeyword("true") || p.AtKeyword("false"):
			entry.Kind, entry.Bool = BoolResource, p.take() == "true"
		case strings.HasPrefix(p.Text(), `"0x`):
			entry.Kind = BlobResource
			entry.Data, entry.Alignment = p.blob(entry.Key)
		default:
			entry.Kind, entry.Text = StringResource, strings.Clone(p.Quoted())
		}
		group.Entries = append(group.Entries, entry)
	})
	p.file.external = append(p.file.external, group)
}

// blob reads a string of hexadecimal digits: four bytes of alignment, and then the data.
func (p *Parser) blob(key string) (data []byte, alignment uint32) {
	ok := p.tok == StringLit
	if ok {
		data, ok = hexString(p.Text())
	}
	if !ok {
		p.Errorf(p.Pos(), "expected hex string blob for key '%s'", key)
	}
	if len(data) < 4 {
		p.Errorf(p.Pos(), "expected hex string blob for key '%s' to encode alignment in first 4 bytes", key)
	}
	if alignment = binary.LittleEndian.Uint32(data); alignment&(alignment-1) != 0 {
		p.Errorf(p.Pos(), "the alignment of blob '%s' is %d, which is not a power of 2", key, alignment)
	}
	p.Next()
	return data[4:], alignment
}
