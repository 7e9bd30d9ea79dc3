package llvmir

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// The attributes in which an import keeps what the llvm dialect has no place for, and which an export restores. They
// hold only what MLIR parses, and MLIR's own export ignores them. kept_node.go gives the form of metadata and
// constants.
const (
	keptDialect   = "goir"
	keptNamespace = keptDialect + "."

	keptSourceFilename = keptNamespace + "source_filename" // it also marks a lossless import
	keptNamedMetadata  = keptNamespace + "named_metadata"  // pairs of a name and a list of nodes
	keptMetadata       = keptNamespace + "metadata"        // pairs of a kind and a node
	keptAttributes     = keptNamespace + "attributes"      // lists like passthrough, by placeName
	keptMetadataArgs   = keptNamespace + "metadata_args"   // of an intrinsic: pairs of a placeName and metadata
	keptFlags          = keptNamespace + "flags"           // keptFlagNames
	keptUnwind         = keptNamespace + "unwind"          // of inline assembly
	keptTail           = keptNamespace + "tail"            // of an intrinsic
	keptStorage        = keptNamespace + "storage"
	keptPartition      = keptNamespace + "partition"
	keptSection        = keptNamespace + "section" // of a declared function
	keptTLSModel       = keptNamespace + "tls_model"
	keptCodeModel      = keptNamespace + "code_model"
	keptSanitizer      = keptNamespace + "sanitizer"          // sanitizerNames
	keptConvention     = keptNamespace + "calling_convention" // LLVM's number
	keptAddrSpace      = keptNamespace + "addr_space"         // of a function, if it is not that of the layout
	keptPrefix         = keptNamespace + "prefix"
	keptPrologue       = keptNamespace + "prologue"
)

var tlsModelNames = [...]string{
	lir.LocalDynamic: "localdynamic", lir.InitialExec: "initialexec", lir.LocalExec: "localexec",
}

// sanitizerNames is in the order of the bits of a lir.Sanitizer.
var sanitizerNames = [...]string{
	"no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit",
}

var keptFlagNames = [...]struct {
	bits lir.Flags
	name string
}{
	{lir.SameSign, "samesign"}, {lir.SwiftError, "swifterror"}, {lir.Reassoc, "reassoc"}, {lir.NoNaNs, "nnan"},
	{lir.NoInfs, "ninf"}, {lir.NoSignedZeros, "nsz"}, {lir.AllowReciprocal, "arcp"}, {lir.Contract, "contract"},
	{lir.ApproxFunc, "afn"},
}

// flagsNamed returns the flag with a name, all the fast-math flags for a name that starts so, and otherwise none.
func flagsNamed(name string) lir.Flags {
	for _, flag := range keptFlagNames {
		if flag.name == name {
			return flag.bits
		}
	}
	return flagIf(strings.HasPrefix(name, "fast-math"), lir.FastMath)
}

// placeName names the function, its result or an argument.
func placeName(place int) string {
	switch place {
	case functionPlace:
		return "function"
	case resultPlace:
		return "result"
	}
	return "arg" + strconv.Itoa(place)
}

// restore applies a kept attribute of op, which has become a global or the given instructions.
func (e *Exporter) restore(op *ir.Operation, attr ir.NamedAttr, instructions []*lir.Instruction) error {
	var err error
	switch kind := llvm.KindOf(op); {
	case kind == llvm.KindCallIntrinsic && attr.Name == keptMetadataArgs: // part of the call
	case op == e.root: // left to restoreModule, once there are globals
	case kind == llvm.KindFunc, kind == llvm.KindGlobal, kind == llvm.KindAlias, kind == llvm.KindIFunc:
		name, _ := op.Attr("sym_name").(*ir.StringAttr)
		err = e.restoreGlobal(e.Global(name.Value()), attr)
	case len(instructions) > 0: // else it was folded, and the hint has nothing to hint at
		err = e.restoreInstruction(instructions[len(instructions)-1], attr)
	}
	return keptError(attr, err)
}

var (
	errKeptName  = errors.New("it does not apply here")
	errKeptValue = errors.New("its value is malformed")
)

func keptError(attr ir.NamedAttr, err error) error {
	if err != nil {
		return fmt.Errorf("attribute '%s' cannot be converted to LLVM IR: %w", attr.Name, err)
	}
	return nil
}

