package bytecode

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

// Detect reports whether data starts as MLIR bytecode does.
func Detect(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

// Read reads and verifies MLIR bytecode, as [asm.Parse] does text. The result's resources refer to the bytes of source.
// Errors are [ir.Diagnostic] values; one about the encoding gives the offset of the byte where it was noticed.
func Read(ctx *ir.Context, source *ir.Source, opts asm.ParseOptions) (*ir.Operation, error) {
	start := ctx.FileLoc(source.Name(), 0, 0).Loc()
	if uint64(len(source.Data())) > ir.MaxSourceSize {
		return nil, ir.Errorf(start, "the input is larger than the limit of 4 GiB")
	}
	f, builder := &file{ctx: ctx, data: slices.Clip(source.Data()), advice: opts.Advice, scope: asm.NewElementScope(ctx)}, ir.NewBuilder(ctx)
	f.recordDefs = sync.OnceValue(func() []*ir.RecordDef { return llvmRecordDefs(ctx) })
	body := builder.NewBlock()
	if fault := catch(func() { f.read(body) }); fault != nil {
		err := ir.Errorf(start, "cannot read the bytecode at byte %d: %s", fault.offset, fault.message)
		if fault.advice != "" {
			err = err.Notef(start, "%s", fault.advice)
		}
		if f.producer != "" {
			err = err.Notef(start, "it is of version %d, written by %q", f.version, f.producer)
		}
		return nil, err
	}
	root, err := wellformed.Root(builder, body, start, opts.NoImplicitModule)
	if err == nil && !opts.NoVerify {
		err = ir.Verify(root)
	}
	if err != nil {
		return nil, err
	}
	if opts.ExternalResources != nil {
		*opts.ExternalResources = f.external
	}
	return root, nil
}

// A file holds the tables of the bytecode being read. They do not change once the operations are being read.
type file struct {
	ctx    *ir.Context
	data   []byte
	advice func(opName string) string

	version  uint64
	producer string
	scope    *asm.ElementScope

	strings    []string // parts of data
	dialects   []string
	opKinds    []opKind
	properties []span
	resources  []*ir.Resource
	external   []asm.ExternalResource
	recordDefs func() []*ir.RecordDef // by code
	elementTable
}

// A span is a stretch of the file.
type span struct{ start, end uint32 }

func spanOf(c cursor) span { return span{uint32(c.pos), uint32(len(c.data))} }

func (f *file) open(s span) cursor { return cursor{f.data[:s.end], int(s.start)} }

// An opKind is an entry of the table of operation names.
type opKind struct {
	info *ir.OpInfo
	// wasRegistered says that the writer knew the operation, and laid out its properties by its definition.
	wasRegistered bool
	layout        []property
}

var sectionNames = [numSections]string{
	"strings", "dialects", "attributes and types", "offsets of attributes and types", "operations", "resources",
	"offsets of resources", "a dialect's version", "properties",
}

// read appends the top-level operations to body.
func (f *file) read(body *ir.Block) {
	c := cursor{data: f.data}
	f.readHeader(&c)
	var sections [numSections]*cursor
	for c.left() > 0 {
		start := c.pos
		id, content := c.section()
		if sections[id] != nil {
			c.failAt(start, "a second section of %s", sectionNames[id])
		}
		sections[id] = &content
	}
	need := func(id sectionID) *cursor {
		if sections[id] == nil {
			c.failf("the section of %s is missing", sectionNames[id])
		}
		return sections[id]
	}
	f.readStrings(need(sectionStrings))
	f.readDialects(need(sectionDialects))
	// Operations load their dialects, which takes about as long as a large index does.
	steps := [...]func(){
		func() {
			f.readOpKinds(need(sectionDialects))
			if f.version >= versionProperties {
				f.readPropertyTable(need(sectionProperties))
			}
			if sections[sectionResources] != nil || sections[sectionResourceOffsets] != nil {
				f.readResources(need(sectionResourceOffsets), need(sectionResources))
			}
		},
		func() { f.listElements(need(sectionElementOffsets), need(sectionElements)) },
	}
	const worthAGoroutine = 64 << 10
	threads := parallel.Workers(len(f.data)/worthAGoroutine, f.ctx.Threads)
	sideBySide(len(steps), threads, func() *file { return f }, func(_ *file, i int) { steps[i]() })
	f.decodeEntries()
	f.readOperations(need(sectionIR), body)
}

func (f *file) readHeader(c *cursor) {
	if !Detect(f.data) {
		c.failf("the input is not MLIR bytecode")
	}
	c.pos = len(magic)
	f.version = c.uint()
	if f.producer = c.terminated(); f.version > Version {
		c.failAt(len(magic), "version %d is newer than %d, the newest that can be read", f.version, Version)
	}
}

// readStrings reads the lengths, which come last first and count a closing zero, and then the bytes.
func (f *file) readStrings(c *cursor) {
	f.strings = make([]string, c.count())
	end := len(c.data)
	for i := len(f.strings) - 1; i >= 0; i-- {
		size := c.uint()
		if size == 0 || c.pos > end || size > uint64(end-c.pos) {
			c.failf("string %d cannot have %d bytes", i, size)
		}
		end -= int(size)
		f.strings[i] = unsafe.String(&c.data[end], size-1)
	}
	if c.pos != end {
		c.failf("the strings do not fill their section")
	}
}

func (f *file) string(c *cursor) string { return f.strings[c.index(len(f.strings), "string")] }

// flaggedString reads the number of a string, which has a flag from some version on.
func (f *file) flaggedString(c *cursor, since uint64) (string, bool) {
	if f.version < since {
		return f.string(c), false
	}
	i, flag := c.flagged()
	return f.strings[c.within(i, len(f.strings), "string")], flag
}

func (f *file) readDialects(c *cursor) {
	f.dialects = make([]string, c.count())
	for i := range f.dialects {
		name, versioned := f.flaggedString(c, versionDialectVersions)
		if versioned {
			c.failf("dialect '%s' comes with a version, which only its own code could read", name)
		}
		f.dialects[i] = name
	}
}

// readOpKinds reads the rest of the section of dialects.
func (f *file) readOpKinds(c *cursor) {
	if f.version >= versionElidedLocations {
		f.opKinds = make([]opKind, 0, c.count())
	}
	for c.left() > 0 {
		dialect := f.dialects[c.index(len(f.dialects), "dialect")]
		for range c.count() {
			name, wasRegistered := f.flaggedString(c, versionProperties)
			kind := opKind{info: f.opInfo(c, dialect, name), wasRegistered: wasRegistered}
			if wasRegistered {
				kind.layout = propertyLayout(kind.info.Def, int(f.version))
			}
			f.opKinds = append(f.opKinds, kind)
		}
	}
}

func (f *file) opInfo(c *cursor, dialect, rest string) *ir.OpInfo {
	name := strings.Clone(dialect)
	if rest != "" {
		name += "." + rest
	}
	if name == "" || strings.IndexByte(name, 0) >= 0 {
		c.failf("%q is no name for an operation", name)
	}
	info := f.ctx.OpInfo(name)
	if info.Dialect() == nil && !f.ctx.AllowUnregistered {
		unknown := &fault{offset: c.pos}
		unknown.message = "dialect '" + dialect + "' is unknown. To admit '" + name + "', pass --allow-unregistered-dialect"
		if f.advice != nil {
			unknown.advice = f.advice(name)
		}
		panic(unknown)
	}
	return info
}
