package llvmupgrade

import (
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// nvvmAnnotations turns the pairs of !nvvm.annotations into attributes, as far as there are any for them.
func (u *upgrader) nvvmAnnotations() {
	list := u.module.LookupNamedMetadata("nvvm.annotations")
	if list == nil {
		return
	}
	var kept []*lir.MDNode
	seen := map[*lir.MDNode]bool{}
	for _, n := range list.Nodes {
		n = n.Resolved()
		fields := n.Operands()
		if seen[n] || len(fields) == 0 {
			continue
		}
		seen[n] = true
		subject, ok := fields[0].(*lir.Constant)
		if !ok || subject.Global() == nil {
			continue // The global was deleted, or this is a note of the producer's that no back end reads.
		}
		rest := []lir.Metadata{subject}
		for pair := range slices.Chunk(fields[1:], 2) {
			key, _ := pair[0].(lir.MDString)
			if f := subject.Global().AsFunction(); f == nil || len(pair) < 2 || !u.annotate(f, string(key), pair[1]) {
				rest = append(rest, pair...)
			}
		}
		if len(rest) > 1 {
			kept = append(kept, u.ctx.Tuple(rest...))
		}
	}
	list.Nodes = kept
}

// annotate applies one annotation to f, and reports whether it could.
func (u *upgrader) annotate(f *lir.Function, key string, value lir.Metadata) bool {
	if params, ok := value.(*lir.MDNode); ok && key == "grid_constant" {
		return !slices.ContainsFunc(params.Operands(), func(md lir.Metadata) bool {
			return !u.addParamAttr(f, intOrZero(md), lir.StringAttr("nvvm.grid_constant", ""))
		})
	}
	n, ok := intValue(value)
	if !ok {
		return false
	}
	text := strconv.FormatUint(n, 10)
	switch key {
	case "kernel":
		if n != 0 {
			f.Conv = lir.PTXKernel
		}
		return true
	case "align":
		attr := lir.Attr{Kind: lir.AttrStackAlignment, Int: n & 0xffff}
		if n>>16 == 0 {
			f.Attrs.Result = u.ctx.AddAttrs(f.Attrs.Result, attr)
			return true
		}
		return u.addParamAttr(f, n>>16, attr)
	case "cluster_max_blocks":
		key = "maxclusterrank"
	case "maxclusterrank", "minctasm", "maxnreg":
	case "maxntidx", "maxntidy", "maxntidz", "reqntidx", "reqntidy", "reqntidz",
		"cluster_dim_x", "cluster_dim_y", "cluster_dim_z":
		axis := int(key[len(key)-1] - 'x')
		key = strings.TrimSuffix(key[:len(key)-1], "_")
		var sizes []string
		if known, ok := f.Attrs.Func.GetString("nvvm." + key); ok {
			sizes = strings.Split(strings.ReplaceAll(known, " ", ""), ",")
		}
		for len(sizes) <= axis {
			sizes = append(sizes, "1")
		}
		sizes[axis] = text
		text = strings.Join(sizes, ",")
	default:
		return false
	}
	f.Attrs.Func = u.ctx.AddAttrs(f.Attrs.Func, lir.StringAttr("nvvm."+key, text))
	return true
}

// addParamAttr adds an attribute to a parameter, counted from one, and reports whether f has that.
func (u *upgrader) addParamAttr(f *lir.Function, number uint64, attr lir.Attr) bool {
	if number == 0 || number > uint64(f.NumArgs()) {
		return false
	}
	f.Attrs = u.withParamAttr(f.Attrs, int(number-1), attr)
	return true
}

// withParamAttr returns list with one more attribute. It leaves the parameters of list, which may be shared, alone.
func (u *upgrader) withParamAttr(list lir.AttrList, i int, attr lir.Attr) lir.AttrList {
	list.Params = slices.Clone(list.Params)
	list.SetParam(i, u.ctx.AddAttrs(list.Param(i), attr))
	return list
}
