package bitcode_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/bitstream"
)

// stream spells out a file. "N{" opens a block and "}" closes it; a record is its code and operands up to a semicolon,
// where 'text stands for its bytes. A comment starts with #.
func stream(t testing.TB, records string) string {
	var w bitstream.Writer
	w.Fixed(0xDEC04342, 32)
	var record []uint64
	for line := range strings.Lines(records) {
		line, _, _ = strings.Cut(line, "#")
		for _, word := range strings.Fields(strings.ReplaceAll(line, ";", " ; ")) {
			switch {
			case word == "}":
				w.End()
			case word == ";":
				w.Record(record[0], record[1:]...)
				record = nil
			case word[0] == '\'':
				for _, c := range word[1:] {
					record = append(record, uint64(c))
				}
			default:
				digits, opens := strings.CutSuffix(word, "{")
				n, err := strconv.ParseUint(digits, 10, 64)
				require.NoError(t, err)
				if opens {
					w.Begin(bitstream.NewBlock(n))
				} else {
					record = append(record, n)
				}
			}
		}
	}
	return string(w.Bytes())
}

// oldModule returns a module with typed pointers and the given further globals, and the body of i32 @f(i32* %0).
// Value 0 is the weak variable @g, and value 1 is @f.
func oldModule(globals, body string) string {
	return `13{ 1 'LLVM3.9; 2 0; }
		8{ 1 1;
		17{ 1 9; 7 32; 8 0 0; 21 0 0 1; 8 2 0; 7 1; 8 0 1; 2; 21 0 6 1; 8 7 0; }
		# 0 i32, 1 i32*, 2 i32(i32*), 3 its pointer, 4 i1, 5 i32 addrspace(1)*, 6 void, 7 void(i32*), 8 its pointer
		7 1 0 0 7 0 0; 8 3 0 0 0 0 0 0 0;` + globals + `
		14{ 1 0 'g; 1 1 'f; }
		12{ ` + body + ` } }`
}

var oldFiles = []struct{ name, records, want string }{
	{"types from pointers", oldModule("", `1 1; 11{ 1 0; 4 2; }
		19 1 0 3 3; 30 1 2; 20 1 0 0; 24 3 1 3 0; 38 5 1 1 0 6 1; 37 6 1 2 0 5 1; 10 1;`), `
  %2 = alloca i32, align 4
  %3 = getelementptr inbounds i32, ptr %2, i32 1
  %4 = load i32, ptr %3, align 4
  store i32 %4, ptr %2, align 4
  %5 = atomicrmw add ptr %0, i32 %4 seq_cst, align 4
  %6 = cmpxchg ptr %0, i32 %5, i32 %4 acq_rel acquire, align 4
  %7 = extractvalue { i32, i1 } %6, 0
  ret i32 %7
`},
	{"bitcast across address spaces", oldModule("", `1 1; 3 1 5 11; 20 1 3 0; 10 1;`), `
  %2 = ptrtoint ptr %0 to i64
  %3 = inttoptr i64 %2 to ptr addrspace(1)
`},
	{"constant expressions", oldModule(`11{ 1 0; 11 9 1 0; 4 6; 10 2 2 3; 13 6 4 3; 1 4; 17 0 2 3 32; }`,
		`1 1; 2 3 4 0; 10 1;`), `
  %constexpr = icmp eq i32 ptrtoint (ptr @g to i32), 3
  %constexpr1 = mul i32 ptrtoint (ptr @g to i32), 3
  %constexpr2 = select i1 %constexpr, i32 %constexpr1, i32 3
  %constexpr3 = mul i32 ptrtoint (ptr @g to i32), 3
  %2 = add i32 %constexpr2, %constexpr3
`},
	{"constant expression in a phi", oldModule(`11{ 1 0; 11 9 1 0; 4 6; 10 2 2 3; }`,
		`1 2; 12 0 4 1 3 1; 16 0 4 0 4 0; 10 1;`), `
phi.constexpr:
  %constexpr = mul i32 ptrtoint (ptr @g to i32), 3
  br label %2

2:
  %3 = phi i32 [ %constexpr, %phi.constexpr ]
`},
	{"indirect constraint", oldModule("", `1 1; 11{ 1 8; 23 1 3 'nop 3 '=*m; 1 0; 2; } 34 0 0 2 3; 10 1;`),
		`call void asm sideeffect "nop", "=*m"(ptr elementtype(i32) %0)`},
	{"ranges in a switch", oldModule("", `1 3; 20 1 3 0; 12 78970880 0 1 1 1 1 0 2 4 2; 10 1; 10 1;`), `
    i32 1, label %4
    i32 2, label %4
`},
	{"linkages", oldModule(`7 1 0 0 5 0 0; 9 1 1 13;`, `1 1; 15;`), "@0 = external dllimport global i32"},
}

