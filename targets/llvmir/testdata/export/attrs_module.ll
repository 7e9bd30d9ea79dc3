; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "E-m:e-A5-G1-S128-Fn32-n8:16-i64:64-i8:8-f80:64:128-p0:32:32:64:32-p1:64:32:64:16"
target triple = "x86_64-linux"

module asm "first"
module asm "second"
module asm "third"

!llvm.ident = !{!0}
!llvm.commandline = !{!1}
!llvm.dependent-libraries = !{!2, !0}
!llvm.linker.options = !{!3, !4}
!llvm.module.flags = !{!5, !6, !7}

!0 = !{!"compiler"}
!1 = !{!"cc -O2"}
!2 = !{!"m"}
!3 = !{!"-framework", !"Cocoa"}
!4 = !{!"-lz"}
!5 = !{i32 7, !"number", i32 4}
!6 = !{i32 4, !"text", !"x"}
!7 = !{i32 2, !"Debug Info Version", i32 3}
