func.func @known(%a: i8, %limit: i8) {
  scf.while (%x = %a) : (i8) -> (i1, i8) {
    %more = arith.cmpi ult, %x, %limit : i8
    scf.condition(%more) %more, %x : i1, i8
  } do {
  ^body(%flag: i1, %y: i8):
    %same = arith.cmpi ult, %y, %limit : i8
    %opposite = arith.cmpi uge, %y, %limit : i8
    %other = arith.cmpi slt, %y, %limit : i8
    %next = "t.next"(%flag, %same, %opposite, %other) : (i1, i1, i1, i1) -> i8
    scf.yield %next : i8
  } attributes {t.kept}
  return
}
func.func @permuted(%a: i8, %b: f32, %c: i16) -> (f32, i16, i8) {
  %r:3 = scf.while (%x = %a, %y = %b, %z = %c) : (i8, f32, i16) -> (f32, i16, i8) {
    %more = "t.test"() : () -> i1
    scf.condition(%more) %y, %z, %x : f32, i16, i8
  } do {
  ^body(%y: f32, %z: i16, %x: i8):
    %n:3 = "t.next"(%x, %y, %z) : (i8, f32, i16) -> (i8, f32, i16)
    scf.yield %n#0, %n#1, %n#2 : i8, f32, i16
  }
  return %r#0, %r#1, %r#2 : f32, i16, i8
}
func.func @sunk(%a: i8) -> i8 {
  %r = scf.while : () -> i8 {
    %more, %seen = "t.test"() : () -> (i1, f32)
    %v = scf.if %more -> i8 {
      %x = "t.a"(%seen) : (f32) -> i8
      scf.yield %x : i8
    } else {
      scf.yield %a : i8
    }
    scf.condition(%more) %v : i8
  } do {
  ^body(%y: i8):
    "t.b"(%y) : (i8) -> ()
    scf.yield
  }
  return %r : i8
}
func.func @invariant(%a: i8, %unused: f32) -> i8 {
  %r:2 = scf.while (%x = %a, %u = %unused) : (i8, f32) -> (i8, i8) {
    %more, %v = "t.test"(%x) : (i8) -> (i1, i8)
    scf.condition(%more) %x, %v : i8, i8
  } do {
  ^body(%y: i8, %w: i8):
    %f = "t.a"() : () -> f32
    scf.yield %y, %f : i8, f32
  }
  return %r#0 : i8
}