// restoreModule applies the kept attributes of the root.
func (e *Exporter) restoreModule() error {
	for _, attr := range e.root.Discardable().Entries() {
		var err error
		switch {
		case attr.Name == keptSourceFilename:
			err = setString(&e.module.SourceFilename, attr.Value)
		case attr.Name == keptNamedMetadata:
			err = eachPair(attr.Value, e.restoreNamedMetadata)
		case dialectOf(attr) == keptDialect:
			err = errKeptName
		}
		if err != nil {
			return keptError(attr, err)
		}
	}
	return nil
}

// isLossless reports whether the module comes from a lossless import.
func (e *Exporter) isLossless() bool { return e.root.Attr(keptSourceFilename) != nil }

// needsDefaultFlags is false for a lossless import without debug information, which must come out as it went in.
func (e *Exporter) needsDefaultFlags() bool {
	return !e.isLossless() ||
		slices.ContainsFunc(e.module.NamedMetadata, func(n *lir.NamedMetadata) bool { return n.Name == "llvm.dbg.cu" })
}

func (e *Exporter) restoreNamedMetadata(name string, value ir.Attribute) error {
	list, ok := value.(*ir.ArrayAttr)
	if !ok {
		return errKeptValue
	}
	for _, elem := range list.Elems() {
		node, err := e.restoreNode(elem)
		if err != nil {
			return err
		}
		e.module.AddNamedMetadata(name, node)
	}
	return nil
}

func (e *Exporter) restoreGlobal(g *lir.Global, attr ir.NamedAttr) (err error) {
	f, v, value := g.AsFunction(), g.AsVariable(), attr.Value
	switch name := attr.Name; {
	case g == nil:
		return errKeptName
	case name == keptStorage:
		return setKeyword(&g.Storage, value, lir.DLLExport, lir.DLLStorage.String)
	case name == keptTLSModel && g.ThreadLocal != lir.NotThreadLocal:
		modelName := func(t lir.ThreadLocal) string { return tlsModelNames[t] }
		return setKeyword(&g.ThreadLocal, value, lir.LocalExec, modelName)
	case name == keptPartition:
		return setString(&g.Partition, value)
	case name == keptMetadata && g.AsAlias() == nil:
		return eachPair(value, func(kind string, value ir.Attribute) error {
			node, err := e.restoreNode(value)
			g.AddMetadata(e.ctx.MDKind(kind), node)
			return err
		})
	case name == keptCodeModel && v != nil:
		return setKeyword(&v.CodeModel, value, lir.LargeCodeModel, lir.CodeModel.String)
	case name == keptSanitizer && v != nil:
		return eachString(value, func(mark string) bool {
			bit := slices.Index(sanitizerNames[:], mark)
			v.Sanitizer |= 1 << max(bit, 0)
			return bit >= 0
		})
	case name == keptSection && f != nil:
		return setString(&f.Section, value)
	case name == keptAttributes && f != nil:
		return e.restoreAttrs(&f.Attrs, f.NumArgs(), value)
	case name == keptConvention && f != nil:
		return restoreConvention(&f.Conv, value)
	case name == keptAddrSpace && f != nil: // applied when the function was declared
		return nil
	case name == keptPrefix && f != nil:
		f.Prefix, err = e.restoreConstant(value)
		return err
	case name == keptPrologue && f != nil:
		f.Prologue, err = e.restoreConstant(value)
		return err
	}
	return errKeptName
}

func (e *Exporter) restoreInstruction(in *lir.Instruction, attr ir.NamedAttr) error {
	switch {
	case attr.Name == keptMetadata:
		return eachPair(attr.Value, func(kind string, value ir.Attribute) error {
			node, err := e.restoreNode(value)
			if kind == "dbg" {
				return errKeptValue
			}
			in.SetMetadata(e.builder.MDKind(kind), node)
			return err
		})
	case attr.Name == keptAttributes && in.Call() != nil:
		return e.restoreAttrs(&in.Call().Attrs, len(in.Args()), attr.Value)
	case attr.Name == keptConvention && in.Call() != nil:
		return restoreConvention(&in.Call().Conv, attr.Value)
	case attr.Name == keptUnwind && in.Call() != nil:
		if asm, ok := in.Callee().(*lir.InlineAsm); ok {
			asm.Unwinds = true
			return nil
		}
	case attr.Name == keptTail && in.Op() == lir.Call:
		return setKeyword(&in.Call().Tail, attr.Value, lir.NoTail, lir.TailKind.String)
	case attr.Name == keptFlags:
		allowed := flagIf(in.Op() == lir.ICmp, lir.SameSign) | flagIf(in.Op() == lir.Alloca, lir.SwiftError) |
			flagIf(in.TakesFastMath(), lir.FastMath)
		return eachString(attr.Value, func(name string) bool {
			flag := flagsNamed(name) & allowed
			in.Flags |= flag
			return flag != 0
		})
	}
	return errKeptName
}

