package lltext_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// padding makes a text large enough for the parser to learn from it.
var padding = "; " + strings.Repeat("-", 40<<10) + "\n"

// outcome returns the text of a module, or its error with the position.
func outcome(t *testing.T, text string) string {
	m, err := parse(text, lltext.ParseOptions{Threads: 1})
	if err != nil {
		return err.Error()
	}
	return write(t, m)
}

const templatePrelude = `%pair = type { i32, ptr }
@g = global [2 x i32] [i32 1, i32 2]
@h = addrspace(1) global { i8, <2 x i8> } { i8 1, <2 x i8> <i8 1, i8 2> }
declare i32 @take(i32, ptr)
declare i32 @rest(ptr, ...)
!0 = !{}
!1 = !{i32 1}
`

const templateBody = `(i32 noundef %0, ptr %p, <2 x i32> %v) {
  %2 = alloca i32, align 4
  %3 = alloca %pair, i32 %0, align 8
  %4 = load volatile i32, ptr @g, align 4, !noundef !0
  store ptr null, ptr %2, align 8, !nontemporal !1, !mine !0
  store ptr getelementptr inbounds (i8, ptr @g, i64 4), ptr %p
  store atomic i32 -7, ptr %p syncscope("one") release, align 4
  %5 = getelementptr inbounds %pair, ptr %3, i32 0, i32 1
  %6 = tail call i32 @take(i32 noundef %4, ptr nonnull %5)
  %7 = call i32 (ptr, ...) @rest(ptr null, double 1.5, i128 3)
  %8 = add nsw <2 x i32> %v, <i32 1, i32 2>
  %9 = shufflevector <2 x i32> %8, <2 x i32> poison, <2 x i32> zeroinitializer
  %10 = insertvalue %pair undef, i32 %6, 0
  %11 = call i32 @llvm.ctpop.i32(i32 %7)
  br label %loop

loop: ; a comment
  %i = phi i32 [ 0, %1 ], [ %next, %loop ]
  %next = add i32 %i, 1 ; another
  %done = icmp eq i32 %next, %11
  br i1 %done, label %12, label %loop, !unpredictable !0

12:
  ret i32 %next
}
`

func TestTemplatesAgreeWithTheParser(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.SplitAfter(templateBody, " ")
	others := append(strings.Fields(`%0 %4 %p %none %loop @g @h @none 1 -1 1.0 5: null nonnull poison !1 !9 !{} * ( "a" i64 ptr`),
		"\n", "\n, align 2\n", "\n nounwind\n", "/* */", "")
	valid := 0
	for range 300 {
		text := templatePrelude
		for i := range 3 {
			body := append([]string(nil), words...)
			if at := random.IntN(len(body)); i == 1 {
				// The word keeps what ends it, such as a comma or a line.
				end := strings.IndexAny(body[at], ",) \n")
				other := others[random.IntN(len(others))]
				body[at] = []string{other + body[at][end:], other + " " + body[at]}[random.IntN(2)]
			}
			text += "define i32 @f" + strconv.Itoa(i) + strings.Join(body, "")
		}
		want := outcome(t, text)
		require.Equal(t, want, outcome(t, text+padding), text)
		if strings.Contains(want, "define i32 @f2") {
			valid++
		}
	}
	require.Greater(t, valid, 15)
}

func TestATemplateOfAReturnChecksTheResult(t *testing.T) {
	text := "define i8 @f() {\n ret i8 0\n}\ndefine i16 @g() {\n ret i8 0\n}\n"
	require.Contains(t, outcome(t, text+padding), "5:6: error: value doesn't match function result type 'i16'")
}

func TestTemplatesOutliveAFullTable(t *testing.T) {
	var text strings.Builder
	text.WriteString("define void @f() {\n")
	for i := range 12_000 {
		text.WriteString("  %" + strconv.Itoa(i+1) + " = alloca [" + strconv.Itoa(i%5000) + " x i8], align 1\n")
	}
	text.WriteString("  ret void\n}\n")
	require.Contains(t, outcome(t, text.String()), text.String())
}

func TestAMisleadingLayoutIsOutlinedWithCare(t *testing.T) {
	for misleading, plain := range map[string]string{
		"@s = global [8 x i8] c\"\n@x = y\n\"\n":                      `@s = global [8 x i8] c"\0A@x = y\0A"`,
		"@a = global i8 0\n/*\n@x = global i8 1\n*/\n":                "@a = global i8 0",
		"@a = global ptr\n@a\n":                                       "@a = global ptr @a",
		"; a\r@a = global i8 0\n@b = global i8 0\n":                   "@a = global i8 0 @b = global i8 0",
		"define void @f() {\n ret void\n }\n@a = global {} {\n}\n":    "define void @f() { ret void } @a = global {} {}",
		"define void @f() {\n store {} {\n}, ptr null\nret void\n}\n": "define void @f() { store {} {}, ptr null ret void }",
	} {
		require.Equal(t, reparse(t, " "+plain), reparse(t, misleading))
	}
}

func TestElementsAreReadAlikeInAnySpacing(t *testing.T) {
	for _, value := range []string{
		"{ i8, i16, i128, ptr } { i8 1, i16 -2, i128 3, ptr null }", "{ i8, i8 } { i8 1, i16 2 }", "{ i8 } { i8 1, i8 2 }",
		"[3 x i8] [i8 1, i8 -2, i8 undef]", "[2 x i8] [i8 1, i80 2]", "[2 x i8] [i8 1, i8 2.0]", "[1 x i8] [i8 1, i8 2]",
	} {
		text := "@g = global " + value
		require.Equal(t, outcome(t, strings.ReplaceAll(text, ", ", ",\t")), outcome(t, text))
	}
}
