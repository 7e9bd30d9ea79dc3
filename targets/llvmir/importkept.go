package llvmir

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A loss is a kind of hint that the import drops.
type loss struct {
	class lossClass
	name  string
}

type lossClass uint8

const (
	metadataLoss lossClass = iota
	attributeLoss
	flagLoss
	layoutLoss
	otherLoss
)

func (l loss) String() string {
	name := strconv.Quote(l.name)
	bare := name[1 : len(name)-1]
	return [...]string{
		metadataLoss: "!" + bare, attributeLoss: "attribute " + bare, flagLoss: "module flag " + name,
		layoutLoss: "data layout " + bare, otherLoss: bare,
	}[l.class]
}

// lose notes that the instruction, global or module at hand loses a hint.
func (im *Importer) lose(l loss) {
	im.lost = append(im.lost, l)
	if im.options.ExpensiveWarnings {
		im.warnf("dropped %s", l)
		return
	}
	if im.attrCache.losses == nil {
		im.attrCache.losses = map[loss]int{}
	}
	im.attrCache.losses[l]++
}

func (im *Importer) loseAll(losses []loss) {
	for _, l := range losses {
		im.lose(l)
	}
}

// finishModuleInfo runs last of all, on the main importer, with all those that imported bodies (itself among them). It
// gives the warning that counts the losses.
func (im *Importer) finishModuleInfo(workers []*Importer) error {
	counts := map[loss]int{}
	for _, worker := range workers {
		if worker != nil {
			for l, n := range worker.attrCache.losses {
				counts[l] += n
			}
		}
	}
	if len(counts) == 0 {
		return nil
	}
	var items []string
	for _, l := range slices.SortedFunc(maps.Keys(counts), func(a, b loss) int {
		return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.name, b.name))
	}) {
		items = append(items, fmt.Sprintf("%s (%d)", l, counts[l]))
	}
	format := "dropped hints that the llvm dialect has no place for: %s; --lossless keeps most kinds"
	if im.options.Lossless {
		format = "dropped hints that no attribute can hold: %s"
	}
	im.warnings = append(im.warnings, ir.Warningf(im.inputLoc(), format, strings.Join(items, ", ")))
	return nil
}

// dropped notes that the instruction or global at hand loses a hint that is not metadata, such as the flag samesign.
// With Lossless a flag is kept in s instead, unless s is nil. So is swifterror in any case.
func (im *Importer) dropped(s *ir.OpState, what string) {
	var flags lir.Flags
	if im.instruction != nil && s != nil {
		flags = im.instruction.Flags & flagsNamed(what)
	}
	if flags == 0 || !im.options.Lossless && flags != lir.SwiftError {
		im.lose(loss{otherLoss, what})
		return
	}
	var names []string
	for _, flag := range keptFlagNames {
		if flags&flag.bits != 0 {
			names = append(names, flag.name)
		}
	}
	s.SetAttr(keptFlags, im.ctx.Array(im.stringAttrs(names)...))
}

// metadataMatters reports whether the object file, or what the program does, depends on a kind of attachment.
func (im *Importer) metadataMatters(kind lir.MDKind) bool {
	switch kind {
	case lir.KindAssociated, lir.KindAbsoluteSymbol, lir.KindExclude, lir.KindKCFIType, lir.KindImplicitRef:
		return true
	case lir.KindType:
		// A test for a type that no global has is false.
		return slices.ContainsFunc([]string{
			"llvm.type.test", "llvm.public.type.test", "llvm.type.checked.load", "llvm.type.checked.load.relative",
		}, func(name string) bool { return im.module.Lookup(name) != nil })
	}
	return false
}

func cannotKeep(kind string) error {
	return fmt.Errorf("!%s cannot be imported: it changes the program, and no attribute can hold its operands", kind)
}

// namedMetadataMatters is metadataMatters for a node of named metadata.
func namedMetadataMatters(name string, node *lir.MDNode) bool {
	switch name {
	case "wasm.custom_sections", "llvm.printf.fmts", "llvm.linker.options", "llvm.dependent-libraries":
		return true
	case "nvvm.annotations":
		return slices.ContainsFunc(node.Operands(), func(md lir.Metadata) bool {
			text, _ := md.(lir.MDString)
			return text == "texture" || text == "surface" || text == "sampler" || text == "managed"
		})
	}
	return false
}

// shapesValue reports whether an attribute says how an argument or a result is passed.
func shapesValue(a lir.Attr) bool {
	switch a.Kind {
	case lir.AttrByRef, lir.AttrByVal, lir.AttrInAlloca, lir.AttrInReg, lir.AttrNest, lir.AttrPreallocated,
		lir.AttrSExt, lir.AttrStackAlignment, lir.AttrStructRet, lir.AttrSwiftAsync, lir.AttrSwiftError,
		lir.AttrSwiftSelf, lir.AttrZExt:
		return true
	}
	return false
}

// shapesBehavior reports whether a function attribute of a call changes the code for it, or what may be done around it.
func shapesBehavior(a lir.Attr) bool {
	switch a.Key {
	case "cmse_nonsecure_call", "no_caller_saved_registers", "no_callee_saved_registers":
		return true
	}
	switch a.Kind {
	case lir.AttrConvergent, lir.AttrNoCfCheck, lir.AttrPreallocated, lir.AttrReturnsTwice, lir.AttrStrictFP:
		return true
	}
	return strings.HasPrefix(a.Key, "aarch64_")
}

