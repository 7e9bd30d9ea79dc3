package pass

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// A Statistic counts something that a pass does. It is safe for concurrent use.
type Statistic struct {
	Name, Summary string
	count         atomic.Int64
}

// Add adds n to the count.
func (s *Statistic) Add(n int) { s.count.Add(int64(n)) }

// Value returns the count.
func (s *Statistic) Value() int64 { return s.count.Load() }

// WriteStatistics reports the statistics of the pipeline's passes, over all their runs so far.
func (p *Pipeline) WriteStatistics(w io.Writer, options ReportOptions) error {
	text, plan := banner("Pass statistics report"), newPlan(nil, p.anchor, p.elements)
	if options.List {
		byTitle := map[string][]*Statistic{}
		plan.collectStatistics(byTitle)
		for _, title := range slices.Sorted(maps.Keys(byTitle)) {
			text = appendStatistics(text, "  ", title, byTitle[title])
		}
	} else {
		text = plan.appendStatistics(text, "")
	}
	_, err := w.Write(append(text, '\n'))
	return err
}

func (p *plan) collectStatistics(byTitle map[string][]*Statistic) {
	for _, s := range p.steps {
		if s.pass != nil {
			for _, statistic := range s.pass.Statistics {
				if title := s.pass.title(); !slices.Contains(byTitle[title], statistic) {
					byTitle[title] = append(byTitle[title], statistic)
				}
			}
		}
		for _, nested := range s.nested {
			nested.collectStatistics(byTitle)
		}
	}
}

func (p *plan) appendStatistics(dst []byte, indent string) []byte {
	for _, s := range p.steps {
		if s.pass != nil {
			dst = appendStatistics(dst, indent, s.pass.title(), s.pass.Statistics)
			continue
		}
		inner := indent
		if len(s.nested) > 1 {
			dst, inner = append(dst, indent+s.title()+"\n"...), indent+"  "
		}
		for _, nested := range s.nested {
			dst = nested.appendStatistics(append(dst, inner+nested.title()+"\n"...), inner+"  ")
		}
	}
	return dst
}

// appendStatistics appends a title, and under it the sum for each name, sorted and aligned.
func appendStatistics(dst []byte, indent, title string, statistics []*Statistic) []byte {
	statistics = slices.Clone(statistics)
	slices.SortStableFunc(statistics, func(a, b *Statistic) int { return strings.Compare(a.Name, b.Name) })
	sums := map[string]int64{}
	nameWidth, sumWidth := 0, 0
	for _, s := range statistics {
		sums[s.Name] += s.Value()
		nameWidth, sumWidth = max(nameWidth, len(s.Name)), max(sumWidth, len(strconv.FormatInt(sums[s.Name], 10)))
	}
	dst = append(dst, indent+title+"\n"...)
	for _, s := range slices.CompactFunc(statistics, func(a, b *Statistic) bool { return a.Name == b.Name }) {
		dst = fmt.Appendf(dst, "%s  (S) %*d %-*s - %s\n", indent, sumWidth, sums[s.Name], nameWidth, s.Name, s.Summary)
	}
	return dst
}
