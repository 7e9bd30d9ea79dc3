target triple = "x86_64-unknown-linux-gnu"
module asm "nop"

%pair = type <{ i8, [2 x ptr] }>
%hidden = type opaque
$group = comdat largest

@pair = weak_odr hidden constant %pair <{ i8 1, [2 x ptr] [ptr @tls, ptr no_cfi @resolve] }>, comdat($group), align 16
@tls = internal thread_local(initialexec) unnamed_addr global <2 x half> <half 1.0, half 2.0>, section "s"
@far = external dllimport addrspace(3) externally_initialized global %hidden, code_model "large" #0
@text = private constant [3 x i8] c"hi\00", partition "p", no_sanitize_address
@gap = global i32 trunc (i64 sub (i64 ptrtoint (ptr dso_local_equivalent @resolve to i64), i64 ptrtoint (ptr @gap to i64)) to i32)
@slot = global ptr getelementptr inbounds inrange(-8, 8) (%pair, ptr @pair, i32 0, i32 1, i32 1)
@near = global ptr addrspacecast (ptr addrspace(3) @far to ptr)
@signed = global ptr ptrauth (ptr @text, i32 2, i64 9, ptr @signed)
@lanes = global <2 x i64> <i64 poison, i64 ptrtoint (ptr @text to i64)>
@other = protected local_unnamed_addr alias i8, ptr @text
@chosen = ifunc void (), ptr @resolve

define fastcc ptr @resolve() align 32 gc "shadow-stack" prefix i32 1 prologue i8 2 {
  ret ptr null
}

declare void @image(target("spirv.Image", float, 1, 0), <vscale x 2 x i1>, ptr byval(%pair), ...)

attributes #0 = { "key"="value" }