// The places of attributes other than the arguments, which count from zero.
const (
	functionPlace = -2
	resultPlace   = -1
)

// leftAttrs gathers what is kept of the attributes of a function or a call that the dialect has no place for.
type leftAttrs struct {
	callee *lir.Function // of a call, if it is known
	kept   [][]lir.Attr  // by place, from functionPlace
	// implied is set for the declaration of an intrinsic, whose attributes follow from its name.
	implied bool
}

// leave keeps attributes or counts them as lost. A call loses nothing that its callee says too.
func (im *Importer) leave(left *leftAttrs, place int, attrs []lir.Attr) {
	if len(attrs) == 0 || left.implied {
		return
	}
	isIntrinsic := left.callee != nil && isReserved(left.callee)
	for i := range attrs {
		a := &attrs[i]
		switch {
		case im.options.Lossless, place != functionPlace && !isIntrinsic && shapesValue(*a) && im.ownsPassing():
		case left.calleeHas(place, a):
			continue
		case place != functionPlace || isIntrinsic || !shapesBehavior(*a):
			im.lose(loss{attributeLoss, attrName(*a)})
			continue
		}
		index := place - functionPlace
		if missing := index + 1 - len(left.kept); missing > 0 {
			left.kept = append(left.kept, make([][]lir.Attr, missing)...)
		}
		left.kept[index] = append(left.kept[index], *a)
	}
}

// ownsPassing reports whether attributes decide how the function or call at hand passes values. For inline assembly the
// constraints do.
func (im *Importer) ownsPassing() bool {
	if im.instruction == nil {
		return true
	}
	_, isAsm := im.instruction.Callee().(*lir.InlineAsm)
	return !isAsm
}

func (l *leftAttrs) calleeHas(place int, a *lir.Attr) bool {
	if l.callee == nil {
		return false
	}
	set := l.callee.Attrs.Func
	if place == resultPlace {
		set = l.callee.Attrs.Result
	} else if place >= 0 {
		set = l.callee.Attrs.Param(place)
	}
	all := set.All()
	for i := range all {
		if b := &all[i]; b.Kind == a.Kind && b.Key == a.Key {
			return b.Int == a.Int && b.Value == a.Value && b.Type == a.Type && slices.Equal(b.Ranges, a.Ranges)
		}
	}
	return false
}

func (im *Importer) keepAttrs(s *ir.OpState, left *leftAttrs) {
	if len(left.kept) == 0 {
		return
	}
	var entries []ir.NamedAttr
	for index, attrs := range left.kept {
		if len(attrs) > 0 {
			name := placeName(index + functionPlace)
			entries = append(entries, ir.NamedAttr{Name: name, Value: im.attrEntries(attrs)})
		}
	}
	s.SetAttr(keptAttributes, im.ctx.Dict(entries...))
}

// keepGlobalDetails keeps or counts the fields of a global that the dialect has no place for.
func (im *Importer) keepGlobalDetails(s *ir.OpState, g *lir.Global) {
	c := im.ctx
	keep := func(name, value string) {
		if value != "" {
			s.SetAttr(name, c.Str(value))
		}
	}
	keep(keptStorage, g.Storage.String())
	keep(keptPartition, g.Partition)
	// The general model is right for any variable, and only slower.
	if g.ThreadLocal > lir.GeneralDynamic && im.options.Lossless {
		keep(keptTLSModel, tlsModelNames[g.ThreadLocal])
	} else if g.ThreadLocal > lir.GeneralDynamic {
		im.lose(loss{otherLoss, g.ThreadLocal.String()})
	}
	if v := g.AsVariable(); v != nil {
		keep(keptCodeModel, v.CodeModel.String())
		im.keepSanitizerMarks(s, v.Sanitizer)
	}
	if f := g.AsFunction(); f != nil {
		im.keepData(s, keptPrefix, f.Prefix)
		im.keepData(s, keptPrologue, f.Prologue)
		if !f.HasBody() && im.options.Lossless {
			keep(keptSection, f.Section)
		}
	}
}

func (im *Importer) keepSanitizerMarks(s *ir.OpState, marks lir.Sanitizer) {
	var names []string
	for bit, name := range sanitizerNames {
		if marks>>bit&1 != 0 && im.options.Lossless {
			names = append(names, name)
		} else if marks>>bit&1 != 0 {
			im.lose(loss{otherLoss, name})
		}
	}
	if len(names) > 0 {
		s.SetAttr(keptSanitizer, im.ctx.Array(im.stringAttrs(names)...))
	}
}

// keepData keeps the data before or at the start of a function, if there is any.
func (im *Importer) keepData(s *ir.OpState, name string, data *lir.Constant) {
	if data == nil {
		return
	}
	if kept := im.keepMetadata(data).attr; kept != nil {
		s.SetAttr(name, kept)
	} else {
		im.fail(fmt.Errorf("the %s data of this function cannot be imported: no attribute can hold such a constant",
			strings.TrimPrefix(name, keptNamespace)))
	}
}
