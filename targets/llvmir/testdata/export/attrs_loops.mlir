#g1 = #llvm.access_group<id = distinct[0]<>>
#g2 = #llvm.access_group<id = distinct[1]<>>
#f = #llvm.loop_annotation<mustProgress = true>
#on = #llvm.loop_annotation<
  disableNonforced = true, mustProgress = true, isVectorized = true,
  vectorize = <disable = true, predicateEnable = true, scalableEnable = true, width = 4 : i32,
    followupVectorized = #f, followupEpilogue = #f, followupAll = #f>,
  interleave = <count = 2 : i32>,
  unroll = <disable = true, count = 3 : i32, runtimeDisable = true, full = true,
    followupUnrolled = #f, followupRemainder = #f, followupAll = #f>,
  unrollAndJam = <disable = true, count = 5 : i32, followupOuter = #f, followupInner = #f,
    followupRemainderOuter = #f, followupRemainderInner = #f, followupAll = #f>,
  licm = <disable = true, versioningDisable = true>,
  distribute = <disable = true, followupCoincident = #f, followupSequential = #f, followupFallback = #f,
    followupAll = #f>,
  pipeline = <disable = true, initiationinterval = 6 : i32>,
  peeled = <count = 7 : i64>,
  unswitch = <partialDisable = true>,
  parallelAccesses = #g1, #g2>
#off = #llvm.loop_annotation<
  disableNonforced = false, mustProgress = false, isVectorized = false,
  vectorize = <disable = false, predicateEnable = false, scalableEnable = false, width = 0 : i32>,
  unroll = <disable = false, runtimeDisable = false, full = false>,
  unrollAndJam = <disable = false>,
  licm = <disable = false, versioningDisable = false>,
  distribute = <disable = false>,
  pipeline = <disable = false>,
  unswitch = <partialDisable = false>>

llvm.func @loops(%c: i1, %p: !llvm.ptr) {
  llvm.br ^a {loop_annotation = #on}
^a:
  %0 = llvm.load %p {access_groups = [#g1]} : !llvm.ptr -> i8
  llvm.store %0, %p {access_groups = [#g2, #g1]} : i8, !llvm.ptr
  llvm.store %0, %p {access_groups = []} : i8, !llvm.ptr
  llvm.cond_br %c weights([0, -1]), ^a, ^b {loop_annotation = #off}
^b:
  llvm.br ^c {loop_annotation = #llvm.loop_annotation<>}
^c:
  llvm.br ^a {loop_annotation = #f}
}
