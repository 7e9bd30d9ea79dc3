package asm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// An opPlan is what a printer has worked out about the operations of one name.
type opPlan struct {
	info *ir.OpInfo
	// At most one of hook and format is set. With neither, the form is the generic one.
	hook   func(*Printer, *ir.Operation)
	format *opFormat
	// resultName and argName are nil if no names are suggested.
	resultName func(*ir.Operation, int) string
	argName    func(*ir.Operation, *ir.Value) string
	// selfContained says that the text of an operation without regions follows from its [templateKey].
	selfContained bool
	// symbolSlot is that of a reference to a symbol, which a template has a hole for, or -1.
	symbolSlot int

	// shown holds the slots that a dictionary shows if it leaves out the names in elided. They are sorted by name.
	shown  []shownSlot
	elided []string
	// ranks holds, by slot, the place in shown, or -1.
	ranks []int32
}

type shownSlot struct {
	index int
	label string // the name, as it is written
}

func (p *Printer) planOf(info *ir.OpInfo) *opPlan {
	recent := &p.recent[info.Index()&(len(p.recent)-1)]
	if *recent == nil || (*recent).info != info {
		*recent = p.findPlan(info)
	}
	return *recent
}

func (p *Printer) findPlan(info *ir.OpInfo) *opPlan {
	plan, ok := p.plans.Get(info)
	if !ok {
		plan = newOpPlan(info, p.doc.opts.Generic)
		plan.info, plan.symbolSlot = info, slices.IndexFunc(info.Def.Attrs, func(def ir.AttrDef) bool {
			return constraintOf(&def).Kind == ir.SymbolRefKind && def.Default == nil
		})
		p.plans.Set(info, plan)
	}
	return plan
}

func newOpPlan(info *ir.OpInfo, generic bool) *opPlan {
	if generic || !info.Registered() {
		return &opPlan{selfContained: true}
	}
	syntax := opSyntax(info)
	plan := &opPlan{hook: syntax.Print, resultName: syntax.ResultName, argName: syntax.ArgName}
	if plan.resultName == nil && len(info.Def.Results) > 1 {
		plan.resultName = definedResultName
	}
	if plan.hook == nil {
		plan.format = formatOf(info)
	}
	handWritten := plan.hook != nil || plan.format != nil && hasDirective(plan.format.elements)
	plan.selfContained = !handWritten || dialectSyntax(info.Dialect()).SelfContained
	return plan
}

func hasDirective(elements []element) bool {
	return slices.ContainsFunc(elements, func(e element) bool {
		return e.kind == customElement || hasDirective(e.children) || hasDirective(e.otherwise)
	})
}

// shownSlots returns the slots of the attributes that are neither native nor elided, sorted by name.
func (plan *opPlan) shownSlots(defs []ir.AttrDef, elided []string) []shownSlot {
	if plan.shown != nil && slices.Equal(plan.elided, elided) {
		return plan.shown
	}
	plan.shown, plan.elided = make([]shownSlot, 0, len(defs)), append(plan.elided[:0], elided...)
	for i := range defs {
		if label := defs[i].Name; !defs[i].Native && !slices.Contains(elided, label) {
			if !printsBare(label) {
				var scratch Printer
				scratch.Quoted(label)
				label = string(scratch.buf)
			}
			plan.shown = append(plan.shown, shownSlot{i, label})
		}
	}
	slices.SortFunc(plan.shown, func(a, b shownSlot) int { return strings.Compare(defs[a.index].Name, defs[b.index].Name) })
	plan.ranks = slices.Repeat([]int32{-1}, len(defs))
	for rank, slot := range plan.shown {
		plan.ranks[slot.index] = int32(rank)
	}
	return plan.shown
}
