package llvmir

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// attrImport is what the importers of a module share about attributes and metadata.
type attrImport struct {
	mu         sync.Mutex
	identities map[identityKey]*ir.DistinctAttr

	groupsOnce sync.Once
	usedGroups map[lir.Metadata]bool // the access groups and alias scopes that instructions name
}

// attrImportCache is what each importer keeps about attributes and metadata.
type attrImportCache struct {
	params    ptrmap.Map[lir.AttrSet, splitSet]
	calls     ptrmap.Map[lir.AttrSet, placedSet]
	functions [2]ptrmap.Map[lir.AttrSet, placedSet] // of declarations, and of definitions
	effects   map[lir.MemoryEffects]ir.Attribute
	nodes     [numNodeRoles]ptrmap.Map[lir.MDNode, importedNode]
	kept      ptrmap.Map[lir.MDNode, keptNode]
	depth     stackDepth // of the node being converted
	losses    map[loss]int

	signatures memoTable[signatureMemo]
	loops      [16]loopMemo

	// These are scratch space for one operation.
	dicts       []ir.Attribute
	attachments []lir.Attachment
}

// A splitSet is a set of attributes, as those that the dialect has and the rest.
type splitSet struct {
	attrs *ir.DictAttr
	rest  []lir.Attr
}

// A placedSet is a splitSet for one kind of operation, with the slot of each entry, or -1.
type placedSet struct {
	splitSet
	slots []int
}

func (split splitSet) placedIn(def *ir.OpDef) placedSet {
	placed := placedSet{splitSet: split}
	for _, attr := range split.attrs.Entries() {
		placed.slots = append(placed.slots, def.Slot(attr.Name))
	}
	return placed
}

func (set *placedSet) addTo(s *ir.OpState) {
	for i, attr := range set.attrs.Entries() {
		if slot := set.slots[i]; slot >= 0 {
			s.SetSlot(slot, attr.Value)
		} else {
			s.Attrs = append(s.Attrs, attr)
		}
	}
}

// globalAttrs adds to the state of a variable, function, alias or ifunc its attributes, its metadata other than !dbg,
// and whatever the dialect has no place for. The caller has set the name, type, linkage, visibility, unnamed_addr,
// dso_local, thread_local, constant, externally_initialized, alignment, address space, section, comdat, convention,
// personality and garbage collector.
func (im *Importer) globalAttrs(s *ir.OpState, g *lir.Global) error {
	if f := g.AsFunction(); f != nil {
		im.functionAttrs(s, f)
	} else if v := g.AsVariable(); v != nil && v.Attrs != nil {
		s.SetAttr("target_specific_attrs", im.attrEntries(v.Attrs.All()))
	}
	im.keepGlobalDetails(s, g)
	im.attrCache.attachments = g.AppendMetadata(im.attrCache.attachments[:0], im.module.Context())
	return im.attach(s, im.attrCache.attachments)
}

func (im *Importer) functionAttrs(s *ir.OpState, f *lir.Function) {
	var rest leftAttrs
	_, rest.implied = f.Intrinsic()
	if set := f.Attrs.Func; set != nil {
		defined := f.HasBody()
		cache := &im.attrCache.functions[oneIf(defined)]
		split, ok := cache.Get(set)
		if !ok {
			split = im.splitFunctionSet(set, defined).placedIn(s.Info.Def)
			cache.Set(set, split)
		}
		split.addTo(s)
		im.leave(&rest, functionPlace, split.rest)
	}
	memo := im.signatureAttrs(f, &rest)
	s.SetSlot(llvm.SlotFuncArgAttrs, memo.args)
	s.SetSlot(llvm.SlotFuncResAttrs, memo.results)
	im.keepAttrs(s, &rest)
}

