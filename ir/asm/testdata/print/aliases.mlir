#wide = affine_map<(i, j)[n] -> (i - j * 2, -i, (i + n) floordiv 2, j mod 3 - 1, i - (j + n), j ceildiv n)>
#swap = affine_map<(i, j) -> (j, i)>
#only = affine_map<(i) -> (i + 5)>
#unit = distinct[7]<>
#held = distinct[3]<#swap>
!long = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, memref<2x2xi8, #swap>>
func.func private @declared(i32 {x.a = affine_map<(i) -> (i + 1)>}) -> (i8 {x.b = #held})
func.func @defined(%a: i32 {x.a = #only}) -> !long {
  %0 = "x.outer"() ({
    "x.inner"() {set = affine_set<(i)[n] : (i - n >= 0, i == 0)>, unit = #unit} : () -> ()
  }) {map = #wide, other = distinct[1]<>} : () -> !long
  return %0 : !long
}
