package bitcode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/goir-dev/goir/internal/bitstream"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// attrGroup is a set of attributes at a slot: the function, the result (0) or a parameter (from 1).
type attrGroup struct {
	set  *lir.AttrSet
	slot uint64
}

// attrNumbering numbers the groups and the lists of groups. Records count both from one.
type attrNumbering struct {
	attrGroups      list[attrGroup]
	attrLists       [][]uint64
	attrListNumbers map[string]uint64 // by attrListKey
}

// eachGroup calls do for the groups of l that are not empty.
func eachGroup(l *lir.AttrList, do func(attrGroup)) {
	if l.Func != nil {
		do(attrGroup{l.Func, functionAttrSlot})
	}
	if l.Result != nil {
		do(attrGroup{l.Result, 0})
	}
	for i, set := range l.Params {
		if set != nil {
			do(attrGroup{set, uint64(i + 1)})
		}
	}
}

// attrListKey returns bytes that equal lists share, and none for the empty list. It reuses buffer.
func attrListKey(buffer []byte, l *lir.AttrList) []byte {
	key := buffer[:0]
	eachGroup(l, func(g attrGroup) { key = binary.LittleEndian.AppendUint64(key, g.slot<<32|uint64(g.set.ID())) })
	return key
}

func (w *walker) attrList(l *lir.AttrList) {
	if w.key = attrListKey(w.key, l); len(w.key) == 0 || w.attrListNumbers[string(w.key)] != 0 {
		return
	}
	var groups []uint64
	eachGroup(l, func(g attrGroup) {
		groups = append(groups, w.attrGroups.add(g)+1)
		for _, a := range g.set.All() {
			if a.Type != nil {
				w.typ(a.Type)
			}
		}
	})
	w.attrLists = append(w.attrLists, groups)
	w.attrListNumbers[string(w.key)] = uint64(len(w.attrLists))
}

// attrListID returns the number of a list, which is zero for the empty one.
func (e *encoder) attrListID(l *lir.AttrList) uint64 {
	e.key = attrListKey(e.key, l)
	return e.attrListNumbers[string(e.key)]
}

func (w *moduleWriter) attrTables() {
	if len(w.attrLists) == 0 {
		return
	}
	w.out.Begin(bitstream.NewBlock(blockAttrGroups))
	for i, g := range w.attrGroups.items {
		w.add(uint64(i+1), g.slot)
		for _, a := range g.set.All() {
			w.attr(a)
		}
		w.emit(codeAttrGroup)
	}
	w.out.End()
	w.out.Begin(bitstream.NewBlock(blockAttrLists))
	for _, groups := range w.attrLists {
		w.out.Record(codeAttrList, groups...)
	}
	w.out.End()
}

func (w *moduleWriter) attr(a lir.Attr) {
	if a.Kind == lir.AttrString {
		if a.Value == "" {
			w.terminated(attrKey, a.Key)
		} else {
			w.terminated(attrKeyValue, a.Key, a.Value)
		}
		return
	}
	switch code := uint64(attrCodes[a.Kind]); {
	case a.Kind == lir.AttrHybridPatchable:
		w.fail(errors.New("LLVM 22 cannot read the attribute hybrid_patchable from bitcode; write text instead"))
	case a.Kind == lir.AttrMemory:
		w.add(attrInt, code, a.Int|memoryVersion)
	case a.Kind.TakesInt():
		w.add(attrInt, code, a.Int)
	case a.Kind.TakesType() && a.Type == nil:
		w.add(attrNoType, code)
	case a.Kind.TakesType():
		w.add(attrType, code, w.typeID(a.Type))
	case a.Kind == lir.AttrRange:
		w.add(attrRange, code)
		w.ranges(a.Ranges)
	case a.Kind == lir.AttrInitializes:
		w.add(attrRangeList, code, uint64(len(a.Ranges)))
		w.ranges(a.Ranges)
	default:
		w.add(attrFlag, code)
	}
}

// terminated adds the form of a string attribute, and its strings with a zero after each.
func (w *moduleWriter) terminated(form uint64, texts ...string) {
	w.add(form)
	for _, text := range texts {
		if strings.IndexByte(text, 0) >= 0 {
			w.fail(fmt.Errorf("bitcode cannot hold the zero byte in attribute %q", texts[0]))
		}
		w.record = append(appendText(w.record, text), 0)
	}
}

// ranges adds the width of some ranges, and their bounds.
func (w *moduleWriter) ranges(ranges []lir.Range) {
	if len(ranges) == 0 {
		w.fail(errors.New("a range or initializes attribute has no range"))
		return
	}
	w.add(uint64(ranges[0].Lower.Width()))
	for _, r := range ranges {
		w.record = appendRange(w.record, r)
	}
}
