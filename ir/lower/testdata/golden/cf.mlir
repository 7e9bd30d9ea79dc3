// builtin.module(convert-cf-to-llvm)
func.func @branches(%c: i1, %k: i32, %n: index) -> index {
  cf.assert %c, "first"
  cf.cond_br %c weights([1, 9]), ^late(%n : index), ^choose
^choose:
  cf.assert %c, "second"
  cf.switch %k : i32, [default: ^end(%n : index), 3: ^late(%n : index), -1: ^choose]
^end(%r: index):
  return %r : index
^late(%x: index):
  %y = arith.addi %x, %n : index
  cf.br ^end(%y : index) {kept}
}
