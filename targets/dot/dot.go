// Package dot draws the control flow and the data flow of any operation, in the DOT language of Graphviz.
//
// An operation is a box with its text. A block is a frame that starts with its name and arguments, and an operation with
// regions is a frame around its blocks. The edges are:
//
//   - grey, from each operation to the next, except in a graph region;
//   - bold, from a branch to each successor, numbered if there are several;
//   - dashed, from an operation to the entry of each region, numbered if there are several;
//   - blue, from where a value is defined to each operation that uses it, with the value's name.
package dot

import (
	"bufio"
	"io"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// Options steer [Write]. The zero value gives the defaults.
type Options struct {
	// Print selects the form of the labels. Unless it says otherwise, constants of over 16 elements are elided.
	Print asm.PrintOptions
	// NoDataFlow leaves out the edges of values.
	NoDataFlow bool
}

const (
	maxElements = 16
	// maxLabel is the most characters of a label. The rest becomes dots.
	maxLabel = 160
)

// Write writes the graph of root. What root uses from outside itself is drawn in dotted boxes. The only errors are those of w.
func Write(w io.Writer, root *ir.Operation, opts Options) error {
	if opts.Print.ElideElementsAbove == nil {
		opts.Print.ElideElementsAbove = new(int64(maxElements))
	}
	g := &graph{
		w: bufio.NewWriter(w), text: asm.NewOutline(root, opts.Print),
		ops: map[*ir.Operation]node{}, blocks: map[*ir.Block]node{}, lastUser: map[*ir.Value]node{},
	}
	g.write("digraph {\n  node [shape=box, fontname=monospace];\n  edge [fontname=monospace];\n")
	g.operation(root)
	// Edges come last and outside all frames, since Graphviz puts a node into any frame that mentions it.
	for op := range root.PreOrder() {
		g.controlFlow(op)
		if !opts.NoDataFlow {
			g.dataFlow(op)
		}
	}
	g.write("}\n")
	return g.w.Flush()
}

// A node is the name of a box. It holds no text of the input.
type node string

type graph struct {
	w      *bufio.Writer
	text   *asm.Outline
	ops    map[*ir.Operation]node
	blocks map[*ir.Block]node
	// lastUser keeps an operation that uses a value twice to one edge.
	lastUser map[*ir.Value]node
}

// operation writes the box of op, and the frames and boxes of what it holds.
func (g *graph) operation(op *ir.Operation) {
	framed := false
	for _, r := range op.Regions() {
		framed = framed || !r.Empty()
	}
	if !framed {
		g.opNode(op, "")
		return
	}
	g.openFrame("black")
	g.opNode(op, ", style=bold")
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			g.openFrame("grey")
			g.blockNode(b, ", style=filled, fillcolor=grey90")
			for inner := range b.Ops() {
				g.operation(inner)
			}
			g.write("  }\n")
		}
	}
	g.write("  }\n")
}

// openFrame starts a frame, which is named after the node that comes next.
func (g *graph) openFrame(color string) {
	g.write("  subgraph cluster_", string(g.nextNode()), " { color=", color, ";\n")
}

func (g *graph) nextNode() node { return node("n" + strconv.Itoa(len(g.ops)+len(g.blocks))) }

// outside is the look of a node that is first met at the end of an edge, and so is not within the root.
const outside = ", style=dotted"

// opNode returns the node of op. If there is none yet, it writes one with some attributes.
func (g *graph) opNode(op *ir.Operation, attributes string) node {
	n, ok := g.ops[op]
	if !ok {
		n = g.newNode(g.text.Operation(op), attributes)
		g.ops[op] = n
	}
	return n
}

// blockNode is like opNode, for the name and the arguments of a block.
func (g *graph) blockNode(b *ir.Block, attributes string) node {
	n, ok := g.blocks[b]
	if !ok {
		n = g.newNode(g.text.Block(b), attributes)
		g.blocks[b] = n
	}
	return n
}

func (g *graph) newNode(label, attributes string) node {
	n := g.nextNode()
	g.write("  ", string(n), " [")
	g.label(label)
	g.write(attributes, "];\n")
	return n
}

func (g *graph) controlFlow(op *ir.Operation) {
	from := g.ops[op]
	for i, r := range op.Regions() {
		if r.Empty() {
			continue
		}
		g.edge(from, g.blocks[r.Entry()], "style=dashed", ordinal(i, len(op.Regions())))
		if r.IsGraph() {
			continue
		}
		for b := range r.Blocks() {
			previous := g.blocks[b]
			for inner := range b.Ops() {
				g.edge(previous, g.ops[inner], "color=grey, weight=8", "")
				previous = g.ops[inner]
			}
		}
	}
	for i := range op.NumSuccessors() {
		g.edge(from, g.blockNode(op.Successor(i), outside), "style=bold", ordinal(i, op.NumSuccessors()))
	}
}

// ordinal returns the label that tells edge i from the others of n.
func ordinal(i, n int) string {
	if n == 1 {
		return ""
	}
	return strconv.Itoa(i)
}

func (g *graph) dataFlow(op *ir.Operation) {
	to := g.ops[op]
	for _, v := range op.Operands().All() {
		if v == nil || g.lastUser[v] == to {
			continue
		}
		g.lastUser[v] = to
		var from node
		if def := v.DefiningOp(); def != nil {
			from = g.opNode(def, outside)
		} else {
			from = g.blockNode(v.Block(), outside)
		}
		g.edge(from, to, "color=blue, fontcolor=blue", g.text.Value(v))
	}
}

func (g *graph) edge(from, to node, attributes, label string) {
	g.write("  ", string(from), " -> ", string(to), " [", attributes)
	if label != "" {
		g.write(", ")
		g.label(label)
	}
	g.write("];\n")
}

// label writes the attribute that shows text as it is, on one line.
func (g *graph) label(text string) {
	g.write(`label="`)
	length, lineStart := 0, false
	for _, char := range text {
		if lineStart && char == ' ' {
			continue
		}
		if length++; length > maxLabel {
			g.write("...")
			break
		}
		switch lineStart = char == '\n'; {
		case lineStart:
			char = ' '
		case char == '"' || char == '\\':
			g.write(`\`)
		case char == '&': // Graphviz reads the entities of HTML in any label.
			g.write("&amp")
			char = ';'
		case !unicode.IsGraphic(char):
			char = utf8.RuneError
		}
		_, _ = g.w.WriteRune(char)
	}
	g.write(`"`)
}

// write leaves a failure for Flush to find.
func (g *graph) write(texts ...string) {
	for _, text := range texts {
		_, _ = g.w.WriteString(text)
	}
}
