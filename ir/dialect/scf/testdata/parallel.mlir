func.func @dimensions(%n: index, %a: f32) -> (f32, f32, f32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %some = scf.parallel (%i, %j) = (%c1, %c1) to (%c2, %n) step (%c1, %c2) init (%a) -> f32 {
    %v = "t.a"(%i, %j) : (index, index) -> f32
    scf.reduce(%v : f32) {
    ^combine(%x: f32, %y: f32):
      %sum = arith.addf %x, %y : f32
      scf.reduce.return %sum : f32
    }
  }
  %once = scf.parallel (%i) = (%c1) to (%c2) step (%c1) init (%a) -> f32 {
    %v = "t.b"(%i) : (index) -> f32
    scf.reduce(%v : f32) {
    ^combine(%x: f32, %y: f32):
      %difference = arith.subf %x, %y : f32
      scf.reduce.return %difference : f32
    }
  }
  %never = scf.parallel (%i, %j) = (%c1, %c2) to (%n, %c1) step (%c1, %c1) init (%a) -> f32 {
    %v = "t.never"(%i) : (index) -> f32
    scf.reduce(%v : f32) {
    ^combine(%x: f32, %y: f32):
      scf.reduce.return %y : f32
    }
  }
  return %some, %once, %never : f32, f32, f32
}
func.func @nests(%m: index, %n: index) {
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c1) to (%m) step (%c1) {
    scf.parallel (%j) = (%m) to (%n) step (%c1) { "t.rectangle"(%i, %j) : (index, index) -> () }
  }
  scf.parallel (%i) = (%c1) to (%m) step (%c1) {
    scf.parallel (%j) = (%i) to (%n) step (%c1) { "t.triangle"(%i, %j) : (index, index) -> () }
  } {t.kept}
  return
}
func.func @forall(%n: index, %t: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.forall (%i, %j) = (%c0, 0) to (%n, %c1) step (%c1, 1) { "t.a"(%i, %j) : (index, index) -> () } {t.kept}
  scf.forall (%i) = (3) to (5) step (2) { "t.once"(%i) : (index) -> () }
  scf.forall (%i, %j) in (%n, 0) { "t.never"(%i) : (index) -> () }
  %r = scf.forall (%i) = (2) to (%n) step (3) shared_outs(%o = %t) -> tensor<4xf32> {
    "t.b"(%i, %o) : (index, tensor<4xf32>) -> ()
    scf.forall.in_parallel {}
  }
  return %r : tensor<4xf32>
}
