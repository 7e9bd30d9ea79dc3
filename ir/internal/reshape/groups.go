// Package reshape handles reassociations, which say how the dimensions of an expanded shape make up those of a collapsed one.
package reshape

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goir-dev/goir/ir"
)

// Groups is a reassociation: for each collapsed dimension, the expanded dimensions that it stands for.
type Groups [][]int

// GroupsOf returns the groups in a list of arrays of integers.
func GroupsOf(arrays []ir.Attribute) Groups {
	groups := make(Groups, len(arrays))
	for i, array := range arrays {
		dims := array.(*ir.ArrayAttr).Elems()
		groups[i] = make([]int, len(dims))
		for j, dim := range dims {
			groups[i][j] = int(dim.(*ir.IntegerAttr).Int64())
		}
	}
	return groups
}

// Attr returns the groups as an operation holds them.
func (g Groups) Attr(c *ir.Context) *ir.ArrayAttr {
	arrays := make([]ir.Attribute, len(g))
	for i, group := range g {
		dims := make([]ir.Attribute, len(group))
		for j, dim := range group {
			dims[j] = c.I64(int64(dim))
		}
		arrays[i] = c.Array(dims...)
	}
	return c.Array(arrays...)
}

// Sizes returns the part of an expanded shape that group i covers. The groups must be valid.
func (g Groups) Sizes(i int, expanded []int64) []int64 { return expanded[g[i][0]:][:len(g[i])] }

// Collapse returns the shape that valid groups make of an expanded one.
func (g Groups) Collapse(expanded []int64) []int64 {
	collapsed := make([]int64, len(g))
	for i := range g {
		collapsed[i] = product(g.Sizes(i, expanded))
	}
	return collapsed
}

func product(sizes []int64) int64 {
	n := int64(1)
	for _, size := range sizes {
		if size == ir.Dynamic {
			return ir.Dynamic
		}
		n *= size
	}
	return n
}

// Check returns an error unless the groups relate the two shapes.
func (g Groups) Check(collapsed, expanded []int64) error {
	if len(g) != len(collapsed) {
		return fmt.Errorf("invalid number of reassociation groups: found %d, expected %d", len(g), len(collapsed))
	}
	next := 0
	for i, group := range g {
		if len(group) == 0 {
			return fmt.Errorf("reassociation group %d is empty", i)
		}
		for _, dim := range group {
			if dim != next {
				return errors.New("reassociation indices must be contiguous")
			}
			if next++; dim >= len(expanded) {
				return fmt.Errorf("reassociation index %d is out of bounds", dim)
			}
		}
		switch size := product(g.Sizes(i, expanded)); {
		case (size == ir.Dynamic) != (collapsed[i] == ir.Dynamic):
			return fmt.Errorf("collapsed dim (%d) must be dynamic if and only if reassociation group is dynamic", i)
		case size != collapsed[i]:
			return fmt.Errorf("collapsed dim size (%d) must equal reassociation group size (%d)", collapsed[i], size)
		}
	}
	if len(g) == 0 && slices.ContainsFunc(expanded, func(size int64) bool { return size != 1 }) {
		return errors.New("a shape of rank 0 can only be reshaped to or from sizes of 1")
	}
	if len(g) > 0 && next != len(expanded) {
		return fmt.Errorf("expanded rank (%d) inconsistent with number of reassociation indices (%d)", len(expanded), next)
	}
	return nil
}
