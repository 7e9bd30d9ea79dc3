package pass

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// Printing says when and how a [Manager] dumps the IR.
type Printing struct {
	// Before and After name the passes to dump around; BeforeAll and AfterAll stand for all.
	Before, After       []string
	BeforeAll, AfterAll bool
	// OnlyOnChange leaves out the dump after a pass that changed nothing.
	OnlyOnChange bool
	// OnlyOnFailure dumps after a pass only if it fails. Without After, that is any pass.
	OnlyOnFailure bool
	// ModuleScope dumps the root instead of the pass's operation. It implies [Manager.Sequential].
	ModuleScope bool
	// TreeDir, if not empty, gets a file for each dump, in folders that mirror the nesting of the operations.
	TreeDir string
	// Options is the form of the dumps.
	Options asm.PrintOptions
}

func (p *Printing) dumpsAfter(pass *Pass, failed bool) bool {
	named := p.AfterAll || slices.Contains(p.After, pass.Name)
	if p.OnlyOnFailure {
		return failed && (named || len(p.After) == 0)
	}
	return named
}

// dumpBefore dumps the operation if that is asked for, and returns the fingerprint that dumpAfter needs.
func (s *State) dumpBefore() (before []byte, err error) {
	p := s.run.Printing
	if p == nil {
		return nil, nil
	}
	if p.OnlyOnChange && p.dumpsAfter(s.pass, false) {
		before = fingerprint(s.op)
	}
	if p.BeforeAll || slices.Contains(p.Before, s.pass.Name) {
		err = s.dump("Before " + s.pass.title())
	}
	return before, err
}

func (s *State) dumpAfter(before []byte, failed bool) (err error) {
	switch p := s.run.Printing; {
	case p == nil || !p.dumpsAfter(s.pass, failed):
		return nil
	case failed:
		defer func() {
			if cause := recover(); cause != nil {
				err = ir.Errorf(s.op.Loc(), "pass '%s' left IR that cannot be printed: %v", s.pass.Name, cause)
			}
		}()
		return s.dump("After " + s.pass.title() + " Failed")
	case p.OnlyOnChange && bytes.Equal(before, fingerprint(s.op)):
		return nil
	}
	return s.dump("After " + s.pass.title())
}

// fingerprint returns bytes that differ for any two operations that can be told apart.
func fingerprint(op *ir.Operation) []byte {
	return asm.Append(nil, op, asm.PrintOptions{Generic: true, DebugInfo: true, LocalScope: true})
}

func (s *State) dump(when string) error {
	p := s.run.Printing
	op, options := s.op, p.Options
	text := fmt.Appendf(nil, "// -----// IR Dump %s (%s)", when, s.pass.Name)
	if p.ModuleScope {
		text = fmt.Appendf(text, " ('%s' operation%s)", op.Name(), symbolSuffix(op.SymbolName()))
		op = s.run.root
	}
	options.Verified, options.LocalScope = false, options.LocalScope || op.Parent() != nil
	text = asm.Append(append(text, " //----- //\n"...), op, options)
	if text = append(text, "\n\n"...); p.TreeDir == "" {
		s.emit(event{text: string(text)})
		return nil
	}
	name := filepath.Join(p.TreeDir, s.run.dumps.nextPath(s.run.root, s.op, s.pass))
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, text, 0o666)
}

func symbolSuffix(name *ir.StringAttr) string {
	if name == nil {
		return ""
	}
	return ": @" + name.Value()
}

// dumpCounts numbers the dumps of each operation.
type dumpCounts struct {
	mutex  sync.Mutex
	counts map[*ir.Operation]int
}

// nextPath returns the file for a dump of op: a folder for each operation from root to op, and a name that starts with the
// number of the latest dump of each of them.
func (d *dumpCounts) nextPath(root, op *ir.Operation, pass *Pass) string {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.counts == nil {
		d.counts = map[*ir.Operation]int{}
	}
	if _, seen := d.counts[op]; seen {
		d.counts[op]++
	}
	folder, file := "", fileName(pass.Name)+".mlir"
	for ; op != root.Parent(); op = op.Parent() {
		symbol := "no-symbol-name"
		if name := op.SymbolName(); name != nil {
			symbol = name.Value()
		}
		count := d.counts[op]
		d.counts[op] = count
		folder = filepath.Join(fileName(strings.ReplaceAll(op.Name(), ".", "_")+"_"+symbol), folder)
		file = strconv.Itoa(count) + "_" + file
	}
	return filepath.Join(folder, file)
}

// fileName replaces what would leave the folder, or what some file system refuses.
func fileName(name string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
}
