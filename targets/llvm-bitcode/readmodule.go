package bitcode

import (
	"strings"

	"github.com/goir-dev/goir/internal/bitstream"
	"github.com/goir-dev/goir/internal/llvmupgrade"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// moduleReader reads all but the function bodies.
type moduleReader struct {
	decoder
	stringTable    string
	hasStringTable bool
	oldNames       map[uint64]string // of globals by their numbers, before there was a string table

	layout               string
	hasLayout            bool // it is parsed, and can no longer change
	sections, collectors []string
	comdats              []*lir.Comdat
	initializers         []initializer
	defined              []*body // in the order of their blocks
	numFound             int
}

// initializer is a field of a global that waits for a constant.
type initializer struct {
	field **lir.Constant
	id    uint64
}

func (m *moduleReader) moduleBlock() {
	m.enter()
	if !m.hasStringTable {
		m.findOldNames()
	}
	// The number of globals is not stated. Each has a name, and a record with perhaps a body.
	const shortName, smallGlobalBits = 8, 512
	guess := min(len(m.stringTable)/shortName, int(m.in.Remaining()/smallGlobalBits))
	m.module.Grow(guess / 2)
	m.globals, m.initializers = make([]valueEntry, 0, guess), make([]initializer, 0, guess/2)
	for entry := m.next(); entry != bitstream.EndOfBlock; entry = m.next() {
		if entry == bitstream.SubBlock {
			m.subBlock()
		} else {
			m.moduleRecord()
		}
	}
	m.settleLayout()
	if m.numFound < len(m.defined) {
		m.failf("the body of function %q is missing", m.defined[m.numFound].fn.Name())
	}
	for _, pending := range m.initializers {
		*pending.field = m.constantAt(pending.id)
	}
}

// findOldNames looks ahead for the module's symbol table, which follows the globals that it names.
func (m *moduleReader) findOldNames() {
	m.oldNames = map[uint64]string{}
	d := decoder{reader: m.reader, in: m.in.Fork()}
	for d.in.Remaining() > 0 {
		switch entry := d.in.Next(); {
		case entry == bitstream.Record:
		case entry != bitstream.SubBlock:
			return // a fault is found again, in its turn
		case d.in.Code == bitstream.BlockInfoID:
			d.in.ReadBlockInfo()
		case d.in.Code != blockNames:
			d.in.Skip()
		default:
			for d.enter(); d.nextRecord(); {
				id := d.pop()
				if d.in.Code == codeFunctionName {
					d.pop() // the offset of the body
				}
				m.oldNames[id] = textOf(d.rest)
			}
		}
	}
}

func (m *moduleReader) subBlock() {
	switch m.in.Code {
	case bitstream.BlockInfoID:
		m.in.ReadBlockInfo()
	case blockTypes:
		m.typeBlock()
	case blockAttrGroups:
		m.attrGroupBlock()
	case blockAttrLists:
		m.attrListBlock()
	case blockConstants:
		m.constantBlock(&m.globals, &m.records)
	case blockMetadataKinds:
		m.metadataKindBlock()
	case blockMetadata:
		m.metadataBlock()
	case blockBundleTags:
		m.bundleTags = m.nameBlock()
	case blockSyncScopes:
		m.syncScopes = m.nameBlock()
	case blockFunction:
		if m.numFound == len(m.defined) {
			m.failf("a function body belongs to no function")
		}
		m.defined[m.numFound].in = m.in.Fork()
		m.numFound++
		m.in.Skip()
	default:
		m.in.Skip()
	}
}

func (m *moduleReader) nameBlock() []string {
	var names []string
	for m.enter(); m.nextRecord(); {
		names = append(names, textOf(m.rest))
	}
	return names
}

func (m *moduleReader) moduleRecord() {
	switch m.in.Code {
	case moduleFormat:
		m.version = m.below(m.pop(), moduleVersion+1, "module format")
		if m.version == moduleVersion && !m.hasStringTable {
			m.failf("%v: the string table is missing", bitstream.ErrTruncated)
		}
	case moduleTriple, moduleDataLayout:
		if m.hasLayout {
			m.failf("the target is named after the first global")
		} else if m.in.Code == moduleTriple {
			m.module.Triple = textOf(m.rest)
		} else {
			m.layout = textOf(m.rest)
		}
	case moduleAsm:
		if m.module.InlineAsm = textOf(m.rest); len(m.rest) > 0 && !strings.HasSuffix(m.module.InlineAsm, "\n") {
			m.module.InlineAsm += "\n"
		}
	case moduleSourceFilename:
		m.module.SourceFilename = textOf(m.rest)
	case moduleSection:
		m.sections = append(m.sections, textOf(m.rest))
	case moduleGC:
		m.collectors = append(m.collectors, textOf(m.rest))
	case moduleComdat:
		m.comdat()
	case moduleVariable:
		m.variable()
	case moduleFunction:
		m.function()
	case moduleAlias, moduleOldAlias, moduleIFunc:
		m.alias()
	}
}

// settleLayout parses the data layout, whose upgrade depends on the triple.
func (m *moduleReader) settleLayout() {
	if m.hasLayout {
		return
	}
	layout, err := m.ctx.ParseDataLayout(llvmupgrade.DataLayout(m.layout, m.module.Triple))
	if err != nil {
		m.failf("the data layout %q is invalid: %v", m.layout, err)
	}
	m.module.Layout, m.hasLayout = layout, true
}
