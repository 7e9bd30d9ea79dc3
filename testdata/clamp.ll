; Limits a number to the range of a byte.
define i8 @clamp(i32 %x) {
  %low = call i32 @llvm.smax.i32(i32 %x, i32 0)
  %high = call i32 @llvm.umin.i32(i32 %low, i32 255)
  %byte = trunc nuw i32 %high to i8
  ret i8 %byte
}
