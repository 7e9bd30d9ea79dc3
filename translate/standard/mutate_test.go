package standard_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/bitstream"
)

// Go's fuzzer changes bytes, which a lexer mostly refuses. These mutators change whole tokens, operands and fields, and
// so reach the verifiers and what lies behind them. Each may borrow from a second input.
type mutator func(r *rand.Rand, data, donor []byte) []byte

func pick[T any](r *rand.Rand, list []T) T { return list[r.IntN(len(list))] }

var (
	tokenPattern = regexp.MustCompile(`"[^"\n]*"|[%@^#!]?[A-Za-z_][\w.$]*|[%@^#!]\d+|-?\d+(\.\d+)?|->|\S`)
	edgeNumbers  = strings.Fields(`0 1 -1 2 3 7 63 64 65 128 255 65536 16777215 2147483647 -2147483648 4294967295 4294967296
		9223372036854775807 -9223372036854775808 18446744073709551615 ? 0.0 1.0e400`)
	edgeTypes = strings.Fields(`i0 i1 i7 i64 i128 si8 ui64 index f16 f80 f128 none void ptr token label metadata {} !llvm.ptr
		!llvm.void !llvm.struct<()> vector<f32> vector<[2]xi1> vector<2x2xi8> tensor<*xf32> tensor<0xi8> tensor<?xi32>
		memref<*xf32> memref<f32> complex<f32> tuple<> null undef unit [] ""`)
)

// tokenKind is equal for tokens that can often stand for each other.
func tokenKind(token []byte) byte {
	switch c := token[0]; {
	case c >= '0' && c <= '9', c == '-' && len(token) > 1 && token[1] != '>':
		return '0'
	case c < 'A' || c > 'z' || strings.IndexByte(`[\]^`, c) >= 0:
		return c
	case bytes.IndexByte(token, '.') >= 0:
		return '.'
	case len(token) > 1 && token[1] >= '0' && token[1] <= '9':
		return 'i'
	}
	return 'a'
}

// lineAt returns the bounds of the line that holds an offset.
func lineAt(text []byte, at int) (start, end int) {
	rest, _, _ := bytes.Cut(text[at:], []byte("\n"))
	return bytes.LastIndexByte(text[:at], '\n') + 1, min(at+len(rest)+1, len(text))
}

// someToken returns the bounds of a random token, which are equal if it hits a blank line.
func someToken(r *rand.Rand, text []byte) (start, end int) {
	start, end = lineAt(text, r.IntN(len(text)+1))
	tokens := tokenPattern.FindAllIndex(text[start:end], 100)
	if tokens == nil {
		return start, start
	}
	token := pick(r, tokens)
	return start + token[0], start + token[1]
}

// groupEnd returns the end of the list element or the brackets that start at an offset.
func groupEnd(text []byte, at int) int {
	depth := 0
	for i := at; i < len(text); i++ {
		switch c := text[i]; {
		case strings.IndexByte("([{<", c) >= 0:
			depth++
		case strings.IndexByte(")]}>", c) >= 0 && (c != '>' || i == 0 || text[i-1] != '-'):
			if depth--; depth <= 0 {
				return i + 1 + depth
			}
		case depth == 0 && i > at && (c == ',' || c == '\n'):
			return i
		}
	}
	return len(text)
}

func mutateText(r *rand.Rand, text, donor []byte) []byte {
	start, end := someToken(r, text)
	for try := 0; try < 3 && end-start < 2; try++ { // Punctuation is seldom worth changing.
		start, end = someToken(r, text)
	}
	if start == end {
		return text
	}
	if r.IntN(3) > 0 {
		donor = text
	}
	old := text[start:end]
	replace := func(start, end int, with []byte) []byte { return slices.Concat(text[:start], with, text[end:]) }
	from, to := someToken(r, donor)
	for try := 0; try < 12 && (from == to || tokenKind(donor[from:to]) != tokenKind(old) || bytes.Equal(donor[from:to], old)); try++ {
		from, to = someToken(r, donor)
	}
	other := donor[from:to]
	if kind := tokenKind(old); kind == '0' && r.IntN(4) > 0 {
		other = []byte(pick(r, edgeNumbers))
	} else if kind == 'i' && r.IntN(2) > 0 {
		other = []byte(pick(r, edgeTypes))
	}
	switch r.IntN(12) {
	case 0, 1, 2:
		return bytes.ReplaceAll(text, old, other)
	case 3:
		start, end = lineAt(text, start)
		return replace(start, end, nil)
	case 4:
		start, _ = lineAt(text, start)
		from, to = lineAt(donor, from)
		return replace(start, start, donor[from:to])
	case 5:
		end = groupEnd(text, start)
		if before := bytes.TrimRight(text[:start], " "); bytes.HasSuffix(before, []byte(",")) {
			start = len(before) - 1
		} else if bytes.HasPrefix(text[end:], []byte(",")) {
			end++
		}
		return replace(start, end, nil)
	case 6:
		return replace(start, start, slices.Concat(donor[from:groupEnd(donor, from)], []byte(", ")))
	case 7:
		return replace(start, groupEnd(text, start), donor[from:groupEnd(donor, from)])
	case 8:
		return bytes.ReplaceAll(text, text[start:max(end, groupEnd(text, start))], donor[from:groupEnd(donor, from)])
	case 9:
		return replace(start, end, []byte(pick(r, edgeTypes)))
	}
	return replace(start, end, other)
}

