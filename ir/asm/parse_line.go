package asm

import (
	"encoding/binary"
	"slices"
	"strings"
	"unsafe"
)

// The longest line that has a pattern, and the most names in it.
const (
	maxPatternText  = 8 << 10
	maxPatternNames = 32
)

// A patternLine is the text of an operation, if it is right to guess that this ends with the line or at its location.
//
// Its pattern is what is left without the names of values and blocks, and without its subject: a symbol or an alias that comes
// before any operand, as in a call.
type patternLine struct {
	start, end int
	newline    int
	pattern    []uint64 // words of the text; one that ends at the prefix of a name is padded with zeros
	found      [maxPatternNames]lineName
	count      int    // of the names
	subject    string // with its prefix
	// subjectIsFree says that the subject is a whole symbol or alias, and is not a part of the pattern.
	subjectIsFree bool

	// searchLoc is set once a location has been met that was not loc(#locN), and so cannot be told from the end of its line.
	searchLoc bool
}

// A lineName is the name of a value or a block.
type lineName struct {
	nameSpan
	word uint64 // what follows the prefix, or zero if that is longer than a word
}

// scan takes the line of an operation that starts at an offset, and reports whether it has a pattern.
func (l *patternLine) scan(src string, start int) bool {
	if l.start = start; start < l.newline {
		return false // not the first in its line
	}
	length := strings.IndexByte(src[start:], '\n')
	if l.newline = start + length; length < 0 {
		l.newline = len(src)
	}
	if length < 0 || length > maxPatternText || len(src)-l.newline <= wordSize {
		return false
	}
	switch l.end = trimSpaceBefore(src, l.newline); src[l.end-1] {
	case '{':
		return false
	case ')':
		if at := l.locStart(src); at > start && src[at-1] == ' ' {
			l.end = trimSpaceBefore(src, at)
		}
	}
	return l.split(src)
}

// locStart returns where the location seems to start in a line that ends with a parenthesis. It may be outside the line.
func (l *patternLine) locStart(src string) int {
	digits := l.end - 1
	for digits > l.start && src[digits-1]-'0' <= 9 {
		digits--
	}
	if strings.HasSuffix(src[:digits], numberedLocStart) {
		return digits - len(numberedLocStart)
	}
	if !l.searchLoc {
		return 0
	}
	return l.start + strings.Index(src[l.start:l.end], "loc(")
}

// split finds the pattern, the names and the subject.
func (l *patternLine) split(src string) bool {
	// Each name, and the subject, may end a word early.
	l.pattern = slices.Grow(l.pattern[:0], (l.end-l.start)/wordSize+maxPatternNames+4)
	l.count, l.subject = 0, ""
	i := l.start
	if src[i] == '%' {
		l.pattern = append(l.pattern, '%')
		if i = l.addName(src, i); i == 0 {
			return false
		}
	}
	if i = l.copyToSubject(src, i); i < l.end && (src[i] == '@' || src[i] == '#') {
		i = l.copyToName(src, l.addSubject(src, i))
	}
	for ; i < l.end; i = l.copyToName(src, i) {
		if i = l.addName(src, i); i == 0 {
			return false
		}
	}
	return true
}

// copyToName adds the text from offset i to the pattern, up to and with the next prefix of a name. It returns the offset of
// that, or the end of the operation.
func (l *patternLine) copyToName(src string, i int) int {
	words := l.room(i)
	for n := range words {
		word := uncheckedWordAt(src, i+n*wordSize)
		words[n] = word
		if marks := markEither(word, '%', '^'); marks != 0 {
			return l.endCopy(i, n*wordSize+bytesBefore(marks))
		}
	}
	return l.endCopy(i, l.end-i)
}

// copyToSubject is like copyToName, but also stops at a symbol or an alias.
func (l *patternLine) copyToSubject(src string, i int) int {
	words := l.room(i)
	for n := range words {
		word := uncheckedWordAt(src, i+n*wordSize)
		words[n] = word
		if marks := markEither(word, '%', '^') | markEither(word, '@', '#'); marks != 0 {
			return l.endCopy(i, n*wordSize+bytesBefore(marks))
		}
	}
	return l.endCopy(i, l.end-i)
}

// room returns the words after the pattern that can hold the text from offset i up to and with the character at the end. The
// source has as many, since scan has made sure of a word after the line.
func (l *patternLine) room(i int) []uint64 {
	n := len(l.pattern)
	return l.pattern[n : n+int(uint(l.end-i)/wordSize)+1]
}

// endCopy makes what was copied from offset i a part of the pattern, up to and with the mark after a length, but not beyond the
// end of the operation. It returns where that stops.
func (l *patternLine) endCopy(i, length int) int {
	stop := min(i+length, l.end)
	kept := uint(min(stop+1, l.end) - i)
	pattern := l.pattern[:len(l.pattern)+int((kept+wordSize-1)/wordSize)]
	if kept > 0 {
		pattern[len(pattern)-1] = firstBytes(pattern[len(pattern)-1], int(kept))
	}
	l.pattern = pattern
	return stop
}

// addSubject notes the subject whose prefix is at offset i, and returns its end.
func (l *patternLine) addSubject(src string, i int) (end int) {
	switch end = i + 1; {
	case src[i] == '#':
		end = nameEnd(src, i)
	case classes[src[end]]&classLetter != 0:
		end = skipClass(src, end, classBare)
	}
	l.subject, l.subjectIsFree = src[i:end], src[end] != '<'
	return end
}

// addName notes the name whose prefix is at offset i, and returns its end, or zero if the line can have no pattern.
func (l *patternLine) addName(src string, i int) (end int) {
	word, length := wordAt(src, i+1), 0
	if byte(word)-'0' <= 9 {
		length = leadingDigits(word)
	}
	if length%wordSize == 0 {
		length = nameEnd(src, i) - i - 1
	}
	n := uint(l.count)
	if length == 0 || n >= maxPatternNames {
		return 0
	}
	if word = firstBytes(word, length); length > wordSize {
		word = 0
	}
	end = i + 1 + length
	l.found[n] = lineName{nameSpan{uint32(i), uint32(end)}, word}
	l.count++
	return end
}

func (l *patternLine) names() []lineName { return l.found[:l.count] }

// fixSubject makes the subject a part of the pattern after all.
func (l *patternLine) fixSubject() {
	l.subjectIsFree = false
	l.pattern = append(l.pattern, '\n') // which no other pattern has
	for piece := range slices.Chunk([]byte(l.subject), wordSize) {
		var word [wordSize]byte
		copy(word[:], piece)
		l.pattern = append(l.pattern, binary.LittleEndian.Uint64(word[:]))
	}
}

// key returns the pattern as a string that is valid until the next line is scanned, and its hash.
func (l *patternLine) key() (string, uint32) {
	// Each word has a seed of its own, so that no multiplication waits for another.
	hash, seed := uint64(0), wordSeed
	for _, word := range l.pattern {
		hash, seed = hash+mixWord(word^seed), seed+wordSeed
	}
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(l.pattern))), wordSize*len(l.pattern)), uint32(hash)
}

// trimSpaceBefore returns the end of the last character before i that is not a space. There must be one.
func trimSpaceBefore(src string, i int) int {
	for classes[src[i-1]]&classSpace != 0 {
		i--
	}
	return i
}