// signatureAttrs converts the attributes of the parameters and the result of a function.
func (im *Importer) signatureAttrs(f *lir.Function, rest *leftAttrs) signatureMemo {
	t, memos := f.ValueType(), &im.attrCache.signatures
	memo := memos.at(hashAttrs(uint32(t.ID()), &f.Attrs))
	if known := memo.function; known != nil && known.ValueType() == t && sameAttrs(&known.Attrs, &f.Attrs) {
		return *memo
	}
	made := signatureMemo{function: f}
	dicts, needed, whole := im.attrCache.dicts[:0], false, true
	for i, t := range t.Members() {
		split := im.declaredParam(f.Attrs.Param(i), t, false)
		dicts, needed, whole = append(dicts, split.attrs), needed || split.attrs.Len() > 0, whole && len(split.rest) == 0
		im.leave(rest, i, split.rest)
	}
	if im.attrCache.dicts = dicts; needed {
		made.args = im.ctx.Array(dicts...)
	}
	split := im.declaredParam(f.Attrs.Result, t.Result(), true)
	if split.attrs.Len() > 0 {
		made.results = im.ctx.Array(split.attrs)
	}
	if im.leave(rest, resultPlace, split.rest); whole && len(split.rest) == 0 {
		memos.replace(memo, made)
	}
	return made
}

// splitFunctionSet converts the attributes of a function. Those without a name in the dialect become its passthrough.
func (im *Importer) splitFunctionSet(set *lir.AttrSet, defined bool) splitSet {
	var split splitSet
	var named []ir.NamedAttr
	var passed []lir.Attr
	for _, a := range set.All() {
		attr := im.functionAttr(a, set)
		if attr.Value != nil {
			named = append(named, attr)
		}
		switch {
		case a.Kind.TakesType():
			split.rest = append(split.rest, a)
		case attr.Name == "", alsoPassedThrough(a), im.options.Lossless && !defined && onlyExportedWithBody(a):
			passed = append(passed, a)
		}
	}
	if len(passed) > 0 {
		named = append(named, ir.NamedAttr{Name: "passthrough", Value: im.attrEntries(passed)})
	}
	split.attrs = im.ctx.Dict(named...)
	return split
}

// alsoPassedThrough reports whether the reference lists an attribute in passthrough though it has a name of its own.
func alsoPassedThrough(a lir.Attr) bool {
	return a.Key == "target-cpu" || a.Key == "prefer-vector-width" || a.Key == "reciprocal-estimates"
}

// onlyExportedWithBody reports whether the export, like the reference's, leaves a named attribute off a declaration.
func onlyExportedWithBody(a lir.Attr) bool {
	return a.Kind == lir.AttrVScaleRange ||
		a.Kind == lir.AttrString && a.Key != "target-features" && a.Key != "frame-pointer"
}

// behaviorName returns the name of the unit attribute that functions and calls have for a kind, or "".
func behaviorName(kind lir.AttrKind) string {
	switch kind {
	case lir.AttrConvergent:
		return "convergent"
	case lir.AttrNoUnwind:
		return "no_unwind"
	case lir.AttrWillReturn:
		return "will_return"
	case lir.AttrNoInline:
		return "no_inline"
	case lir.AttrAlwaysInline:
		return "always_inline"
	case lir.AttrInlineHint:
		return "inline_hint"
	}
	return ""
}

// functionAttr returns the attribute of llvm.func that stands for a, a member of set. It has no name if there is none,
// and no value if a says nothing.
func (im *Importer) functionAttr(a lir.Attr, set *lir.AttrSet) ir.NamedAttr {
	c := im.ctx
	switch a.Kind {
	case lir.AttrString:
		return im.stringFunctionAttr(a.Key, a.Value, set)
	case lir.AttrOptimizeNone:
		return ir.NamedAttr{Name: "optimize_none", Value: c.Unit()}
	case lir.AttrMemory:
		return ir.NamedAttr{Name: "memory_effects", Value: im.memoryEffects(lir.MemoryEffects(a.Int))}
	case lir.AttrUWTable:
		return ir.NamedAttr{Name: "uwtable_kind", Value: llvm.NewUWTableKindAttr(c, llvm.UWTableKind(min(a.Int, 2)))}
	case lir.AttrVScaleRange:
		scale := llvm.NewVScaleRangeAttr(c, c.I32(int32(a.Int>>32)), c.I32(int32(a.Int)))
		return ir.NamedAttr{Name: "vscale_range", Value: scale}
	}
	if name := behaviorName(a.Kind); name != "" {
		return ir.NamedAttr{Name: name, Value: c.Unit()}
	}
	return ir.NamedAttr{}
}