// mutateBits changes a field of a few bits, at any alignment.
func mutateBits(r *rand.Rand, data []byte) []byte {
	if data = slices.Clone(data); len(data) > 2 {
		field := data[r.IntN(len(data)-1):]
		change := pick(r, []uint16{1, 1, 1, 3, uint16(r.IntN(32))}) << r.IntN(8)
		binary.LittleEndian.PutUint16(field, binary.LittleEndian.Uint16(field)^change)
	}
	return data
}

type bitcodeEntry struct {
	kind     bitstream.Entry
	code     uint64
	operands []uint64
	blob     []byte
}

// entriesOf returns the entries of a bitcode file without its abbreviations, or nil if its blocks are broken.
func entriesOf(data []byte) (entries []bitcodeEntry) {
	in := bitstream.NewReader(data)
	in.Fixed(32)
	for depth := 0; depth > 0 || in.Remaining() > 64; {
		switch kind := in.Next(); {
		case kind == bitstream.Failure:
			return nil
		case kind == bitstream.Record:
			if depth == 0 {
				return nil
			}
			entries = append(entries, bitcodeEntry{kind, in.Code, slices.Clone(in.Operands), in.Blob})
		case kind == bitstream.EndOfBlock:
			entries, depth = append(entries, bitcodeEntry{kind: kind}), depth-1
		case in.Code == bitstream.BlockInfoID:
			in.ReadBlockInfo()
		default:
			entries, depth = append(entries, bitcodeEntry{kind: kind, code: in.Code}), depth+1
			in.Enter()
		}
	}
	return entries
}

// mutateBitcode mostly changes one record, and keeps the container sound.
func mutateBitcode(r *rand.Rand, data, _ []byte) []byte {
	entries := entriesOf(data)
	var records []int
	var block uint64
	for i, e := range entries {
		const bundleTags, metadataKinds = 21, 22 // Long lists of names, and the same in every file.
		if e.kind == bitstream.SubBlock {
			block = e.code
		} else if e.kind == bitstream.EndOfBlock {
			block = 0
		} else if e.blob == nil && block != bundleTags && block != metadataKinds {
			records = append(records, i)
		}
	}
	if records == nil || r.IntN(8) == 0 {
		return mutateBits(r, data)
	}
	at := pick(r, records)
	switch e, choice := &entries[at], r.IntN(12); {
	case choice == 0:
		entries = slices.Delete(entries, at, at+1)
	case choice == 1:
		entries = slices.Insert(entries, at, entries[pick(r, records)])
	case choice == 2:
		e.code = r.Uint64N(66)
	case choice == 3 || len(e.operands) == 0:
		e.operands = append(e.operands, r.Uint64N(8))
	case choice == 4:
		e.operands = e.operands[:r.IntN(len(e.operands))]
	default:
		v := &e.operands[r.IntN(len(e.operands))]
		*v = pick(r, []uint64{0, *v + 1, *v - 1, *v ^ 1<<r.IntN(8), r.Uint64N(16), r.Uint64N(64), 1 << r.IntN(64), 1<<32 - 1})
	}
	var out bitstream.Writer
	out.Fixed(uint64(binary.LittleEndian.Uint32(data)), 32)
	for _, e := range entries {
		switch {
		case e.kind == bitstream.SubBlock:
			out.Begin(bitstream.NewBlock(e.code))
		case e.kind == bitstream.EndOfBlock:
			out.End()
		case e.blob != nil:
			out.Blob(e.code, e.blob, e.operands...)
		default:
			out.Record(e.code, e.operands...)
		}
	}
	return out.Bytes()
}

// instructionsOf cuts a SPIR-V binary into its header and instructions.
func instructionsOf(data []byte) [][]byte {
	var parts [][]byte
	for size := 20; size > 0 && size <= len(data); {
		if parts, data = append(parts, data[:size]), data[size:]; len(data) >= 4 {
			size = 4 * int(binary.LittleEndian.Uint16(data[2:]))
		}
	}
	return parts
}

func mutateSPIRV(r *rand.Rand, data, donor []byte) []byte {
	parts, others := instructionsOf(data), instructionsOf(donor)
	if len(parts) < 2 || len(others) < 2 {
		return data
	}
	at := 1 + r.IntN(len(parts)-1)
	in, other := slices.Clone(parts[at]), pick(r, parts[1:])
	word := in[4*r.IntN(len(in)/4):]
	switch r.IntN(12) {
	case 0:
		return slices.Concat(slices.Delete(parts, at, at+1)...)
	case 1:
		return slices.Concat(slices.Insert(slices.Delete(parts, at, at+1), 1+r.IntN(len(parts)-1), in)...)
	case 2:
		return slices.Concat(slices.Insert(parts, at, pick(r, others[1:]))...)
	case 3:
		copy(in[:2], pick(r, others[1:]))
	case 4:
		in = in[:max(4, len(in)-4)]
	case 5:
		in = append(in, other[len(other)-4:]...)
	case 6:
		binary.LittleEndian.PutUint32(word, pick(r, []uint32{0, 1, 2, 64, 1 << 16, 1<<31 - 1, 1 << 31, 1<<32 - 1}))
	case 7, 8:
		binary.LittleEndian.PutUint32(word, binary.LittleEndian.Uint32(word)+r.Uint32N(7)-3)
	default:
		for try := 0; try < 20 && !bytes.Equal(other[:2], in[:2]); try++ {
			other = pick(r, parts[1:])
		}
		copy(word[:4], other[4*r.IntN(len(other)/4):])
	}
	binary.LittleEndian.PutUint16(in[2:], uint16(len(in)/4))
	parts[at] = in
	return slices.Concat(parts...)
}
