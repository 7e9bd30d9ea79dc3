package asm

import (
	"slices"
	"strconv"
	"strings"
)

// nameCounters holds the next free numbers.
type nameCounters struct{ value, argument, conflict int32 }

// A nameScope is the names that a region and those around it have taken. The regions in it go on from where it ends.
type nameScope struct {
	regionNames
	nameCounters
	outer *nameScope
	// suggested holds the first few suggestions that were free, and moreSuggested the rest.
	suggested     []string
	moreSuggested map[string]bool
	// stems holds, for each number that the conflict counter has passed here, the suggestion that got it as a suffix.
	stems []string
	// suggestsArgs and suggestsSuffixes say that a hook has suggested a name that an argument or a conflict might get.
	suggestsArgs, suggestsSuffixes bool
}

func (s *nameScope) takeNumber() valueName {
	s.value++
	return valueName{number: s.value - 1, member: -1}
}

func (n *namer) takeArgument(s *nameScope) valueName {
	name := valueName{text: argumentPrefix, number: s.argument, member: -1}
	if s.suggestsArgs {
		name = n.take(s, argumentPrefix+strconv.Itoa(int(s.argument)))
	}
	s.argument++
	return name
}

// take returns a name that is like the suggestion and free in s, which must be the latest scope to take any from n.
func (n *namer) take(s *nameScope, suggestion string) valueName {
	const longestList = 8
	text := suggestion
	if !printsBare(text) {
		text = sanitizeName(text, "$._-")
	}
	s.suggestsArgs = s.suggestsArgs || strings.HasPrefix(text, argumentPrefix)
	stem, suffix, hasSuffix := cutSuffix(text)
	if s.wasSuggested(text) || s.isArgument(text) || hasSuffix && s.stemOf(suffix) == stem {
		return n.takeWithSuffix(s, text)
	}
	s.suggestsSuffixes = s.suggestsSuffixes || hasSuffix
	switch {
	case len(s.suggested) < longestList:
		s.suggested = extend(&n.suggested, s.suggested, text)
	case s.moreSuggested == nil:
		s.moreSuggested = map[string]bool{text: true}
	default:
		s.moreSuggested[text] = true
	}
	return valueName{text: text, number: -1, member: -1}
}

func (n *namer) takeWithSuffix(s *nameScope, stem string) valueName {
	for {
		suffix := s.conflict
		s.conflict++
		s.stems = extend(&n.stems, s.stems, stem)
		if !s.suggestsSuffixes || !s.wasSuggested(stem+"_"+strconv.Itoa(int(suffix))) {
			return valueName{text: stem, number: suffix, member: -1, separated: true}
		}
	}
}

// extend appends text to list, which is the end of *store.
func extend(store *[]string, list []string, text string) []string {
	*store = append(*store, text)
	return (*store)[len(*store)-len(list)-1:]
}

func (s *nameScope) wasSuggested(text string) bool {
	for ; s != nil; s = s.outer {
		if slices.Contains(s.suggested, text) || s.moreSuggested != nil && s.moreSuggested[text] {
			return true
		}
	}
	return false
}

func (s *nameScope) isArgument(text string) bool {
	digits, ok := strings.CutPrefix(text, argumentPrefix)
	if !ok {
		return false
	}
	number, ok := plainNumber(digits)
	return ok && number < s.argument
}

// stemOf returns the suggestion that got a suffix, or "".
func (s *nameScope) stemOf(suffix int32) string {
	for ; s != nil && suffix < s.conflict; s = s.outer {
		if i := len(s.stems) - int(s.conflict-suffix); i >= 0 {
			return s.stems[i]
		}
	}
	return ""
}

// cutSuffix splits a name that looks like the outcome of a conflict.
func cutSuffix(text string) (stem string, suffix int32, ok bool) {
	i := len(text)
	for i > 0 && asciiDigit(text[i-1]) {
		i--
	}
	if i < 2 || text[i-1] != '_' {
		return "", 0, false
	}
	suffix, ok = plainNumber(text[i:])
	return text[:i-1], suffix, ok
}

// plainNumber returns the counter's value that is written as digits, if there is one.
func plainNumber(digits string) (int32, bool) {
	n, err := strconv.ParseUint(digits, 10, 31)
	return int32(n), err == nil && (digits[0] != '0' || len(digits) == 1)
}

// sanitizeName turns a suggestion into a name of letters, digits and the given punctuation that does not start with a digit.
func sanitizeName(name, punctuation string) string {
	allowed := func(c byte) bool { return asciiLetter(c) || asciiDigit(c) || strings.IndexByte(punctuation, c) >= 0 }
	text := make([]byte, 0, 64)
	if c := name[0]; asciiDigit(c) || !allowed(c) && c != ' ' {
		text = append(text, '_')
	}
	for _, c := range []byte(name) {
		switch {
		case allowed(c):
			text = append(text, c)
		case c == ' ':
			text = append(text, '_')
		case c < 16:
			text = append(text, upperHexDigits[c])
		default:
			text = append(text, upperHexDigits[c>>4], upperHexDigits[c&15])
		}
	}
	if string(text) == name {
		return name
	}
	return string(text)
}