// armModes holds groups of keys, each with its name in the dialect. A function can have one name of a group: the first
// that applies.
var armModes = [...][]struct{ key, name string }{{
	{"aarch64_pstate_sm_enabled", "arm_streaming"},
	{"aarch64_pstate_sm_body", "arm_locally_streaming"},
	{"aarch64_pstate_sm_compatible", "arm_streaming_compatible"},
}, {
	{"aarch64_new_za", "arm_new_za"},
	{"aarch64_in_za", "arm_in_za"},
	{"aarch64_out_za", "arm_out_za"},
	{"aarch64_inout_za", "arm_inout_za"},
	{"aarch64_preserves_za", "arm_preserves_za"},
}}

func (im *Importer) stringFunctionAttr(key, value string, set *lir.AttrSet) ir.NamedAttr {
	c := im.ctx
	named := func(value ir.Attribute) ir.NamedAttr {
		return ir.NamedAttr{Name: strings.ReplaceAll(key, "-", "_"), Value: value}
	}
	switch key {
	case "target-cpu", "tune-cpu", "reciprocal-estimates", "prefer-vector-width", "denormal-fp-math",
		"denormal-fp-math-f32", "fp-contract", "instrument-function-entry", "instrument-function-exit":
		return named(c.Str(value))
	case "no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math":
		return named(c.Bool(value == "true"))
	case "frame-pointer":
		if kind, ok := llvm.FramePointerKindNone.Def().Lookup(value); ok {
			return named(llvm.FramePointerKind(kind).Attr(c))
		}
	case "target-features":
		features := strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
		if !slices.ContainsFunc(features, func(f string) bool { return f[0] != '+' && f[0] != '-' }) {
			return named(llvm.NewTargetFeaturesAttr(c, im.stringAttrs(features)))
		}
	}
	for _, group := range armModes {
		for _, mode := range group {
			if mode.key == key {
				return ir.NamedAttr{Name: mode.name, Value: c.Unit()}
			}
			if _, taken := set.GetString(mode.key); taken {
				break
			}
		}
	}
	return ir.NamedAttr{}
}

func (im *Importer) stringAttrs(values []string) []ir.Attribute {
	attrs := make([]ir.Attribute, len(values))
	for i, value := range values {
		attrs[i] = im.ctx.Str(value)
	}
	return attrs
}

const (
	readsAllMemory  lir.MemoryEffects = (1<<(2*lir.NumMemoryLocations) - 1) / 3
	anyMemoryEffect                   = 3 * readsAllMemory
)

// memoryEffects returns nil for effects that rule nothing out.
func (im *Importer) memoryEffects(e lir.MemoryEffects) ir.Attribute {
	if e &= anyMemoryEffect; e == anyMemoryEffect {
		return nil
	}
	cache := &im.attrCache
	if cache.effects == nil {
		cache.effects = map[lir.MemoryEffects]ir.Attribute{}
	}
	if cache.effects[e] == nil {
		at := func(loc lir.MemoryLocation) llvm.ModRefInfo { return llvm.ModRefInfo(e.At(loc)) }
		cache.effects[e] = llvm.NewMemoryEffectsAttr(im.ctx, at(lir.OtherMem), at(lir.ArgMem), at(lir.InaccessibleMem),
			at(lir.ErrnoMem), at(lir.TargetMem0), at(lir.TargetMem1))
	}
	return cache.effects[e]
}

// attrEntries lists attributes as passthrough does: each as its key, or as an array of its key and its value.
func (im *Importer) attrEntries(attrs []lir.Attr) *ir.ArrayAttr {
	c := im.ctx
	entries := make([]ir.Attribute, len(attrs))
	for i, a := range attrs {
		var value ir.Attribute
		switch {
		case a.Value != "":
			value = c.Str(a.Value)
		case a.Kind.TakesInt():
			value = c.Str(strconv.FormatUint(a.Int, 10))
		case a.Type != nil:
			value = im.typeAttr(a.Type)
		case len(a.Ranges) > 0:
			ranges := make([]ir.Attribute, len(a.Ranges))
			for j, r := range a.Ranges {
				ranges[j] = im.constantRange(r)
			}
			value = c.Array(ranges...)
		}
		if entries[i] = c.Str(attrName(a)); value != nil {
			entries[i] = c.Array(entries[i], value)
		}
	}
	return c.Array(entries...)
}

func attrName(a lir.Attr) string {
	if a.Kind == lir.AttrString {
		return a.Key
	}
	return a.Kind.String()
}
