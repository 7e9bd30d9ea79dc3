package tool

import (
	"bytes"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// checkMode is the value of --verify-diagnostics.
type checkMode uint8

const (
	checkNothing  checkMode = iota
	checkAll                // every diagnostic must be expected
	checkExpected           // the expected ones must come, and others may
)

// Values of expectation.line that are no line of the input.
const (
	unknownLine = -1 // for a diagnostic without a position
	noLine      = -2 // above the first line, below the last, or in another file
)

// An expectation is a comment such as "expected-error @+1 {{text}}".
type expectation struct {
	loc      ir.Location // of the comment
	severity ir.Severity
	line     int
	text     string
	pattern  *regexp.Regexp // for the -re forms
	met      bool
}

func (e *expectation) matches(message string) bool {
	if e.pattern != nil {
		return e.pattern.MatchString(message)
	}
	return strings.Contains(message, e.text)
}

// checkExpectations compares the diagnostics of src, and their notes, with its comments. It returns an error for each
// difference.
func checkExpectations(src *ir.Source, diagnostics []*ir.Diagnostic, mode checkMode) []*ir.Diagnostic {
	expectations, failures := parseExpectations(src)
	byLine := map[int][]*expectation{}
	for _, e := range expectations {
		if e.line != noLine {
			byLine[e.line] = append(byLine[e.line], e)
		}
	}
	for _, d := range diagnostics {
		for _, part := range append([]*ir.Diagnostic{d}, d.Notes...) {
			if failure := meet(byLine[lineIn(src, part.Loc)], part); failure != nil && mode == checkAll {
				failures = append(failures, failure)
			}
		}
	}
	for _, e := range expectations {
		if !e.met {
			failures = append(failures, ir.Errorf(e.loc, `expected %s "%s" was not produced`, e.severity, e.text))
		}
	}
	return failures
}

func lineIn(src *ir.Source, loc ir.Location) int {
	position, known := loc.Position()
	switch {
	case !known:
		return unknownLine
	case position.File != src.Name():
		return noLine
	}
	return int(position.Line)
}

// meet marks the first of a line's expectations that d fits, preferring one not yet met. If none fits, it returns an error.
func meet(expectations []*expectation, d *ir.Diagnostic) *ir.Diagnostic {
	var otherSeverity *expectation
	repeated := false
	for _, e := range expectations {
		switch {
		case !e.matches(d.Message):
		case e.severity != d.Severity:
			otherSeverity = e
		case e.met:
			repeated = true
		default:
			e.met = true
			return nil
		}
	}
	switch {
	case repeated:
		return nil
	case otherSeverity != nil:
		return ir.Errorf(otherSeverity.loc, "'%s' diagnostic emitted when expecting a '%s'", d.Severity, otherSeverity.severity)
	}
	return ir.Errorf(d.Loc, "unexpected %s: %s", d.Severity, d.Message)
}

// parseExpectations returns the expectations of src in order, and an error for each that is malformed.
func parseExpectations(src *ir.Source) (expectations []*expectation, failures []*ir.Diagnostic) {
	syntax := regexp.MustCompile(`expected-(error|warning|remark|note)(-re)? *(?:@([+-][0-9]+|above|below|unknown))? *\{\{(.*)\}\}\r?\n?$`)
	// @above and @below mean the nearest line that has no expectation itself.
	above := noLine
	var awaitingBelow []*expectation
	number, _ := src.LineColumn(0)
	end := 0
	for line := range bytes.Lines(src.Data()) {
		end += len(line)
		if match := syntax.FindSubmatch(line); match == nil {
			for _, e := range awaitingBelow {
				e.line = number
			}
			above, awaitingBelow = number, nil
		} else {
			e := &expectation{loc: src.Loc(end - len(match[0])), severity: severityNamed(string(match[1])), text: string(match[4])}
			where := string(match[3])
			if e.line = designatedLine(where, number, above); where == "below" {
				awaitingBelow = append(awaitingBelow, e)
			}
			var err error
			if len(match[2]) > 0 {
				e.pattern, err = compilePattern(e.text)
			}
			if err != nil {
				failures = append(failures, ir.Errorf(e.loc, "invalid regex: %v", err))
			} else {
				expectations = append(expectations, e)
			}
		}
		number++
	}
	return expectations, failures
}

// designatedLine returns the line that "@where" means on line number, as far as the lines up to there can tell.
func designatedLine(where string, number, above int) int {
	switch where {
	case "":
		return number
	case "above":
		return above
	case "unknown":
		return unknownLine
	}
	if offset, err := strconv.ParseInt(where, 10, 32); err == nil && number+int(offset) >= 0 {
		return number + int(offset)
	}
	return noLine
}

func severityNamed(name string) ir.Severity {
	severity := ir.Error
	for severity.String() != name {
		severity++
	}
	return severity
}

// compilePattern compiles text that is literal but for regular expressions in {{ and }}.
func compilePattern(text string) (*regexp.Regexp, error) {
	var pattern strings.Builder
	for {
		literal, rest, opened := strings.Cut(text, "{{")
		pattern.WriteString(regexp.QuoteMeta(literal))
		if !opened {
			return regexp.Compile(pattern.String())
		}
		inner, rest, closed := strings.Cut(rest, "}}")
		if !closed {
			return nil, errors.New("'{{' has no closing '}}'")
		}
		pattern.WriteString("(" + inner + ")")
		text = rest
	}
}
