func.func @cases(%n: i8, %a: f32, %b: f32) -> f32 {
  cf.switch %n : i8, [default: ^exit(%a : f32), 1: ^exit(%a : f32), -2: ^exit(%b : f32), 3: ^on, 4: ^constant]
^on:
  cf.br ^exit(%b : f32)
^constant:
  %k = arith.constant -1 : i8
  cf.switch %k : i8, [default: ^exit(%a : f32), 255: ^last]
^last:
  "t.a"() : () -> ()
  cf.switch %n : i8, [default: ^exit(%b : f32)]
^exit(%r: f32):
  return %r : f32
}
func.func @known(%n: i32) {
  cf.switch %n : i32, [default: ^others, 1: ^one]
^one:
  "t.one"() : () -> ()
  cf.switch %n : i32, [default: ^never, 1: ^exit]
^others:
  "t.others"() : () -> ()
  cf.switch %n : i32, [default: ^exit, 1: ^never, 2: ^two]
^two:
  "t.two"() : () -> ()
  cf.br ^exit
^never:
  "t.never"() : () -> ()
  return
^exit:
  return
}
