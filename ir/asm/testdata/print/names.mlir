module @outer attributes {x.a} {
  %top = "x.top"() : () -> i1
  func.func nested @id(%v: i32) -> i32 attributes {no_inline} {
    return %v : i32
  }
  func.func @main(%n: i32, %m: i32) -> ((i32) -> i32) {
    %one = func.constant @id : (i32) -> i32
    %two = func.constant @id : (i32) -> i32
    %r = func.call_indirect %two(%n) : (i32) -> i32
    %a, %b, %c = "x.three"(%r) ({
    ^entry(%i: i32):
      %inner = func.constant @id : (i32) -> i32
      %called = func.call @id(%i) : (i32) -> i32
      "x.yield"(%called) : (i32) -> ()
    }, {
    ^empty:
    }, {}, {
      %sibling = "x.one"() <{p = 1}> : () -> i8
    }) : (i32) -> (i32, i32, i32)
    %cast:2 = builtin.unrealized_conversion_cast %c, %a : i32, i32 to f32, f32
    "x.branch"(%cast#1)[^join, ^join, ^side] : (f32) -> ()
  ^side:
    "x.branch"()[^join] : () -> ()
  ^dead(%d: i1, %e: i1):
    "x.branch"(%e)[^join] : (i1) -> ()
  ^join:
    return %one : (i32) -> i32
  }
  module {}
}