func TestReadOldRecords(t *testing.T) {
	for _, old := range oldFiles {
		t.Run(old.name, func(t *testing.T) {
			file := stream(t, old.records)
			text, err := readAsText(file, 1)
			require.NoError(t, err)
			assert.Contains(t, text, old.want)
			assertReadsAsLLVM(t, file)
		})
	}
}

func TestReadErrors(t *testing.T) {
	for message, records := range map[string]string{
		"of epoch 1":         `13{ 2 1; } 8{ 1 1; }`,
		"there is no type 1": `8{ 17{ 11 2 1; } }`,
		"'byref' has no type": `8{ 17{ 2; 25 0; 21 0 0 1; }
			10{ 3 1 1 5 69; } 9{ 2 1; } 8 2 0 1 0 1 0 0 0; }`,
		"'s' is recursive":                      `8{ 17{ 11 2 1; 19 's; 20 0 0; } }`,
		"constant 2 contains itself":            oldModule(`11{ 10 0 2 2; }`, `1 1; 15;`),
		"there is no kind of constant 99":       oldModule(`11{ 99; }`, `1 1; 15;`),
		"'ptrtoint' cannot convert i32 to i32":  oldModule(`11{ 4 2; 11 9 0 2; }`, `1 1; 15;`),
		"no longer has the constant expression": oldModule(`7 1 0 5 0 0 0; 11{ 11 9 1 0; 10 2 3 3; }`, `1 1; 15;`),
		`in function "f": there is no value 9`:  oldModule("", `1 1; 10 4294967290 0;`),
		"there is no kind of instruction 99":    oldModule("", `1 1; 99;`),
		"cannot have 4000000000 blocks":         oldModule("", `1 4000000000; 15;`),
		"block 1 has no terminator":             oldModule("", `1 2; 11 1;`),
		"there is no block 1":                   oldModule("", `1 1; 11 1;`),
		"has type ptr where i1 is expected":     oldModule("", `1 1; 11 0 0 1;`),
		"--max-vector-lanes raises it":          `8{ 17{ 7 8; 12 4000000000 0; } 11{ 1 1; 4 2; } }`,
		"far more than its size can hold":       `8{ 17{ 7 8; 12 1000000 0; } 11{ 1 1; 4 2; 4 4; 4 6; 4 8; 4 10; } }`,
		`"f", block 0, instruction 0 ('ret')`:   oldModule("", `1 1; 10;`),
		`operands (the producer is "LLVM3.9")`:  oldModule("", `1 1; 2 1;`),
	} {
		_, err := readAsText(stream(t, records), 1)
		assert.ErrorContains(t, err, message)
	}
}

func TestNarrowRecordOfWideIntegerHasZerosAbove(t *testing.T) {
	text, err := readAsText(stream(t, `8{ 17{ 7 65; } 7 0 2 2 0 0 0; 11{ 1 0; 4 3; } }`), 1)
	require.NoError(t, err)
	assert.Contains(t, text, "global i65 18446744073709551615")
}
