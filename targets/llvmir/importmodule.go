package llvmir

import (
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// importModuleInfo sets the attributes of im.root (layout, triple, assembly, ident), and creates the operations for
// linker options and module flags where the builder stands. It runs on one goroutine, before any global is imported.
func (im *Importer) importModuleInfo() error {
	c, m := im.ctx, im.module
	if err := im.importLayout(); err != nil {
		return err
	}
	im.root.SetAttr("llvm.target_triple", c.Str(m.Triple))
	lines := strings.FieldsFunc(m.InlineAsm, func(r rune) bool { return r == '\n' })
	im.root.SetAttr("llvm.module_asm", c.Array(im.stringAttrs(lines)...))
	if im.options.Lossless {
		im.root.SetAttr(keptSourceFilename, c.Str(m.SourceFilename))
	}
	var flags, kept []ir.Attribute
	for _, named := range m.NamedMetadata {
		var rest []*lir.MDNode
		if named.Name == "llvm.module.flags" {
			flags, rest = im.moduleFlags(named.Nodes)
		} else {
			rest = im.namedMetadata(named)
		}
		nodes, err := im.leaveNamed(named.Name, rest)
		if err != nil {
			return err
		}
		if len(nodes) > 0 {
			kept = append(kept, c.Array(c.Str(named.Name), c.Array(nodes...)))
		}
	}
	if len(flags) > 0 {
		im.createModuleOp(llvm.KindModuleFlags, "flags", flags)
	}
	if len(kept) > 0 {
		im.root.SetAttr(keptNamedMetadata, c.Array(kept...))
	}
	return nil
}

// createModuleOp makes an operation that has nothing but one list.
func (im *Importer) createModuleOp(kind llvm.Kind, name string, list []ir.Attribute) {
	im.state.Reset(im.info(kind), im.moduleLoc)
	im.state.SetAttr(name, im.ctx.Array(list...))
	im.builder.Create(&im.state)
}

// namedMetadata imports what the dialect has a place for, and returns the other nodes.
func (im *Importer) namedMetadata(named *lir.NamedMetadata) (rest []*lir.MDNode) {
	var texts []string
	for _, node := range named.Nodes {
		values, ok := mdStrings(node)
		switch name := named.Name; {
		case name == "llvm.dbg.cu": // the units come in with what refers to them
		case ok && name == "llvm.linker.options":
			im.createModuleOp(llvm.KindLinkerOptions, "options", im.stringAttrs(values))
		case ok && len(values) == 1 && name == "llvm.dependent-libraries":
			texts = append(texts, values[0])
		case ok && len(values) == 1 && len(named.Nodes) == 1 && (name == "llvm.ident" || name == "llvm.commandline"):
			im.root.SetAttr(name, im.ctx.Str(values[0]))
		default:
			rest = append(rest, node)
		}
	}
	if len(texts) > 0 {
		im.root.SetAttr("llvm.dependent_libraries", im.ctx.Array(im.stringAttrs(texts)...))
	}
	return rest
}

// leaveNamed returns those nodes of named metadata that are kept, and counts the others as lost.
func (im *Importer) leaveNamed(name string, nodes []*lir.MDNode) (kept []ir.Attribute, err error) {
	for _, node := range nodes {
		matters := namedMetadataMatters(name, node.Resolved())
		if matters || im.options.Lossless {
			if attr := im.keepMetadata(node.Resolved()).attr; attr != nil {
				kept = append(kept, attr)
				continue
			}
		}
		if matters {
			return nil, cannotKeep(name)
		}
		if _, key, _, isFlag := splitFlag(node); isFlag && name == "llvm.module.flags" {
			im.lose(loss{flagLoss, key})
		} else {
			im.lose(loss{metadataLoss, name})
		}
	}
	return kept, nil
}

func splitFlag(node *lir.MDNode) (behavior llvm.ModFlagBehavior, key string, value lir.Metadata, ok bool) {
	operands, _ := mdTuple(node)
	if len(operands) != 3 {
		return 0, "", nil, false
	}
	number, isNumber := mdInt(operands[0])
	text, isText := operands[1].(lir.MDString)
	return llvm.ModFlagBehavior(number), string(text), operands[2], isNumber && isText && behavior.Def().Valid(number)
}

// moduleFlags returns the flags that the dialect can express, and the other nodes.
func (im *Importer) moduleFlags(nodes []*lir.MDNode) (flags []ir.Attribute, rest []*lir.MDNode) {
	for _, node := range nodes {
		if behavior, key, value, ok := splitFlag(node); ok {
			if attr := im.importFlagValue(key, value); attr != nil {
				flags = append(flags, llvm.NewModuleFlagAttr(im.ctx, behavior, im.ctx.Str(key), attr))
				continue
			}
		}
		rest = append(rest, node)
	}
	return flags, rest
}

func (im *Importer) importFlagValue(key string, value lir.Metadata) ir.Attribute {
	if operands, isTuple := mdTuple(value); key == llvm.CGProfileFlagKey && isTuple {
		return im.arrayOf(operands, im.callGraphEdge).attr
	} else if key == llvm.CGProfileFlagKey || key == llvm.ProfileSummaryFlagKey {
		return im.importProfileSummary(operands)
	}
	if text, ok := value.(lir.MDString); ok {
		return im.ctx.Str(string(text))
	}
	n, ok := mdInt(value)
	switch {
	case !ok, im.options.Lossless && !value.(*lir.Constant).Type().IsInt(32):
		return nil
	case n>>32 != 0: // the reference cuts these bits off
		return im.ctx.I64(int64(n))
	}
	return im.ctx.I32(int32(n))
}

func (im *Importer) callGraphEdge(md lir.Metadata) ir.Attribute {
	operands, _ := mdTuple(md)
	if len(operands) != 3 {
		return nil
	}
	var ends [2]ir.Attribute
	for i, end := range operands[:2] {
		if k, ok := end.(*lir.Constant); ok && k.Global().AsFunction() != nil {
			ends[i] = im.symbol(k.Global())
		} else if end != nil {
			return nil
		}
	}
	if count, ok := mdInt(operands[2]); ok {
		return llvm.NewModuleFlagCGProfileEntryAttr(im.ctx, ends[0], ends[1], count)
	}
	return nil
}

// importProfileSummary returns nil unless the fields are those of a summary, in LLVM's order.
func (im *Importer) importProfileSummary(fields []lir.Metadata) ir.Attribute {
	next := func(name lir.MDString) (value lir.Metadata) {
		if len(fields) > 0 {
			// Like the reference, this lets a field have operands to spare.
			if pair, _ := mdTuple(fields[0]); len(pair) >= 2 && pair[0] == name {
				value, fields = pair[1], fields[1:]
			}
		}
		return value
	}
	text, _ := next("ProfileFormat").(lir.MDString)
	format, valid := llvm.ProfileSummaryFormatKindInstrProf.Def().Lookup(string(text))
	n, hasCounts := mdInts([]lir.Metadata{
		next("TotalCount"), next("MaxCount"), next("MaxInternalCount"), next("MaxFunctionCount"), next("NumCounts"),
		next("NumFunctions"),
	})
	var partial, ratio ir.Attribute
	if flag, ok := mdInt(next("IsPartialProfile")); ok {
		partial = im.ctx.I64(int64(flag))
	}
	if k, ok := next("PartialProfileRatio").(*lir.Constant); ok && k.Kind() == lir.ConstFloat {
		ratio = im.ctx.FloatAttr(k.Float())
	}
	rows, hasRows := mdTuple(next("DetailedSummary"))
	details, hasDetails := im.arrayOf(rows, func(row lir.Metadata) ir.Attribute {
		operands, _ := mdTuple(row)
		if n, ok := mdInts(operands); ok && len(n) == 3 {
			return llvm.NewModuleFlagProfileSummaryDetailedAttr(im.ctx, n[0], n[1], n[2])
		}
		return nil
	}).attr.(*ir.ArrayAttr)
	if !valid || !hasCounts || !hasRows || !hasDetails || len(fields) > 0 {
		return nil
	}
	return llvm.NewModuleFlagProfileSummaryAttr(im.ctx, llvm.ProfileSummaryFormatKind(format),
		n[0], n[1], n[2], n[3], n[4], n[5], partial, ratio, details.Elems())
}

// mdInts returns the values of operands, if all are integers.
func mdInts(operands []lir.Metadata) ([]uint64, bool) {
	values := make([]uint64, len(operands))
	for i, operand := range operands {
		var ok bool
		if values[i], ok = mdInt(operand); !ok {
			return nil, false
		}
	}
	return values, true
}
