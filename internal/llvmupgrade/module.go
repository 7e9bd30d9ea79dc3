package llvmupgrade

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

const flagList = "llvm.module.flags"

// The behaviors of module flags.
const (
	flagError, flagOverride, flagMax, flagMin = 1, 4, 7, 8
)

// structors adds the third field to lists of constructors and destructors that have two.
func (u *upgrader) structors() {
	for _, name := range [...]string{"llvm.global_ctors", "llvm.global_dtors"} {
		old := u.module.Lookup(name).AsVariable()
		if old == nil || old.Init == nil || old.Init.Type().Kind() != lir.ArrayKind {
			continue
		}
		pair := old.Init.Type().Elem()
		if pair.Kind() != lir.StructKind || pair.Len() != 2 {
			continue
		}
		null := u.ctx.Zero(u.ctx.PointerType(0))
		entry := u.ctx.StructType([]*lir.Type{pair.At(0), pair.At(1), null.Type()}, false)
		var entries []*lir.Constant
		for _, k := range old.Init.Operands() {
			entries = append(entries, u.ctx.Aggregate(entry,
				[]*lir.Constant{u.ctx.Element(k, 0), u.ctx.Element(k, 1), null}))
		}
		u.module.RemoveGlobals(func(g *lir.Global) bool { return g == &old.Global })
		v := u.module.NewVariable(name, u.ctx.ArrayType(entry, uint64(len(entries))), 0)
		v.Linkage, v.Init = old.Linkage, u.ctx.Aggregate(v.ValueType(), entries)
	}
}

// linkerOptions copies the options from the module flag that once held them.
func (u *upgrader) linkerOptions() {
	const name = "llvm.linker.options"
	if options, ok := u.module.Flag("Linker Options").(*lir.MDNode); ok && u.module.LookupNamedMetadata(name) == nil {
		list := u.module.AddNamedMetadata(name)
		for _, md := range options.Operands() {
			if option, ok := md.(*lir.MDNode); ok {
				list.Nodes = append(list.Nodes, option)
			}
		}
	}
}

// sections removes the spaces from the section of Objective-C's categories.
func (u *upgrader) sections() {
	for _, v := range u.module.Variables {
		if strings.HasPrefix(v.Section, "__DATA, __objc_catlist") {
			parts := strings.Split(v.Section, ",")
			for i := range parts {
				parts[i] = strings.TrimSpace(parts[i])
			}
			v.Section = strings.Join(parts, ",")
		}
	}
}

// A flag is a module flag that can be changed.
type flag struct {
	behavior uint64
	key      lir.MDString
	value    lir.Metadata
}

// editFlags lets edit change each well-formed module flag.
func (u *upgrader) editFlags(edit func(*flag)) {
	list := u.module.LookupNamedMetadata(flagList)
	if list == nil {
		return
	}
	for i, n := range list.Nodes {
		fields := n.Resolved().Operands()
		if len(fields) != 3 {
			continue
		}
		behavior, isNumber := intValue(fields[0])
		if key, isString := fields[1].(lir.MDString); isNumber && isString {
			old := flag{behavior, key, fields[2]}
			f := old
			if edit(&f); f != old {
				list.Nodes[i] = u.ctx.Tuple(u.int(32, int64(f.behavior)), f.key, f.value)
			}
		}
	}
}

func (u *upgrader) moduleFlags() {
	var swift uint64 // Swift once kept its versions in the high bytes of a flag of Objective-C.
	u.editFlags(func(f *flag) {
		switch key := string(f.key); {
		case key == "PIC Level" && (f.behavior == flagError || f.behavior == flagMax):
			f.behavior = flagMin
		case key == "PIE Level" && f.behavior == flagError:
			f.behavior = flagMax
		case (key == "branch-target-enforcement" || strings.HasPrefix(key, "sign-return-address")) &&
			f.behavior == flagError:
			f.behavior = flagMin
		case key == "amdgpu_code_object_version":
			f.key = "amdhsa_code_object_version"
		case key == "Objective-C Image Info Section":
			if section, ok := f.value.(lir.MDString); ok {
				f.value = lir.MDString(strings.ReplaceAll(string(section), " ", ""))
			}
		case key == "Objective-C Garbage Collection":
			if v, ok := intValue(f.value); ok && !f.value.(*lir.Constant).Type().IsInt(8) {
				f.behavior, f.value, swift = flagError, u.int(8, int64(v)), v>>8
			}
		}
	})
	m := u.module
	if m.Flag("Objective-C Image Info Version") != nil && m.Flag("Objective-C Class Properties") == nil {
		m.AddFlag(flagOverride, "Objective-C Class Properties", u.int(32, 0))
	}
	if swift != 0 {
		m.AddFlag(flagError, "Swift ABI Version", u.int(32, int64(swift&0xff)))
		m.AddFlag(flagError, "Swift Major Version", u.int(8, int64(swift>>16)))
		m.AddFlag(flagError, "Swift Minor Version", u.int(8, int64(swift>>8)))
	}
}

// branchProtection moves Arm's branch protection from the module's flags to its functions. A flag of 1 stands for all
// functions; a flag of 2 says that each has its own attribute.
func (u *upgrader) branchProtection() {
	if !hasAnyPrefix(u.module.Triple, "arm", "thumb", "aarch64") {
		return
	}
	const signs, signsAll, usesKeyB = "sign-return-address", "sign-return-address-all", "sign-return-address-with-bkey"
	switches := []string{"branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack"}
	on := map[string]bool{}
	for _, key := range append(slices.Clip(switches), signs, signsAll, usesKeyB) {
		value := intOrZero(u.module.Flag(key))
		if value == 2 {
			return
		}
		on[key] = value == 1
	}
	on[signsAll], on[usesKeyB] = on[signs] && on[signsAll], on[signs] && on[usesKeyB]
	defaults := []lir.Attr{lir.StringAttr(signs, "non-leaf"), lir.StringAttr(signs+"-key", "a_key")}
	if on[signsAll] {
		defaults[0].Value = "all"
	}
	if on[usesKeyB] {
		defaults[1].Value = "b_key"
	}
	for _, f := range u.module.Functions {
		if !f.HasBody() {
			continue
		}
		set := &f.Attrs.Func
		if on[signs] {
			*set = u.ctx.AddAttrs(u.ctx.Attrs(defaults...), (*set).All()...)
		} else if scope, _ := (*set).GetString(signs); scope == "none" {
			u.takeString(set, signs)
			u.takeString(set, signs+"-key")
		}
		for _, key := range switches {
			if value, given := (*set).GetString(key); value == "false" {
				u.takeString(set, key)
			} else if value == "true" || !given && on[key] {
				*set = u.ctx.AddAttrs(*set, lir.StringAttr(key, ""))
			}
		}
	}
	u.editFlags(func(f *flag) {
		if on[string(f.key)] {
			f.behavior, f.value = flagMin, u.int(32, 2)
		}
	})
}
