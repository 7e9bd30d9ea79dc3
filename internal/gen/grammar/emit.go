package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

type source []byte

func (s *source) line(format string, args ...any) { *s = fmt.Appendf(*s, format+"\n", args...) }

func opcodesFile(core *grammar) (s source) {
	s.line("// The core opcodes.\nconst (")
	var classes []string
	for _, in := range core.Instructions {
		s.line("%s Op = %d", in.Name, in.Opcode)
		classes = append(classes, className(in.Class))
	}
	s.line(")\n\n// The classes of core instructions.\nconst (\nNoClass Class = iota")
	for _, class := range slices.Compact(slices.Sorted(slices.Values(classes))) {
		if class != "NoClass" {
			s.line("%s", class)
		}
	}
	s.line(")")
	return s
}

func className(class string) string {
	if class == "" || class == "@exclude" {
		return "NoClass"
	}
	return "Class" + strings.NewReplacer("_and_", "And", "-", "", "_", "").Replace(class)
}

// kindName returns the Go name of an operand kind as g means it: its own if it has one, and the core's otherwise.
func (g *grammar) kindName(name string) string {
	if slices.ContainsFunc(g.Kinds, func(k kind) bool { return k.Name == name }) {
		name = g.prefix + name
	}
	return "Kind" + strings.NewReplacer("Ident", "Ident", "Id", "ID").Replace(name)
}

func kindsFile(core *grammar, sets []*grammar) (s source) {
	all := append([]*grammar{core}, sets...)
	s.line("// The operand kinds. KindRaw is a word that the grammar does not explain.\nconst (\nKindRaw Kind = iota")
	for _, g := range all {
		for _, k := range g.Kinds {
			s.line("%s", g.kindName(k.Name))
		}
	}
	s.line(")\n\nvar kinds = [...]KindDef{\nKindRaw: {Name: \"Raw\", Category: CategoryLiteral},")
	for _, g := range all {
		for _, k := range g.Kinds {
			g.emitKind(&s, k)
		}
	}
	s.line("}")
	return s
}

func (g *grammar) emitKind(s *source, k kind) {
	head := fmt.Sprintf("%s: {Name: %q, Category: Category%s", g.kindName(k.Name), k.Name, strings.Replace(k.Category, "Id", "ID", 1))
	if len(k.Enumerants) == 0 {
		var parts []param
		for _, base := range k.Bases {
			parts = append(parts, param{Kind: base})
		}
		if parts != nil {
			head += ", Parts: " + g.params(parts)
		}
		s.line("%s},", head)
		return
	}
	s.line("%s, Enumerants: []Enumerant{", head)
	for _, e := range k.Enumerants {
		s.line("{%q, %d, %s, %s},", e.Name, e.Value, g.params(e.Parameters), stringList(e.Aliases))
	}
	s.line("}},")
}

func setsFile(core *grammar, sets []*grammar) (s source) {
	s.line("var core = Set{")
	core.emitSet(&s)
	s.line("}\n\nvar extendedSets = [...]Set{")
	for _, g := range sets {
		s.line("{\nName: %q,\nversioned: %t,", g.importName, g.versioned)
		g.emitSet(&s)
		s.line("},")
	}
	s.line("}")
	return s
}

func (g *grammar) emitSet(s *source) {
	places := map[string]int{}
	s.line("Instructions: []InstructionDef{")
	for i, in := range g.Instructions {
		s.line("{%q, %d, %s, %s},", in.Name, in.Opcode, className(in.Class), g.params(in.Operands))
		for _, name := range append([]string{in.Name}, in.Aliases...) {
			places[name] = i
		}
	}
	s.line("},\nnames: []namedPlace{")
	for row := range slices.Chunk(slices.Sorted(maps.Keys(places)), 4) {
		for _, name := range row {
			*s = fmt.Appendf(*s, "{%q, %d}, ", name, places[name])
		}
		s.line("")
	}
	s.line("},")
}

func (g *grammar) params(params []param) string {
	if len(params) == 0 {
		return "nil"
	}
	var items []string
	for _, p := range params {
		// An unknown quantifier leaves a gap, which fails the formatting of the file.
		quantifier := map[string]string{"": "One", "?": "Optional", "*": "Repeated"}[p.Quantifier]
		name, _, _ := strings.Cut(p.Name, ",")
		items = append(items, fmt.Sprintf("{%s, %s, %q}", g.kindName(p.Kind), quantifier, strings.Trim(name, "' \n")))
	}
	return "[]Param{" + strings.Join(items, ", ") + "}"
}

func stringList(list []string) string {
	if len(list) == 0 {
		return "nil"
	}
	return fmt.Sprintf("%#v", list)
}
