package asm

import (
	"io"
	"sync"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
)

// PrintOptions selects a form of the text. The zero value is the default form.
type PrintOptions struct {
	// Generic writes every operation in the generic form.
	Generic bool
	// DebugInfo writes the location of each operation and argument.
	DebugInfo bool
	// PrettyDebugInfo writes locations in a shorter form that cannot be parsed. It does not imply DebugInfo.
	PrettyDebugInfo bool
	// LocalScope writes the operation alone: no aliases, no resources and no last newline. Values are numbered from the
	// nearest isolated operation.
	LocalScope bool
	// SkipRegions writes {...} for each region, which cannot be parsed.
	SkipRegions bool
	// Verified promises that the tree is valid. Without it the tree is verified first, and is written in the generic form if
	// it is at fault.
	Verified bool
	// ElideElementsAbove, if not nil, replaces a constant of more elements by dense_resource<__elided__>.
	ElideElementsAbove *int64
	// HexElementsAbove, if not nil, is the most elements that a constant may have and not be written in hexadecimal. The
	// default is 100, and -1 is no limit.
	HexElementsAbove *int64
	// ElideResourcesAbove, if not nil, leaves out a resource whose text has more bytes.
	ElideResourcesAbove *int64
	// ExternalResources are written in the trailer, after the resources that the tree uses.
	ExternalResources []ExternalResource
}

// Append appends the text of root, which may be any operation, to dst. The text ends in a newline, unless root is nested
// in another operation: that is written as under [PrintOptions.LocalScope], but with its values numbered as in the whole tree.
// From where a type or attribute passes [ir.LimitExpansion], parts are written as <<ELIDED>>, which cannot be parsed.
func Append(dst []byte, root *ir.Operation, opts PrintOptions) []byte {
	p := newPrinter(root.Context(), opts)
	p.buf = dst
	p.file(root)
	return p.buf
}

// Print writes what [Append] appends, a piece at a time. It fails if w does, or on passing [ir.LimitExpansion].
func Print(w io.Writer, root *ir.Operation, opts PrintOptions) error {
	p := newPrinter(root.Context(), opts)
	p.out = w
	p.file(root)
	p.flush()
	return p.err
}

// A document is what the printers of one text share. Only distinct, resources and overflowed change while several run.
type document struct {
	ctx  *ir.Context
	opts PrintOptions
	// sideBySide says that several goroutines may work on the text.
	sideBySide bool
	// top is the operation in which the numbering of values starts.
	top *ir.Operation
	// topResults holds the names of its results.
	topResults []valueName
	// starts holds each region's first numbers, in the generic form.
	starts regionStarts
	// aliases is nil where everything is written in place.
	aliases *aliasTable
	// distinct and resources are in the order in which the text first mentions them.
	distinct  firstUses[*ir.DistinctAttr]
	resources firstUses[*ir.Resource]
	// numberDistinct, if not nil, stands in for distinct.
	numberDistinct func(*ir.DistinctAttr) int
	// maxExpansion bounds the text of one element, and overflowed says that one has passed it.
	maxExpansion int64
	overflowed   atomic.Bool
}

func newPrinter(ctx *ir.Context, opts PrintOptions) *Printer {
	doc := &document{ctx: ctx, opts: opts, maxExpansion: ctx.Limits.Of(ir.LimitExpansion)}
	return &Printer{doc: doc, names: new(namer), defaultDialect: "builtin"}
}

func (p *Printer) file(root *ir.Operation) {
	doc := p.doc
	p.start(root)
	if root.Parent() != nil || doc.opts.LocalScope {
		p.operation(root)
		return
	}
	doc.aliases = findAliases(doc, root)
	p.aliasDefinitions(false)
	p.operation(root)
	p.Byte('\n')
	p.aliasDefinitions(true)
	p.trailer()
}

// start settles the form of the text, and where the numbering of values starts.
func (p *Printer) start(root *ir.Operation) {
	doc := p.doc
	installStringer(doc.ctx)
	doc.top, doc.sideBySide = root, parallel.Workers(2, doc.ctx.Threads) > 1
	for doc.top.Parent() != nil && (!doc.opts.LocalScope || !doc.top.Has(ir.IsolatedFromAbove)) {
		doc.top = doc.top.Parent()
	}
	if !doc.opts.Generic && !doc.opts.Verified && ir.Verify(doc.top) != nil {
		doc.opts.Generic = true
	}
	if doc.opts.Generic {
		doc.starts.count(doc.top)
	}
	doc.topResults = p.nameResults(nil, doc.top, new(nameScope))
}

// installStringer gives the String methods of a context's types, attributes and operations their text.
func installStringer(ctx *ir.Context) {
	ctx.SetStringer(&ir.Stringer{Element: elementString, Operation: operationString})
}

func elementString(e ir.Element) string {
	p := newPrinter(e.Context(), PrintOptions{})
	p.spell(e, showType)
	return string(p.buf)
}

func operationString(op *ir.Operation) string {
	const longestElement = 1 << 16 // that is of use in a message
	p := newPrinter(op.Context(), PrintOptions{Generic: true, LocalScope: true, ElideElementsAbove: new(int64(16))})
	p.doc.maxExpansion = min(p.doc.maxExpansion, longestElement)
	p.file(op)
	return string(p.buf)
}

// firstUses numbers things in the order in which they are met.
type firstUses[T comparable] struct {
	mutex sync.Mutex
	list  []T
	index map[T]int
}

// number returns the number of x. A worker cannot know what the text before its batch mentions, so if x is new it has the
// batch written again, in its turn.
func (u *firstUses[T]) number(p *Printer, x T) int {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	n, ok := u.index[x]
	switch {
	case ok || p.finder != nil:
	case p.batch != nil:
		p.outOfTurn = true
	default:
		if u.index == nil {
			u.index = map[T]int{}
		}
		n = len(u.list)
		u.list, u.index[x] = append(u.list, x), n
	}
	return n
}
