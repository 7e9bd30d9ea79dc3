package llvmir

import (
	"sync"

	"github.com/goir-dev/goir/ir"
)

// pendingWarnings holds warnings back until they can be reported in an order that does not depend on timing.
type pendingWarnings struct {
	mu   sync.Mutex
	byOp map[*ir.Operation][]*ir.Diagnostic
}

// warnf records a warning about op. Any goroutine may call it.
func (m *moduleState) warnf(op *ir.Operation, format string, args ...any) {
	w := &m.metadata.warnings
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byOp == nil {
		w.byOp = map[*ir.Operation][]*ir.Diagnostic{}
	}
	w.byOp[op] = append(w.byOp[op], ir.Warningf(op.Loc(), format, args...))
}

// warnIf records a warning about op, unless it is empty.
func (m *moduleState) warnIf(op *ir.Operation, warning string) {
	if warning != "" {
		m.warnf(op, "%s", warning)
	}
}

// reportWarnings hands the recorded warnings to the context, in the order of the input. It runs once, at the end.
func (m *moduleState) reportWarnings() {
	byOp := m.metadata.warnings.byOp
	if len(byOp) == 0 {
		return
	}
	for op := range m.root.PreOrder() {
		for _, d := range byOp[op] {
			op.Context().Report(d)
		}
	}
}
