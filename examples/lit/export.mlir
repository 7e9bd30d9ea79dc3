// RUN: mlir-translate -mlir-to-llvmir -split-input-file %s | FileCheck %s

// CHECK: @greeting = internal constant [3 x i8] c"hi\00"
llvm.mlir.global internal constant @greeting("hi\00")

// -----

// CHECK-LABEL: define i32 @larger(
// CHECK-SAME:    i32 %[[A:[0-9]+]], i32 %[[B:[0-9]+]])
// CHECK-NEXT:    %[[LESS:[0-9]+]] = icmp slt i32 %[[A]], %[[B]]
// CHECK-NEXT:    br i1 %[[LESS]], label %[[SWAP:[0-9]+]], label %[[END:[0-9]+]]
// CHECK:       [[END]]:
// CHECK-NEXT:    phi i32 [ %[[B]], %[[SWAP]] ], [ %[[A]], %{{[0-9]+}} ]
llvm.func @larger(%a: i32, %b: i32) -> i32 {
  %less = llvm.icmp "slt" %a, %b : i32
  llvm.cond_br %less, ^swap, ^end(%a : i32)
^swap:
  llvm.br ^end(%b : i32)
^end(%result: i32):
  llvm.return %result : i32
}
