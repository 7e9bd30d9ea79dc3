package lir

import "slices"

// TakeInstructions empties b, and returns the first of the instructions that it had, which Append can put back one by
// one. The edges of the terminator stay as they are, so that must return to b.
func (b *Block) TakeInstructions() *Instruction {
	first := b.first
	b.first, b.last = nil, nil
	return first
}

// Append adds an instruction that TakeInstructions took from the same function. It changes what in.Next returns.
func (b *Block) Append(in *Instruction) {
	if in.next = nil; b.last == nil {
		b.first = in
	} else {
		b.last.next = in
	}
	b.last = in
}

// RemoveGlobals takes the variables and functions for which unwanted holds out of m, and frees their names. Their uses
// are the caller's to replace.
func (m *Module) RemoveGlobals(unwanted func(*Global) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	removed := map[*Global]bool{}
	remove := func(g *Global) bool {
		if !unwanted(g) {
			return false
		}
		removed[g] = true
		return true
	}
	m.Variables = slices.DeleteFunc(m.Variables, func(v *Variable) bool { return remove(&v.Global) })
	m.Functions = slices.DeleteFunc(m.Functions, func(f *Function) bool { return remove(&f.Global) })
	if len(removed) > 0 {
		m.symbols.rebuild(m.symbols.count, removed)
	}
}

// LookupNamedMetadata returns the list with the given name, or nil.
func (m *Module) LookupNamedMetadata(name string) *NamedMetadata {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.named[name]
}

// RemoveNamedMetadata removes the lists whose names are unwanted.
func (m *Module) RemoveNamedMetadata(unwanted func(name string) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.NamedMetadata = slices.DeleteFunc(m.NamedMetadata, func(list *NamedMetadata) bool {
		if !unwanted(list.Name) {
			return false
		}
		delete(m.named, list.Name)
		return true
	})
}

// RemoveAttrs returns set without the attributes that are unwanted.
func (c *Context) RemoveAttrs(set *AttrSet, unwanted func(Attr) bool) *AttrSet {
	if !slices.ContainsFunc(set.All(), unwanted) {
		return set
	}
	return c.Attrs(slices.DeleteFunc(slices.Clone(set.All()), unwanted)...)
}
