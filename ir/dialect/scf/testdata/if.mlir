func.func @negated(%p: i1) {
  %true = arith.constant true
  %n = arith.xori %p, %true : i1
  scf.if %n { "t.no"() : () -> () } else { "t.yes"() : () -> () } {t.kept}
  return
}
func.func @adjacent(%p: i1) -> (i8, i8) {
  %true = arith.constant true
  %n = arith.xori %p, %true : i1
  %a = scf.if %p -> i8 {
    %x = "t.a"() : () -> i8
    scf.yield %x : i8
  } else {
    %x = "t.b"() : () -> i8
    scf.yield %x : i8
  }
  scf.if %n { "t.c"(%a) : (i8) -> () }
  %b = scf.if %p -> i8 {
    %x = "t.d"(%a) : (i8) -> i8
    scf.yield %x : i8
  } else {
    scf.yield %a : i8
  }
  return %a, %b : i8, i8
}
func.func @nested(%p: i1, %q: i1, %a: i8, %b: i8) -> i8 {
  %r = scf.if %p -> i8 {
    %s = scf.if %q -> i8 {
      %x = "t.a"() : () -> i8
      scf.yield %x : i8
    } else {
      scf.yield %a : i8
    }
    scf.yield %s : i8
  } else {
    scf.yield %a : i8
  }
  return %r : i8
}
func.func @nested_with_other_fallback(%p: i1, %q: i1, %a: i8, %b: i8) -> (i8, i8) {
  %r:2 = scf.if %p -> (i8, i8) {
    %s = scf.if %q -> i8 {
      %x = "t.a"() : () -> i8
      scf.yield %x : i8
    } else {
      scf.yield %b : i8
    }
    scf.yield %s, %b : i8, i8
  } else {
    scf.yield %a, %a : i8, i8
  }
  return %r#0, %r#1 : i8, i8
}
func.func @nested_and_selected(%p: i1, %q: i1, %a: i8, %b: i8) -> i8 {
  %r = scf.if %p -> i8 {
    scf.if %q { "t.a"() : () -> () }
    scf.yield %b : i8
  } else {
    scf.yield %a : i8
  }
  return %r : i8
}
func.func @booleans(%p: i1) -> (i1, i1) {
  %r:2 = scf.if %p -> (i1, i1) {
    %no = arith.constant false
    "t.a"(%p) : (i1) -> ()
    scf.yield %p, %no : i1, i1
  } else {
    %yes = arith.constant true
    scf.yield %p, %yes : i1, i1
  }
  return %r#0, %r#1 : i1, i1
}
func.func @constant() {
  %yes = arith.constant true
  %no = arith.constant false
  %two = arith.constant 2 : index
  scf.if %yes { "t.a"() : () -> () } else { "t.never"() : () -> () }
  scf.if %no { "t.never"() : () -> () } else { "t.b"() : () -> () }
  "t.apart"() : () -> ()
  scf.if %no { "t.never"() : () -> () }
  scf.index_switch %two
  case -1 { "t.never"() : () -> ()  scf.yield }
  case 2 { "t.c"() : () -> ()  scf.yield }
  default { "t.never"() : () -> () }
  scf.index_switch %two
  case 3 { "t.never"() : () -> ()  scf.yield }
  default { "t.d"() : () -> () }
  return
}
func.func @switch_results(%i: index, %a: i8, %b: i8) -> (i8, i8, i8) {
  %r:4 = scf.index_switch %i {t.kept} -> i8, i8, i8, i8
  case 1 { scf.yield %a, %b, %b, %a : i8, i8, i8, i8 }
  default { scf.yield %a, %a, %a, %b : i8, i8, i8, i8 }
  return %r#0, %r#1, %r#2 : i8, i8, i8
}
func.func @regions(%p: i1, %a: i8) -> (i8, i8, i8) {
  %r = scf.execute_region -> i8 {
    %x = "t.a"() : () -> i8
    cf.cond_br %p, ^left, ^right
  ^left:
    "t.b"() : () -> ()
    scf.yield %x : i8
  ^right:
    scf.yield %a : i8
  }
  %s:2 = scf.execute_region -> (i8, i8) no_inline {
    %x = scf.execute_region -> i8 {
      %y = "t.c"() : () -> i8
      scf.yield %y : i8
    }
    scf.yield %a, %x : i8, i8
  }
  scf.if %p {
    scf.execute_region {
      "t.branch"()[^one, ^two] : () -> ()
    ^one:
      "t.d"() : () -> ()
      scf.yield
    ^two:
      scf.yield
    }
  }
  return %r, %s#0, %s#1 : i8, i8, i8
}
