package bytecode

import (
	"fmt"
	"io"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// ownProducer is what the header of our files names as their maker. It has no release number, so that a new release does
// not change a build's outputs.
const ownProducer = "goir"

// WriteOptions steer [Write]. The zero value gives the defaults.
type WriteOptions struct {
	// Version, if not nil, is the version of the format to write in place of the newest.
	Version *int
	// ElideResources keeps the names of the resources that the tree uses, and leaves out their data.
	ElideResources bool
	// ExternalResources are written along with the resources that the tree uses.
	ExternalResources []asm.ExternalResource
}

// Write writes root, which must be valid, as bytecode. The root may be any operation that has no operands, results or
// successors and uses no value from outside. What the chosen version cannot hold is an error, and w then receives nothing.
//
// The bytes depend only on the tree and the options.
func Write(w io.Writer, root *ir.Operation, opts WriteOptions) error {
	wr := &writer{ctx: root.Context(), version: Version}
	if opts.Version != nil {
		wr.version = *opts.Version
	}
	if wr.version < 0 || wr.version > Version {
		return fmt.Errorf("unsupported version requested %d, must be in range [0, %d]", wr.version, Version)
	}
	if root.NumOperands()+root.NumResults()+root.NumSuccessors() > 0 {
		return root.Errorf("cannot be the root of a bytecode file, since it has operands, results or successors")
	}
	wr.scope = &writeScope{owner: root}
	wr.ir.flagged(1, false) // The root is the one operation of a block without arguments.
	if wr.operation(root); wr.err != nil {
		return wr.err
	}
	out, err := wr.assemble(opts)
	if err != nil {
		return err
	}
	for _, piece := range out.pieces {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// A writer goes over the tree once. Each table is numbered in the order of first use, so an entry's number is known as
// soon as it is met.
type writer struct {
	ctx     *ir.Context
	version int
	// current is the operation being written, and err the first thing that could not be.
	current *ir.Operation
	err     error

	strings, dialects nameNumbers
	opNames           dialectRuns
	opNumbers         ptrmap.Map[ir.OpInfo, uint32]

	attrs, types elementList
	// numbers holds, by ID, one more than the place of an attribute or type in its table, or of properties in propertyRefs.
	numbers []uint32
	// lastLoc is the latest position in a source that was given an entry, and lastFile the number of its file's name.
	lastLoc       ir.Location
	lastLocNumber uint32
	lastSource    *ir.Source
	lastFile      uint32
	unknownLoc    *ir.LocationAttr

	propertyRefs  []propertyRef
	properties    encoder
	numProperties int
	layouts       ptrmap.Map[ir.OpInfo, []property]
	scratch       encoder

	resources       []*ir.Resource
	resourceNumbers map[*ir.Resource]int

	ir          encoder
	scope       *writeScope
	spareScopes []*writeScope
	blockSizes  []int       // a stack of the numbers of operations in the blocks of the open regions
	uses        []placedUse // scratch space
}

func (w *writer) failf(format string, args ...any) {
	if w.err == nil {
		w.err = w.current.Errorf(format, args...)
	}
}

// assemble lays out the header and the sections, once the operations are encoded.
func (w *writer) assemble(opts WriteOptions) (*pieceList, error) {
	// The resources add dialects and strings, and the dialects add strings.
	resourceOffsets, resources, err := w.resourceSections(opts)
	if err != nil {
		return nil, err
	}
	header := encoder(magic)
	header.count(w.version)
	header.terminated(ownProducer)
	out := new(pieceList)
	out.add(header)
	out.section(sectionDialects, w.dialectSection())

	var offsets encoder
	offsets.count(w.attrs.sizes.total)
	offsets.count(w.types.sizes.total)
	w.attrs.sizes.appendTo(&offsets)
	w.types.sizes.appendTo(&offsets)
	out.section(sectionElementOffsets, offsets)
	out.section(sectionElements, w.attrs.data, w.types.data)
	out.section(sectionIR, w.ir)
	out.section(sectionResourceOffsets, resourceOffsets)
	out.nest(sectionResources, resources)
	out.section(sectionStrings, w.stringSection())
	if w.version >= versionProperties {
		var count encoder
		count.count(w.numProperties)
		out.section(sectionProperties, count, w.properties)
	}
	return out, nil
}

func (w *writer) dialectSection() (e encoder) {
	e.count(len(w.dialects.list))
	for _, name := range w.dialects.list {
		if n := w.strings.number(name); w.version >= versionDialectVersions {
			e.flagged(n, false)
		} else {
			e.uint(n)
		}
	}
	if w.version >= versionElidedLocations {
		e.count(w.opNames.total)
	}
	w.opNames.appendTo(&e)
	return e
}

func (w *writer) stringSection() (e encoder) {
	all, size := w.strings.list, 0
	for _, s := range all {
		size += len(s) + 2 // with its end, and its length if that is small
	}
	e = make(encoder, 0, size+size/8)
	e.count(len(all))
	for i := len(all) - 1; i >= 0; i-- {
		e.count(len(all[i]) + 1)
	}
	for _, s := range all {
		e.terminated(s)
	}
	return e
}

// nameNumbers numbers strings in the order in which they are met.
type nameNumbers struct {
	list  []string
	index map[string]uint32
}

func (t *nameNumbers) number(s string) uint64 {
	n, ok := t.index[s]
	if !ok {
		if t.index == nil {
			t.index = map[string]uint32{}
		}
		n = uint32(len(t.list))
		t.list, t.index[s] = append(roomy(t.list, 1), s), n
	}
	return uint64(n)
}

// dialectRuns is a list of integers that each belong to a dialect. It is stored as runs: a dialect, a count and the items.
type dialectRuns struct {
	closed, open encoder
	dialect      string // of the open run
	number       uint64 // of that dialect
	inOpen       int
	total        int
}

func (r *dialectRuns) add(dialects *nameNumbers, dialect string, item uint64) {
	if r.inOpen == 0 || dialect != r.dialect {
		r.close()
		r.dialect, r.number = dialect, dialects.number(dialect)
	}
	r.open.reserve()
	r.open.uint(item)
	r.inOpen++
	r.total++
}

func (r *dialectRuns) close() {
	if r.inOpen > 0 {
		r.closed.uint(r.number)
		r.closed.count(r.inOpen)
		r.closed = append(r.closed, r.open...)
		r.open, r.inOpen = r.open[:0], 0
	}
}

func (r *dialectRuns) appendTo(e *encoder) {
	r.close()
	*e = append(*e, r.closed...)
}
