// RUN: mlir-translate --mlir-to-llvmir --split-input-file --verify-diagnostics %s
// RUN: not mlir-translate --mlir-to-llvmir --split-input-file %s 2>&1 | FileCheck %s

llvm.func @undefined() -> i32 {
  // CHECK: error: use of undeclared SSA value name
  // expected-error @below {{use of undeclared SSA value name}}
  llvm.return %nothing : i32
}

// -----

// expected-note @below {{see existing symbol definition here}}
llvm.func @twice()
// CHECK: error: redefinition of symbol named 'twice'
// expected-error @below {{redefinition of symbol named 'twice'}}
llvm.func @twice()
