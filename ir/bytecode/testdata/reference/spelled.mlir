// MLIR keeps these attributes as text, in which both distinct attributes have the number 0.
"x.y"() {
  a = #llvm.access_group<id = distinct[0]<>>,
  b = #llvm.access_group<id = distinct[1]<>>,
  c = #dlti.dl_entry<"key", dense_resource<blob> : tensor<1xi32>>
} : () -> ()

{-# dialect_resources: {builtin: {blob: "0x0400000007000000"}} #-}
