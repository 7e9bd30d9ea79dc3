// builtin.module(affine-expand-index-ops)
func.func @f(%n: index, %m: index) -> (index, index, index) {
  %six = arith.constant 6 : index
  %a:3 = affine.delinearize_index %n into (5, %six, 7) : index, index, index
  %b = affine.linearize_index [%a#2, %m] by (7, %six) : index
  return %a#0, %a#1, %b : index, index, index
}
