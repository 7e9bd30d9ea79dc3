package transform

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
)

// PrintOpStats returns the pass that writes how many operations of each name there are, as a table or as JSON.
func PrintOpStats(asJSON bool) *pass.Pass {
	run := func(s *pass.State) error {
		counts := map[*ir.OpInfo]int{}
		for op := range s.Op().PreOrder() {
			counts[op.Info()]++
		}
		infos := slices.SortedFunc(maps.Keys(counts), func(a, b *ir.OpInfo) int { return strings.Compare(a.Name(), b.Name()) })
		format := opStatsTable
		if asJSON {
			format = opStatsJSON
		}
		s.Unchanged()
		_, err := s.Output().Write(format(infos, counts))
		return err
	}
	return &pass.Pass{
		Name: "print-op-stats", Title: "PrintOpStats", Summary: "count the operations of each name",
		Options: []pass.Option{pass.Bool(&asJSON, "json", "write JSON instead of a table")}, Run: run,
	}
}

// opStatsTable aligns the names on their first dot.
func opStatsTable(infos []*ir.OpInfo, counts map[*ir.OpInfo]int) []byte {
	split := func(info *ir.OpInfo) (prefix, rest string) {
		if dialect, rest, _ := strings.Cut(info.Name(), "."); rest != "" {
			return dialect + ".", rest
		}
		return "", info.DialectName()
	}
	prefixWidth, restWidth := 1, 0
	for _, info := range infos {
		prefix, rest := split(info)
		prefixWidth, restWidth = max(prefixWidth, len(prefix)), max(restWidth, len(rest))
	}
	text := []byte("Operations encountered:\n-----------------------\n")
	for _, info := range infos {
		prefix, rest := split(info)
		text = fmt.Appendf(text, "  %*s%-*s , %d\n", prefixWidth, prefix, restWidth, rest, counts[info])
	}
	return text
}

func opStatsJSON(infos []*ir.OpInfo, counts map[*ir.OpInfo]int) []byte {
	lines := make([]string, len(infos))
	for i, info := range infos {
		name, _ := json.Marshal(info.Name()) // cannot fail for a string
		lines[i] = fmt.Sprintf("  %s : %d", name, counts[info])
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
}
