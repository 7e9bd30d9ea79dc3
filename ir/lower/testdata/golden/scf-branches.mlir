// builtin.module(convert-scf-to-cf)
func.func @for(%a: i32, %b: i32, %s: i32, %x: f32) -> f32 {
  %r = scf.for unsigned %i = %a to %b step %s iter_args(%y = %x) -> f32 : i32 {
    %z = arith.addf %y, %y : f32
    scf.yield %z : f32
  } {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>, other = 1, foo = #llvm.loop_annotation<mustProgress = false>}
  return %r : f32
}
func.func @if(%c: i1, %x: f32) -> f32 {
  scf.if %c { "a.a"() : () -> () }
  %r = scf.if %c -> f32 { scf.yield %x : f32 } else { %z = arith.addf %x, %x : f32
   scf.yield %z : f32 }
  %t = arith.constant true
  scf.if %t { "a.b"() : () -> () } else { "a.c"() : () -> () }
  %n = arith.xori %c, %t : i1
  scf.if %n { "a.b"() : () -> () } else { "a.c"() : () -> () }
  %q = scf.execute_region -> f32 { cf.cond_br %c, ^a, ^b
  ^a: scf.yield %x : f32
  ^b: scf.yield %r : f32 }
  return %q : f32
}
func.func @while(%c: i1, %x: f32) -> f32 {
  %r = scf.while (%y = %x) : (f32) -> f32 { %z = arith.addf %y, %y : f32
   scf.condition(%c) %z : f32 } do { ^b(%w: f32): scf.yield %w : f32 } attributes {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  %q = scf.while (%y = %r) : (f32) -> f32 { scf.condition(%c) %y : f32 } do { ^b(%w: f32): %z = arith.addf %w, %w : f32
   scf.yield %z : f32 } attributes {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  return %q : f32
}
func.func @switch(%n: i32, %x: f32) -> f32 {
  %i = arith.index_cast %n : i32 to index
  %r = scf.index_switch %i -> f32 case 2 { scf.yield %x : f32 } case 5 { "a.a"() : () -> ()
   scf.yield %x : f32 } default { scf.yield %x : f32 }
  scf.index_switch %i default { scf.yield }
  %k = arith.constant 2 : index
  scf.index_switch %k case 2 { "a.a"() : () -> ()
   scf.yield } default { scf.yield }
  return %r : f32
}
func.func @par(%a: index, %b: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i, %j) = (%c0, %a) to (%c1, %b) step (%c1, %c1) init(%x) -> f32 {
    %v = "a.a"(%i, %j) : (index, index) -> f32
    scf.reduce(%v : f32) { ^b(%p: f32, %q: f32): %s = arith.addf %p, %q : f32
    scf.reduce.return %s : f32 }
  } {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  scf.forall (%i, %j) in (4, %a) { "a.a"(%i, %j) : (index, index) -> () }
  return %r : f32
}
