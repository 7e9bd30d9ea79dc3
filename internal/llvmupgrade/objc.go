package llvmupgrade

import (
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// arcFunctions are the functions of Objective-C's runtime, without "objc_", that have an intrinsic.
const arcFunctions = "autorelease autoreleasePoolPop autoreleasePoolPush autoreleaseReturnValue copyWeak destroyWeak " +
	"initWeak loadWeak loadWeakRetained moveWeak release retain retainAutorelease retainAutoreleaseReturnValue " +
	"retainAutoreleasedReturnValue retainBlock storeStrong storeWeak unsafeClaimAutoreleasedReturnValue " +
	"retainedObject unretainedObject unretainedPointer retain_autorelease sync_enter sync_exit " +
	"arc_annotation_topdown_bbstart arc_annotation_topdown_bbend arc_annotation_bottomup_bbstart " +
	"arc_annotation_bottomup_bbend"

const (
	arcUse        = "clang.arc.use"
	arcMarkerName = "clang.arc.retainAutoreleasedReturnValueMarker"
)

// arcRuntime turns the runtime calls of a module that was compiled with reference counting into intrinsics.
func (u *upgrader) arcRuntime() error {
	var old []*lir.Function
	rules := map[*lir.Function]*rule{}
	add := func(name, intrinsic string) {
		f := u.module.Lookup(name).AsFunction()
		if f == nil {
			return
		}
		d := &declaration{u, name, f.ValueType().Result(), f.ValueType().Members()}
		if r := d.becomes(intrinsic, d.result, d.params, arcCall); !r.refused {
			r.optional = true
			old, rules[f] = append(old, f), r
		}
	}
	add(arcUse, "objc.clang.arc.use")
	if u.arcMarker() {
		for name := range strings.FieldsSeq(arcFunctions) {
			add("objc_"+name, "objc."+strings.ReplaceAll(name, "_", "."))
		}
	}
	if err := u.apply(old, rules); err != nil || len(old) == 0 {
		return err
	}
	used := u.usedConstants()
	u.module.RemoveGlobals(func(g *lir.Global) bool { return rules[g.AsFunction()] != nil && !used[g.Addr()] })
	return nil
}

func arcCall(s *site) lir.Value {
	call := s.callSuccessor(s.args...)
	call.Call().Tail = s.old.Call().Tail
	return call
}

// arcMarker makes a module flag of the named metadata that marks an old module, and reports whether that was there.
func (u *upgrader) arcMarker() bool {
	list := u.module.LookupNamedMetadata(arcMarkerName)
	if list == nil || len(list.Nodes) == 0 || len(list.Nodes[0].Resolved().Operands()) == 0 {
		return false
	}
	marker, ok := list.Nodes[0].Resolved().Operands()[0].(lir.MDString)
	if !ok {
		return false
	}
	if strings.Count(string(marker), "#") == 1 {
		marker = lir.MDString(strings.Replace(string(marker), "#", ";", 1))
	}
	u.module.AddFlag(flagError, arcMarkerName, marker)
	u.module.RemoveNamedMetadata(func(name string) bool { return name == arcMarkerName })
	return true
}

// usedConstants returns the constants that the code and the data of the module hold.
func (u *upgrader) usedConstants() map[*lir.Constant]bool {
	var work []*lir.Constant
	add := func(values []lir.Value) {
		for _, v := range values {
			if k, ok := v.(*lir.Constant); ok {
				work = append(work, k)
			}
		}
	}
	for _, v := range u.module.Variables {
		work = append(work, v.Init)
	}
	for _, a := range u.module.Aliases {
		work = append(work, a.Target)
	}
	for _, f := range u.module.Functions {
		work = append(work, f.Personality, f.Prefix, f.Prologue)
		for in := range instructions(f) {
			if add(in.Operands()); in.Call() != nil {
				for _, bundle := range in.Call().Bundles {
					add(bundle.Operands)
				}
			}
		}
	}
	used := map[*lir.Constant]bool{nil: true}
	for len(work) > 0 {
		k := work[len(work)-1]
		if work = work[:len(work)-1]; !used[k] {
			used[k], work = true, append(work, k.Operands()...)
		}
	}
	return used
}
