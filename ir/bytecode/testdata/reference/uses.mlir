// MLIR's parser reverses the uses that come before a definition, so its writer has to give their order.
"x.use"(%few, %two#1) {n = 0} : (i1, i1) -> ()
"x.use"(%few, %two#1, %all) {n = 1} : (i1, i1, i1) -> ()
"x.use"(%all, %all) {n = 2} : (i1, i1) -> ()
%few = "x.few"() : () -> i1
%all = "x.all"() : () -> i1
%two:2 = "x.two"() : () -> (i1, i1)
"x.use"(%few, %few, %few, %two#0) {n = 3} : (i1, i1, i1, i1) -> ()
"x.use"(%few, %few, %few, %two#0) {n = 4} : (i1, i1, i1, i1) -> ()
"x.blocks"() ({
  "x.br"()[^defines] : () -> ()
^uses:
  "x.use"(%b) {n = 5} : (i1) -> ()
  "x.use"(%b) {n = 6} : (i1) -> ()
^defines(%a: i1, %b: i1):
  "x.use"(%b, %a)[^uses] {n = 7} : (i1, i1) -> ()
}) : () -> ()
