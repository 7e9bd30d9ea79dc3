package pass

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A Timer adds up the time of a program's phases, and of the passes that a [Manager] runs. It is safe for concurrent use.
// What runs side by side is summed, so the rows under a pipeline may come to more than the pipeline's own.
type Timer struct {
	began time.Time
	root  timerNode
}

// NewTimer returns a timer whose total starts now.
func NewTimer() *Timer { return &Timer{began: time.Now()} }

// Start begins a phase such as "Parser", and returns the function that ends it. A nil Timer measures nothing.
func (t *Timer) Start(name string) (stop func()) {
	if t == nil {
		return func() {}
	}
	node := t.root.child(name, name)
	start := node.start()
	return func() { node.stop(start) }
}

// A timerNode is a row of the report. Its methods do nothing if it is nil.
type timerNode struct {
	key     any
	name    string
	elapsed atomic.Int64
	// lone marks a step with a single nested plan, whose row serves for both.
	lone bool

	mutex    sync.Mutex
	children []*timerNode
}

func (n *timerNode) child(key any, name string) *timerNode {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for _, c := range n.children {
		if c.key == key {
			return c
		}
	}
	step, isStep := key.(stepKey)
	n.children = append(n.children, &timerNode{key: key, name: name, lone: isStep && step.lone})
	return n.children[len(n.children)-1]
}

// A stepKey identifies a step of nested plans, in this run and in later ones.
type stepKey struct {
	first *Pipeline
	lone  bool
}

func (n *timerNode) ofStep(s *step) *timerNode {
	switch {
	case n == nil:
		return nil
	case s.pass != nil:
		return n.child(s.pass, s.pass.title())
	}
	return n.child(stepKey{s.first, len(s.nested) == 1}, s.title())
}

func (n *timerNode) ofPlan(p *plan) *timerNode {
	if n == nil || n.lone {
		return n
	}
	return n.child(p.anchor, p.title())
}

func (n *timerNode) start() time.Time {
	if n == nil {
		return time.Time{}
	}
	return time.Now()
}

func (n *timerNode) stop(start time.Time) {
	if n != nil {
		n.elapsed.Add(int64(time.Since(start)))
	}
}

// A timeRow is a timerNode at the moment of a report.
type timeRow struct {
	name     string
	elapsed  time.Duration
	children []timeRow
}

func (n *timerNode) rows() []timeRow {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	rows := make([]timeRow, len(n.children))
	for i, c := range n.children {
		rows[i] = timeRow{c.name, time.Duration(c.elapsed.Load()), c.rows()}
	}
	return rows
}

// flatten adds the time of each row, at any depth, to the row of its name in flat.
func flatten(flat, rows []timeRow) []timeRow {
	for _, row := range rows {
		i := slices.IndexFunc(flat, func(other timeRow) bool { return other.name == row.name })
		if i < 0 {
			i, flat = len(flat), append(flat, timeRow{name: row.name})
		}
		flat[i].elapsed += row.elapsed
		flat = flatten(flat, row.children)
	}
	return flat
}

// ReportOptions selects the form of a report. The zero value is text that follows the pipeline's nesting.
type ReportOptions struct {
	// List merges the rows of one name, whatever their place.
	List bool
	// JSON writes a timing report as an array of objects.
	JSON bool
}

// Write reports the times so far.
func (t *Timer) Write(w io.Writer, options ReportOptions) error {
	total, rows := time.Since(t.began), t.root.rows()
	rest := total
	for _, row := range rows {
		rest -= row.elapsed
	}
	if options.List {
		rows = flatten(nil, rows)
		slices.SortStableFunc(rows, func(a, b timeRow) int { return cmp.Compare(b.elapsed, a.elapsed) })
	}
	restRow, totalRow := timeRow{name: "Rest", elapsed: max(rest, 0)}, timeRow{name: "Total", elapsed: total}
	var text []byte
	if options.JSON {
		text = appendTimesJSON([]byte("[\n"), rows, total, "", !options.List)
		text = appendTimesJSON(text, []timeRow{restRow}, total, "", false)
		text = append(appendTimeJSON(text, totalRow, total, ""), "}\n]\n"...)
	} else {
		text = fmt.Appendf(banner("Execution time report"), "  Total Execution Time: %.4f seconds\n\n", total.Seconds())
		text = appendTimes(append(text, "  ----Wall Time----  ----Name----\n"...), append(rows, restRow, totalRow), total, "")
	}
	_, err := w.Write(text)
	return err
}

func (r timeRow) percent(total time.Duration) float64 {
	return 100 * float64(r.elapsed) / float64(max(total, 1))
}

func appendTimes(dst []byte, rows []timeRow, total time.Duration, indent string) []byte {
	for _, row := range rows {
		dst = fmt.Appendf(dst, "  %8.4f (%5.1f%%)  %s%s\n", row.elapsed.Seconds(), row.percent(total), indent, row.name)
		dst = appendTimes(dst, row.children, total, indent+"  ")
	}
	return dst
}

// appendTimeJSON leaves the row's object open.
func appendTimeJSON(dst []byte, row timeRow, total time.Duration, indent string) []byte {
	name, _ := json.Marshal(row.name) // cannot fail for a string
	return fmt.Appendf(dst, `%s{"wall": {"duration": %8.4f, "percentage": %5.1f}, "name": %s`,
		indent, row.elapsed.Seconds(), row.percent(total), name)
}

// appendTimesJSON appends each row and a comma. As in MLIR, a list of passes ends in an empty object.
func appendTimesJSON(dst []byte, rows []timeRow, total time.Duration, indent string, tree bool) []byte {
	for _, row := range rows {
		if dst = appendTimeJSON(dst, row, total, indent); tree {
			dst = appendTimesJSON(append(dst, `, "passes": [`+"\n"...), row.children, total, indent+"  ", tree)
			dst = append(dst, indent+"{}]"...)
		}
		dst = append(dst, "},\n"...)
	}
	return dst
}

// banner returns the heading of a report, centred between two rules.
func banner(title string) []byte {
	const width = 80
	rule := "===" + strings.Repeat("-", width-7) + "===\n"
	title = "... " + title + " ..."
	return []byte(rule + strings.Repeat(" ", (width-len(title))/2) + title + "\n" + rule)
}
