package llvmir

import (
	"fmt"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// ImportHooks import the intrinsics of one dialect.
type ImportHooks struct {
	// Dialect is registered with the context.
	Dialect *ir.Dialect
	// Intrinsic returns what imports the calls of an intrinsic, or nil if the dialect has no operation for it. It is
	// asked about the intrinsics that the module declares and that neither the llvm dialect nor an earlier hook has
	// taken.
	Intrinsic func(ctx *ir.Context, id lir.Intrinsic) IntrinsicImporter
}

// An IntrinsicImporter makes the operation for a call, with [Importer.Begin] and [Importer.Finish]. If it returns false
// instead, the call becomes an llvm.call_intrinsic. It runs on several goroutines at once. An error without a location
// is put at the call.
type IntrinsicImporter func(im *Importer, call *lir.Instruction) (bool, error)

// RegularIntrinsic returns the importer that makes an operation from a regular entry of its dialect's table.
func RegularIntrinsic(info *ir.OpInfo, entry *llvm.Intrinsic) IntrinsicImporter {
	kind := llvm.KindNone
	if info.DialectName() == llvm.Dialect.Name {
		kind = llvm.Kind(info.Index())
	}
	return func(im *Importer, call *lir.Instruction) (bool, error) {
		s, ok := im.beginIntrinsic(info, entry, call, call.Args())
		if !ok {
			return false, nil
		}
		return true, im.finishIntrinsic(s, kind, entry, call)
	}
}

// findIntrinsics chooses the importer of each intrinsic that the module declares.
func (im *Importer) findIntrinsics() {
	for _, hooks := range im.options.Hooks {
		im.ctx.Register(hooks.Dialect)
	}
	im.debug.intrinsics = map[lir.Intrinsic]IntrinsicImporter{}
	for _, f := range im.module.Functions {
		id, ok := f.Intrinsic()
		if _, known := im.debug.intrinsics[id]; ok && !known {
			im.debug.intrinsics[id] = im.importerOf(id)
		}
	}
}

func (im *Importer) importerOf(id lir.Intrinsic) IntrinsicImporter {
	name := id.String()
	for i := range llvm.Dialect.Ops {
		switch kind := llvm.Kind(i); {
		case kind.Intrinsic() == nil || kind.Intrinsic().Name != name:
		case kind.Intrinsic().Regular:
			return RegularIntrinsic(im.info(kind), kind.Intrinsic())
		default:
			return func(im *Importer, call *lir.Instruction) (bool, error) {
				return im.importSpecialIntrinsic(kind,
					call)
			}
		}
	}
	for _, hooks := range im.options.Hooks {
		if importer := hooks.Intrinsic(im.ctx, id); importer != nil {
			return importer
		}
	}
	return nil
}

// keepsDeclaration reports whether a function becomes an llvm.func. An intrinsic that has an operation does not.
func (im *Importer) keepsDeclaration(f *lir.Function) bool {
	id, ok := f.Intrinsic()
	return !ok || im.debug.intrinsics[id] == nil
}

// importIntrinsic imports the call at hand, whose callee's name starts with "llvm.". If it returns false, the call
// becomes an llvm.call.
func (im *Importer) importIntrinsic(call *lir.Instruction, callee *lir.Function) (bool, error) {
	id, ok := callee.Intrinsic()
	if !ok && im.options.Lossless {
		return false, nil // an llvm.call_intrinsic of an unknown name cannot be exported
	}
	// MLIR can export an argument that is metadata only from the intrinsic's own operation.
	hasMetadata := slices.ContainsFunc(call.Args(), isMetadata)
	if importer := im.debug.intrinsics[id]; importer != nil && (hasMetadata || !im.options.PreferUnregisteredIntrinsics) {
		if done, err := importer(im, call); done || err != nil {
			return true, err
		}
	}
	s := im.Begin(im.info(llvm.KindCallIntrinsic))
	if err := im.addIntrinsicArgs(s, call); err != nil {
		return true, err
	}
	s.SetOperandSegments(int32(len(call.Args())), im.addBundles(s))
	s.SetAttr("intrin", im.ctx.Str(callee.Name()))
	return true, im.finishIntrinsic(s, llvm.KindCallIntrinsic, &llvm.Intrinsic{Fastmath: true}, call)
}

// addIntrinsicArgs adds the operands of an llvm.call_intrinsic. The dialect has no values that are metadata, so such an
// argument is kept in an attribute, and poison holds its place.
func (im *Importer) addIntrinsicArgs(s *ir.OpState, call *lir.Instruction) error {
	var kept []ir.Attribute
	for i, arg := range call.Args() {
		if isMetadata(arg) {
			md := lir.ValueMetadata(arg)
			a := im.keepMetadata(md).attr
			if md == nil || a == nil {
				return fmt.Errorf("the llvm dialect has no place for the metadata that is argument %d of this call", i)
			}
			c := im.module.Context()
			kept, arg = append(kept, im.ctx.Array(im.ctx.Str(placeName(i)), a)), c.Poison(c.IntType(1))
		}
		s.Operands = append(s.Operands, im.Value(arg))
	}
	if len(kept) > 0 {
		s.SetAttr(keptMetadataArgs, im.ctx.Array(kept...))
	}
	return nil
}

func isMetadata(v lir.Value) bool { return v.Type().Kind() == lir.MetadataKind }

// beginIntrinsic starts the operation for a call, with args as its operands and immediates. It reports false if the
// operation cannot express the call, since it has no bundles or admits fewer types than the intrinsic.
func (im *Importer) beginIntrinsic(
	info *ir.OpInfo, entry *llvm.Intrinsic, call *lir.Instruction, args []lir.Value,
) (*ir.OpState, bool) {
	if len(call.Call().Bundles) > 0 && !entry.OpBundles {
		return nil, false
	}
	s, def := im.Begin(info), info.Def
	if len(s.Types) == 0 && entry.NumResults == 1 {
		s.Types = append(s.Types, im.Type(call.Type())) // llvm.intr.coro.end has a result, though that is void
	}
	if len(s.Types) != len(def.Results) || len(s.Types) > 0 && !admits(def.Results[0], s.Types[0]) {
		return nil, false
	}
	immediates := entry.Immediates
	for i, arg := range args {
		if len(immediates) > 0 && immediates[0].Position == i {
			k, ok := arg.(*lir.Constant)
			if !ok {
				return nil, false
			}
			a, constraint := im.constantAttr(k), def.Attrs[immediates[0].Slot].Constraint
			if a == nil || constraint != nil && !constraint.Match(a) {
				return nil, false
			}
			s.SetSlot(immediates[0].Slot, a)
			immediates = immediates[1:]
			continue
		}
		v := im.Value(arg)
		if len(def.Operands) == 0 || !admits(def.Operands[min(len(s.Operands), len(def.Operands)-1)], v.Type()) {
			return nil, false
		}
		s.Operands = append(s.Operands, v)
	}
	if entry.OpBundles {
		im.addBundles(s)
		if len(call.Call().Bundles) == 0 {
			s.SetAttr("op_bundle_tags", im.ctx.Array())
		}
	}
	return s, true
}

func admits(group ir.ValueDef, t ir.Type) bool { return group.Type == nil || group.Type.Match(t) }

// finishIntrinsic adds the flags and attributes of a call, and makes the operation.
func (im *Importer) finishIntrinsic(s *ir.OpState, kind llvm.Kind, entry *llvm.Intrinsic, call *lir.Instruction) error {
	if flags := call.Flags & lir.FastMath; flags != 0 && entry.Fastmath {
		s.SetAttr("fastmathFlags", im.fastMathAttr(flags))
	} else if flags != 0 {
		im.dropped(nil, "fast-math flags")
	}
	if entry.Range {
		if bounds, ok := call.Call().Attrs.Result.Get(lir.AttrRange); ok {
			s.SetAttr("range", im.constantRange(bounds.Ranges[0]))
		}
	}
	if err := im.callAttrs(s, kind, call); err != nil {
		return err
	}
	im.Finish()
	return nil
}
