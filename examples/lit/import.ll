; RUN: mlir-translate --import-llvm %s | FileCheck %s
; RUN: mlir-translate --import-llvm %s | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=BACK

; CHECK-LABEL: llvm.func @bump(
; CHECK:         %[[ONE:.+]] = llvm.mlir.constant(1 : i64) : i64
; CHECK:         llvm.atomicrmw add %arg0, %[[ONE]] monotonic
; BACK: atomicrmw add ptr %0, i64 1 monotonic, align 8
define i64 @bump(ptr %counter) {
  %old = atomicrmw add ptr %counter, i64 1 monotonic
  ret i64 %old
}
