func.func @both_widths_agree(%x: index) {
  %m7 = index.constant -7
  %c2 = index.constant 2
  %c32 = index.constant 32
  %big = index.constant 4294967296
  %zero = index.constant 0
  %0 = index.ceildivs %m7, %c2
  %1 = index.floordivs %m7, %c2
  %2 = index.rems %m7, %c2
  %3 = index.shl %m7, %c2
  %4 = index.mul %x, %zero
  "x.folded"(%0, %1, %2, %3, %4) : (index, index, index, index, index) -> ()
  %5 = index.divu %big, %c2
  %6 = index.shl %c2, %c32
  %7 = index.divs %c2, %zero
  %8 = index.maxs %big, %c2
  "x.kept"(%5, %6, %7, %8) : (index, index, index, index) -> ()
  return
}
func.func @chains_and_bounds(%x: index, %y: index) -> (index, i1, i1, i1, i1, index) {
  %c3 = index.constant 3
  %c9 = index.constant 9
  %zero = index.constant 0
  %a = index.add %c3, %x
  %b = index.add %a, %c9
  %low = index.mins %x, %c3
  %below = index.cmp slt(%low, %c9)
  %unsigned = index.cmp ult(%low, %c9)
  %small = index.minu %x, %c3
  %equal = index.cmp eq(%small, %c9)
  %d = index.sub %x, %y
  %turned = index.cmp slt(%zero, %d)
  %byte = arith.constant -2 : i8
  %cast = index.castu %byte : i8 to index
  return %b, %below, %unsigned, %equal, %turned, %cast : index, i1, i1, i1, i1, index
}