// functionAddrSpace returns the address space that a function is in.
func (e *Exporter) functionAddrSpace(op *ir.Operation) (uint32, error) {
	const maxAddrSpace = 1<<24 - 1
	value := op.Discardable().Get(keptAddrSpace)
	if value == nil {
		return e.module.Layout.ProgramAddrSpace, nil
	}
	number, ok := value.(*ir.IntegerAttr)
	if !ok || !ir.IsSignlessInt(number.Type(), 32) || number.Uint64() > maxAddrSpace {
		return 0, keptError(ir.NamedAttr{Name: keptAddrSpace}, errKeptValue)
	}
	return uint32(number.Uint64()), nil
}

func restoreConvention(conv *lir.CallingConv, value ir.Attribute) error {
	const maxConvention = 1023
	number, ok := value.(*ir.IntegerAttr)
	if !ok || !ir.IsSignlessInt(number.Type(), 32) || number.Uint64() > maxConvention {
		return errKeptValue
	}
	*conv = lir.CallingConv(number.Uint64())
	return nil
}

func (e *Exporter) restoreAttrs(list *lir.AttrList, numArgs int, value ir.Attribute) error {
	places, ok := value.(*ir.DictAttr)
	if !ok {
		return errKeptValue
	}
	list.Params = slices.Clone(list.Params) // those of an intrinsic may be shared
	for _, place := range places.Entries() {
		attrs, err := e.restoreAttrList(place.Value)
		if err != nil {
			return err
		}
		switch i, _ := strconv.Atoi(strings.TrimPrefix(place.Name, "arg")); {
		case place.Name == placeName(functionPlace):
			list.Func = e.ctx.AddAttrs(list.Func, attrs...)
		case place.Name == placeName(resultPlace):
			list.Result = e.ctx.AddAttrs(list.Result, attrs...)
		case i >= 0 && i < numArgs && place.Name == placeName(i):
			list.SetParam(i, e.ctx.AddAttrs(list.Param(i), attrs...))
		default:
			return fmt.Errorf("there is no '%s'", place.Name)
		}
	}
	return nil
}

// restoreAttrList reads a list like passthrough, in which a value may also be a type or a list of ranges.
func (e *Exporter) restoreAttrList(value ir.Attribute) (attrs []lir.Attr, err error) {
	list, ok := value.(*ir.ArrayAttr)
	if !ok {
		return nil, errKeptValue
	}
	for _, entry := range list.Elems() {
		key, value, _ := splitPair(entry)
		kind, _ := lir.AttrKindByName(key)
		a := lir.Attr{Kind: kind}
		if t, ok := value.(*ir.TypeAttr); ok && kind.TakesType() {
			a.Type, err = e.Type(t.Value())
		} else if ranges, ok := value.(*ir.ArrayAttr); ok && (kind == lir.AttrRange || kind == lir.AttrInitializes) {
			a.Ranges, err = restoreRanges(ranges.Elems(), kind)
		} else if parsed, failure := parseAttrList(keptAttributes, []ir.Attribute{entry}); failure == nil {
			a = parsed[0]
		} else {
			err = failure
		}
		if err != nil {
			return nil, err
		}
		attrs = append(attrs, a)
	}
	return attrs, nil
}

func restoreRanges(elems []ir.Attribute, kind lir.AttrKind) (ranges []lir.Range, err error) {
	for _, elem := range elems {
		bounds, ok := llvm.AsConstantRangeAttr(elem)
		if !ok || kind == lir.AttrInitializes && integerBits(bounds.LowerAttr()).Width() != 64 {
			return nil, errKeptValue
		}
		lower, upper := integerBits(bounds.LowerAttr()), integerBits(bounds.UpperAttr())
		ranges = append(ranges, lir.Range{Lower: lower, Upper: upper})
	}
	if len(ranges) == 0 || kind == lir.AttrRange && len(ranges) > 1 {
		return nil, errKeptValue
	}
	return ranges, nil
}
