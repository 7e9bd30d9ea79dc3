func.func @trips(%n: i8, %s: i8) {
  %c0 = arith.constant 0 : i8
  %c3 = arith.constant 3 : i8
  %c100 = arith.constant 100 : i8
  %m1 = arith.constant -1 : i8
  scf.for %i = %n to %n step %s : i8 { "t.never"(%i) : (i8) -> () }
  scf.for %i = %c3 to %c0 step %s : i8 { "t.never"(%i) : (i8) -> () }
  scf.for %i = %c0 to %m1 step %c3 : i8 { "t.never"(%i) : (i8) -> () }
  scf.for %i = %c0 to %c3 step %m1 : i8 { "t.never"(%i) : (i8) -> () }
  scf.for %i = %c0 to %c3 step %c3 : i8 { "t.once"(%i) : (i8) -> () }
  scf.for %i = %m1 to %c3 step %c100 : i8 { "t.once"(%i) : (i8) -> () }
  scf.for unsigned %i = %m1 to %c3 step %c100 : i8 { "t.never"(%i) : (i8) -> () }
  scf.for unsigned %i = %c0 to %m1 step %c100 : i8 { "t.often"(%i) : (i8) -> () }
  scf.for %i = %c0 to %c3 step %s : i8 { "t.unknown"(%i) : (i8) -> () }
  scf.for %i = %c0 to %c3 step %c0 : i8 { "t.never"(%i) : (i8) -> () }
  return
}
func.func @offsets(%n: i8) {
  %c3 = arith.constant 3 : i8
  %m1 = arith.constant -1 : i8
  %exact = arith.addi %n, %c3 overflow<nsw> : i8
  %wraps = arith.addi %n, %c3 : i8
  %less = arith.addi %n, %m1 overflow<nsw> : i8
  scf.for %i = %n to %exact step %c3 : i8 { "t.once"(%i) : (i8) -> () }
  scf.for %i = %n to %less step %c3 : i8 { "t.never"(%i) : (i8) -> () }
  scf.for %i = %n to %wraps step %c3 : i8 { "t.unknown"(%i) : (i8) -> () }
  scf.for unsigned %i = %n to %exact step %c3 : i8 { "t.unknown"(%i) : (i8) -> () }
  return
}
func.func @empty(%a: f32, %b: f32, %n: index) -> (f32, f32) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %r = scf.for %i = %c1 to %c9 step %c1 iter_args(%x = %a) -> f32 { scf.yield %b : f32 }
  %s = scf.for %i = %c1 to %n step %c1 iter_args(%x = %a) -> f32 { scf.yield %b : f32 }
  return %r, %s : f32, f32
}
func.func @carried(%n: index, %a: f32, %b: f32) -> (f32, f32, f32, f32) {
  %c1 = arith.constant 1 : index
  %r:5 = scf.for %i = %c1 to %n step %c1 iter_args(%x = %a, %twin = %a, %u = %b, %v = %b, %dead = %a)
      -> (f32, f32, f32, f32, f32) {
    %next = "t.next"(%x, %twin, %u) : (f32, f32, f32) -> f32
    scf.yield %next, %next, %v, %u, %b : f32, f32, f32, f32, f32
  } {t.kept}
  return %r#0, %r#1, %r#2, %r#3 : f32, f32, f32, f32
}
