package llvmupgrade

import (
	"slices"
	"strings"
)

// DataLayout returns today's form of the data layout that a bitcode file gives for a target.
func DataLayout(layout, triple string) string {
	var l layoutSpecs
	if layout != "" {
		l = strings.Split(layout, "-")
	}
	arch, _, _ := strings.Cut(triple, "-")
	switch {
	case hasAnyPrefix(arch, "spirv32", "spirv64") || arch == "spir" || arch == "spir64":
		l.require("G", "G1")
	case arch == "riscv64" || arch == "loongarch64":
		l.replace("n64", "n32:64")
	case arch == "amdgcn" || arch == "r600":
		l.amdgpu(arch == "amdgcn")
	case isAArch64(arch):
		if len(l) > 0 {
			l.require("Fn32", "Fn32")
		}
		l.addMixedPointers()
	case hasAnyPrefix(arch, "sparc", "wasm", "powerpc64", "ppc64"),
		hasAnyPrefix(arch, "mips64", "mipsn32", "mipsisa64") && !slices.Contains(l, "m:m"):
		if i := slices.Index(l, "i64:64"); i > 0 && !slices.Contains(l, "i128:128") {
			l = slices.Insert(l, i+1, "i128:128")
		}
	case hasAnyPrefix(arch, "x86_64", "amd64"):
		l.x86(triple)
	case len(arch) == 4 && arch[0] == 'i' && arch[2:] == "86":
		l.x86(triple)
		if isMSVC(triple) {
			l.replace("f80:32", "f80:128")
		}
	}
	if strings.Contains(triple, "-aix") && len(l) > 0 && !slices.Contains(l, "f64:32:64") {
		at := slices.Index(l, "S128")
		if at < 0 {
			at = len(l)
		}
		l = slices.Insert(l, at, "f64:32:64")
	}
	return strings.Join(l, "-")
}

func isAArch64(arch string) bool { return hasAnyPrefix(arch, "aarch64", "arm64") }

func isMSVC(triple string) bool {
	_, environment, windows := strings.Cut(strings.Replace(triple, "-win32", "-windows", 1), "-windows")
	return windows && !slices.ContainsFunc([]string{"-gnu", "-itanium", "-cygnus"}, func(other string) bool {
		return strings.Contains(environment, other)
	})
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// layoutSpecs is a data layout, split at its dashes.
type layoutSpecs []string

// require appends spec unless one with the given prefix is there.
func (l *layoutSpecs) require(prefix, spec string) {
	if !slices.ContainsFunc(*l, func(s string) bool { return strings.HasPrefix(s, prefix) }) {
		*l = append(*l, spec)
	}
}

// replace changes a specification that is neither the first nor the last.
func (l *layoutSpecs) replace(old, spec string) {
	if i := slices.Index(*l, old); i > 0 && i < len(*l)-1 {
		(*l)[i] = spec
	}
}

func (l *layoutSpecs) amdgpu(gcn bool) {
	l.require("G", "G1")
	if gcn {
		const nonIntegral = "ni:7:8:9"
		l.require("ni", nonIntegral)
		if last := &(*l)[len(*l)-1]; *last == "ni:7" || *last == "ni:7:8" {
			*last = nonIntegral
		}
		l.require("p7", "p7:160:256:256:32")
		l.require("p8", "p8:128:128:128:48")
		l.replace("p8:128:128", "p8:128:128:128:48")
		l.require("p9", "p9:192:256:256:32")
	}
	if !slices.Contains(*l, "m:e") {
		*l = slices.Insert(*l, 0, "m:e")
	}
}

// addMixedPointers adds the address spaces of __ptr32 and __ptr64 to a layout of the usual form.
func (l *layoutSpecs) addMixedPointers() {
	s := *l
	if len(s) < 3 || !strings.EqualFold(s[0], "e") || !strings.HasPrefix(s[1], "m:") ||
		slices.Contains(s, "p270:32:32") {
		return
	}
	at := 2
	if s[2] == "p:32:32" && len(s) > 3 {
		at++
	}
	*l = slices.Insert(s, at, "p270:32:32", "p271:32:32", "p272:64:64")
}

func (l *layoutSpecs) x86(triple string) {
	l.addMixedPointers()
	s := *l
	if len(s) == 0 || s[0] != "e" || slices.Contains(s, "i128:128") || strings.Contains(triple, "-elfiamcu") {
		return
	}
	// The alignment of i128 follows the mangling, the pointers and the integers, if those come first.
	leads := func(spec string) bool { return hasAnyPrefix(spec, "m", "p", "i") }
	at := 1
	for at < len(s) && leads(s[at]) {
		at++
	}
	if !slices.ContainsFunc(s[at:], leads) {
		*l = slices.Insert(s, at, "i128:128")
	}
}
