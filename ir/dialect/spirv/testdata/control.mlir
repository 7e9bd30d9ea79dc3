module {
  spirv.func @count(%arg0: i32) -> i32 "None" {
    %cst0_i32 = spirv.Constant 0 : i32
    %0 = spirv.mlir.loop control(Unroll) -> i32 {
      spirv.Branch ^bb1(%cst0_i32 : i32)
    ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb2
      %2 = spirv.ULessThan %1, %arg0 : i32
      spirv.BranchConditional %2 [9, 1], ^bb2, ^bb3(%1 : i32)
    ^bb2:  // pred: ^bb1
      %3 = spirv.IAdd %1, %arg0 : i32
      spirv.Branch ^bb1(%3 : i32)
    ^bb3(%4: i32):  // pred: ^bb1
      spirv.mlir.merge %4 : i32
    }
    spirv.ReturnValue %0 : i32
  }
}

// -----
module {
  spirv.func @pick(%arg0: i32, %arg1: f32) "None" {
    spirv.mlir.selection control(Flatten) {
      spirv.Switch %arg0 : i32, [
        default: ^bb3,
        4: ^bb1(%arg1, %arg0 : f32, i32),
        4294967294: ^bb2,
        6: ^bb1(%arg1, %arg0 : f32, i32)
      ]
    ^bb1(%0: f32, %1: i32):  // 2 preds: ^bb0, ^bb0
      spirv.Branch ^bb3
    ^bb2:  // pred: ^bb0
      spirv.Kill
    ^bb3:  // 2 preds: ^bb0, ^bb1
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----
module {
  spirv.func @only(%arg0: i64) "None" {
    spirv.Switch %arg0 : i64, [
      default: ^bb1(%arg0 : i64)]
  ^bb1(%0: i64):  // pred: ^bb0
    spirv.Switch %0 : i64, [
      default: ^bb2,
      5000000000: ^bb2
    ]
  ^bb2:  // 2 preds: ^bb1, ^bb1
    spirv.Return
  ^bb3:  // no predecessors
    spirv.Unreachable
  }
}

