package dominators

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// reaches reports whether a path leads from node 0 to target without passing through avoid.
func reaches(successors [][]int, target, avoid int) bool {
	seen := map[int]bool{avoid: true}
	for pending := []int{0}; len(pending) > 0; pending = pending[1:] {
		if node := pending[0]; !seen[node] {
			if seen[node] = true; node == target {
				return true
			}
			pending = append(pending, successors[node]...)
		}
	}
	return false
}

func TestAgreesWithTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 14).Draw(t, "nodes")
		successors := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 3), n, n).Draw(t, "successors")
		g := NewGraph(n)
		for from, targets := range successors {
			for _, to := range targets {
				g.AddEdge(from, to)
			}
		}
		tree := g.Tree()
		for b := range n {
			require.Equal(t, reaches(successors, b, -1), tree.Reachable(b))
			for a := range n {
				require.Equal(t, !reaches(successors, b, a), tree.Dominates(a, b), "%d over %d", a, b)
			}
		}
	})
}

func TestLongChain(t *testing.T) {
	const n = 200000
	g := NewGraph(n)
	for i := 1; i < n; i++ {
		g.AddEdge(i-1, i)
		g.AddEdge(i, 1)
	}
	tree := g.Tree()
	require.True(t, tree.Dominates(5, n-1))
	require.False(t, tree.Dominates(n-1, 5))
}
